"""What a position promises and threatens, for the bots and for the text."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct

from eladin.state import State, Teams, victim_at, with_piece
from eladin.track import (
    FIELDS,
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
    own = teams[seat] or ()
    if origin == HOUSE:
        victim = victim_at(teams, seat, START)
        return [Shot(victim[0], SIX)] if victim else []
    reach = min(SIX, GOAL - 1 - origin)
    shots = []
    for other, team in enumerate(teams):
        if team is None or other == seat:
            continue
        field = recount(origin, seat, other)
        for position in team:
            roll = (position - field) % FIELDS
            if 0 < roll <= reach and on_track(position) and obstacle(own, origin, roll) is None:
                shots.append(Shot(other, roll))
    return sorted(shots, key=attrgetter("roll"))


def seats_of(shots: Iterable[Shot]) -> list[int]:
    """The opponents in these shots, each once."""
    return sorted({shot.seat for shot in shots})


def rolls_into_goal(team: Team, origin: int) -> list[int]:
    """The rolls that take a piece to a goal field."""
    allowed = [roll for roll in ROLLS if obstacle(team, origin, roll) is None]
    return [roll for roll in allowed if landing(origin, roll) >= GOAL]
