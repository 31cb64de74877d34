"""What players type, and what they are told when it will not do."""

import pytest
from msgspec.structs import replace

from druiden import GAME
from druiden.rules.state import Question
from tafelrunde.game import Viewer
from tests.druiden import terminal
from tests.druiden.scene import FOUR_ON_THE_PLATZ, PRESENTER, Scene, at_vote

HAND = "mistel-sonne mistel-mond klee-mond fluch"


def alone():
    return Scene("2 gerade", d1="c2")


def two_figures():
    return Scene("2 gerade", d1="c2", lugh="b3 0")


def which_die():
    return two_figures().play("ziehe d1 c4")


def magic():
    return Scene("(1) (2)", zwergenkoenig="c6 1")


def caster():
    return Scene(hands=["rueckenwind bann nebel raub", "klee-mond"], lugh="c6 1")


def meeting():
    return Scene("1 6", [HAND, "farn-mond efeu-mond"], d2="b4").play("ziehe d1 b4")


def giving():
    return meeting().play("tausche")


def entering():
    scene = Scene(d1="waiting")
    scene.state = replace(scene.state, question=Question("enter", (0,)))
    return scene


def stealing():
    return Scene("1 6", ["", HAND], morrigan="c3 0", d2="c4").play("ziehe morrigan c4")


def on_ghost_field():
    return Scene("3 6", lugh="c6 1").play("ziehe d1 b2")


def after(scene, line):
    return lambda: scene().play(line)


@pytest.mark.parametrize(
    ("scene", "typed", "line"),
    [
        (Scene, "w", "wuerfel"),
        (Scene, "Würfeln", "wuerfel"),
        (Scene, "1", "wuerfel"),
        (alone, "z c4", "ziehe d1 c4"),
        (alone, "C4", "ziehe d1 c4"),
        (alone, "ziehe den Druiden mit 2 nach c4", "ziehe d1 c4"),
        (alone, "1", "ziehe d1 c24"),
        (alone, "ziehe pflanze", "ziehe d1 c24"),
        (alone, "mond", "ziehe d1 c5"),
        (alone, "ziehe meinen Druiden zum Geisterfeld", "ziehe d1 c7"),
        (two_figures, "lugh pflanze gerade", "ziehe lugh b5 gerade"),
        (magic, "ziehe pflanze", "ziehe d1 a1"),
        (magic, "nimm 2 Pflanzen", "nimm pflanze pflanze"),
        (magic, "nimm einen Mondzauber", "nimm mond"),
        (magic, "Zwergenkönig", "versetze zwergenkoenig"),
        (entering, "setze Druide auf a2", "setze a2"),
        (stealing, "stiehl Bert zwei Karten", "stiehl 2"),
        (stealing, "eine", "stiehl 1"),
        (lambda: Scene("2 2", d1="c3", d2="c4"), "ziehe", "ziehe d1 c1"),
        (two_figures, "b9", "ziehe lugh b9"),
        (two_figures, "lu b1 2", "ziehe lugh b1 2"),
        (two_figures, "ziehe Lu1 b1 g", "ziehe lugh b1 gerade"),
        (two_figures, "ziehe c2 b1", "ziehe d1 b1"),
        (two_figures, "c6 gerade", "ziehe d1 c6"),
        (two_figures, "nochmal gerade", "nochmal rechts"),
        (two_figures, "links", "nochmal links"),
        (which_die, "2", "ziehe d1 c4 2"),
        (which_die, "1", "ziehe d1 c4 gerade"),
        (which_die, "gerade", "ziehe d1 c4 gerade"),
        (magic, "nimm Pflanzen und Mondzauber", "nimm pflanze mond"),
        (magic, "sonne", "nimm sonne"),
        (magic, "versetze den Zwergenkönig nach b1", "versetze zwergenkoenig b1"),
        (after(magic, "versetze zwergenkoenig"), "b1", "versetze zwergenkoenig b1"),
        (caster, "raub", "zaubere raub d2"),
        (caster, "zaubere raub 2", "zaubere raub d2"),
        (caster, "zaubere Raub gegen Bert", "zaubere raub d2"),
        (caster, "raub be", "zaubere raub d2"),
        (caster, "nebel bert anna", "zaubere nebel d1 d2"),
        (after(caster, "zaubere nebel"), "Cleo und Lugh", "zaubere nebel d3 lugh"),
        (meeting, "tausche mit Bert", "tausche"),
        (giving, "gib Bert Klee und Fluch", "gib klee-mond fluch"),
        (caster, "zaubere bann lu", "zaubere bann lugh"),
        (caster, "zaubere Rückenwind b5", "zaubere rueckenwind d1 b5"),
        (caster, "nebel lugh druide", "zaubere nebel d1 lugh"),
        (after(caster, "zaubere rueckenwind"), "z b5", "zaubere rueckenwind d1 b5"),
        (after(caster, "zaubere rueckenwind"), "b5", "zaubere rueckenwind d1 b5"),
        (after(caster, "zaubere nebel"), "4 2", "zaubere nebel d2 lugh"),
        (after(caster, "zaubere rueckenwind"), "platz", "zaubere rueckenwind d1 a2"),
        (meeting, "ja", "tausche"),
        (meeting, "nein", "passe"),
        (giving, "gib fluch, mistel mond", "gib mistel-mond fluch"),
        (giving, "klee efeu", "gib klee-mond efeu-mond"),
        (giving, "5 1", "gib mistel-sonne fluch"),
        (after(giving, "gib fluch"), "klee", "gib klee-mond fluch"),
        (on_ghost_field, "epona", "beschwoere epona"),
        (on_ghost_field, "lugh", "vertreibe lugh"),
        (on_ghost_field, "beschwöre 2", "beschwoere arianrhod"),
        (at_vote, "mond", "stimme mond"),
        (at_vote, "stimme für den Sonnenkult", "stimme sonne"),
    ],
)
def test_natural_spellings_give_the_legal_line(scene, typed, line):
    position = scene()
    assert position.meant(typed) == line
    assert line in (*position.legal, *position.openers)


@pytest.mark.parametrize(
    ("names", "typed", "line"),
    [
        (("Anna", "Bot-Gawan", "Bot-Parzival"), "raub bot-gawan", "zaubere raub d2"),
        (("Anna", "Bot-Gawan", "Bot-Parzival"), "raub parz", "zaubere raub d3"),
        (("Anna", "Bot-Gawan", "Bot-Parzival"), "raub bot", "zaubere raub bot"),
        (("Anna", "Bot-Gawan", "Gawan"), "raub gawan", "zaubere raub d3"),
        (("Anna", "Berta", "Bert"), "raub bert", "zaubere raub d3"),
        (("Anna", "Bert", "Jürgen"), "raub jürgen", "zaubere raub d3"),
        (("Anna", "Bert", "D2"), "raub d2", "zaubere raub d2"),
        (("Anna", "Bert", "Lugh"), "raub lugh", "zaubere raub d3"),
        (("Anna", "Bert", "Lugh"), "nebel lugh bert", "zaubere nebel d2 lugh"),
        (("Anna", "Bert", "Lukas"), "nebel lukas lu", "zaubere nebel d3 lugh"),
    ],
)
def test_a_player_is_named_by_what_fits_best_and_never_hides_a_figure(names, typed, line):
    assert terminal.meant(GAME, PRESENTER, caster().view(), typed, Viewer(0, names)) == line


@pytest.mark.parametrize("typed", ["i", "inv", "Inventar"])
def test_the_inventory_is_the_hand(typed):
    assert caster().type(typed) == caster().type("hand")


@pytest.mark.parametrize("scene", [Scene, alone, caster, meeting, giving, on_ghost_field, at_vote])
def test_a_mistyped_command_is_no_answer(scene):
    assert scene().meant("wuefrel") is None
    assert scene().meant("hallo zusammen") is None


@pytest.mark.parametrize(
    ("scene", "typed", "reply"),
    [
        (Scene, "ziehe b5", "Dein Zug beginnt mit 'wuerfel'"),
        (Scene, "b5", "Dein Zug beginnt mit 'wuerfel'"),
        (alone, "w", "Du hast gewürfelt und musst nun ziehen"),
        (alone, "ziehe", "Nenne das Zielfeld"),
        (alone, "ziehe 2", "Nenne das Zielfeld"),
        (alone, "platz", "Ein Ziel 'platz' steht mit diesem Wurf nicht zur Wahl"),
        (two_figures, "pflanze", "Nenne auch die Figur: 'druide pflanze' oder 'lugh pflanze'"),
        (alone, "c99", "Ein Feld 'c99' gibt es nicht"),
        (alone, "b9", "Mit 2 oder Gerade kommt dein Druide nicht nach b9. Eine Zahl gilt genau"),
        (alone, "c4 5", "Keiner deiner offenen Würfel zeigt '5'"),
        (alone, "ziehe d2 c4", "der Druide von Bert gehört dir nicht"),
        (alone, "c19", "An Druiden kommt keine Figur vorbei"),
        (alone, "99", "Zur Wahl stehen die Nummern 1 bis 7"),
        (alone, "nochmal", "Neu werfen darf nur, wer Lugh besitzt"),
        (two_figures, "b1", "Nenne auch die Figur: 'druide b1' oder 'lugh b1'"),
        (two_figures, "a7", "Keine Figur, die du noch ziehen darfst, kommt so nach a7"),
        (caster, "zaubere raub anna", "Der Zauber Raub trifft genau einen Mitspieler"),
        (caster, "zaubere raub xaver", "Der Zauber Raub trifft genau einen Mitspieler"),
        (caster, "zaubere raub cleo", "Cleo hat keine Karte"),
        (caster, "zaubere raub d3", "Cleo hat keine Karte"),
        (caster, "zaubere ernte", "Die Karte Ernte hast du nicht"),
        (after(caster, "zaubere nebel"), "2", "zwei Figuren auf den Ringen; nenne beide"),
        (giving, "gib mistel fluch", "'mistel sonne' oder 'mistel mond'?"),
        (giving, "fluch fluch", "Die Karte Fluch hast du nur 1-mal"),
        (giving, "1 2 3", "wie du gezogen hast: 2"),
        (
            lambda: at_vote(**FOUR_ON_THE_PLATZ, zwergenkoenig="centre 0"),
            "mond",
            "Du wählst für 2 Figuren",
        ),
    ],
)
def test_a_refusal_names_the_rule_and_changes_nothing(scene, typed, reply):
    position = scene()
    before = position.state
    assert reply in position.type(typed)
    assert position.state is before


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("stiehl zwei", "stiehl 2"),
        ("stiehl zwei Karten", "stiehl 2"),
        ("stiehl zwei eine", "stiehl 1"),
        ("stiehl Zweistein zwei", "stiehl 2"),
    ],
)
def test_a_count_is_not_taken_for_the_victims_name(typed, line):
    reader = Viewer(0, ("Anna", "Zweistein", "Cleo", "Dirk"))
    assert terminal.meant(GAME, PRESENTER, stealing().view(0), typed, reader) == line
