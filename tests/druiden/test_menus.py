"""The numbers of a question: their order, their marks, and what typing one does."""

import re
from functools import cache
from pathlib import Path

import pytest

from druiden import GAME
from druiden.rules.choices import choices
from druiden.rules.kit import on_rings
from druiden.text.menu import line_of, menu_of
from druiden.text.picture import PLACES
from tafelrunde.game import Chance, Confirm, Refusal
from tests.druiden import terminal
from tests.druiden.scene import (
    FOUR_ON_THE_PLATZ,
    KIT,
    MOON_POTION,
    PRESENTER,
    RULES,
    Scene,
    accepted,
    at_vote,
    random_game,
)
from tests.world import to_act


@cache
def questions():
    """The state, the view and the reader at the questions of some random games."""
    states = [step.state for seed in range(24) for step in random_game(seed, 2 + seed % 4)]
    seats = [(state, RULES.turn(state)[0]) for state in states[::2] if state.question]
    return [(state, RULES.view(state, seat), terminal.viewer(seat)) for state, seat in seats]


def numbers(text):
    return sorted(int(n) for n in re.findall(r"(?<![,t])\s(\d+)\) ", terminal.prose(text)))


def up_to(count):
    return list(range(1, count + 1))


def test_every_menu_counts_from_1_without_gaps_and_each_number_plays():
    for state, view, reader in questions():
        if view.begun == "zaubere nebel":
            continue
        legal = accepted(choices(KIT, state, view.seat), state.begun)
        count = len(menu_of(KIT, view).entries)
        for graphics in (True, False):
            text = PRESENTER.ask(view, terminal.viewer(view.seat, graphics=graphics))
            shown = numbers(text)
            assert shown == up_to(len(shown))
            assert shown or count == 1
            if 0 < len(shown) < count:
                assert "'zuege'" in terminal.prose(text)
                assert numbers(PRESENTER.show("zuege", [], view, reader)) == up_to(count)
        for number in up_to(count):
            assert terminal.line_of(PRESENTER.answer([str(number)], view, reader)) in legal
        if not view.begun.startswith("ziehe"):
            assert PRESENTER.answer([str(count + 1)], view, reader).code == "no_such_number"


def test_board_and_question_fit_the_screen_and_no_die_goes_unmentioned():
    for _, view, _ in questions():
        if view.moves and not view.begun:
            rows = terminal.rows(PRESENTER.ask(view, terminal.viewer(view.seat, explained=set())))
            assert len(rows) <= 23
            menu = "\n".join(rows).partition("Du bist dran")[2].partition("\n")[2]
            for die in view.dice:
                assert die.used or re.search(rf"(?:[Mm]it|:) {str(die.move).capitalize()}\b", menu)


def test_a_mark_stands_on_the_field_to_which_its_number_leads():
    for _, view, reader in questions():
        rings = terminal.rows(PRESENTER.ask(view, reader))[:17]
        marked = 0
        for field, (row, column) in PLACES.items() if len(rings) == 17 else ():
            for mark in re.findall(r"\[([\d,]+)]", rings[row][column - 2 : column + 3]):
                for number in mark.split(","):
                    marked += 1
                    line = terminal.line_of(PRESENTER.answer([number], view, reader))
                    assert field in line.split()
        assert marked <= 8
        assert marked or not view.moves or view.begun


def test_what_a_question_quotes_can_be_typed_as_it_stands():
    for state, view, reader in questions():
        text = [*PRESENTER.ask(view, reader)]
        if view.moves and not view.begun:
            text += PRESENTER.show("zuege", [view.moves[0].figure], view, reader)
        for quoted in re.findall(r"'([^'<\n]+)'(?=[ .:\n]|$)", terminal.prose(text)):
            if quoted.strip() == quoted and quoted != "hilfe felder":
                meant = terminal.meant(GAME, PRESENTER, view, quoted, reader)
                assert meant is not None, quoted
                if isinstance(meant, str):
                    meant = RULES.act(state, view.seat, meant, Chance(b""))
                assert not isinstance(meant, Refusal), quoted


def test_a_die_without_a_target_is_named():
    assert "Mit 6 kann keine Figur ziehen." in Scene("1 6", d1="c3", d2="c2", d3="c4").question()


@pytest.mark.parametrize("seed", range(20))
def test_who_always_types_1_never_ends_their_game_unasked(seed):
    settings = GAME.settings({}, Path())
    rules, presenter = GAME.rules(settings, GAME.rules_version), GAME.presenter(settings)
    chance = Chance(bytes([seed]))
    state, moves = rules.start([""] * 4 + [None], chance).state, 0
    while turn := rules.turn(state):
        seat, before = turn[0], state
        words = ["1", "2"] if state.begun == "zaubere nebel" else ["1"]
        answer = presenter.answer(words, rules.view(state, seat), terminal.viewer(seat))
        state = rules.act(state, seat, terminal.line_of(answer), chance).state
        moves += before.question.kind == "move"
        out = on_rings(before.figures, seat) and not on_rings(state.figures, seat)
        if out and state.question and state.question.kind != "vote":
            assert isinstance(answer, Confirm) or before.question.kind in ("steal", "give")
            assert before.turn.round > 1
    assert moves > 20


def only_ghost(dice, ghost, field, hands=(), **places):
    return Scene(dice, hands, d1="centre", **{ghost: f"{field} 0"}, **places)


@pytest.mark.parametrize(
    ("scene", "line", "consequence"),
    [
        (Scene("1 1"), "ziehe d1 a2", "Dein Druide bleibt auf dem Platz."),
        (only_ghost("1 1", "epona", "a1"), "ziehe epona a2", "Epona bleibt auf dem Platz."),
        (
            Scene(hands=["rueckenwind"]).play("zaubere rueckenwind"),
            "zaubere rueckenwind d1 a2",
            "Dein Druide bleibt auf dem Platz.",
        ),
        (
            only_ghost("1 1", "morrigan", "c17", ["", "fluch"]),
            "ziehe morrigan c18",
            "Morrigan wechselt zum Bestohlenen.",
        ),
        (
            only_ghost("1 1", "epona", "b1").play("ziehe epona b2"),
            "vertreibe epona",
            "Epona wird vertrieben.",
        ),
        (only_ghost("", "epona", "b1", ["bann"]), "zaubere bann epona", "Epona wird vertrieben."),
    ],
)
def test_a_number_that_takes_the_last_figure_comes_last_and_asks(scene, line, consequence):
    last = numbers([scene.question()])[-1]
    assert "(letzter Zug)" in scene.question()
    assert scene.meant(str(last)) == Confirm(
        line,
        f"{consequence} Dann hast du keine Figur mehr auf den Ringen und setzt bis zur "
        "Abstimmung aus.",
    )
    assert scene.meant(line) == line
    if line.startswith("vertreibe"):
        assert scene.meant(f"vertreibe {last}") == scene.meant(str(last))


@pytest.mark.parametrize(
    "scene",
    [
        Scene("1 1", lugh="c3 0"),
        Scene("1 1", lugh="a2 1", d2="a4", d3="a4"),
        Scene("1 1", **FOUR_ON_THE_PLATZ),
        Scene("1 1", round=KIT.numbers.last_round),
        Scene("1 1", d2="centre", d3="centre"),
    ],
    ids=["a ghost stays", "a ghost is lured", "the end", "the last round", "nobody plays on"],
)
def test_nobody_is_asked_who_misses_nothing(scene):
    view = scene.view()
    number = [line_of(view, entry) for entry in menu_of(KIT, view).entries].index("ziehe d1 a2") + 1
    assert scene.meant(str(number)) == "ziehe d1 a2"


@pytest.mark.parametrize(
    ("scene", "first"),
    [
        (Scene("1 1", morrigan="b4 1", d1="b3"), "ziehe d1 b2"),
        (Scene("3 6", lugh="b2 0", epona="c6 1").play("ziehe d1 b2"), "vertreibe epona"),
        (Scene("3 6", lugh="b2 0").play("ziehe d1 b2"), "passe"),
        (Scene("1 6", ["fluch", "klee-mond"], d2="b4").play("ziehe d1 b4", "tausche"), "gib fluch"),
        (at_vote([MOON_POTION]), "stimme mond"),
        (
            at_vote([f"{MOON_POTION} schweigen"]).play(*["stimme mond"] * 3),
            "zaubere schweigen sonne",
        ),
    ],
)
def test_the_first_choice_is_a_sound_one(scene, first):
    assert scene.meant("1") == first


async def test_the_server_asks_before_the_last_figure_leaves(world):
    players = await world.game("druiden")
    while True:
        mover = to_act(players)
        table = world.app.rooms.get("druiden").table
        presenter, seat = table.game.edition.presenter, mover.state["you"]
        view, reader = table.game.view(seat), terminal.viewer(seat)
        answers = [presenter.answer([str(n)], view, reader) for n in up_to(8)]
        if asking := [n for n, answer in enumerate(answers, 1) if isinstance(answer, Confirm)]:
            break
        await mover.do("1")
    seq = table.game.seq
    assert "setzt bis zur Abstimmung aus. Tippe 'ja'" in await mover.type(str(asking[0]))
    assert table.game.seq == seq
    await mover.type("ja")
    assert not on_rings(table.game.view(seat).figures, seat)
