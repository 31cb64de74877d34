"""What holds at every step of seeded random games with two, three and four players."""

from itertools import pairwise

import pytest

from eladin.events import Captured, Moved
from tafelrunde.game import Refusal
from tests.eladin.table import RULES, Loaded, random_game

pytestmark = pytest.mark.parametrize("seed", range(9))

LINES = ["wuerfel", "ziehe", "w", *(f"ziehe {piece}" for piece in range(6))]


def test_pieces_are_conserved_and_change_only_as_the_events_say(seed):
    for before, step in pairwise(random_game(seed)):
        teams = [team and list(team) for team in before.state.pieces]
        for event in step.events:
            if isinstance(event, Moved):
                assert teams[event.seat][event.piece - 1] == event.origin
                teams[event.seat][event.piece - 1] = event.target
            elif isinstance(event, Captured):
                assert teams[event.victim][event.piece - 1] == event.origin
                teams[event.victim][event.piece - 1] = -1
        assert step.state.pieces == tuple(team and tuple(team) for team in teams)


def test_no_two_pieces_share_a_field(seed):
    for step in random_game(seed):
        fields = [
            (at + 10 * seat) % 40 if at < 40 else (seat, at)
            for seat, team in enumerate(step.state.pieces)
            for at in team or ()
            if at != -1
        ]
        assert len(fields) == len(set(fields))
        assert all(-1 <= at <= 43 for team in step.state.pieces for at in team or ())


def test_every_listed_line_is_accepted_and_every_other_refused(seed):
    for step in random_game(seed):
        for seat in range(4):
            outcomes = {line: RULES.act(step.state, seat, line, Loaded(1)) for line in LINES}
            accepted = [line for line in LINES if not isinstance(outcomes[line], Refusal)]
            assert accepted == list(RULES.legal(step.state, seat))
            assert bool(accepted) == (seat in RULES.turn(step.state))


def test_only_the_last_state_has_a_result_and_its_winner_has_arrived(seed):
    *earlier, last = (step.state for step in random_game(seed))
    assert not any(map(RULES.result, earlier))
    (winner,) = RULES.result(last).winners
    assert sorted(last.pieces[winner]) == [40, 41, 42, 43]
