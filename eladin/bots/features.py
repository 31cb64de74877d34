"""A position as the network sees it: a short list of the inputs that are on.

The inputs tell where each piece stands and in what role, how the own pieces stand to each other,
and which of them an opponent's piece is behind or ahead of. The weights depend on their order, so
any change here needs new training.
"""

from collections.abc import Hashable
from functools import cache
from itertools import combinations, product

from eladin.state import Teams
from eladin.track import (
    GOAL,
    HOUSE,
    POSITIONS,
    QUARTER,
    SEATS,
    SIX,
    START,
    Team,
    on_track,
    recount,
)

# A piece's role tells how likely it is to be the one that moves.
ROLES = ALONE, FRONT, BACK, IDLE = range(4)

_BAND_OF_GAP = (None, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5)
_CHASE_RANGE = 2 * SIX
_STAGE = 5
"""How many fields in a row count as one stage of the way."""


def roles(team: Team) -> list[int]:
    """Each piece's role. Those in the goal are idle, and so are all but one in the house."""
    runners = [position for position in team if on_track(position)]
    found = [IDLE] * len(team)
    for position in runners:
        rank = FRONT if position == max(runners) else BACK
        found[team.index(position)] = rank if len(runners) > 1 else ALONE
    if HOUSE in team:
        found[team.index(HOUSE)] = BACK if runners else ALONE
    return found


def _teamwork(behind: int, ahead: int) -> Hashable | None:
    """What two own pieces mean to each other. Near the goal, the exact fields count."""
    if behind in (HOUSE, ahead):
        return None
    if ahead < GOAL:
        return "runners", behind // QUARTER, ahead // QUARTER
    if behind >= GOAL - SIX:
        return "arriving", behind, ahead
    return "following", behind // QUARTER


def _relation(quarter: int, role: int, theirs: int, mine: int) -> Hashable | None:
    """What an opponent's piece means to an own one. Pairs that are alike share an input."""
    if role == IDLE or not on_track(mine):
        return None
    field = recount(mine, 0, quarter)
    if theirs == HOUSE:
        return ("ambush", quarter, role, field == START) if field <= SIX and role != FRONT else None
    if not on_track(theirs):
        return None
    if 0 < field - theirs < len(_BAND_OF_GAP):
        return "threat", _BAND_OF_GAP[field - theirs], role, mine // _STAGE
    gap = recount(theirs, quarter, 0) - mine
    if 0 < gap <= _CHASE_RANGE:
        return "chase", _BAND_OF_GAP[gap], theirs // QUARTER, mine // QUARTER
    return None


class Inputs:
    """The numbers of all inputs. A quarter is a seat, counted clockwise from the mover's."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self.again = self._number("again")
        self.empty = {quarter: self._number(("empty", quarter)) for quarter in range(1, SEATS)}
        self.places = [
            {position: self._number(("place", quarter, position)) for position in POSITIONS}
            for quarter in range(SEATS)
        ]
        self.stages = {
            (quarter, role, position): self._number(("stage", quarter, role, position // _STAGE))
            for quarter, role, position in product(range(SEATS), ROLES, range(HOUSE, GOAL))
            if role != IDLE
        }
        self.mates = {
            (one, other): self._number(relation)
            for one, other in product(POSITIONS, POSITIONS)
            if (relation := _teamwork(min(one, other), max(one, other)))
        }
        self.pairs = {
            (quarter, role, theirs): {
                mine: self._number(relation)
                for mine in POSITIONS
                if (relation := _relation(quarter, role, theirs, mine))
            }
            for quarter in range(1, SEATS)
            for role in ROLES
            for theirs in POSITIONS
        }
        self.count = len(self._numbers)

    def _number(self, key: Hashable) -> int:
        return self._numbers.setdefault(key, len(self._numbers))

    def of(self, teams: Teams, seat: int, again: bool) -> list[int]:
        """The inputs that are on after a move of `seat`, some of them several times."""
        own = teams[seat] or ()
        active = [self.mates[pair] for pair in combinations(own, 2) if pair in self.mates]
        if again:
            active.append(self.again)
        for quarter in range(SEATS):
            team = teams[(seat + quarter) % SEATS]
            if team is None:
                active.append(self.empty[quarter])
                continue
            for position, role in zip(team, roles(team), strict=True):
                active.append(self.places[quarter][position])
                if role != IDLE:
                    active.append(self.stages[quarter, role, position])
                if pairs := self.pairs.get((quarter, role, position)):
                    active += [pairs[mine] for mine in own if mine in pairs]
        return active


@cache
def inputs() -> Inputs:
    return Inputs()
