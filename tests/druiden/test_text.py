import re

import pytest
from msgspec.structs import replace

from druiden import GAME
from druiden.rules.state import Question, Turn
from tafelrunde.game import Picture
from tests.druiden import terminal
from tests.druiden.scene import FOUR_ON_THE_PLATZ, KIT, PRESENTER, SUN_POTION, Scene, at_vote


def test_the_board_after_a_roll():
    places = {"lugh": "c18 1", "morrigan": "b4 2", "d3": "centre", "epona": "centre 0"}
    assert Scene("(1) (1)", ["fluch"], **places).board() == BOARD.strip("\n")


BOARD = r"""
              S --- c2 -- P --- c4 -- M               Runde 2 von 30
             /  \                    /  \             Stimmen auf dem Platz:
           P     b1 -- G --- b3  [1]Mo   c6           Sonne 0, Mond 1, offen 3
          /     /  \              /  \     \
        G    b18    P -- [2] - >D1<   P     G         Spieler            Karten
       /     /     /              \     \     \       >D1< Anna               1
    c22    P     *                 *     b6    P       Ep1 Epona (Mond)
    /     /     /     Platz 2/5      \     \     \    (D2) Bert               0
  M -- b16 - a11        D3 Ep1        P --- b7 -- S    Lu2 Lugh (Sonne)
    \     \     \                    /     /     /    (D3) Cleo               0
    c20   b15    *                 *     G    c10      Mo3 Morrigan
       \     \     \              /     /     /
        P     G     P --- * --- a7    b9    P         P Pflanze, noch 26
          \     \  /              \  /     /          S Sonnenzauber, noch 6
         D2+Lu  b13 - b12 -- P -- b10   c12           M Mondzauber, noch 6
             \  /                    \  /             G Geisterfeld
              S --- P --- G -- c14 -- M               * Stern   [ ] Ziel
"""


def test_a_question_brings_the_same_rings_as_the_board():
    view, reader = Scene("2 3").view(), terminal.viewer()
    assert PRESENTER.ask(view, reader)[0] == PRESENTER.board(view, reader)[-1]


def test_targets_are_grouped_by_what_happens_there():
    scene = Scene("2 2", ["", "fluch"], d2="b3", lugh="b5 1")
    assert scene.question(graphics=False).split("\n") == [
        "Du bist dran: Zieh mit 2. Tippe Nummer oder Feld.",
        "  1) Lugh abwerben, dann Pflanze: mit 2 nach b5",
        "  2) Pflanze: mit 2 nach a1",
        "  3) Mondzauber: mit 2 nach c5",
        "  4) Tausch mit Bert: mit 2 nach b3",
        "Weitere Ziele zeigt 'zuege'.",
    ]


def test_a_star_that_would_end_the_game_and_an_empty_deck_are_told_as_such():
    scene = Scene("1 2", decks={"pflanze": ""}, **FOUR_ON_THE_PLATZ)
    assert "Platz und Spielende: Druide mit 1 nach a2 (auch a4)" in scene.type("zuege")
    assert re.search(r"leeres Feld: Druide mit 2 nach a1 \(auch a5", scene.type("zuege"))


def test_the_first_choice_does_not_send_a_beginner_onto_the_platz():
    assert Scene("1 1").question().split("\n")[18:20] == [
        "  1) leeres Feld: mit 1 nach b4",
        "  2) Platz (letzter Zug): mit 1 nach a2",
    ]


def test_forty_targets_fit_one_screen_and_zuege_names_them_all():
    scene = Scene("4 doppelknick", d1="a2")
    assert len(scene.targets()) > 40
    assert len(terminal.rows(PRESENTER.ask(scene.view(), terminal.viewer()))) <= 23
    assert set(re.findall(r"\b[abc]\d+", scene.type("zuege"))) == scene.targets()


def test_zuege_for_one_figure_marks_only_its_targets():
    text = Scene("1 1", lugh="c3 0").type("zuege lugh")
    assert re.findall(r"\[([abc]\d+)", text) == ["c2", "c4"]


@pytest.mark.parametrize(
    ("hand", "line"),
    [
        ("klee-mond", "Mond, zusammen 7 Punkte: Klee 7."),
        (
            "klee-mond",
            "Für einen Trank fehlen Mistel und 2 Sorten aus Farn, Efeu, Salbei, Alraune.",
        ),
        ("klee-mond farn-mond efeu-mond", "Für einen Trank fehlt Mistel."),
        (
            "mistel-mond klee-mond klee-mond efeu-mond",
            "fehlt eine Sorte aus Farn, Salbei, Alraune.",
        ),
        (SUN_POTION, "Ein Trank fertig (30 Punkte dazu). Für den nächsten fehlen Mistel und 3 "),
        ("raub raub", "2-mal Raub: einem Mitspieler blind eine Karte wegnehmen."),
    ],
)
def test_hand_shows_sums_and_what_a_potion_lacks(hand, line):
    assert line in Scene(hands=[hand]).type("hand")


def test_hand_remembers_what_hellsicht_showed():
    scene = Scene(hands=["hellsicht", "klee-mond"]).play("zaubere hellsicht d2")
    assert "Bei Bert hast du gesehen: Klee (Mond, 7)." in scene.type("hand")


def test_hand_doubts_what_a_third_player_may_have_taken():
    scene = Scene(hands=["hellsicht", "klee-mond farn-mond", "raub"]).play("zaubere hellsicht d2")
    scene.state = replace(scene.state, turn=Turn(2, 2), question=Question("roll", (2,)))
    hand = PRESENTER.show("hand", [], scene.play("zaubere raub d2").view(), terminal.viewer())
    assert hand[-1].endswith("Farn (Mond, 9). Davon kann inzwischen etwas fehlen.")


def test_a_full_ghost_field_says_why_nothing_can_be_summoned():
    scene = Scene("3 6", d2="b2", lugh="c6 1").play("ziehe d1 b2")
    assert scene.question().startswith("Beschwören kannst du nicht, denn b2 ist voll.\n")
    assert "beschwoere" not in scene.type("wuerfel")


def test_a_ghost_field_with_nothing_left_to_do_says_so():
    scene = Scene("3 6", taranis="centre 0", lugh="b2 0", epona="c6 1").play("ziehe d1 b2")
    assert "Es ist kein Geist mehr da" in scene.remove(1).question()


def test_the_second_card_of_an_exchange_is_asked_for_in_addition_to_the_first():
    scene = Scene("1 6", ["fluch", "farn-mond efeu-mond"], d2="b4")
    scene.play("ziehe d1 b4", "tausche", "gib fluch")
    assert "Du gibst Bert Fluch. Welche Karte noch?" in scene.question()


@pytest.mark.parametrize(
    ("dice", "opener", "offered", "typed"),
    [
        ("", "zaubere nebel", "'wuerfel'", "wuerfel"),
        ("", "zaubere rueckenwind", "'wuerfel'", "wuerfel"),
        ("(1) (2)", "versetze lugh", "'nimm <stapel>'", "nimm mond"),
        ("(1) (2)", "versetze lugh", "'ziehe [figur] <feld>'", "ziehe b4"),
    ],
)
def test_a_choice_half_made_shows_the_way_back(dice, opener, offered, typed):
    scene = Scene(dice, ["nebel rueckenwind"], lugh="c6 1").play(opener)
    assert offered in scene.question().split("\n")[-1]
    assert scene.meant(typed) in scene.legal


def test_the_magic_roll_of_another_player_is_explained_once():
    scene, explained = Scene().roll("(1) (2)"), set()
    assert "Zwei Kreise" in scene.told(1, explained=explained)
    assert "Zwei Kreise" not in scene.told(1, explained=explained)


def test_a_single_vote_is_a_word_and_is_received_rather_than_won():
    scene = at_vote(["fuersprache"]).play(*["stimme sonne"] * 3, "zaubere fuersprache mond")
    assert "Der Mondkult bekommt eine Stimme." in scene.told(1)


def test_without_graphics_the_first_question_and_a_help_page_describe_the_board():
    scene = Scene(d1="waiting")
    scene.state = replace(scene.state, question=Question("enter", (0,)))
    text = scene.question(graphics=False, explained={"aim"})
    assert text.startswith("Drei Ringe umgeben den Platz")
    assert "  1) a2: Pflanzenfeld a1 in einem Schritt\n" in text
    assert "Dein Druide wartet noch." in scene.board(graphics=False)
    assert "Sonnenfeld (c1, c9, c17)" in terminal.prose(PRESENTER.topics()["felder"])


def test_geister_tells_place_owner_and_power():
    text = Scene(lugh="c6 1", epona="centre 0").type("geister")
    assert "Lugh (Sonne) steht auf c6 und gehört Bert.\n  Einmal pro Zug" in text
    assert "Epona (Mond) steht auf dem Platz und gehört dir." in text
    assert "Morrigan wartet draußen." in text


def test_things_are_explained_when_they_first_matter_and_only_then():
    scene, explained = Scene("2 knick"), set()
    assert "Knick: beliebig weit" in scene.question(explained=explained)
    assert "Knick: beliebig weit" not in scene.question(explained=explained)
    scene.play("ziehe d1 c5")
    assert "Bann: einen Geist" in scene.told(0, explained=explained)
    assert "Bann: einen Geist" not in scene.told(0, explained=explained)


def test_each_reader_is_told_in_their_own_person_and_within_their_secrets():
    scene = Scene("1 6", ["", "fluch"], morrigan="c3 0", d2="c4").play("ziehe morrigan c4")
    assert [scene.told(seat).split("\n")[1:] for seat in (0, 1, None)] == [
        ["Du stiehlst Bert eine Karte: Fluch.", "Morrigan verlässt dich und gehört jetzt Bert."],
        ["Anna stiehlt dir eine Karte: Fluch.", "Morrigan verlässt Anna und gehört jetzt dir."],
        ["Anna stiehlt Bert eine Karte.", "Morrigan verlässt Anna und gehört jetzt Bert."],
    ]


def test_a_ghost_with_an_article_is_declined():
    scene = Scene("1 6", zwergenkoenig="a1 0").play("ziehe zwergenkoenig a2")
    assert scene.told(1).split("\n") == [
        "Anna zieht den Zwergenkönig mit 1 von a1 nach a2.",
        "Der Zwergenkönig betritt den Platz der Entscheidung: Figur 1 von 5.",
    ]


def test_a_roll_is_a_line_in_every_mode_and_a_graphic_where_wanted():
    scene = Scene().roll("knick (2)")
    assert scene.told(0, dice="aus") == "Du würfelst Knick und 2 im Kreis."
    assert scene.told(1) == "Anna würfelt Knick und 2 im Kreis."
    assert "( 2 )" in scene.told(0)


def test_everyone_gets_the_itemised_score():
    scene = at_vote([f"{SUN_POTION} fluch"]).play(*["stimme sonne"] * 3, "passe")
    assert "Anna 20 0 32 30 0 -20 62" in " ".join(scene.told(None).split())
    assert scene.told(0, graphics=False).split("\n")[-4:] == [
        "Cleo hat 80 Punkte: Platz 80.",
        "Du hast 62 Punkte: Platz 20, Pflanzen 32, Tränke 30, Fluch minus 20.",
        "Bert hat 0 Punkte.",
        "Der Titel Oberdruide des Sonnenkults geht an Cleo.",
    ]


def test_without_graphics_the_board_begins_with_own_figures_and_what_lies_near():
    lines = Scene(morrigan="b5 1", lugh="centre 2").board(graphics=False).split("\n")
    assert lines[:3] == [
        "Runde 2 von 30. Das Spiel wartet auf dich.",
        "Dein Druide steht auf a3.",
        "  Diebstahl droht durch Morrigan.",
    ]
    assert lines[3].startswith("  Felder in der Nähe: Stern a4 in einem Schritt, Pflanzenfeld a5 ")
    assert "Morrigan (gehört Bert) auf b5 in 2 Schritten" in lines[4]
    assert lines[5] == "Auf dem Platz steht eine von 5 Figuren: Lugh (gehört Cleo)."


@pytest.mark.parametrize("graphics", [True, False])
def test_the_short_rules_and_the_overview_fit_one_screen(tmp_path, graphics):
    shipped, reader = (
        GAME.presenter(GAME.settings({}, tmp_path)),
        terminal.viewer(graphics=graphics),
    )
    for page in (shipped.short_rules(reader), shipped.show("uebersicht", [], None, reader)):
        assert len(terminal.rows(page)) <= 23
        assert not any(isinstance(part, Picture) for part in page)


def test_the_rules_credit_the_authors_and_mark_house_rules():
    text = terminal.prose(PRESENTER.rules(terminal.viewer()))
    assert "Hartmut Witt und Andreas Steiner" in text
    assert "nach Runde 30." in text
    assert text.count("Hausregeln:") == 7


def test_every_card_and_ghost_has_a_help_page():
    names = {card.partition("-")[0] for card in KIT.cards} | set(KIT.ghosts)
    assert names <= set(PRESENTER.topics())
    assert "30 Punkte" in terminal.prose(PRESENTER.topics()["morrigan"])


def test_statistics():
    assert PRESENTER.statistics({"potions": 2, "rolled_knick": 1, "rolled_3": 4}) == [
        "Tränke gebraut: 2. Geister beschworen: 0.",
        "Gewürfelt: 4-mal 3, 1-mal Knick.",
    ]
