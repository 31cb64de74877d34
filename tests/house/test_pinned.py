"""`ansicht fest`, as a VT100 shows it whose telnet client edits the line itself."""

import re

import pyte
import pytest
from msgspec.structs import replace

from tafelrunde.house.sessions.link import Client
from tafelrunde.net import terminal
from tests.admin.conftest import operator
from tests.world import PASSWORD, settle

__all__ = ["operator"]


class Window:
    def __init__(self, visitor, width, height):
        self.visitor, self.screen, self._fed = visitor, pyte.Screen(width, height), 0
        self._feed = pyte.ByteStream(self.screen).feed

    @classmethod
    async def open(cls, world, *lines, width=80, height=24, login="erstelle"):
        visitor = await world.connect(colour=True, moves_cursor=True, width=width, height=height)
        window = cls(visitor, width, height)
        await window.type(f"{login} Anna {PASSWORD}", *lines)
        return window

    def take(self):
        """The bytes that have come since the last look."""
        fresh, self._fed = self.visitor.received[self._fed :], len(self.visitor.received)
        self._feed(fresh)
        return fresh

    def echo(self, text):
        self.take()
        self._feed(text.encode())

    async def type(self, *lines):
        for line in lines:
            self.echo(f"{line}\r\n")
            await self.visitor.type(line)

    async def resize(self, width, height):
        self.take()
        self.screen.resize(height, width)
        session = self.visitor.session
        session.client_changed(replace(session.screen.client, width=width, height=height))
        await settle()

    @property
    def rows(self):
        self.take()
        return [row.rstrip() for row in self.screen.display]

    @property
    def is_pinned(self):
        self.take()
        return self.screen.margins not in (None, (0, self.screen.lines - 1))


async def test_a_whole_game_in_80_by_24_leaves_a_half_typed_line_alone(world):
    window = await Window.open(world, "ansicht fest", "automatik an", "spiele eladin")
    marks = 0
    while window.is_pinned:
        window.echo("sage hal")
        await world.clock.advance(7)
        if not window.is_pinned:
            break
        rows = window.rows
        assert "Anna" in rows[0]
        assert rows[10].startswith("   -----")
        assert rows[11].startswith("-- ")
        assert (rows[23], window.screen.cursor.y, window.screen.cursor.x) == ("> sage hal", 23, 10)
        assert not any("-----" in row for row in rows[12:])
        marks += any(">" in row[:23] for row in rows[:11])
        window.echo("\b \b" * 8)
        if window.visitor.session.feed.room.table.game.waiting:
            await window.type(re.findall(r"'(ziehe \d)'", "\n".join(rows))[-1])
    assert marks > 20
    assert "Die Plätze:" in window.rows


async def test_the_clock_ticks_and_only_its_row_is_sent(world):
    window = await Window.open(world, "ansicht fest", "spiele eladin 1")
    await world.clock.advance(20)
    before = window.rows
    await world.clock.advance(1)
    assert len(re.findall(rb"\x1b\[\d+;1H", window.take())) == 1
    assert [number for number, row in enumerate(window.rows) if row != before[number]] == [11]
    assert re.match(r"-- \[Anna 9:\d\d\] -- Bot-Gawan -+$", window.rows[11])


async def test_merlins_erben_needs_30_rows_and_shows_the_hand_if_there_is_room(world):
    window = await Window.open(world, "ansicht fest", "spiele merlin")
    assert not window.is_pinned
    assert window.visitor.received.count(b"ab 80 Spalten und 30 Zeilen") == 1
    await world.clock.advance(30)
    assert window.visitor.received.count(b"ab 80 Spalten und 30 Zeilen") == 1
    await window.resize(80, 30)
    assert window.is_pinned
    assert "[1]" in "".join(window.rows[:17])
    assert "Du bist dran" in "".join(window.rows[18:])
    await window.resize(120, 40)
    assert window.rows[0][81:] == "Du hast keine Karte."
    await window.resize(70, 40)
    assert not window.is_pinned


async def test_a_third_game_gets_it_from_its_text_board(world):
    window = await Window.open(world, "ansicht fest", "spiele kessel 1")
    assert window.rows[:2] == ["Anna hat 0 im Kessel.", "Bot-Gawan hat 0 im Kessel."]


@pytest.mark.parametrize(
    "way",
    ["aussteigen", "pause|ende", "ansicht laufend", "grafik aus", "ausgabe json", "kick", "stop"],
)
async def test_the_terminal_is_put_back(world, operator, way):
    window = await Window.open(world, "ansicht fest", "spiele eladin")
    assert window.is_pinned
    if way == "kick":
        await operator.do("kick anna")
    elif way == "stop":
        await world.stop()
    else:
        await window.type(*way.split("|"))
    assert not window.is_pinned


async def test_it_is_offered_once_and_kept_with_the_account_for_terminals_alone(world):
    first, second = await Window.open(world), await Window.open(world, login="verbinde")
    assert [each.visitor.received.count(b"'ansicht fest'") for each in (first, second)] == [1, 0]
    await first.type("ansicht fest")
    await world.restart()
    clients = [{"moves_cursor": False}, {"gmcp": True}, {"screen_reader": True}, {"height": None}]
    others = [
        await world.connect(**{"moves_cursor": True, "width": 80, "height": 24} | c)
        for c in clients
    ]
    for other in others:
        assert "ansicht" not in await other.type(f"verbinde Anna {PASSWORD}")
    assert (await Window.open(world, "spiele eladin", login="verbinde")).is_pinned
    assert not any(b"\x1b7" in other.received for other in others)


@pytest.mark.parametrize(
    ("names", "is_terminal"),
    [
        (["XTERM-256COLOR"], True),
        (["VT100"], True),
        (["TINTIN++", "XTERM-256COLOR"], False),
        (["NEUERCLIENT", "XTERM", "MTTS 15"], False),
        (["ANSI"], False),
    ],
)
def test_a_mud_client_is_no_terminal(names, is_terminal):
    client = Client()
    for name in names:
        client = terminal.with_terminal_type(client, name)
    assert bool(client.moves_cursor) == is_terminal


async def test_a_cleared_window_gets_its_board_and_question_again(world):
    window = await Window.open(world, "ansicht fest", "spiele eladin")
    await world.clock.advance(60)
    board = window.rows[:11]
    window.echo("\x1b[2J")
    window.visitor.session.window_cleared()
    await settle()
    assert window.rows[:11] == board
    assert any(row.startswith("Du bist dran") for row in window.rows[12:])
