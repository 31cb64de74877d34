"""Eladin's moves, for many games at once.

Boards have the shape (quarter, piece, game). Quarter 0 is the seat to move, and the others follow
clockwise. The tests hold all of this against the rules that the server uses.
"""

import numpy as np

from eladin.bots.features import EMPTY, Flags, Small
from eladin.track import FIELDS, GOAL, GOAL_END, HOUSE, QUARTER, SEATS, SIX, START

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


def after_moves(boards: Small, moving: Flags, roll: Small) -> Small:
    """The boards after the pieces marked in `moving`, at most one in a game, have moved."""
    target = landings(boards[0], roll)
    reached = np.where(moving, target, GOAL).min(0)
    theirs = (reached - QUARTER * _OPPONENTS) % FIELDS
    captured = (boards[1:] == theirs) & (reached < GOAL)
    own = np.where(moving, target, boards[0])
    return np.concatenate([own[None], np.where(captured, HOUSE, boards[1:])])
