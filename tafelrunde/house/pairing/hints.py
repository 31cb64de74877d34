"""What a player in a game's room should type next."""

from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.room import GameRoom


def next_step(room: GameRoom, player: Player) -> str:
    """The end of a sentence."""
    if room.running and room.seat_of(player) is None:
        return "der Tisch ist noch besetzt, aber 'nebentisch' macht sofort einen freien auf."
    if room.running:
        return "die nächste Runde kann nach dem laufenden Spiel beginnen."
    if not room.signed_up(player) and len(room.entrants) >= room.edition.game.max_players:
        return "der Tisch ist voll, aber 'nebentisch' macht einen freien auf."
    if not room.signed_up(player):
        return "mit 'mitspielen' meldest du dich an."
    if len(room.entrants) < room.edition.game.min_players:
        return "warte auf Mitspieler, oder hol dir mit 'bot' einen Computergegner."
    return "mit 'starten' geht es los."
