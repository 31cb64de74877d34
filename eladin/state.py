"""The settings of a table and the state of a game."""

from typing import Annotated

from msgspec import Meta, Struct

from eladin.track import SEATS, Team, on_track, placed, recount

TRIES = 3

Points = Annotated[int, Meta(ge=0, le=1_000_000)]
Teams = tuple[Team | None, ...]
"""Every seat's pieces, with None for a seat that is empty or was left."""


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    piece_points: Points = 3
    win_bonus: Points = 25


class State(Struct, frozen=True):
    """A game at one moment. Eladin has no secrets, so this is also everyone's view."""

    pieces: Teams
    races: tuple[str | None, ...]
    turn: int | None
    """The seat to act, or None once the game is over."""
    roll: int | None = None
    """The roll that waits for a move."""
    misses: int = 0
    """How many of its three tries for a 6 the seat to act has used up."""
    last_roll: int | None = None
    last_roller: int | None = None
    winner: int | None = None
    conceded: bool = False
    """Whether someone left after ten actions or more. The last one left then gets the bonus."""
    turns: int = 0
    """How many turns have been played to their end. A 6 does not end one."""

    def team(self, seat: int) -> Team:
        team = self.pieces[seat]
        assert team is not None, f"nobody plays in seat {seat}"
        return team

    def question(self) -> tuple[int, Team, int]:
        """The seat that has to move, its pieces and its roll."""
        assert self.turn is not None and self.roll is not None, "no roll waits for a move"
        return self.turn, self.team(self.turn), self.roll


def next_seat(teams: Teams, seat: int) -> int:
    """The next player clockwise."""
    seat = (seat + 1) % SEATS
    while teams[seat] is None:
        seat = (seat + 1) % SEATS
    return seat


def victim_at(teams: Teams, seat: int, target: int) -> tuple[int, int] | None:
    """The seat and the piece that `seat` would capture on `target`."""
    if on_track(target):
        for other, team in enumerate(teams):
            if team is not None and other != seat:
                position = recount(target, seat, other)
                if position in team:
                    return other, team.index(position) + 1
    return None


def with_piece(teams: Teams, seat: int, piece: int, position: int) -> Teams:
    changed = list(teams)
    team = changed[seat]
    assert team is not None, f"nobody plays in seat {seat}"
    changed[seat] = placed(team, piece, position)
    return tuple(changed)
