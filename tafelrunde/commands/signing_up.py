"""Getting a game together."""

from functools import partial

from tafelrunde.commands.registry import Call, When, command
from tafelrunde.game import LEVELS, Level
from tafelrunde.game.chance import commitment
from tafelrunde.house.pairing.hints import next_step
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.session import Work
from tafelrunde.house.tables.running import RunningGame, Seat
from tafelrunde.house.views.signups import describe

DEFAULT_LEVEL: Level = "mittel"
_LONGEST_WORDS = 200

_at_table = partial(command, when=When.IN_GAME_ROOM)


@_at_table("mit[spielen]", "[rasse]", "Tisch", "Meldet dich für die nächste Runde an.")
def join(call: Call, *, signups: SignUps) -> Work:
    return signups.join(call.game_room, call.player, " ".join(call.words))


@_at_table(
    "bot", f"[{'|'.join(LEVELS)}|weg]", "Tisch", "Holt einen Computergegner oder schickt ihn weg."
)
def add_bot(call: Call, *, signups: SignUps) -> Work:
    choice = call.choice(*LEVELS, "weg")
    if choice == "weg":
        return signups.remove_bot(call.game_room, call.player)
    level = next((level for level in LEVELS if level == choice), DEFAULT_LEVEL)
    return signups.add_bot(call.game_room, call.player, level)


@_at_table("start[en]", "", "Tisch", "Beginnt das Spiel mit allen, die angemeldet sind.")
def start(call: Call, *, signups: SignUps) -> Work:
    return signups.start(call.game_room, call.player, call.session.origin.connection)


@_at_table("revanche", "", "Tisch", "Meldet die Runde von eben noch einmal an.")
def rematch(call: Call, *, signups: SignUps) -> Work:
    return signups.rematch(call.game_room, call.player)


@_at_table(
    "misch[e]",
    "<worte>",
    "Tisch",
    "Mischt vor dem Start deine Worte in die Würfel ('hilfe siegel').",
    free_text=True,
)
def mix(call: Call, *, signups: SignUps) -> Work:
    if not call.text:
        raise call.misused("Da fehlen deine Worte")
    if len(call.text) > _LONGEST_WORDS:
        raise call.misused(f"Das sind mehr als {_LONGEST_WORDS} Zeichen")
    return signups.mix(call.game_room, call.player, call.text)


@_at_table(
    "aussteig[en] aufgeben",
    "",
    "Tisch",
    "Verlässt das laufende Spiel oder nimmt die Anmeldung zurück.",
)
async def leave(call: Call, *, signups: SignUps) -> None:
    room, player = call.game_room, call.player
    if room.seat_of(player) is None and await signups.withdraw(room, player):
        return
    # They have a seat, perhaps in a round that has started while they waited to withdraw.
    if not (room.table and await room.table.remove(player.identity, "left")):
        raise Refused(Code.NOT_PLAYING, "Du spielst nicht mit und bist auch nicht angemeldet.")


@_at_table("list[e]", "", "Tisch", "Zeigt, wer spielt und wer angemeldet ist.")
def list_players(call: Call, *, roster: Roster) -> None:
    room = call.game_room
    lines: list[str] = []
    if table := room.running:
        game = table.game
        lines.append(f"Es spielen (Partie {game.id}):")
        lines += (_listed(game, seat, roster) for seat in game.seats.values())
        lines.append(f"Würfelsiegel: {game.commitment}")
    if round_ := room.next_round:
        lines.append("Für die nächste Runde angemeldet:")
        lines += (f"  {describe(room.edition.game, entrant)}" for entrant in round_.entrants)
        lines.append(f"Würfelsiegel: {commitment(round_.seed)}")
    call.tell(*lines or [f"Noch ist niemand angemeldet; {next_step(room, call.player)}"])


def _listed(game: RunningGame, seat: Seat, roster: Roster) -> str:
    notes = [describe(game.edition.game, seat.entrant)]
    if seat.number in game.turn:
        notes.append("ist dran")
    if roster.is_away(seat.entrant):
        notes.append("ohne Verbindung")
    return f"  {', '.join(notes)}"
