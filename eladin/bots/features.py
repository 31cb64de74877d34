"""Many positions as the network sees them: for each, a short list of the inputs that are on.

The inputs tell who is to roll, where each piece stands and in what role, how the own pieces stand
to each other, and which of them an opponent's piece is behind or ahead of. The weights depend on
their order, so any change here needs new training.

Boards have the shape (seat, piece, position). The network looks at a board from one seat, and calls
the seats from there on clockwise its quarters.
"""

from collections.abc import Hashable
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from eladin.track import (
    GOAL,
    GOAL_END,
    HOUSE,
    PIECES,
    POSITIONS,
    QUARTER,
    SEATS,
    SIX,
    START,
    on_track,
    recount,
)

Small = NDArray[np.int8]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
Active = NDArray[np.int16]
"""The numbers of the inputs that are on, as (slot, position). An unused slot holds `UNUSED`."""

UNUSED = 0
EMPTY = HOUSE - 1
"""The position of all pieces of a seat in which nobody plays."""

# A piece's role tells how likely it is to be the one that moves.
ROLES = ALONE, FRONT, BACK, IDLE = range(4)

_BAND_OF_GAP = (None, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5)
_CHASE_RANGE = 2 * SIX
_STAGE = 5
"""How many fields in a row count as one stage of the way."""
_CODES = GOAL_END - EMPTY + 1
_GOAL_PATTERNS = 1 << len(PIECES)
_GOAL_BITS = np.array([1 << p - GOAL if p >= GOAL else 0 for p in range(EMPTY, GOAL_END + 1)])
_QUARTERS = np.arange(SEATS)
_MATES = np.triu_indices(len(PIECES), 1)


def seen_from(boards: Small, games: Indices, seats: Indices) -> Small:
    """Those boards, each turned so that its entry in `seats` is quarter 0."""
    turned = boards[(seats + _QUARTERS[:, None]) % SEATS, :, games]
    return np.ascontiguousarray(turned.transpose(0, 2, 1))


def spare_in_house(teams: Small) -> Flags:
    """The pieces in the house other than the first. Pieces lie on the last axis but one."""
    in_house: Flags = teams == HOUSE
    spare = np.zeros_like(in_house)
    for piece in range(1, teams.shape[-2]):
        spare[..., piece, :] = in_house[..., piece, :] & in_house[..., :piece, :].any(-2)
    return spare


def _roles(teams: Small) -> Small:
    """Each piece's role. Those in the goal are idle, and so are all but one in the house."""
    running = (teams >= START) & (teams < GOAL)
    runners = running.sum(1, keepdims=True, dtype=np.int8)
    front = teams == (teams * running).max(1, keepdims=True)
    roles = np.full_like(teams, IDLE)
    roles[running | ((teams == HOUSE) & ~spare_in_house(teams))] = BACK
    roles[running & front] = FRONT
    roles[(roles != IDLE) & (runners == running)] = ALONE
    return roles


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
    """The numbers of all inputs, in tables whose positions count from `EMPTY`."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {None: UNUSED}
        self._turns = np.zeros(SEATS, np.int16)
        self._places = np.zeros((SEATS, _CODES), np.int16)
        self._stages = np.zeros((SEATS, len(ROLES), _CODES), np.int16)
        self._mates = np.zeros((_CODES, _CODES), np.int16)
        self._pairs = np.zeros((SEATS, len(ROLES), _CODES, _CODES), np.int16)
        self._goals = np.zeros((SEATS, _GOAL_PATTERNS), np.int16)
        number, quarters, opponents = self._number, range(SEATS), range(1, SEATS)
        self._turns[0] = number("again")
        self._places[1:, 0] = [number(("empty", quarter)) for quarter in opponents]
        for quarter, position in product(quarters, POSITIONS):
            self._places[quarter, position - EMPTY] = number(("place", quarter, position))
        for quarter, role, position in product(quarters, ROLES[:IDLE], range(HOUSE, GOAL)):
            stage = "stage", quarter, role, position // _STAGE
            self._stages[quarter, role, position - EMPTY] = number(stage)
        for one, other in product(POSITIONS, POSITIONS):
            self._mates[one - EMPTY, other - EMPTY] = number(_teamwork(*sorted((one, other))))
        for quarter, role, theirs in product(opponents, ROLES, POSITIONS):
            relations = [_relation(quarter, role, theirs, mine) for mine in POSITIONS]
            self._pairs[quarter, role, theirs - EMPTY, 1:] = list(map(number, relations))
        self._turns[1:] = [number(("turn", quarter)) for quarter in opponents]
        for quarter, pattern in product(quarters, range(1, _GOAL_PATTERNS)):
            self._goals[quarter, pattern] = number(("goal", quarter, pattern))
        self.count = len(self._numbers)
        """How many numbers there are, with `UNUSED`."""

    def _number(self, key: Hashable) -> int:
        return self._numbers.setdefault(key, len(self._numbers))

    def of(self, boards: Small, turn: Indices) -> Active:
        """The inputs for quarter 0 of these boards, on which the quarter `turn` is to roll."""
        codes = (boards - EMPTY).astype(np.intp)
        own, quarters = codes[0], _QUARTERS[:, None, None]
        kinds = ((quarters * len(ROLES) + _roles(boards)) * _CODES + codes).reshape(-1, len(turn))
        places = self._places.take(quarters * _CODES + codes)
        places[:, 1:][boards[:, 1:] == EMPTY] = UNUSED
        slots = (
            self._turns.take(turn),
            places,
            self._stages.take(kinds),
            self._mates.take(own[_MATES[0]] * _CODES + own[_MATES[1]]),
            self._pairs.take(kinds[len(PIECES) :, None] * _CODES + own),
            self._goals.take(quarters[:, 0] * _GOAL_PATTERNS + _GOAL_BITS.take(codes).sum(1)),
        )
        return np.concatenate([slot.reshape(-1, len(turn)) for slot in slots])


@cache
def inputs() -> Inputs:
    return Inputs()
