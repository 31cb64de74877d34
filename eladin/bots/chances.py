"""Each seat's chance to win in any state of a game, if everyone plays as `schwer` does."""

from collections.abc import Sequence

import numpy as np

from eladin.bots.features import EMPTY
from eladin.bots.network import Floats, shipped_network
from eladin.outlook import Option, options
from eladin.state import TRIES, State, Teams, next_seat, victim_at
from eladin.track import HOUSE, PIECES, SEATS, SIX, START

Position = tuple[Teams, int]
"""The pieces, and the seat that is about to roll with all its tries. The network rates these."""

_NOBODY = (EMPTY,) * len(PIECES)
_BATCH = 2048


def chances(states: Sequence[State]) -> list[tuple[float, ...]]:
    """For each state, the chances by seat. A roll that waits is worth what its best move is."""
    onward = [_onward(state) for state in states]
    positions = list(dict.fromkeys(position for each in onward for position in each))
    rated = dict(zip(positions, map(tuple, _rate(positions).T.tolist()), strict=True))
    return [
        _combine(state, [rated[position] for position in each])
        for state, each in zip(states, onward, strict=True)
    ]


def by_origin(state: State) -> dict[int, float]:
    """The mover's chance after each move that the roll allows, by the position that it leaves."""
    moves = options(state)
    rated = _rate([_after(state, move) for move in moves])[moves[0].seat].tolist()
    return {move.origin: chance for move, chance in zip(moves, rated, strict=True)}


def _after(state: State, move: Option) -> Position:
    turn = move.seat if state.roll == SIX else next_seat(state.pieces, move.seat)
    return move.played(state.pieces), turn


def _onward(state: State) -> list[Position]:
    """The positions from whose chances those of a state follow."""
    if state.turn is None:
        return []
    if state.roll is not None:
        return [_after(state, move) for move in options(state)]
    if state.misses:
        out = Option(state.turn, 1, HOUSE, START, victim_at(state.pieces, state.turn, START))
        missed = state.pieces, next_seat(state.pieces, state.turn)
        return [(out.played(state.pieces), state.turn), missed]
    return [(state.pieces, state.turn)]


def _combine(state: State, onward: Sequence[tuple[float, ...]]) -> tuple[float, ...]:
    seat = state.turn
    if seat is None:
        return tuple(float(other == state.winner) for other in range(SEATS))
    if state.misses:
        miss = (1 - 1 / SIX) ** (TRIES - state.misses)
        return tuple((1 - miss) * out + miss * stuck for out, stuck in zip(*onward, strict=True))
    return max(onward, key=lambda each: each[seat])


def _rate(positions: Sequence[Position]) -> Floats:
    """The chances in these positions, as (seat, position)."""
    rated = np.empty((SEATS, len(positions)), np.float32)
    for start in range(0, len(positions), _BATCH):
        batch = positions[start : start + _BATCH]
        boards = np.array([[team or _NOBODY for team in teams] for teams, _ in batch], np.int8)
        turn = np.array([seat for _, seat in batch])
        rated[:, start : start + _BATCH] = shipped_network().chances(
            boards.transpose(1, 2, 0), turn
        )
    return rated
