"""Threats and chances, which the text and the bots quote, agree with what the rules then allow."""

from collections import Counter

from msgspec.structs import replace

from eladin.events import Captured
from eladin.outlook import prey, threats
from tests.eladin.table import legal, move, questions


def captures(state):
    """Every (mover's position, roll, capture) that some seat could make with one roll."""
    found = set()
    for seat, team in enumerate(state.pieces):
        for value in range(1, 7) if team else ():
            rolled = replace(state, turn=seat, roll=value)
            for line in legal(rolled):
                moved, *rest = move(rolled, line[-1]).events
                found |= {(moved.origin, value, e) for e in rest if isinstance(e, Captured)}
    return found


def test_threats_and_prey_are_exactly_the_possible_captures():
    for state in questions(range(3))[::3]:
        possible = captures(state)
        pieces = {(seat, at) for seat, team in enumerate(state.pieces) for at in team or ()}
        assert Counter(
            (shot.seat, shot.roll, seat, at)
            for seat, at in pieces
            for shot in threats(state.pieces, seat, at)
        ) == Counter((e.seat, value, e.victim, e.origin) for _, value, e in possible)
        assert {
            (seat, at, shot.roll, shot.seat)
            for seat, at in pieces
            for shot in prey(state.pieces, seat, at)
        } == {(e.seat, origin, value, e.victim) for origin, value, e in possible}
