"""The server's commands for a running game."""

from tafelrunde.commands.actions import require_seat
from tafelrunde.commands.pager import show_long
from tafelrunde.commands.registry import Call, When, command, subcommand
from tafelrunde.commands.signing_up import table_room
from tafelrunde.game import Viewer, number, plain
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.tables.autopilot import Autopilot
from tafelrunde.house.tables.running import RECENT_EVENTS
from tafelrunde.house.tables.table import OnHold
from tafelrunde.house.views import games, previews, signups
from tafelrunde.output.hints import hint, hinted
from tafelrunde.output.preview_package import GameTip

_USUAL_HISTORY = 15


@command(
    "stand brett spielstand spielbrett spielfeld",
    "",
    "Tisch",
    "Zeigt das Brett und was von dir erwartet wird.",
    When.IN_GAME_ROOM,
)
def show_position(call: Call) -> None:
    room, screen = call.game_room, call.session.screen
    screen.redraw()
    if table := room.shown:
        call.send(*games.position(table.game, room.id, screen.viewer(table.game, call.player)))
    else:
        call.send(*signups.overview(room, call.player))


@subcommand("wer", "dran|zug|reihe")
def show_whose_turn(call: Call, *, rooms: Rooms) -> None:
    """Answer 'wer ist dran', 'wer ist am zug' and 'wer ist an der reihe'."""
    table_room(call, rooms)
    show_position(call)


@command(
    "verlauf", "[anzahl]", "Tisch", "Zeigt, was im Spiel zuletzt geschehen ist.", When.IN_GAME_ROOM
)
def show_history(call: Call) -> None:
    table = call.room.table
    count = number(call.text) if call.text else _USUAL_HISTORY
    if not count:
        raise call.misused(f"Die Anzahl ist eine Zahl von 1 bis {RECENT_EVENTS}")
    if table is None:
        raise Refused(
            Code.NO_GAME, hinted("Hier läuft kein Spiel.", "; 'partien' zeigt deine früheren.")
        )
    game, hints = table.game, call.session.screen.profile.hints
    viewer = Viewer(game.seat_of(call.player.identity), game.names, graphics=False, hints=hints)
    lines = games.retold(game, viewer, games.history(game, viewer.seat, 0, count))
    show_long(call.session, ["Das ist zuletzt geschehen:", *lines])


@command(
    "tip[p]",
    "",
    "Tisch",
    "Nennt den Zug des stärksten Bots; nicht in gewerteten Partien.",
    When.IN_GAME_ROOM,
)
async def advise(call: Call, *, config: LiveConfig, clock: Clock, autopilot: Autopilot) -> None:
    table, seat = require_seat(call.game_room, call.player)
    if table.game.rated:
        way = hint(" Mit 'wertung aus' vor dem Start gibt es welche.")
        raise Refused(
            Code.RATED_GAME, f"Diese Partie wird gewertet, deshalb gibt es keine Tipps.{way}"
        )
    if table.game.paused:
        raise OnHold
    if seat not in table.game.turn:
        raise Refused(Code.NOT_YOUR_TURN, "Einen Tipp bekommst du, wenn du dran bist.")
    limit = config.current.limits.tips_per_minute
    if call.player.rates.tips.take(limit, clock.now()):
        raise Refused(Code.TOO_FAST, f"Tipps gibt es höchstens {limit}-mal in der Minute.")
    choices = previews.of_table(table.game, seat, hints=False).choices
    seq = table.game.seq
    line, reason = await autopilot.advise(table.game, seat)
    label = next((choice.label for choice in choices if choice.line == line), line)
    call.tell(hint(f"Tipp: '{line}'. ", f"Tipp: {label.removesuffix('.')}. ") + reason)
    call.send(GameTip(table.game.id, seq, line, label, plain(reason)).message())
