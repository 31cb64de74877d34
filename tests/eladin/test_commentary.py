"""What follows a move, and how often the board comes by itself."""

from itertools import pairwise

import pytest

from eladin.events import Moved, NoMove
from tafelrunde.game import Picture
from tests.eladin.table import HOME, PRESENTER, lines, move, position, random_game, viewer


def comment(step, seat, **settings):
    return PRESENTER.comment(step.events, lambda: step.state, viewer(seat, **settings))


def test_a_player_hears_only_of_the_threats_that_concern_them():
    step = move(position((9, -1, -1, -1), (4, 7, -1, -1), (29, -1, -1, -1), roll=3), 1)
    assert [lines(comment(step, seat)) for seat in (0, 1, 2, None)] == [
        ["Sie bedroht Bert und wird von Cleo bedroht."],
        ["Sie bedroht deine Figuren 1 und 2."],
        ["Sie wird von dir bedroht."],
        [],
    ]


def test_after_a_capture_it_is_clear_which_piece_is_meant():
    step = move(position((9, -1, -1, -1), (2, 7, -1, -1), roll=3), 1)
    assert lines(comment(step, 1)) == ["Die gezogene Figur bedroht deine Figur 2."]


def test_a_quiet_move_gets_no_comment():
    assert not comment(move(position((3, -1, -1, -1), HOME, roll=3), 1), 0)


def ends_turn(step):
    return any(
        isinstance(event, Moved | NoMove) and step.state.turn != event.seat for event in step.events
    )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("graphics", [True, False])
@pytest.mark.parametrize("seat", [0, 2, None])
def test_the_position_comes_every_third_round_and_no_more_often(seed, graphics, seat):
    players, turns, unasked, seen = 2 + seed % 3, 0, [], [0]
    for step in random_game(seed)[:-1]:
        turns += ends_turn(step)
        assert step.state.turns == turns
        text = comment(step, seat, graphics=graphics)
        if any(
            isinstance(line, Picture) if graphics else line == "Zwischenstand:" for line in text
        ):
            unasked.append(turns)
            seen.append(turns)
        elif step.state.roll and step.state.turn == seat:
            question = PRESENTER.ask(step.state, viewer(seat, graphics=graphics))
            if isinstance(question[0], Picture):
                seen.append(turns + 1)
    assert max(later - earlier for earlier, later in pairwise([*seen, turns])) <= 3 * players
    assert min(later - earlier for earlier, later in pairwise(unasked)) >= 3 * players


async def test_a_player_with_automatik_and_a_spectator_can_follow_a_game(world):
    anna = await world.person("Anna", "gehe eladin", "mitspielen", "bot", "automatik an", width=45)
    bert = await world.person("Bert", "gehe eladin", "grafik aus")
    screen = await anna.type("starten")
    room = anna.session.feed.room
    while room.running:
        if 0 in room.table.game.waiting:
            screen += await anna.type(room.table.game.legal(0)[0].replace("ziehe", "setze"))
        else:
            await world.clock.advance(1)
            screen += anna.read()
    assert max(map(len, screen.splitlines())) <= 45
    assert "Sie bedroht" in screen
    assert screen.count("1-4 Anna: ") > screen.count("Welche Figur zieht") + 5
    assert bert.read().count("Zwischenstand:") > 5
