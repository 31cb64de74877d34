"""The text clients against the games' real questions, which may be reworded at any time."""

from pathlib import Path
from random import Random

import pytest

from bench import questions
from tafelrunde.game import Refusal, Viewer
from tafelrunde.output.message import Message, Profile
from tafelrunde.output.render import render
from tafelrunde.play.edition import current_edition
from tafelrunde.play.match import Match

NAMES = ("Spieler9996", "Spieler9997", "Spieler9998", "Spieler9999")


def asked(edition, view, seat):
    question = edition.presenter.ask(view, Viewer(seat, NAMES, explained=set()))
    text = render([Message(question)], Profile("ansi", "utf-8"))
    return text[text.rindex(questions.YOUR_TURN) :]


def action(edition, view, seat, typed):
    words, viewer = typed.decode().split(), Viewer(seat, NAMES)
    if words[0].isdigit() or words == ["platz"]:
        return edition.presenter.answer(words, view, viewer)
    return edition.presenter.parse(words[0], words[1:], view, viewer)


@pytest.mark.parametrize(("game", "games"), [("eladin", 1), ("druiden", 15)])
def test_every_answer_read_from_a_question_is_legal_or_known_as_an_opener(game, games):
    edition, random = current_edition(game, {}, Path()), Random(0)
    rules = edition.rules
    roles = [*edition.game.roles][:4] or [""] * 4
    for _ in range(games):
        match = Match.begin(edition, roles, random.randbytes(32))
        while rules.result(match.state) is None:
            seat = rules.turn(match.state)[0]
            view = rules.view(match.state, seat)
            question = asked(edition, view, seat)
            assert questions.follows_opener(question) == match.draft
            offered = questions.offered(game, question)
            lines = [action(edition, view, seat, typed) for typed in offered]
            assert lines
            for line in set(lines) - set(rules.legal(match.state, seat)):
                opened = match.play(seat, line)
                assert opened.draft
                assert questions.follows_opener(
                    asked(edition, rules.view(opened.state, seat), seat)
                )
            match = match.play(seat, random.choice(lines))
            assert not isinstance(match, Refusal)


@pytest.mark.parametrize("note", [b"(letzter\r\n     Zug)", b"\r\n     (letzter Zug)"])
def test_a_number_that_needs_confirming_is_left_out_also_when_its_entry_wraps(note):
    menu = b"Du bist dran\r\n  1) 'wuerfel'\r\n  2) den Geist vertreiben %b\r\n  3) 'passe'\r\n"
    assert questions.offered("druiden", menu % note) == [b"1", b"3"]


def test_where_every_number_needs_confirming_the_answer_brings_it_along():
    menu = b"Du bist dran\r\n  1) Stehlen (letzter Zug): 2  2) Stehlen (letzter Zug): 2\r\n"
    assert questions.offered("druiden", menu) == [b"1\r\nja", b"2\r\nja"]
