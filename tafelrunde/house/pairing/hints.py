"""What a player in a game's room should type next."""

from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.room import GameRoom


def next_step(room: GameRoom, player: Player) -> str:
    """The end of a sentence."""
    if room.running:
        return "die nächste Runde kann nach dem laufenden Spiel beginnen."
    if not room.signed_up(player):
        return "mit 'mitspielen' meldest du dich an."
    if len(room.entrants) < room.edition.game.min_players:
        return "warte auf Mitspieler, oder hol dir mit 'bot' einen Computergegner."
    return "mit 'starten' geht es los."
