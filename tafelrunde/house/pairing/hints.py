"""What a player in a game's room should type next."""

from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.tables.table import Table


def next_step(room: GameRoom, player: Player) -> str:
    """The end of a sentence."""
    if room.live and room.seat_of(player) is None:
        return "der Tisch ist noch besetzt, aber 'nebentisch' macht sofort einen freien auf."
    if room.live:
        return "die nächste Runde kann nach dem laufenden Spiel beginnen."
    if not room.signed_up(player) and len(room.entrants) >= room.edition.game.max_players:
        return "der Tisch ist voll, aber 'nebentisch' macht einen freien auf."
    if not room.signed_up(player):
        return "mit 'mitspielen' meldest du dich an."
    if len(room.entrants) < room.edition.game.min_players:
        return "warte auf Mitspieler, oder hol dir mit 'bot' einen Computergegner."
    return "mit 'starten' geht es los."


def not_signed_up() -> Refused:
    return Refused(Code.NOT_SIGNED_UP, "Dafür musst du dich erst mit 'mitspielen' anmelden.")


def still_playing(table: Table) -> Refused:
    """For someone who has walked away from their live game, to another of theirs."""
    id_ = table.game.id
    return Refused(
        Code.STILL_PLAYING, f"Deine Partie {id_} läuft noch; 'wechsle {id_}' führt dich zurück."
    )
