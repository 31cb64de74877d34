"""What a player in a game's room should type next."""

from tafelrunde.house.notices import NEXT_STEPS, NextStep
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.tables.table import Table
from tafelrunde.output.hints import hint, hinted


def step_for(room: GameRoom, player: Player) -> NextStep:
    game = room.edition.game
    if room.live:
        return "occupied" if room.seat_of(player) is None else "after_game"
    if not room.signed_up(player):
        return "full" if len(room.entrants) >= game.max_players else "sign_up"
    if len(room.entrants) < game.min_players:
        return "too_few"
    return "host_starts" if room.starter and not player.entered_as(room.starter) else "start"


def next_step(room: GameRoom, player: Player) -> str:
    """What the player can do next, as the end of a sentence."""
    return NEXT_STEPS[step_for(room, player)]


def not_signed_up() -> Refused:
    how = hint(" mit 'mitspielen'")
    return Refused(Code.NOT_SIGNED_UP, f"Dafür musst du dich erst{how} anmelden.")


def still_playing(table: Table) -> Refused:
    """The refusal for someone who has walked from their live game to another of theirs."""
    id_ = table.game.id
    return Refused(
        Code.STILL_PLAYING,
        hinted(f"Deine Partie {id_} läuft noch.", f"; 'wechsle {id_}' führt dich zurück."),
    )
