"""What a position promises and threatens, for the bots and for the text."""

from msgspec import Struct

from eladin.state import State, Teams, victim_at, with_piece
from eladin.track import (
    GOAL,
    HOUSE,
    ROLLS,
    SIX,
    START,
    Team,
    choices,
    landing,
    obstacle,
    on_track,
    recount,
)


class Option(Struct, frozen=True):
    """One of the moves that the waiting roll allows."""

    seat: int
    piece: int
    origin: int
    target: int
    victim: tuple[int, int] | None
    """The seat and the piece that it captures."""

    def played(self, teams: Teams) -> Teams:
        teams = with_piece(teams, self.seat, self.piece, self.target)
        return with_piece(teams, *self.victim, HOUSE) if self.victim else teams


class Shot(Struct, frozen=True):
    """A capture that one roll would allow. `seat` is the opponent, whichever side shoots."""

    seat: int
    roll: int


def option(state: State, piece: int) -> Option:
    seat, team, roll = state.question()
    origin = team[piece - 1]
    target = landing(origin, roll)
    return Option(seat, piece, origin, target, victim_at(state.pieces, seat, target))


def options(state: State) -> list[Option]:
    """The moves that differ."""
    _, team, roll = state.question()
    return [option(state, piece) for piece in choices(team, roll)]


def threats(teams: Teams, seat: int, position: int) -> list[Shot]:
    """Who could capture a piece of `seat` on `position` with a single roll, as things stand."""
    shots: list[Shot] = []
    if not on_track(position):
        return shots
    for other, team in enumerate(teams):
        if team is None or other == seat:
            continue
        field = recount(position, seat, other)
        if field == START and HOUSE in team:
            shots.append(Shot(other, SIX))
        for origin in team:
            roll = field - origin
            if 0 < roll <= SIX and origin != HOUSE and obstacle(team, origin, roll) is None:
                shots.append(Shot(other, roll))
    return shots


def prey(teams: Teams, seat: int, origin: int) -> list[Shot]:
    """Whom the piece of `seat` on `origin` could capture with a single roll."""
    return [
        Shot(victim[0], roll)
        for roll in _rolls_allowed(teams[seat] or (), origin)
        if (victim := victim_at(teams, seat, landing(origin, roll)))
    ]


def rolls_into_goal(team: Team, origin: int) -> list[int]:
    """The rolls that take a piece to a goal field."""
    return [roll for roll in _rolls_allowed(team, origin) if landing(origin, roll) >= GOAL]


def _rolls_allowed(team: Team, origin: int) -> list[int]:
    return [roll for roll in ROLLS if obstacle(team, origin, roll) is None]
