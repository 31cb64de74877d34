"""One connection's lines: queued, paced, run in order, and each answered exactly once."""

from __future__ import annotations

import logging
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.throttle import Allowance
from tafelrunde.house.sessions.addresses import address_group
from tafelrunde.house.sessions.deadlines import Deadlines
from tafelrunde.house.sessions.link import Client, Link
from tafelrunde.house.sessions.screen import Screen
from tafelrunde.output.message import Message, Profile
from tafelrunde.output.packages import CommandDone, Prompt, PromptKind
from tafelrunde.output.render import render
from tafelrunde.store.database import StoreError
from tafelrunde.store.history import Bookmark

if TYPE_CHECKING:
    from tafelrunde.house.house import House
    from tafelrunde.house.people.player import Player

log = logging.getLogger(__name__)

Work = Awaitable[None] | None
"""What a command gives back: nothing if it is done, or the rest to wait for."""

_OK = CommandDone(ok=True).message()
_OK_AS_JSON = render([_OK], Profile("json"))
_HOPELESS_OVERFLOW = 10_000


class Interpreter(Protocol):
    """Gives lines their meaning. It says no by raising `Refused`."""

    def greet(self, session: Session) -> None: ...

    def run(self, session: Session, line: str) -> Work: ...

    def log_in(self, session: Session, name: str, password: str) -> Work: ...


class Question(Struct, frozen=True):
    """The next line goes to `answer` instead of being read as a command."""

    kind: PromptKind
    prompt: str
    answer: Callable[[str], Work]

    @property
    def secret(self) -> bool:
        return self.kind.endswith("password")


class _Job(Struct):
    """Something that the client sent and that waits for its turn."""

    run: Callable[[], Work]
    is_line: bool = True
    overflow: int = 0
    """How many lines after this one found the queue full. They are refused in their place."""


class Session:
    def __init__(self, house: House, link: Link) -> None:
        self.house = house
        self._services = house.services
        self._link = link
        self.address = link.address
        self.address_group = address_group(link.address)
        self.screen = Screen(link, self._services.outbox)
        self.player: Player | None = None
        self.question: Question | None = None
        self.pages: list[str] = []
        """Lines of a long text that are still to be shown."""
        self.replay: Bookmark | None = None
        self.closed = False
        self.connected_at = self.last_line_at = self._services.clock.now()
        self._queue: deque[_Job] = deque()
        self._busy = False
        self._input_ended = False
        self._pace = Allowance(1)
        self.deadlines = Deadlines(self)
        self.deadlines.check()

    def ask(self, question: Question | None) -> None:
        """Ask a question, or go back to commands."""
        if self.closed:
            return
        self.question = question
        if question is None:
            self.screen.set_prompt()
        else:
            self.screen.set_prompt(question.prompt, question.secret)

    def close(self, farewell: str) -> None:
        """Say why, and hang up once the command at hand is answered."""
        if self.closed:
            return
        self.screen.tell(farewell)
        self._end()
        if not self.screen.working:
            self.hang_up()

    def hang_up(self) -> None:
        self.screen.flush()
        self._link.close()

    # What the link reports

    def line_received(self, line: str) -> None:
        self._enqueue(_Job(partial(self._interpret, line)))

    def line_too_long(self) -> None:
        self._enqueue(_Job(self._refuse_long_line))

    def credentials_received(self, name: str, password: str) -> None:
        self._enqueue(_Job(partial(self.house.interpreter.log_in, self, name, password), False))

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

    def _enqueue(self, job: _Job) -> None:
        if self.closed:
            return
        self.last_line_at = self._services.clock.now()
        if not 0 < self._services.config.limits.queued_commands <= len(self._queue):
            self._queue.append(job)
            self._work()
            return
        last = self._queue[-1]
        last.overflow += job.is_line
        if last.overflow == 1:
            self.screen.tell(self._overflow().text)
        elif last.overflow >= _HOPELESS_OVERFLOW:
            self.flooded()

    def _work(self) -> None:
        services = self._services
        while self._queue and not self._busy and not services.closing:
            now = services.clock.now()
            if wait := self._pace.take(services.config.limits.commands_per_second, now):
                self._busy = True
                services.clock.call_later(wait, self._resume)
            else:
                self._start(self._queue.popleft(), now)
        if self._input_ended and not (self._queue or self._busy or self.closed):
            self._end()
            self.hang_up()

    def _resume(self) -> None:
        self._busy = False
        self._work()

    def _start(self, job: _Job, now: float) -> None:
        self.screen.line_taken(typed=job.is_line)
        try:
            rest = job.run()
        except Exception as error:
            self._answer(job, now, error)
            return
        if rest is None:
            self._answer(job, now, None)
        else:
            self._busy = True
            self._services.tasks.spawn(self._await(job, now, rest))

    async def _await(self, job: _Job, began: float, rest: Awaitable[None]) -> None:
        try:
            await rest
        except Exception as error:
            self._answer(job, began, error)
        else:
            self._answer(job, began, None)
        self._resume()

    def _answer(self, job: _Job, began: float, error: Exception | None) -> None:
        screen = self.screen
        refused = None if error is None else _refusal_for(error)
        if refused and not screen.json:
            screen.tell(refused.text)
        screen.line_answered(self._receipt(job, refused) if screen.wants_data else b"")
        self._services.meter.command_done(began)
        if self.closed:
            self.hang_up()

    def _receipt(self, job: _Job, refused: Refused | None) -> bytes:
        if self.screen.json and job.is_line and not (refused or self.question or job.overflow):
            return _OK_AS_JSON
        messages = []
        if self.question:
            messages.append(Prompt(self.question.kind, self.question.secret).message())
        if job.is_line:
            messages.append(_done(refused) if refused else _OK)
        if job.overflow:
            messages += [_done(self._overflow())] * job.overflow
        return render(messages, self.screen.profile)

    def _interpret(self, line: str) -> Work:
        if self.question is not None:
            return self.question.answer(line.strip())
        return self.house.interpreter.run(self, line)

    def _refuse_long_line(self) -> None:
        limit = self._services.config.limits.line_length
        raise Refused(Code.LINE_TOO_LONG, f"Die Zeile ist zu lang: erlaubt sind {limit} Zeichen.")

    def _overflow(self) -> Refused:
        limit = self._services.config.limits.queued_commands
        return Refused(
            Code.TOO_MANY_COMMANDS,
            f"Es warten schon {limit} deiner Kommandos, weitere werden verworfen.",
        )

    def _end(self) -> None:
        self.closed = True
        self._queue.clear()
        self.deadlines.stop()
        self.question = None
        self.screen.set_prompt("")
        self.house.session_ended(self)


def _done(refused: Refused) -> Message:
    return CommandDone(False, refused.code, refused.text).message()


def _refusal_for(error: Exception) -> Refused:
    if isinstance(error, Refused):
        return error
    if isinstance(error, StoreError):
        return Refused(
            Code.NOT_SAVED,
            "Der Server kann gerade nichts speichern, deshalb ist nichts geschehen; "
            "versuch es gleich noch einmal.",
        )
    log.error("a command failed", exc_info=error)
    return Refused(Code.INTERNAL_ERROR, "Das ist wegen eines Fehlers im Server misslungen.")
