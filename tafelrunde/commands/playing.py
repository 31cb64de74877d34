"""Commands for a running game, and the way from a game's own verbs to its table."""

from collections.abc import Sequence

from tafelrunde.commands.pager import show_long
from tafelrunde.commands.registry import Call, command
from tafelrunde.commands.settings import plain_viewer
from tafelrunde.game import Refusal, Verb, Viewer, number
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.session import Work
from tafelrunde.house.tables import audience, lobby, narration
from tafelrunde.house.tables.sitting import RECENT_EVENTS
from tafelrunde.house.tables.table import Table

_USUAL_HISTORY = 15


def use_verb(call: Call, table: Table, verb: Verb) -> Work:
    player = call.player
    if not verb.acts:
        _show(call, table, verb)
        return None
    sitting, seat = table.require_seat(player)
    viewer = Viewer(seat, sitting.names)
    line = sitting.edition.presenter.parse(verb.name, call.words, sitting.view(seat), viewer)
    return _act(player, table, line)


def answer(player: Player, table: Table, words: Sequence[str]) -> Work:
    """Take a line that is no command as the answer to the game's question, if it is one."""
    sitting, seat = table.running, table.seat_of(player)
    if sitting is None or seat is None:
        return None
    if seat not in sitting.turn:
        if number(words[0]) is not None:
            raise Refused(Code.NOT_YOUR_TURN, "Du bist gerade nicht dran.")
        return None
    line = sitting.edition.presenter.answer(words, sitting.view(seat), Viewer(seat, sitting.names))
    return None if line is None else _act(player, table, line)


def _act(player: Player, table: Table, line: str | Refusal) -> Work:
    if isinstance(line, Refusal):
        raise table.explain(line, player)
    return table.act(player, line)


def _show(call: Call, table: Table, verb: Verb) -> None:
    sitting, screen = table.shown, call.session.screen
    viewer = audience.viewer_of(sitting, call.player, screen) if sitting else plain_viewer(screen)
    presenter = (sitting or table).edition.presenter
    text = presenter.show(verb.name, call.words, sitting and sitting.view(viewer.seat), viewer)
    if isinstance(text, Refusal):
        raise Refused(text.code, presenter.explain(text, viewer))
    show_long(call.session, text)


@command("stand", "", "Tisch", "Zeigt das Brett und was von dir erwartet wird.")
def show_position(call: Call) -> None:
    table, screen = call.table, call.session.screen
    if sitting := table.shown:
        screen.send(*audience.position(call.room, sitting, call.player, screen))
    else:
        screen.send(*lobby.overview(table, call.player))


@command("verlauf", "[anzahl]", "Tisch", "Zeigt, was im Spiel zuletzt geschehen ist.")
def show_history(call: Call) -> None:
    sitting = call.table.running or call.table.last
    count = number(call.text) if call.text else _USUAL_HISTORY
    if not count:
        raise call.misused(f"Die Anzahl ist eine Zahl von 1 bis {RECENT_EVENTS}")
    if sitting is None:
        raise Refused(Code.NO_GAME, "Hier läuft kein Spiel; 'partien' zeigt deine früheren.")
    viewer = Viewer(sitting.seats.get(call.player), sitting.names, graphics=False)
    events = audience.history(sitting, viewer, 0, count)
    lines = [line for _, e in events for line in narration.narrate(sitting.edition, e, viewer)]
    show_long(call.session, ["Das ist zuletzt geschehen:", *(f"  {line}" for line in lines)])


@command("tip[p]", "", "Tisch", "Nennt den Zug des stärksten Bots; nicht in gewerteten Partien.")
async def advise(call: Call) -> None:
    player, services = call.player, call.house.services
    sitting, seat = call.table.require_seat(player)
    if sitting.rated:
        raise Refused(Code.RATED_GAME, "Diese Partie wird gewertet, deshalb gibt es keine Tipps.")
    if seat not in sitting.turn:
        raise Refused(Code.NOT_YOUR_TURN, "Einen Tipp bekommst du, wenn du dran bist.")
    limit = services.config.limits.tips_per_minute
    if player.tips.take(limit, services.clock.now()):
        raise Refused(Code.TOO_FAST, f"Tipps gibt es höchstens {limit}-mal in der Minute.")
    view, legal, seed = sitting.view(seat), sitting.legal(seat), services.random_bytes(16)
    line, reason = await services.thinkers.advise(sitting.edition, view, legal, seed)
    call.tell(f"Tipp: '{line}'. {reason}")
