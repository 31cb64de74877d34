"""Getting a game together."""

from tafelrunde.commands.registry import Call, command
from tafelrunde.game import LEVELS, Level
from tafelrunde.game.chance import commitment
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.session import Work
from tafelrunde.house.tables import lobby
from tafelrunde.house.tables.sitting import Sitting

DEFAULT_LEVEL: Level = "mittel"
_LONGEST_WORDS = 200


@command("mit[spielen]", "[rasse]", "Tisch", "Meldet dich für die nächste Runde an.")
def join(call: Call) -> Work:
    return call.table.signup.join(call.player, " ".join(call.words))


@command(
    "bot", f"[{'|'.join(LEVELS)}|weg]", "Tisch", "Holt einen Computergegner oder schickt ihn weg."
)
def add_bot(call: Call) -> Work:
    signup, choice = call.table.signup, call.choice(*LEVELS, "weg")
    if choice == "weg":
        return signup.remove_bot(call.player)
    return signup.add_bot(call.player, next((lv for lv in LEVELS if lv == choice), DEFAULT_LEVEL))


@command("start[en]", "", "Tisch", "Beginnt das Spiel mit allen, die angemeldet sind.")
def start(call: Call) -> Work:
    return call.table.start(call.player)


@command("revanche", "", "Tisch", "Meldet die Runde von eben noch einmal an.")
def rematch(call: Call) -> Work:
    return call.table.signup.rematch(call.player)


@command(
    "misch[e]",
    "<worte>",
    "Tisch",
    "Mischt vor dem Start deine Worte in die Würfel ('hilfe siegel').",
)
def mix(call: Call) -> Work:
    table = call.table
    if not call.text:
        raise call.misused("Da fehlen deine Worte")
    if len(call.text) > _LONGEST_WORDS:
        raise call.misused(f"Das sind mehr als {_LONGEST_WORDS} Zeichen")
    return table.signup.mix(call.player, call.text)


@command(
    "aussteig[en]", "", "Tisch", "Verlässt das laufende Spiel oder nimmt die Anmeldung zurück."
)
async def leave(call: Call) -> None:
    table, player = call.table, call.player
    if table.seat_of(player) is None:
        async with table.lock:
            if player in table.signup.players():
                await table.signup.withdraw(player)
                return
        if table.seat_of(player) is None:  # unless the game has started meanwhile
            raise Refused(Code.NOT_PLAYING, "Du spielst nicht mit und bist auch nicht angemeldet.")
    await table.leave(player, "left")


@command("list[e]", "", "Tisch", "Zeigt, wer spielt und wer angemeldet ist.")
def list_players(call: Call) -> None:
    table = call.table
    lines: list[str] = []
    if sitting := table.running:
        lines += (
            f"Es spielen (Partie {sitting.id}):",
            *(_seat(sitting, s) for s in sitting.entrants),
        )
        lines.append(f"Würfelsiegel: {sitting.commitment}")
    if round_ := table.signup.round:
        lines.append("Für die nächste Runde angemeldet:")
        lines += (f"  {lobby.describe(table.edition.game, entrant)}" for entrant in round_.entrants)
        lines.append(f"Würfelsiegel: {commitment(round_.seed)}")
    call.tell(*lines or [f"Noch ist niemand angemeldet; {table.signup.next_step(call.player)}"])


def _seat(sitting: Sitting, seat: int) -> str:
    notes = [lobby.describe(sitting.edition.game, sitting.entrants[seat])]
    if seat in sitting.turn:
        notes.append("ist dran")
    if seat in sitting.humans and sitting.humans[seat].session is None:
        notes.append("ohne Verbindung")
    return f"  {', '.join(notes)}"
