"""Getting a game together."""

from functools import partial

from tafelrunde.commands.registry import Call, When, command, wrong_room
from tafelrunde.game import LEVELS, AnyGame, Level, number
from tafelrunde.game.chance import commitment
from tafelrunde.house.pairing.next_steps import next_step
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.session import Work
from tafelrunde.house.views import options
from tafelrunde.house.views.games import seat_notes
from tafelrunde.house.views.signups import describe
from tafelrunde.store.unfinished import Entrant

DEFAULT_LEVEL: Level = "mittel"
_LONGEST_WORDS = 200
_NUMBERS = {"ein": "1", "einen": "1", "einem": "1", "zwei": "2", "drei": "3", "vier": "4"}

_at_table = partial(command, when=When.IN_GAME_ROOM)


@_at_table("mit[spielen]", "[rasse]", "Tisch", "Meldet dich für die nächste Runde an.")
async def join(call: Call, *, signups: SignUps) -> None:
    room, player = call.game_room, call.player
    if not (room.running and await room.running.take_back(player.identity)):
        await signups.join(room, player, " ".join(call.words))


def bots_wanted(call: Call) -> tuple[int | None, Level, list[str]]:
    """The number and the level among the words, in any order, and the other words."""
    words = [_NUMBERS.get(word, word) for word in call.words]
    counts = [count for word in words if (count := number(word)) is not None]
    levels = [level for word in words for level in LEVELS if level == word]
    if counts[1:] or levels[1:]:
        raise call.misused("Nenne höchstens eine Anzahl und eine Stufe")
    known = (*LEVELS, "gegen", "mit", "bot", "bots")
    rest = [word for word in words if word not in known and number(word) is None]
    return counts[0] if counts else None, levels[0] if levels else DEFAULT_LEVEL, rest


@_at_table(
    "bot",
    f"[anzahl] [{'|'.join(LEVELS)}|weg]",
    "Tisch",
    "Holt Computergegner oder schickt einen weg.",
)
def add_bots(call: Call, *, signups: SignUps) -> Work:
    if call.words in (["weg"], ["1", "weg"]):
        return signups.remove_bot(call.game_room, call.player)
    count, level, rest = bots_wanted(call)
    if rest or count == 0:
        raise call.misused("Diese Angabe passt nicht")
    return signups.add_bots(call.game_room, call.player, count or 1, level)


@_at_table("start[en]", "", "Tisch", "Beginnt das Spiel mit allen, die angemeldet sind.")
def start(call: Call, *, signups: SignUps) -> Work:
    return signups.start(call.game_room, call.player, call.session.origin.connection)


def table_room(call: Call, rooms: Rooms) -> GameRoom:
    if not isinstance(room := call.room, GameRoom):
        raise wrong_room(rooms)
    return room


@command(
    "revanche", "[nr|nein]", "Tisch", "Spielt die Runde von eben noch einmal, oder eine frühere."
)
async def rematch(call: Call, *, rooms: Rooms, signups: SignUps) -> None:
    if call.choice("nein"):
        await signups.decline_rematch(table_room(call, rooms), call.player)
        call.tell("Gut, dann nicht.")
    else:
        await signups.rematch(table_room(call, rooms), call.player)


@_at_table(
    "misch[e]",
    "<worte>",
    "Tisch",
    "Mischt vor dem Start deine Worte in die Würfel ('hilfe siegel').",
    free_text=True,
)
def mix(call: Call, *, signups: SignUps, chat: Chat) -> Work:
    if not call.text:
        raise call.misused("Da fehlen deine Worte")
    if len(call.text) > _LONGEST_WORDS:
        raise call.misused(f"Das sind mehr als {_LONGEST_WORDS} Zeichen")
    chat.allow(call.player)  # scripts and the record show the words to others
    return signups.mix(call.game_room, call.player, call.text)


@_at_table(
    "aussteig[en] aufgeben",
    "",
    "Tisch",
    "Verlässt das laufende Spiel oder nimmt die Anmeldung zurück.",
)
async def leave(call: Call, *, signups: SignUps) -> None:
    room, player = call.game_room, call.player
    if not room.binds(player) and await signups.withdraw(room, player):
        return
    # They have a seat, perhaps in a game that has started while they waited to withdraw.
    if not (room.table and await room.table.remove(player.identity, "left")):
        raise Refused(Code.NOT_PLAYING, "Du spielst nicht mit und bist auch nicht angemeldet.")


@_at_table("list[e]", "", "Tisch", "Zeigt, wer spielt und wer angemeldet ist.")
def list_players(call: Call, *, roster: Roster) -> None:
    room = call.game_room
    lines: list[str] = []
    if table := room.running:
        game = table.game
        lines.append(f"Es spielen (Partie {game.id}):")
        lines += (
            _listed(game.edition.game, seat.entrant, roster, *seat_notes(game, seat, call.timezone))
            for seat in game.seats.values()
        )
        lines.append(f"Würfelsiegel: {game.commitment}")
    elif (table := room.shown) and table.over:
        lines.append(f"Partie {table.game.id} ist aus.")
        lines += (f"Würfelsiegel: {commitment(seed)}" for seed in table.game.setup.seeds)
        lines += (f"Würfelsaat: {seed.hex()}" for seed in table.game.setup.seeds)
        lines.append(f"Noch ist niemand angemeldet; {next_step(room, call.player)}")
    if setup := room.next_game:
        lines.append("Für die nächste Runde angemeldet:")
        lines += (_listed(room.edition.game, entrant, roster) for entrant in setup.entrants)
        lines += (line for message in options.summary(room, call.player) for line in message.text)
        lines.append(f"Würfelsiegel: {commitment(setup.seed)}")
    call.tell(*lines or [f"Noch ist niemand angemeldet; {next_step(room, call.player)}"])


def _listed(game: AnyGame, entrant: Entrant, roster: Roster, *more: str) -> str:
    notes = [describe(game, entrant), *more]
    if roster.is_away(entrant):
        notes.append("ohne Verbindung")
    return f"  {', '.join(notes)}"
