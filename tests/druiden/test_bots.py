"""What the bots do in positions with one right answer, and how the levels rank."""

from pathlib import Path
from random import Random

import pytest

from druiden import GAME
from druiden.bots.cards import Brew, Unseen, brew
from druiden.bots.odds import Odds
from druiden.bots.tune import tune
from tafelrunde.play.edition import current_edition
from tafelrunde.play.selfplay import Simulation
from tests.druiden.scene import (
    FOUR_ON_THE_PLATZ,
    KIT,
    MOON_POTION,
    RULES,
    SETTINGS,
    SUN_POTION,
    Scene,
    at_vote,
    random_game,
)

HARD = GAME.bot(SETTINGS, "schwer")
SHIPPED = current_edition("druiden", {}, Path())
RICH = f"{SUN_POTION} alraune-sonne alraune-sonne salbei-sonne"


def tip(scene, bot=HARD):
    view = scene.view(scene.seat)
    line = bot.choose(view, scene.legal, Random(0))
    return line, bot.reason(view, line)


@pytest.mark.parametrize(
    ("plants", "expected"),
    [
        ("", Brew(0, 0, 4)),
        ("klee klee farn", Brew(23, 0, 2)),
        ("klee farn efeu salbei", Brew(40, 0, 1)),
        ("mistel mistel klee farn efeu efeu", Brew(48, 1, 2)),
    ],
)
def test_a_brew_counts_points_potions_and_missing_cards(plants, expected):
    assert brew(KIT, tuple(f"{plant}-mond" for plant in plants.split())) == expected


def test_cards_that_were_seen_are_not_expected_from_the_deck():
    scene = Scene(hands=("hellsicht klee-mond", "klee-mond farn-mond", "efeu-mond raub"))
    unseen = Unseen(KIT, scene.play("zaubere hellsicht d2").view(), remembers=True)
    assert unseen.known == {1: ["klee-mond", "farn-mond"], 2: []}
    assert "klee-mond" not in dict(unseen.top("pflanze"))
    assert sum(dict(unseen.guessed(2)).values()) == pytest.approx(2)


def test_the_odds_are_those_of_the_dice():
    # From c2, its neighbour c3 takes a 1 or a Gerade: two faces of the left die.
    hits = Odds(KIT).hits
    assert hits["c2"]["c3"] == hits["c3"]["c2"] == pytest.approx(2 / 6)


def test_it_draws_a_plant_and_says_what_the_potion_lacks():
    scene = Scene("1 1", hands=("klee-mond farn-mond efeu-mond",), d1="c10")
    assert tip(scene) == (
        "ziehe d1 c11",
        "Auf c11 ziehst du eine Pflanze, und zu einem Zaubertrank des Mondes fehlt dir nur eine"
        " Karte.",
    )


def exchange(mine, theirs):
    return Scene("1 1", (mine, theirs), d1="c17").play("ziehe d1 c18", "tausche")


def test_it_keeps_a_potion_and_gives_dearer_cards_away():
    scene = exchange("klee-mond farn-mond efeu-mond salbei-sonne", "mistel-mond efeu-sonne")
    assert tip(scene) == (
        "gib efeu-sonne salbei-sonne",
        "Efeu der Sonne und Salbei der Sonne kannst du am ehesten entbehren.",
    )


def test_it_gives_the_curse_away():
    assert tip(exchange("fluch", "klee-mond")) == ("gib fluch", "So wirst du 20 Minuspunkte los.")


def test_it_completes_the_line_that_a_player_has_begun():
    scene = exchange("fluch raub alraune-mond", "klee-mond farn-mond").play("gib alraune-mond")
    assert tip(scene)[0] == "gib alraune-mond fluch"


def test_it_passes_morrigan_on():
    scene = Scene("1 1", ("", "klee-mond"), d1="centre", morrigan="c17 0")
    assert tip(scene) == (
        "ziehe morrigan c18",
        "Auf c18 wirst du Morrigan samt 30 Minuspunkten los und stiehlst dabei.",
    )


def test_it_lures_a_ghost_but_not_morrigan():
    scene = Scene("1 1", d1="b12", zwergenkoenig="b13 1")
    assert tip(Scene("2 2", d1="c12", decks={"mond": ""}, morrigan="c14 1"))[0] != "ziehe d1 c14"
    assert tip(scene) == ("ziehe d1 b13", "Auf b13 nimmst du einem Gegner den Zwergenkönig ab.")


def test_a_tip_promises_nothing_that_the_meeting_may_change():
    scene = Scene("1 1", d1="c6", cerridwen="c7 1")
    assert HARD.reason(scene.view(), "ziehe d1 c7") == (
        "Auf c7 nimmst du einem Gegner Cerridwen ab, außerdem ist das ein Geisterfeld."
    )


def test_it_ends_the_game_when_ahead_and_not_when_behind():
    line, reason = tip(Scene("1 1", hands=(RICH,), **FOUR_ON_THE_PLATZ))
    assert line in ("ziehe d1 a2", "ziehe d1 a4")
    assert "beendest du das Spiel" in reason
    assert tip(Scene("1 1", **FOUR_ON_THE_PLATZ))[0] == "ziehe d1 b4"


@pytest.mark.parametrize(("hand", "cult"), [(SUN_POTION, "sonne"), (MOON_POTION, "mond")])
def test_it_votes_and_casts_for_its_own_cult(hand, cult):
    scene = at_vote((f"{hand} fuersprache",))
    assert tip(scene)[0] == f"stimme {cult}"
    scene.play("stimme sonne", "stimme mond", "stimme mond")
    assert tip(scene)[0] == f"zaubere fuersprache {cult}"


@pytest.mark.parametrize(
    ("cult", "ghosts"), [("sonne", "lugh brigid taranis"), ("mond", "epona arianrhod cerridwen")]
)
def test_it_keeps_the_card_of_the_cult_that_is_likely_to_win(cult, ghosts):
    platz = dict.fromkeys(ghosts.split(), "centre 2")
    scene = Scene("1 1", ("salbei-sonne", "salbei-mond"), d1="c17", **platz)
    line, _ = tip(scene.play("ziehe d1 c18", "tausche"))
    assert line == f"gib salbei-{'mond' if cult == 'sonne' else 'sonne'}"


def test_only_the_hasty_bot_runs_straight_to_the_platz():
    scene = Scene("1 2", round=1)
    assert tip(scene, GAME.sparring_bots(SETTINGS)["eilig"])[0] in ("ziehe d1 a2", "ziehe d1 a4")
    assert tip(scene)[0] not in ("ziehe d1 a2", "ziehe d1 a4")


def test_every_kind_of_line_has_a_value_and_a_sentence():
    random, verbs = Random(0), set()
    for seed in range(4):
        for step in random_game(seed, 2 + seed % 4, removals=0.003):
            for seat in RULES.turn(step.state):
                view, legal = RULES.view(step.state, seat), RULES.legal(step.state, seat)
                by_verb = {line.split()[0]: line for line in legal}
                for line in {HARD.choose(view, legal, random), *by_verb.values()}:
                    sentence = HARD.reason(view, line)
                    assert sentence[0].isupper()
                    assert sentence.index(".") == len(sentence) - 1
                verbs |= set(by_verb)
    assert verbs >= {verb.name for verb in GAME.verbs if verb.acts} - {"stiehl"}


def test_it_steals_two_cards_unless_a_curse_waits():
    def theft(theirs):
        scene = Scene("", ("hellsicht", theirs), d1="centre", morrigan="c17 0")
        return tip(scene.play("zaubere hellsicht d2").roll("(1) 3").play("ziehe morrigan c18"))

    assert theft("klee-mond farn-mond")[0] == "stiehl 2"
    assert theft("klee-mond fluch")[0] == "stiehl 1"


@pytest.mark.parametrize(
    ("upper", "lower", "games"),
    [
        ("leicht", "zufall", 12),
        ("mittel", "leicht", 30),
        ("schwer", "leicht", 20),
        ("schwer", "eilig", 12),
    ],
)
def test_the_better_level_wins_most_games(upper, lower, games):
    outcomes = Simulation(SHIPPED, (upper, lower), seed=0).play_all(games, jobs=1)
    assert sum(outcome.winners == (0,) for outcome in outcomes) > games / 2


def test_a_game_gives_the_measures_of_the_balance_page():
    measures = Simulation(SHIPPED, ("schwer",) * 4, seed=0).play(0).measures
    assert 2 < measures["rounds"] < 30
    assert not measures["round_limit"]
    assert {"sun_wins", "potion", "summoned_morrigan", "cast_nebel", "thief_steals"} <= set(
        measures
    )
    assert any(value for name, value in measures.items() if name.startswith("summoned_"))


def test_tuning_repeats_for_a_seed():
    assert tune(RULES, 2, Random(1)) == tune(RULES, 2, Random(1)) != tune(RULES, 0, Random(1))
