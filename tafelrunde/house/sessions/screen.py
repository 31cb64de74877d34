"""What one connection is shown: its looks, its prompt, and one write for each turn of the loop."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from tafelrunde.game import Viewer
from tafelrunde.house.people.player import Player
from tafelrunde.house.sessions.link import Client, Link
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.views import games
from tafelrunde.house.views.looks import Looks
from tafelrunde.output.message import DEFAULT_WIDTH, UNWRAPPED, Message, Mode, Profile
from tafelrunde.output.notice import Notice
from tafelrunde.output.pane import Pane
from tafelrunde.output.render import render, render_prompt
from tafelrunde.store.accounts import PlayerSettings

log = logging.getLogger(__name__)

COMMAND_PROMPT = "> "
_LINE_FEED = ord("\n")  # several times faster to find than b"\n"


@lru_cache(maxsize=256)
def _shared(looks: Looks) -> Looks:
    """One object for equal looks, which a dictionary then finds without comparing fields."""
    return looks


class ScreenFlusher:
    """Flushes every screen that was written to, once the loop has done its present work."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: list[Screen] = []

    def add(self, screen: "Screen") -> None:
        if not self._waiting:
            self._loop.call_soon(self._flush)
        self._waiting.append(screen)

    def _flush(self) -> None:
        screens, self._waiting = self._waiting, []
        for screen in screens:
            screen.flush()


class Screen:
    """Collects a connection's output, and writes it with the prompt at the end of the turn."""

    def __init__(self, link: Link, flusher: ScreenFlusher) -> None:
        self._link = link
        self._flusher = flusher
        self.client = Client()
        self.stored = PlayerSettings()
        self.overrides: dict[str, Any] = {}
        """Fields of `PlayerSettings` that were chosen for this connection alone."""
        self.json = False
        self.previews = False
        self.followed: dict[str | None, int] | None = None
        """With `verfolge an`: by package, a hash of the list as this screen last got it."""
        self.explained: set[str] = set()
        """What the games have explained here."""
        self.view_changed: Callable[[], None] | None = None
        """Called when `window` has changed."""
        self.window: tuple[int, int] | None = None
        """The columns and rows of a terminal that wants the board pinned."""
        self._pinned: Sequence[bytes] | None = None
        self._pane: Pane | None = None
        """What the terminal has been sent of `_pinned`."""
        self.aside: str | None = None
        """A line to show with the next question."""
        self.working = False
        """While a command runs, the prompt waits."""
        self._chunks: list[bytes] | None = None
        self._prompt = COMMAND_PROMPT
        self._secret = False
        self._prompt_wanted = False
        self._prompt_stands = False
        self._line_end_owed = False
        self.refresh()

    @property
    def chosen(self) -> PlayerSettings:
        return replace(self.stored, **dict(self.client.presets) | self.overrides)

    def refresh(self) -> None:
        """Work out the looks anew. What the player chose beats what the client revealed."""
        chosen, client = self.chosen, self.client
        mode: Mode = chosen.output or ("ansi" if client.colour else "text")
        self.json = self.json or client.json_only
        if self.json:
            profile = Profile("json", "utf-8", hints=chosen.hints)
        else:
            charset = "utf-8" if client.utf8_only else chosen.charset or client.charset
            width = (
                UNWRAPPED if chosen.width == 0 else chosen.width or client.width or DEFAULT_WIDTH
            )
            gmcp = client.gmcp, client.gmcp_declined, client.gmcp_most_bytes
            profile = Profile(
                mode, charset, width, *gmcp, chosen.hints, client.chat_text or not client.gmcp
            )
        graphics = not client.screen_reader if chosen.graphics is None else chosen.graphics
        # With `automatik` one's own rolls fly by like the others', so they get no picture either.
        dice = "aus" if chosen.automatic and chosen.dice == "standard" else chosen.dice
        bell = chosen.bell and not self.json
        brief, pinned = chosen.brief and not self.json, self._pinned is not None
        self.looks = _shared(Looks(profile, graphics, dice, bell, self.previews, brief, pinned))
        self.profile = self.looks.profile
        self.wants_data = self.json or client.gmcp
        self._asking = self._prompt != COMMAND_PROMPT
        self._hide_input = self._secret and not self.json
        silent = self.json or not (self._asking or client.command_prompt)
        self._prompt_bytes = b"" if silent else render_prompt(self._prompt, self.profile)
        window = self.pinnable_window if chosen.fixed_view else None
        if window != self.window:
            self.window = window
            if self.view_changed:
                self.view_changed()

    @property
    def pinnable_window(self) -> tuple[int, int] | None:
        """The size of the window, if it is a terminal's that shows pictures."""
        client = self.client
        if client.moves_cursor and self.looks.graphics and not self.wants_data:
            return (client.width, client.height) if client.width and client.height else None
        return None

    @property
    def scrolling_rows(self) -> int | None:
        return self.client.height and self.client.height - len(self._pinned or ())

    def pin(self, rows: Sequence[bytes] | None) -> None:
        """Have these rows stand at the top of the window, or with None let all of it scroll."""
        if rows != self._pinned:
            was_pinned, self._pinned = self._pinned is not None, rows
            if was_pinned != (rows is not None):
                self.looks = _shared(replace(self.looks, pinned=not was_pinned))
            self.write(b"", self._prompt_wanted)

    def redraw(self) -> None:
        """Draw the pinned rows anew, since the terminal may have lost them."""
        if self._pane:
            self._pane.size = (0, 0)
            self.write(b"", self._prompt_wanted)

    def switch_to_json(self) -> None:
        if not self.json:
            self.write(b"\r\n")  # the first JSON line must not follow a prompt
            self.json = True
            self.refresh()

    def tell(self, *lines: str) -> None:
        self.send(Message(lines))

    def send(self, *messages: Message) -> None:
        if self.followed:
            for message in messages:
                self.followed.pop(message.package, None)
        self.write(render(messages, self.profile))

    def notify(self, notice: Notice, reader: str = "") -> None:
        self.send_quietly(render(notice.messages(reader), self.profile))

    def send_quietly(self, data: bytes) -> None:
        """Queue output that brings a new prompt only if it has text."""
        if data:
            self.write(data, self._prompt_wanted or has_text(data))

    def viewer(self, game: RunningGame, player: Player) -> Viewer:
        return games.viewer_of(game, player, self.looks, self.explained)

    def write(self, data: bytes, prompt: bool = True) -> None:
        """Queue rendered output. Others' moves flow by without a prompt after each."""
        self._prompt_wanted = prompt
        if self._chunks is None:
            self._chunks = [data]
            self._flusher.add(self)
        else:
            self._chunks.append(data)

    def set_prompt(self, text: str = COMMAND_PROMPT, secret: bool = False) -> None:
        self._prompt, self._secret = text, secret
        self.refresh()

    def line_typed(self) -> None:
        """Note that Enter has moved the cursor past the prompt, unless the echo was off."""
        if not self._secret:
            self._prompt_stands = False

    def line_taken(self) -> None:
        """Note that a command begins. If it was sent ahead, a prompt may have come since."""
        self.working = self._prompt_wanted = True
        if self._prompt_stands:
            self._prompt_stands, self._line_end_owed = False, True

    def line_answered(self, data: bytes) -> None:
        self.working = False
        if data or self._chunks is None:
            self.write(data, self._prompt_wanted)

    def flush(self) -> None:
        if self._chunks is None:
            return
        data, self._chunks = b"".join(self._chunks), None
        prompt = b""
        if self._pinned is not None and self.window:
            data, prompt = self._below_the_pane(self._pinned, self.window, data)
        else:
            if not self._prompt_stands or has_text(data):
                if self._prompt_stands or self._line_end_owed:
                    data, self._line_end_owed = b"\r\n" + data, False
                if (self._prompt_wanted or self._asking) and not self.working:
                    prompt = self._prompt_bytes
                self._prompt_stands = prompt != b"" and not self.client.redraws_prompt
            if self._pane:
                data, self._pane = self._pane.close() + data, None
        try:
            self._link.write(data, prompt, self._hide_input)
        except Exception:
            log.exception("writing to %s failed, so the connection is closed", self._link.address)
            self.hang_up()

    def _below_the_pane(
        self, rows: Sequence[bytes], window: tuple[int, int], output: bytes
    ) -> tuple[bytes, bytes]:
        """The data and the prompt for a terminal with pinned rows, whose prompt always stands."""
        pane, data = self._pane, b"\r\n" * self._line_end_owed
        if pane is None or pane.size != window or len(pane) < len(rows):
            self._pane = Pane(*window, len(rows))
            data, output = self._pane.open(output, is_over_a_board=pane is not None), b""
            pane, self._prompt_stands = self._pane, False
        # A board that has grown shorter keeps its rows, or the window would be redrawn each time.
        data += pane.update([*rows[:-1], *[b""] * (len(pane) - len(rows)), rows[-1]], output)
        prompt = b"" if self._prompt_stands or self.working else self._prompt_bytes
        self._line_end_owed = False
        self._prompt_stands |= prompt != b"" and not self.client.redraws_prompt
        return data, prompt

    def hang_up(self) -> None:
        """Write what is queued and close the link. Like `flush`, this never raises."""
        self.pin(None)
        self.flush()
        try:
            self._link.close()
        except Exception:
            log.exception("closing the connection to %s failed", self._link.address)


def has_text(data: bytes) -> bool:
    """Whether rendered output shows anything. GMCP alone does not, and holds no line break."""
    return _LINE_FEED in data


def broadcast(screens: Iterable[Screen], *messages: Message) -> None:
    """Send the same to many, rendered once for each profile among them."""
    rendered: dict[Profile, bytes] = {}
    for screen in screens:
        data = rendered.get(screen.profile)
        if data is None:
            data = rendered[screen.profile] = render(messages, screen.profile)
        screen.write(data)
