"""One connection's lines: queued, paced, run in order, and each answered exactly once."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

from msgspec import Struct
from msgspec.structs import replace

from tafelrunde.house.notices import Disconnected
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.meter import Meter
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.runtime.throttle import Allowance
from tafelrunde.house.runtime.workload import Workload
from tafelrunde.house.sessions.addresses import address_group
from tafelrunde.house.sessions.deadlines import Deadlines
from tafelrunde.house.sessions.feed import Feed
from tafelrunde.house.sessions.link import Client, Link
from tafelrunde.house.sessions.screen import Screen, ScreenFlusher
from tafelrunde.house.tables.questions import Origin, tick
from tafelrunde.house.views.refusals import refusal_for
from tafelrunde.output.message import Message, Profile
from tafelrunde.output.packages import CommandDone, Prompt, PromptKind
from tafelrunde.output.render import plain_lines, render

Work = Awaitable[None] | None
"""What a command gives back: nothing if it is done, or the rest to wait for."""

_OK = CommandDone(ok=True).message()
_OK_AS_JSON = render([_OK], Profile("json"))
_HOPELESS_OVERFLOW = 10_000
_PASTE_SECONDS = 0.02

Identify = Callable[["Session"], Awaitable[Player]]
"""Finds who is behind a connection that a door has vouched for, or raises `Refused`."""


class LineHandler(Protocol):
    """Gives lines their meaning. It says no by raising `Refused`."""

    def run(self, session: Session, line: str) -> Work: ...

    def log_in(self, session: Session, name: str, password: str) -> Work: ...


class Question(Struct, frozen=True):
    """A prompt whose next line goes to `answer` instead of being read as a command."""

    kind: PromptKind
    prompt: str
    answer: Callable[[str], Work]

    @property
    def secret(self) -> bool:
        return self.kind.endswith("password")


@dataclass(eq=False)
class PendingOffer:
    """Something that waits for 'ja' or 'nein' from any of a player's connections."""

    text: str
    """For a client that shows the offer with buttons."""
    accept: Callable[[Session], Work]
    decline: Callable[[Session], Work] | None = None
    confirms_move: bool = False
    challenger: str | None = None
    inviter: str | None = None
    sender: str = ""
    """The name of the player who has made it, if one has."""
    subject: object = None
    """What it is about, if that can end in another way too."""
    open: bool = True
    answered: bool = False


class Glance(NamedTuple):
    """When a person last touched a connection, and whether its screen is still before them."""

    touched_at: float = -math.inf
    in_view: bool = False


class _Job(Struct):
    """Something that the client sent and that waits for its turn."""

    run: Callable[[], Work]
    arrived: int
    is_line: bool = True
    overflow: int = 0
    """How many lines after this one found the queue full. They are refused in their place."""


@dataclass(eq=False)
class Session:
    """One connection to the house: its player, its screen and its queue of lines."""

    _interpreter: LineHandler
    _ended: Callable[[Session], None]
    _config: LiveConfig
    _clock: Clock
    _tasks: Tasks
    _flusher: ScreenFlusher
    _meter: Meter
    _workload: Workload
    _link: Link

    def __post_init__(self) -> None:
        self.origin = Origin(connection=tick(), tick=0)
        """Of the line that is being run."""
        self.address = self._link.address
        self.address_group = address_group(self._link.address)
        self.screen = Screen(self._link, self._flusher)
        self.player: Player | None = None
        self.siblings: Sequence[Session] = ()
        """All connections of its player, itself included, the oldest first."""
        self.feed: Feed | None = None
        self.question: Question | None = None
        self.offer: PendingOffer | None = None
        self.instead_of_moves = ""
        """What to say to a move that is typed away from a table, while an exercise waits."""
        self.last_line = ""
        """What '!' repeats."""
        self.pages: list[str] = []
        """Lines of a long text that are still to be shown."""
        self.held_back: list[str] | None = None
        """For a line that began with `@still`: its text, which goes into its `Command.Done`."""
        self.closed = False
        self.dismissed = False
        """Whether the server has closed it on purpose, be it at the player's wish."""
        self.deadlines = Deadlines(self._clock.now())
        self.glance: Glance | None = None
        """The last word from a client that tells whether anyone looks at it."""
        self._queue: deque[_Job] = deque()
        self._busy = False
        self._input_ended = False
        self._pace = Allowance(1)
        self._work_meter = self._workload.meter(self.address_group)
        self._alarm = Alarm(self._clock)
        self.check_deadlines()

    @property
    def timezone(self) -> str:
        """The one in which its texts give dates."""
        return self._config.current.timezone

    def ask(self, question: Question | None) -> None:
        """Ask a question, or go back to commands."""
        if self.closed:
            return
        self.question = question
        if question is None:
            self.screen.set_prompt()
        else:
            self.screen.set_prompt(question.prompt, question.secret)

    def reply(self, *messages: Message) -> None:
        """Send what answers the line that is being run."""
        if self.held_back is None:
            self.screen.send(*messages)
        else:
            self.held_back += (line for message in messages for line in message.text)
            self.screen.send(*(replace(message, text=()) for message in messages))

    def run_unasked(self, work: Callable[[], Work]) -> None:
        """Queue work that no line has asked for. Lines that come later wait for it."""
        self._enqueue(_Job(work, tick(), is_line=False))

    def close(self, farewell: str) -> None:
        """Say why, and hang up once the command at hand is answered."""
        if not self.closed:
            self.dismissed = True
            self.screen.notify(Disconnected(farewell))
            self._hang_up()

    def _hang_up(self) -> None:
        self._end()
        if not self.screen.working:
            self.screen.hang_up()

    def check_deadlines(self) -> None:
        logged_in = self.player is not None
        due, notice = self.deadlines.review(self._config.current, logged_in, self._clock.now())
        if notice:
            self.screen.notify(notice)
        if due is None:
            self._hang_up()
        elif due < math.inf:
            self._alarm.ring_by(due, self.check_deadlines)

    # What the link reports

    def line_received(self, line: str) -> None:
        if not (line and self._is_pasted()):
            self.screen.line_typed()
        self._enqueue(_Job(partial(self._interpret, line), tick()))

    def line_too_long(self) -> None:
        self.screen.line_typed()
        self._enqueue(_Job(self._refuse_long_line, tick()))

    def credentials_received(self, name: str, password: str) -> None:
        self.run_unasked(partial(self._interpreter.log_in, self, name, password))

    def window_cleared(self) -> None:
        if self.feed:
            self.feed.show_anew()

    def client_changed(self, client: Client) -> None:
        gained_gmcp = client.gmcp and not self.screen.client.gmcp
        self.screen.client = client
        self.screen.refresh()
        if gained_gmcp and self.question and not self.screen.json:
            self.screen.send(Prompt(self.question.kind, self.question.secret).message())

    def flooded(self) -> None:
        self.close("Du sendest mehr Daten, als der Server annimmt. Die Verbindung wird getrennt.")

    def input_ended(self) -> None:
        self._input_ended = True
        self._work()

    def link_lost(self) -> None:
        if not self.closed:
            self._end()

    # The queue

    def _is_pasted(self) -> bool:
        """Whether this line has followed the last so quickly that it was pasted into a terminal.

        A client that shows no window and no colour is a script, which may really be this quick.
        """
        if not (self.screen.client.height and self.screen.client.colour):
            return False
        return 0 < self._clock.now() - self.deadlines.last_line_at < _PASTE_SECONDS

    def _enqueue(self, job: _Job) -> None:
        if self.closed:
            return
        self.deadlines.last_line_at = self._clock.now()
        if not 0 < self._config.current.limits.queued_commands <= len(self._queue):
            self._queue.append(job)
            self._work()
            return
        last = self._queue[-1]
        last.overflow += job.is_line
        if last.overflow == 1:
            self.screen.tell(self._overflow().line)
        elif last.overflow >= _HOPELESS_OVERFLOW:
            self.flooded()

    def _work(self) -> None:
        """Start the queued jobs in order, until one of them waits or a limit is reached."""
        while self._queue and not self._busy and not self._tasks.stopping:
            pace = self._config.current.limits.commands_per_second
            if not self._work_meter.ready:
                self._busy = True
                self._work_meter.when_ready(self._resume)
            elif wait := self._pace.take(pace, self._clock.now()):
                self._busy = True
                self._clock.call_later(wait, self._resume)
            else:
                self._work_meter.run(self._start, self._queue.popleft())
        if self._input_ended and not (self._queue or self._busy or self.closed):
            self._hang_up()

    def _resume(self) -> None:
        self._busy = False
        self._work()

    def _start(self, job: _Job) -> None:
        now = self._clock.now()
        self.origin = Origin(self.origin.connection, job.arrived)
        self.screen.line_taken()
        try:
            rest = job.run()
        except Exception as error:
            self._answer(job, now, error)
            return
        if rest is None:
            self._answer(job, now, None)
        else:
            self._busy = True
            command = self._await(job, now, rest)
            self._busy = self._tasks.run_command(command, self._work_meter, then=self._resume)

    async def _await(self, job: _Job, began: float, rest: Awaitable[None]) -> None:
        try:
            await rest
        except Exception as error:
            self._answer(job, began, error)
        else:
            self._answer(job, began, None)

    def _answer(self, job: _Job, began: float, error: Exception | None) -> None:
        screen = self.screen
        refused = None if error is None else refusal_for(error)
        if refused and not screen.json and self.held_back is None:
            screen.tell(refused.line)
        screen.line_answered(self._closing_packages(job, refused) if screen.wants_data else b"")
        self.held_back = None
        self._meter.command_done(began)
        if self.closed:
            self.screen.hang_up()

    def _closing_packages(self, job: _Job, refused: Refused | None) -> bytes:
        is_plain = not (refused or self.question or job.overflow) and self.held_back is None
        if self.screen.json and job.is_line and is_plain:
            return _OK_AS_JSON
        messages = []
        if self.question:
            messages.append(Prompt(self.question.kind, self.question.secret).message())
        if job.is_line:
            messages.append(self._done(refused))
        if job.overflow:
            messages += [self._done(self._overflow())] * job.overflow
        return render(messages, self.screen.profile)

    def _done(self, refused: Refused | None) -> Message:
        profile = self.screen.profile
        if refused:
            return CommandDone(False, refused.code, refused.text(profile.hints)).message()
        if self.held_back is None:
            return _OK
        return CommandDone(True, lines=plain_lines(self.held_back, profile)).message()

    def _interpret(self, line: str) -> Work:
        if self.question is not None:
            return self.question.answer(line.strip())
        return self._interpreter.run(self, line)

    def _refuse_long_line(self) -> None:
        limit = self._config.current.limits.line_length
        raise Refused(Code.LINE_TOO_LONG, f"Die Zeile ist zu lang: erlaubt sind {limit} Zeichen.")

    def _overflow(self) -> Refused:
        limit = self._config.current.limits.queued_commands
        return Refused(
            Code.TOO_MANY_COMMANDS,
            f"Es warten schon {limit} deiner Kommandos, weitere werden verworfen.",
        )

    def _end(self) -> None:
        self.closed = True
        self._queue.clear()
        self._alarm.cancel()
        self.question = self.offer = None
        self.screen.set_prompt("")
        self._ended(self)
