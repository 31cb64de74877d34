"""The way from a game's own verbs, and from answers to its questions, to its table."""

from functools import partial

from msgspec.structs import replace

from tafelrunde.commands import offers
from tafelrunde.commands.fillers import tidied
from tafelrunde.commands.grammar import bare, readings, tidy
from tafelrunde.commands.pager import show_long
from tafelrunde.commands.registry import Call, command_for, fillers_beside, verb_for, verbs_of
from tafelrunde.game import Confirm, Refusal, Verb, Viewer, fold, number
from tafelrunde.house.pairing.next_steps import next_step
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.sessions.offers import end_offer, make_offer
from tafelrunde.house.sessions.session import PendingOffer, Work
from tafelrunde.house.tables.questions import Origin
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.tables.table import Table
from tafelrunde.house.tables.tables import Tables
from tafelrunde.output.hints import hint, hinted


def require_seat(room: GameRoom, player: Player) -> tuple[Table, int]:
    table = room.running
    if table is None:
        raise Refused(Code.NO_GAME, f"Hier läuft kein Spiel; {next_step(room, player)}")
    seat = table.game.seat_of(player.identity)
    if seat is None:
        raise Refused(
            Code.NOT_PLAYING,
            hinted(
                "Du schaust nur zu.", "; mit 'mitspielen' meldest du dich für die nächste Runde an."
            ),
        )
    return table, seat


def use_verb(call: Call, room: GameRoom, verb: Verb) -> Work:
    if not verb.acts:
        _show(call, room, verb)
        return None
    table, seat = require_seat(room, call.player)
    return _parse_and_act(table, seat, verb, call.session.origin, call)


def _other_reading(call: Call, verb: Verb) -> list[str] | None:
    """The call's words without fillers and punctuation, or None if they have neither."""
    if not call.text or call.text.isdigit():
        return None
    words = tidied(call, fillers_beside(verb.usage)).words
    return None if words == call.words else words


def answer(call: Call, text: str) -> Work:
    """Take a text as the answer to the question of the room's game. None if it is none."""
    table = call.room.running
    return _answer(call, table, text, call.session.origin) if table else None


def game_claims(call: Call) -> bool:
    """Whether the room's game would play this line, whose first word the server knows too.

    Not so if the game only skips that word: 'tm anna ich nehme a1' is no move to a1.
    """
    table = call.room.running
    seat = table.game.seat_of(call.player.identity) if table else None
    if table is None or seat is None or seat not in table.game.turn:
        return False
    entry = command_for(bare(call.word))
    if offers.confirms(call.session, call.word) or (entry and entry.never_a_move):
        return False
    game, rest = table.game, call.words
    reply = _reply(game, seat, [call.word, *rest])
    if reply is None or (rest and reply == _reply(game, seat, rest)):
        return False
    return _is_legal(game, seat, reply)


def act_at(call: Call, game_id: int, seq: int, *, tables: Tables) -> Work:
    """An action that names its game and the state that it answers: `@ID:SEQ ...`."""
    if table := tables.get(game_id):
        return _act_at(call, table, game_id, seq)
    return _wake_and_act(call, game_id, seq, tables)


async def _wake_and_act(call: Call, game_id: int, seq: int, tables: Tables) -> None:
    if work := _act_at(call, await tables.wake(game_id) or call.room.table, game_id, seq):
        await work


def _act_at(call: Call, table: Table | None, game_id: int, seq: int) -> Work:
    identity = call.player.identity
    if table is None or table.game.id != game_id:  # the room's own may be over, and then is stale
        raise Refused(Code.NO_GAME, "Eine Partie mit dieser Nummer läuft nicht.")
    if all(entrant.identity != identity for entrant in table.game.setup.entrants):
        raise Refused(Code.NOT_PLAYING, "In dieser Partie spielst du nicht mit.")
    origin = replace(call.session.origin, seq=seq)
    seat, game = table.check(identity, origin).number, table.game.edition.game

    if (verb := verbs_of(game).get(call.word)) and verb.acts:
        return _parse_and_act(table, seat, verb, origin, call)
    if work := _answer(call, table, f"{call.word} {call.text}", origin):
        return work
    for word, text in readings(call.word, call.text):
        if (verb := verb_for(game, word)) and verb.acts:
            return _parse_and_act(table, seat, verb, origin, replace(call, text=text))
    raise Refused(Code.UNKNOWN_COMMAND, "Das ist kein Zug in dieser Partie.")


def _answer(call: Call, table: Table, text: str, origin: Origin) -> Work:
    game, words = table.game, fold(text).split()
    seat = game.seat_of(call.player.identity)
    if seat is None:
        return None
    if seat not in game.turn:
        if any(number(word) is not None for word in (words[0], tidy(text))):
            table.check(call.player.identity, origin)
            raise Refused(Code.NOT_YOUR_TURN, "Du bist gerade nicht dran.")
        return None
    reply = _reply(game, seat, words)
    if reply is None or isinstance(reply, Refusal):
        fewer = fold(tidy(text)).split()
        if fewer and fewer != words:
            reply = _reply(game, seat, fewer) or reply
    return None if reply is None else _act(call, table, _viewer(call, game, seat), reply, origin)


def _reply(game: RunningGame, seat: int, words: list[str]) -> str | Confirm | Refusal | None:
    return game.edition.presenter.answer(words, game.view(seat), Viewer(seat, game.names))


def _parse_and_act(table: Table, seat: int, verb: Verb, origin: Origin, call: Call) -> Work:
    """Play the words as they were typed if they are a legal move, and else without fillers."""
    game = table.game
    parse, viewer = game.edition.presenter.parse, _viewer(call, game, seat)
    line = parse(verb.name, call.words, game.view(seat), viewer)
    if (words := _other_reading(call, verb)) is not None and not _is_legal(game, seat, line):
        line = parse(verb.name, words, game.view(seat), viewer)
    return _act(call, table, viewer, line, origin)


def _is_legal(game: RunningGame, seat: int, reply: str | Confirm | Refusal) -> bool:
    if isinstance(reply, Refusal):
        return False
    line = reply.line if isinstance(reply, Confirm) else reply
    return not isinstance(game.match.play(seat, line), Refusal)


def _viewer(call: Call, game: RunningGame, seat: int) -> Viewer:
    return Viewer(seat, game.names, hints=call.session.screen.profile.hints)


def _act(
    call: Call, table: Table, viewer: Viewer, line: str | Confirm | Refusal, origin: Origin
) -> Work:
    if isinstance(line, Confirm):
        return _ask_first(call, table, viewer, line, origin)
    if isinstance(line, Refusal):
        table.check(call.player.identity, origin)  # it may have fitted the question that it met
    elif call.session.offer:
        end_offer(call.session)
    return _play(table, call.player, viewer, line, origin)


async def _play(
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
    play = partial(_play, table, call.player, viewer, confirm.line, asked_at)
    make_offer(
        call.session, PendingOffer(confirm.consequence, lambda _: play(), confirms_move=True)
    )
    advice = "Tippe 'ja', wenn du das willst, oder wähle etwas anderes."
    call.tell(f"{confirm.consequence} {hint(advice, 'Willst du das?')}")


def _show(call: Call, room: GameRoom, verb: Verb) -> None:
    screen = call.session.screen
    if table := room.shown:
        presenter, viewer = table.game.edition.presenter, screen.viewer(table.game, call.player)
        view = table.game.view(viewer.seat)
    else:
        presenter, viewer, view = room.edition.presenter, screen.looks.viewer(), None
    text = presenter.show(verb.name, call.words, view, viewer)
    if isinstance(text, Refusal) and (words := _other_reading(call, verb)) is not None:
        text = presenter.show(verb.name, words, view, viewer)
    if isinstance(text, Refusal):
        raise Refused(text.code, presenter.explain(text, viewer))
    show_long(call.session, text)
