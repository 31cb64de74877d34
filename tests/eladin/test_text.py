"""What players type and read."""

import textwrap
from pathlib import Path

import pytest

from eladin import GAME
from eladin.events import LotDrawn, Moved, Rolled, Won
from tafelrunde.game import Picture, Refusal
from tests.eladin.table import HOME, PRESENTER, lines, move, position, roll, viewer

CHOICE = position((8, 36, -1, -1), (4, -1, -1, -1), (14, -1, -1, -1), roll=6)
ONLY_MOVE = position((-1, 7, -1, -1), roll=2)


def told(events, seat=0, **settings):
    reader = viewer(seat, **{"dice": "aus", **settings})
    return [line for event in events for line in lines(PRESENTER.narrate(event, reader))]


def asked(state, **settings):
    return lines(PRESENTER.ask(state, viewer(state.turn, **settings)))


@pytest.mark.parametrize(
    ("verb", "words", "state", "meant"),
    [
        ("wuerfel", "", CHOICE, "wuerfel"),
        ("wuerfel", "6", CHOICE, Refusal("roll_takes_nothing")),
        ("ziehe", "2", CHOICE, "ziehe 2"),
        ("ziehe", "figur 2", CHOICE, "ziehe 2"),
        ("ziehe", "mit stein 04", CHOICE, "ziehe 4"),
        ("ziehe", "5", CHOICE, Refusal("no_such_piece")),
        ("ziehe", "1 2", CHOICE, Refusal("no_such_piece")),
        ("ziehe", "²", CHOICE, Refusal("no_such_piece")),
        ("ziehe", "", CHOICE, "ziehe"),
        ("ziehe", "", ONLY_MOVE, "ziehe 2"),
        ("ziehe", "", position(HOME, roll=6), "ziehe 1"),
        ("ziehe", "", position(HOME), "ziehe"),
    ],
)
def test_parsing(verb, words, state, meant):
    assert PRESENTER.parse(verb, words.split(), state, viewer()) == meant


def test_a_bare_number_answers_the_question():
    assert PRESENTER.answer(["3"], CHOICE, viewer()) == "ziehe 3"
    assert PRESENTER.answer(["0"], CHOICE, viewer()) == Refusal("no_such_piece")
    assert PRESENTER.answer(["hallo"], CHOICE, viewer()) is None


@pytest.mark.parametrize(
    ("team", "value", "piece", "words"),
    [
        ((5, -1, -1, -1), 2, 3, "Figur 3 steht im Haus und kommt nur mit einer 6 heraus."),
        ((-1, 0, -1, -1), 6, 1, "solange deine Figur 2 auf dem Startfeld steht"),
        ((9, -1, 0, -1), 2, 1, "muss zuerst Figur 3 das Startfeld räumen"),
        ((5, -1, -1, 7), 2, 1, "Figur 1 träfe auf deine Figur 4"),
        ((5, 39, -1, -1), 5, 2, "Mit einer 5 käme Figur 2 über das Ziel hinaus"),
        ((5, 41, 40, -1), 2, 3, "wenn sie auf dem hintersten freien Zielfeld landet"),
    ],
)
def test_a_refused_move_names_its_rule(team, value, piece, words):
    assert words in PRESENTER.explain(move(position(team, roll=value), piece), viewer())


def test_refusals_name_who_is_to_act_and_the_free_races():
    out_of_turn = Refusal("not_your_turn", {"seat": 1})
    assert PRESENTER.explain(out_of_turn, viewer()) == "Du bist nicht am Zug, sondern Bert."
    assert PRESENTER.explain(GAME.pick_role("e", "EDM"), viewer(None)) == (
        "Die Elfen sind schon vergeben; frei sind Zwerge (Z), Exxen (X) und Hobbits (H)."
    )


@pytest.mark.parametrize(
    ("mode", "graphics", "drawn"),
    [
        ("standard", True, [True, False]),
        ("an", True, [True, True]),
        ("aus", True, [False, False]),
        ("an", False, [False, False]),
    ],
)
def test_dice_modes(mode, graphics, drawn):
    own, other = (told([Rolled(seat, 3)], dice=mode, graphics=graphics) for seat in (0, 1))
    assert (own[-1], other[-1]) == ("Du würfelst eine 3.", "Bert würfelt eine 3.")
    assert ["".join(text[:-1]).count("o") == 3 for text in (own, other)] == drawn


def test_every_reader_hears_the_same_numbers():
    events = move(CHOICE, 1).events
    assert told(events, seat=0) == [
        "Du ziehst Figur 1 bis 26 Felder vors Ziel.",
        "Du schlägst Figur 1 von Bert, die 36 Felder vor dem Ziel stand!",
    ]
    assert told(events, seat=1) == [
        "Anna zieht Figur 1 bis 26 Felder vors Ziel.",
        "Anna schlägt deine Figur 1, die 36 Felder vor dem Ziel stand!",
    ]
    for seat in (2, None):
        assert told(events, seat=seat) == [
            "Anna zieht Figur 1 bis 26 Felder vors Ziel.",
            "Anna schlägt Figur 1 von Bert, die 36 Felder vor dem Ziel stand!",
        ]
    assert told(events, seat=1, explained=set())[1].endswith("! Sie muss zurück ins Haus.")


@pytest.mark.parametrize(
    ("origin", "target", "way"),
    [
        (-1, 0, "aus dem Haus aufs Startfeld"),
        (0, 1, "bis 39 Felder vors Ziel"),
        (35, 39, "bis ein Feld vors Ziel"),
        (39, 40, "ins Ziel, auf Zielfeld 1"),
        (40, 43, "weiter auf Zielfeld 4"),
    ],
)
def test_a_move_says_how_far_the_goal_is(origin, target, way):
    assert told([Moved(1, 3, origin, target)]) == [f"Bert zieht Figur 3 {way}."]


@pytest.mark.parametrize(
    ("team", "value", "why"),
    [
        ((43, -1, -1, -1), 2, "Die Figuren 2, 3 und 4 brauchen eine 6"),
        ((39, 43, 42, -1), 5, "Figur 1 käme über das Ziel hinaus; Figur 4 braucht eine 6"),
        ((3, 0, -1, -1), 3, "Figur 2 muss zuerst vom Startfeld, träfe aber auf eine eigene Figur"),
        ((0, 6, -1, -1), 6, "Figur 1 muss zuerst vom Startfeld, träfe aber auf eine eigene Figur"),
    ],
)
def test_only_the_player_is_told_why_there_is_no_move(team, value, why):
    no_move = roll(position(team), value).events[1:]
    assert told(no_move) == [f"Du kannst nicht ziehen: {why}."]
    assert told(no_move, seat=2) == ["Anna kann nicht ziehen."]


def test_both_endings_are_told():
    assert told([Won(1), Won(0, last_left=True)]) == [
        "Bert hat alle vier Figuren im Ziel!",
        "Nur du bist noch im Spiel.",
    ]


def test_the_question_for_a_roll_says_why_and_what_to_type():
    missed = roll(position(HOME), 1).state
    states = [position(HOME), missed, roll(missed, 1).state, move(CHOICE, 1).state]
    assert [asked(state) for state in states] == [
        [f"Du bist dran: {why}. Tippe 'wuerfel' oder 'w'."]
        for why in (
            "drei Versuche für eine 6",
            "noch zwei Versuche für eine 6",
            "noch ein Versuch für eine 6",
            "nach der 6 gleich noch einmal",
        )
    ]


def test_an_only_move_is_one_line():
    assert asked(ONLY_MOVE) == [
        "Du bist dran: Figur 2 kann bis 31 Felder vors Ziel. Tippe 'ziehe' oder 'z'."
    ]


def test_a_choice_shows_the_board_and_what_each_piece_would_do():
    assert asked(CHOICE) == [
        *lines(PRESENTER.board(CHOICE, viewer())),
        "Du bist dran: Welche Figur zieht die 6?",
        "  'ziehe 1': bis 26 Felder vors Ziel und schlägt dort Bert.",
        "  'ziehe 2': ins Ziel, auf Zielfeld 3.",
        "  'ziehe 3': aus dem Haus aufs Startfeld.",
    ]


@pytest.mark.parametrize("settings", [{"graphics": False}, {"width": 20}])
def test_without_the_picture_a_choice_tells_the_threats(settings):
    assert asked(CHOICE, **settings) == [
        "Du bist dran: Welche Figur zieht die 6?",
        "  'ziehe 1': bis 26 Felder vors Ziel und schlägt dort Bert.",
        "  'ziehe 2': ins Ziel, auf Zielfeld 3.",
        "    Entkommt damit Cleo.",
        "  'ziehe 3': aus dem Haus aufs Startfeld.",
        "    Dort bedroht von Cleo.",
    ]
    state = position((8, 20, -1, -1), (4, -1, -1, -1), roll=3)
    assert asked(state, **settings)[1:3] == [
        "  'ziehe 1': bis 29 Felder vors Ziel.",
        "    Bedroht dann Bert.",
    ]


def test_without_graphics_the_board_is_sentences_with_the_urgent_first():
    assert lines(PRESENTER.board(CHOICE, viewer(graphics=False))) == [
        "Du bist am Zug und hast eine 6 gewürfelt.",
        "Deine Figur 2 steht 4 Felder vor dem Ziel, 2 Felder vor Cleo.",
        "Deine Figur 1 steht 32 Felder vor dem Ziel, 6 Felder hinter Bert.",
        "Deine Figuren 3 und 4 stehen im Haus.",
        "Figur 2 ist bedroht von Cleo mit einer 2.",
        "Figur 2 käme mit einer 4, 5 oder 6 ins Ziel.",
        "Figur 1 könnte Bert mit einer 6 schlagen.",
        "Bert (Elfen) steht 36 Felder vor dem Ziel und hat drei Figuren im Haus.",
        "Cleo (Zwerge) steht 26 Felder vor dem Ziel und hat drei Figuren im Haus.",
        "Du führst die Menschen.",
        "Bert startet 10 Felder nach dir, Cleo 20.",
    ]


def test_the_examples_in_the_docs_are_real_output():
    page = (Path(__file__).parents[2] / "docs" / "eladin.md").read_text(encoding="utf-8")
    assert "\n".join(asked(CHOICE)) in page
    assert "\n".join(lines(PRESENTER.board(CHOICE, viewer(graphics=False)))) in page


def test_a_newcomer_gets_each_hint_once():
    explained = set()

    def session():
        text = told([LotDrawn(1)], explained=explained)
        for state in (position((0, -1, -1, -1), roll=2), ONLY_MOVE, CHOICE):
            text += asked(state, explained=explained)
        return "\n".join(text)

    first, second = session(), session()
    for hint in ("'kurzregeln'", "zuerst räumen", "'automatik an'", "die Nummer allein"):
        assert hint in first
        assert hint not in second


def test_the_short_rules_fit_one_screen_with_the_prompt():
    text = lines(PRESENTER.short_rules(viewer()))
    assert sum(len(textwrap.wrap(line, 79)) or 1 for line in text) <= 22


def test_the_rules_mark_rulings_and_quote_the_settings():
    presenter = GAME.presenter(GAME.settings({"piece_points": 1, "win_bonus": 70}, Path()))
    for text in (presenter.rules(viewer()), presenter.short_rules(viewer())):
        assert "bringt 1 Punkt, der Sieg einen Bonus von 70." in " ".join(text)
    assert sum(line.startswith("Auslegung: ") for line in presenter.rules(viewer())) == 6


@pytest.mark.parametrize("graphics", [True, False])
def test_the_rules_show_the_board_only_with_graphics(graphics):
    text = PRESENTER.rules(viewer(graphics=graphics))
    assert any(isinstance(line, Picture) for line in text) == graphics


def test_statistics():
    text = PRESENTER.statistics({"rolled_6": 1, "rolled_2": 2, "captures_made": 1})
    assert text[0] == "1 fremde Figur geschlagen, 0 eigene verloren."
    assert text[1].startswith("3 Würfe")
    assert text[3] == "  Die 2: 2-mal (66,7 %)"
    assert not PRESENTER.statistics({})
