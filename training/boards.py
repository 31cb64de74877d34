"""Eladin's moves and the network's inputs, for many games at once.

Boards have the shape (quarter, piece, game). Quarter 0 is the seat to move, and the others follow
clockwise. The tests hold all of this against the rules and the inputs that the server uses.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from eladin.bots.features import ALONE, BACK, FRONT, IDLE, ROLES, inputs
from eladin.track import FIELDS, GOAL, GOAL_END, HOUSE, QUARTER, SEATS, SIX, START

Small = NDArray[np.int8]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
Active = NDArray[np.int16]
"""The numbers of the inputs that are on, as (slot, game). An unused slot holds `inputs().count`."""

EMPTY = HOUSE - 1
"""The position of all pieces of a seat in which nobody plays."""
_CODES = GOAL_END - EMPTY + 1
_QUARTERS = np.arange(SEATS, dtype=np.int32)[:, None, None]
_OPPONENTS = np.arange(1, SEATS, dtype=np.int8)[:, None, None]


def landings(own: Small, roll: Small) -> Small:
    return np.where(own == HOUSE, START, own + roll)


def legal_moves(own: Small, roll: Small) -> Flags:
    """Which pieces may move, as (piece, game)."""
    target = landings(own, roll)
    in_house, on_start = own == HOUSE, own == START
    legal: Flags = (own != EMPTY) & (target <= GOAL_END) & (~in_house | (roll == SIX))
    legal &= on_start | ~(on_start.any(0) & in_house.any(0))
    legal &= ~(target[:, None] == own).any(1)
    jumps = ((own >= GOAL) & (own > own[:, None]) & (own < target[:, None])).any(1)
    deeper_pieces = (own > target[:, None]).sum(1, dtype=np.int8)
    legal &= ~jumps | (deeper_pieces == GOAL_END - target)
    return legal


def spare_in_house(teams: Small) -> Flags:
    """The pieces in the house other than the first. Pieces lie on the last axis but one."""
    in_house: Flags = teams == HOUSE
    spare = np.zeros_like(in_house)
    for piece in range(1, teams.shape[-2]):
        spare[..., piece, :] = in_house[..., piece, :] & in_house[..., :piece, :].any(-2)
    return spare


def after_moves(boards: Small, moving: Flags, roll: Small) -> Small:
    """The boards after the pieces marked in `moving`, at most one in a game, have moved."""
    target = landings(boards[0], roll)
    reached = np.where(moving, target, GOAL).min(0)
    theirs = (reached - QUARTER * _OPPONENTS) % FIELDS
    captured = (boards[1:] == theirs) & (reached < GOAL)
    own = np.where(moving, target, boards[0])
    return np.concatenate([own[None], np.where(captured, HOUSE, boards[1:])])


def active_inputs(boards: Small, again: Flags) -> Active:
    tables, unused = _tables(), inputs().count
    codes = (boards - EMPTY).astype(np.int32)
    own = codes[0]
    kinds = (_QUARTERS * len(ROLES) + _roles(boards)) * _CODES + codes
    places = tables.places.take(_QUARTERS * _CODES + codes)
    places[:, 1:][boards[:, 1:] == EMPTY] = unused
    first, second = np.triu_indices(len(own), 1)
    slots = (
        np.where(again, inputs().again, unused).astype(np.int16),
        np.concatenate(places),
        np.concatenate(tables.stages.take(kinds)),
        tables.mates.take(own[first] * _CODES + own[second]),
        *tables.pairs.take(np.concatenate(kinds[1:])[:, None] * _CODES + own),
    )
    return np.vstack(slots)


def _roles(teams: Small) -> Small:
    running = (teams >= START) & (teams < GOAL)
    runners = running.sum(1, keepdims=True, dtype=np.int8)
    front = teams == (teams * running).max(1, keepdims=True)
    roles = np.full_like(teams, IDLE)
    roles[running | ((teams == HOUSE) & ~spare_in_house(teams))] = BACK
    roles[running & front] = FRONT
    roles[(roles != IDLE) & (runners == running)] = ALONE
    return roles


class _Tables(NamedTuple):
    """The tables of `Inputs` as arrays, with positions counted from `EMPTY`."""

    places: Active
    stages: Active
    mates: Active
    pairs: Active


@cache
def _tables() -> _Tables:
    numbers = inputs()
    kinds = (SEATS, len(ROLES), _CODES)
    shapes = ((SEATS, _CODES), kinds, (_CODES, _CODES), (*kinds, _CODES))
    tables = _Tables(*(np.full(shape, numbers.count, np.int16) for shape in shapes))
    for quarter, places in enumerate(numbers.places):
        tables.places[quarter] = [numbers.empty.get(quarter, numbers.count), *places.values()]
    for (quarter, role, position), number in numbers.stages.items():
        tables.stages[quarter, role, position - EMPTY] = number
    for (one, other), number in numbers.mates.items():
        tables.mates[one - EMPTY, other - EMPTY] = number
    for (quarter, role, theirs), pairs in numbers.pairs.items():
        for mine, number in pairs.items():
            tables.pairs[quarter, role, theirs - EMPTY, mine - EMPTY] = number
    return tables
