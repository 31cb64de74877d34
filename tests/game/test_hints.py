"""Without hints, neither shipped game says what to type, and both still say all the rest."""

import re
from itertools import product
from pathlib import Path
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from druiden.rules.state import QuestionKind
from tafelrunde.contract.trial import check_text
from tafelrunde.game import YOUR_TURN, Confirm, Refusal, Viewer, plain
from tafelrunde.play.edition import current_edition
from tafelrunde.play.match import Removed
from tests.druiden.scene import KIT, PRESENTER, RULES, random_game
from tests.druiden.terminal import NAMES, rows
from tests.test_contract import trial_of

MISTYPED = "xyz"
HINT = re.compile(r"tipp|'\w[^']*'", re.IGNORECASE)
LOOKS = [{"width": 80}, {"width": 40}, {"width": 20}, {"graphics": False}]

DETAILS = {
    "eladin": [
        {"seat": 0, "roll": 3, "piece": 1, "blocker": 2, "race": "M", "free": "EZ"},
    ],
    "druiden": [
        {
            "question": question,
            "card": card,
            "count": count,
            "seats": "0 1",
            "seat": 1,
            "word": MISTYPED,
            "line": "ziehe d1 b4 2",
            "field": "b4",
            "figure": "lugh",
            "figures": "d1 lugh",
            "dice": "2 knick",
            "deck": "mond",
        }
        for question, card, count in zip(
            get_args(QuestionKind) * 3,
            KIT.cards,
            (0, 1, 2) * len(KIT.cards),
            strict=False,
        )
    ],
}


@pytest.fixture(params=["eladin", "druiden"])
def edition(request):
    return current_edition(request.param, {}, Path())


def check(*lines):
    for line in lines:
        assert not HINT.search(plain(line)), line


def check_sentence(sentence):
    check(sentence)
    assert re.fullmatch(r"\w.*[\w)][.!?]", sentence), sentence


def numbers(text):
    return re.findall(r"(?<!\S)(\d+)\) ", "\n".join(map(plain, text)))


def test_a_viewer_gets_the_hint_or_what_stands_for_it():
    assert Viewer(0, ()).hint("Tippe 'w'.", "Würfle.") == "Tippe 'w'."
    assert Viewer(0, (), hints=False).hint("Tippe 'w'.", "Würfle.") == "Würfle."
    assert Viewer(0, (), hints=False).hint("Tippe 'w'.") == ""


def test_whole_games_are_told_and_asked_without_hints(edition):
    presenter, rules, random = edition.presenter, edition.rules, Random(0)
    for game in trial_of(edition.module).playthroughs:
        looks = random.choice(LOOKS)
        viewers = [
            trial_of(edition.module).viewer(seat, game.seats, explained=set(), hints=False, **looks)
            for seat in (None, *game.seats)
        ]
        for match, viewer in product(game.matches, viewers):
            view, turn = rules.view(match.state, viewer.seat), rules.turn(match.state)
            told = [e for e in match.events if e.visible_to(viewer.seat) and type(e) is not Removed]
            check(*(line for event in told for line in presenter.narrate(event, viewer)))
            if turn:
                check(*presenter.comment(told, lambda view=view: view, viewer))
            if viewer.seat in turn:
                question = presenter.ask(view, viewer)
                check(*question)
                check_text(question, viewer)
                assert sum(line.startswith(YOUR_TURN) for line in question) == 1


def test_a_half_typed_choice_is_asked_about_without_hints(edition):
    random, seats = Random(0), range(edition.game.max_players)
    for seat, _, _, draft in trial_of(edition.module).drafts:
        viewer = trial_of(edition.module).viewer(seat, seats, hints=False, **random.choice(LOOKS))
        check(*edition.presenter.ask(edition.rules.view(draft.state, seat), viewer))


def test_boards_previews_and_looks_have_no_hints(edition):
    presenter, rules, random = edition.presenter, edition.rules, Random(0)
    looking = [verb.name for verb in edition.game.verbs if not verb.acts]
    for state, seats in trial_of(edition.module).positions():
        seat = random.choice([None, *seats, *rules.turn(state) * 4])
        viewer = trial_of(edition.module).viewer(seat, seats, hints=False, **random.choice(LOOKS))
        view = rules.view(state, seat)
        check(*presenter.board(view, viewer))
        preview = presenter.preview(view, () if seat is None else rules.legal(state, seat), viewer)
        check(preview.question, *getattr(preview.details, "advice", ()))
        for choice in preview.choices:
            check(choice.label, choice.hint, choice.warning)
        for verb, words, shown in product(looking, ([], ["druide"], [MISTYPED]), (view, None)):
            text = presenter.show(verb, words, shown, viewer)
            check(*([presenter.explain(text, viewer)] if isinstance(text, Refusal) else text))


def test_every_verb_is_answered_without_hints(edition):
    presenter, rules = edition.presenter, edition.rules
    acting = [verb.name for verb in edition.game.verbs if verb.acts]
    for game in trial_of(edition.module).playthroughs[::8]:
        for match in game.matches[:-1:3]:
            seat = rules.turn(match.state)[0]
            view = rules.view(match.state, seat)
            viewer = trial_of(edition.module).viewer(seat, game.seats, hints=False)
            meant = [presenter.answer([str(number)], view, viewer) for number in range(1, 9)]
            for verb, words in product(acting, ([], [MISTYPED])):
                meant.append(presenter.parse(verb, words, view, viewer))
            for line in meant:
                outcome = match.play(seat, line) if isinstance(line, str) else line
                if isinstance(outcome, Refusal):
                    check_sentence(presenter.explain(outcome, viewer))
                elif isinstance(outcome, Confirm):
                    check_sentence(outcome.consequence)


def test_every_refusal_is_a_whole_sentence_without_hints(edition):
    viewer = Viewer(0, NAMES, hints=False)
    for code, details in product(edition.game.refusal_codes, DETAILS[edition.game.name]):
        check_sentence(edition.presenter.explain(Refusal(code, details), viewer))


@pytest.mark.parametrize("looks", LOOKS)
def test_the_rules_keep_every_paragraph_and_number_without_hints(edition, looks):
    presenter, hinted = edition.presenter, Viewer(None, (), **looks)
    viewer = replace(hinted, hints=False)
    check(*presenter.rules(viewer), *presenter.short_rules(viewer))
    for before, after in zip(presenter.rules(hinted), presenter.rules(viewer), strict=True):
        assert re.findall(r"\d+", HINT.sub("", before)) == re.findall(r"\d+", after)
        assert before.count("Hausregel") == after.count("Hausregel")
        assert before == after or HINT.search(before)


def test_texts_that_have_no_viewer_have_no_hints(edition):
    counters = {"rolled_1": 2, "rolled_knick": 1, "captures_made": 1, "potions": 1}
    check(edition.game.room_description, *edition.presenter.statistics(counters))
    for state, _ in trial_of(edition.module).positions():
        for seat in edition.rules.turn(state):
            view, legal = edition.rules.view(state, seat), edition.rules.legal(state, seat)
            bot = edition.bot("schwer")
            check(bot.reason(view, bot.choose(view, legal, Random(0))))


@pytest.mark.parametrize("seed", range(12))
def test_merlins_erben_keeps_its_numbered_choices_and_needs_no_more_rows(seed):
    for step in random_game(seed, 2 + seed % 4):
        for seat, graphics in product(RULES.turn(step.state), (True, False)):
            view, hinted = RULES.view(step.state, seat), Viewer(seat, NAMES, graphics)
            before = PRESENTER.ask(view, hinted)
            after = PRESENTER.ask(view, replace(hinted, hints=False))
            check(*after)
            assert numbers(after) == numbers(before)
            assert len(rows(after)) <= len(rows(before))


def test_eladin_names_each_piece_that_can_move():
    edition = current_edition("eladin", {}, Path())
    state = edition.game.state_type(((3, 10, -1, -1), None, (-1,) * 4, None), ("M", None) * 2, 0, 2)
    viewer = Viewer(0, NAMES, graphics=False, explained=set(), hints=False)
    assert list(map(plain, edition.presenter.ask(state, viewer))) == [
        "Du bist dran: Welche Figur zieht die 2?",
        "  Figur 1: bis 35 Felder vors Ziel.",
        "  Figur 2: bis 28 Felder vors Ziel.",
    ]
    assert not viewer.explained, "a hint that was left out is still due once hints are on"
