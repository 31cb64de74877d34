"""Eladin's moves and the network's inputs, for many games at once.

Boards have the shape (quarter, piece, game). Quarter 0 is the seat to move, and the others follow
clockwise. The tests hold all of this against the rules and the inputs that the server uses.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from eladin.bots.features import ALONE, BACK, FRONT, IDLE, ROLES, inputs
from eladin.track import FIELDS, GOAL, GOAL_END, HOUSE, POSITIONS, QUARTER, SEATS, SIX, START

Small = NDArray[np.int8]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
Active = NDArray[np.int16]
"""The numbers of the inputs that are on, as (slot, game). An unused slot holds `inputs().count`."""

EMPTY = HOUSE - 1
"""The position of all pieces of a seat in which nobody plays."""
_CODES = GOAL_END - EMPTY + 1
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
    places, pairs = _tables()
    codes = (boards - EMPTY).astype(np.int32)
    unused = inputs().count
    placed = places.take(codes + _CODES * np.arange(SEATS)[:, None, None])
    placed[:, 1:][boards[:, 1:] == EMPTY] = unused
    kinds = (_OPPONENTS - 1) * len(ROLES) + _roles(boards[1:]).astype(np.int32)
    paired = pairs.take(((kinds * _CODES + codes[1:]) * _CODES)[:, :, None] + codes[0])
    rolls_again = np.where(again, inputs().again, unused).astype(np.int16)
    return np.vstack([*placed, *np.concatenate(paired), rolls_again])


def _roles(teams: Small) -> Small:
    running = (teams >= START) & (teams < GOAL)
    runners = running.sum(1, keepdims=True, dtype=np.int8)
    front = teams == (teams * running).max(1, keepdims=True)
    roles = np.full_like(teams, IDLE)
    roles[running | ((teams == HOUSE) & ~spare_in_house(teams))] = BACK
    roles[running & front] = FRONT
    roles[(roles != IDLE) & (runners == running)] = ALONE
    return roles


@cache
def _tables() -> tuple[Active, Active]:
    """`Inputs.places` and `Inputs.pairs` as arrays, with positions counted from `EMPTY`."""
    numbers = inputs()
    places = np.full((SEATS, _CODES), numbers.count, np.int16)
    for quarter in range(SEATS):
        places[quarter, 0] = numbers.empty.get(quarter, numbers.count)
        places[quarter, 1:] = [numbers.places[quarter][position] for position in POSITIONS]
    pairs = np.full((SEATS - 1, len(ROLES), _CODES, _CODES), numbers.count, np.int16)
    for (quarter, role, theirs), by_mine in numbers.pairs.items():
        for mine, number in by_mine.items():
            pairs[quarter - 1, role, theirs - EMPTY, mine - EMPTY] = number
    return places, pairs
