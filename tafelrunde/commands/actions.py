"""The way from a game's own verbs, and from answers to its questions, to its table."""

from functools import partial

from msgspec.structs import replace

from tafelrunde.commands.pager import show_long
from tafelrunde.commands.registry import Call, verbs_of
from tafelrunde.game import Confirm, Refusal, Verb, Viewer, number
from tafelrunde.house.pairing.hints import next_step
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.sessions.session import Work
from tafelrunde.house.tables.questions import Origin
from tafelrunde.house.tables.table import Table
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.views import games


def require_seat(room: GameRoom, player: Player) -> tuple[Table, int]:
    table = room.running
    if table is None:
        raise Refused(Code.NO_GAME, f"Hier läuft kein Spiel; {next_step(room, player)}")
    seat = table.game.seat_of(player.identity)
    if seat is None:
        raise Refused(
            Code.NOT_PLAYING,
            "Du schaust nur zu; mit 'mitspielen' meldest du dich für die nächste Runde an.",
        )
    return table, seat


def use_verb(call: Call, room: GameRoom, verb: Verb) -> Work:
    if not verb.acts:
        _show(call, room, verb)
        return None
    table, seat = require_seat(room, call.player)
    return _parse_and_act(call, table, seat, verb, call.session.origin)


def answer(call: Call, table: Table, word: str, origin: Origin) -> Work:
    """Take a line that is no command as the answer to the game's question. None if it is none."""
    game = table.game
    seat = game.seat_of(call.player.identity)
    if seat is None:
        return None
    if seat not in game.turn:
        if number(word) is not None:
            raise Refused(Code.NOT_YOUR_TURN, "Du bist gerade nicht dran.")
        return None
    viewer = Viewer(seat, game.names)
    line = game.edition.presenter.answer([word, *call.words], game.view(seat), viewer)
    if isinstance(line, Confirm):
        return _ask_first(call, table, viewer, line, origin)
    return None if line is None else _act(table, call.player, viewer, line, origin)


def act_at(call: Call, game_id: int, seq: int, word: str, *, tables: Tables) -> Work:
    """An action that names its game and the state that it answers: `@ID:SEQ ...`."""
    table, identity = tables.get(game_id) or call.room.table, call.player.identity
    if table is None or table.game.id != game_id:  # the room's own may be over, and then is stale
        raise Refused(Code.NO_GAME, "Eine Partie mit dieser Nummer läuft nicht.")
    if all(entrant.identity != identity for entrant in table.game.round.entrants):
        raise Refused(Code.NOT_PLAYING, "In dieser Partie spielst du nicht mit.")
    origin = replace(call.session.origin, seq=seq)
    seat = table.check(identity, origin).number
    verb = verbs_of(table.game.edition.game).get(word)
    if verb and verb.acts:
        return _parse_and_act(call, table, seat, verb, origin)
    if work := answer(call, table, word, origin):
        return work
    raise Refused(Code.UNKNOWN_COMMAND, "Das ist kein Zug in dieser Partie.")


def _parse_and_act(call: Call, table: Table, seat: int, verb: Verb, origin: Origin) -> Work:
    game = table.game
    viewer = Viewer(seat, game.names)
    line = game.edition.presenter.parse(verb.name, call.words, game.view(seat), viewer)
    return _act(table, call.player, viewer, line, origin)


async def _act(
    table: Table, player: Player, viewer: Viewer, line: str | Refusal, origin: Origin
) -> None:
    refusal = line if isinstance(line, Refusal) else await table.act(player.identity, line, origin)
    if refusal is not None:
        raise Refused(refusal.code, table.game.edition.presenter.explain(refusal, viewer))


async def _ask_first(
    call: Call, table: Table, viewer: Viewer, confirm: Confirm, origin: Origin
) -> None:
    table.check(call.player.identity, origin)
    asked_at = replace(origin, seq=table.game.seq)
    call.session.offer = partial(_act, table, call.player, viewer, confirm.line, asked_at)
    call.tell(f"{confirm.consequence} Tippe 'ja', wenn du das willst, oder wähle etwas anderes.")


def _show(call: Call, room: GameRoom, verb: Verb) -> None:
    looks = call.session.screen.looks
    if table := room.shown:
        presenter, viewer = (
            table.game.edition.presenter,
            games.viewer_of(table.game, call.player, looks),
        )
        view = table.game.view(viewer.seat)
    else:
        presenter, viewer, view = room.edition.presenter, looks.viewer(), None
    text = presenter.show(verb.name, call.words, view, viewer)
    if isinstance(text, Refusal):
        raise Refused(text.code, presenter.explain(text, viewer))
    show_long(call.session, text)
