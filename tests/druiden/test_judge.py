"""The judge of Merlins Erben: what it may know, what chance could have done, and its training."""

from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from druiden import GAME
from druiden.bots.board_inputs import BoardInputs
from druiden.bots.cards import Unseen
from druiden.bots.deals import Deals
from druiden.bots.hand_inputs import HandInputs
from druiden.bots.odds import Odds
from druiden.rules.components import CULTS
from druiden.rules.vote import score
from tafelrunde.game import Chance, Viewer, plain
from tafelrunde.play.analysis.position import weigh
from tafelrunde.play.edition import current_edition
from tests.druiden import scene
from training.druiden import fit, games, playouts
from training.playouts import Fork

SHIPPED = current_edition("druiden", {}, Path())
RULES, JUDGE, KIT = SHIPPED.rules, SHIPPED.judge, SHIPPED.rules.kit
GAMES = [games.play(games.RULES_OF_THUMB, f"test {number}") for number in range(3)]
STATES = [state for game in GAMES for state in game.states()]
CHOICES = [
    (state, seat)
    for state in STATES
    for seat in RULES.turn(state)
    if len(RULES.legal(state, seat)) > 1
]


def options(state, seat):
    return weigh(SHIPPED, RULES.view(state, seat), RULES.legal(state, seat))


def with_other_secrets(state, seat, random):
    """The state with the rivals' plants and the plant deck dealt anew, and sealed votes flipped."""
    hands, piles = list(state.hands), [random.sample(deck, len(deck)) for deck in state.decks]
    for rival, hand in enumerate(hands):
        if hand and rival != seat:
            plants = [card for card in hand if KIT.cards[card].cult]
            pile = random.sample(piles[0] + plants, len(piles[0]) + len(plants))
            spells = [card for card in hand if card not in plants]
            hands[rival], piles[0] = KIT.in_order(pile[: len(plants)] + spells), pile[len(plants) :]
    sealed = [replace(vote, cult=CULTS[vote.cult == "sonne"]) for vote in state.sealed]
    return replace(state, hands=tuple(hands), decks=tuple(map(tuple, piles)), sealed=tuple(sealed))


def test_the_network_was_trained_for_the_shipped_components_and_no_others():
    assert not JUDGE.rough, "components.yaml has changed: see docs/architecture.md, on judges"
    assert GAME.judge(scene.SETTINGS).rough


def test_hidden_cards_and_sealed_votes_change_the_chart_and_no_verdict():
    random, changed = Random(0), 0
    for state, seat in [*CHOICES[::3], *(choice for choice in CHOICES if choice[0].sealed)]:
        other = with_other_secrets(state, seat, random)
        assert options(other, seat) == options(state, seat)
        changed += JUDGE.chances([other]) != JUDGE.chances([state])
    assert changed > 20


def test_the_chances_do_not_know_the_order_of_the_decks():
    shuffled = [RULES.reseed(state, Chance(b"other")).state for state in STATES]
    assert JUDGE.chances(shuffled) == JUDGE.chances(STATES)


def test_the_inputs_count_the_points_as_the_rules_do():
    boards, hands = BoardInputs(KIT, Odds(KIT)), HandInputs(KIT)
    for state in STATES[::5]:
        seats, rows, _ = boards.of(state)
        held = np.array([[hands.counts(state.hands[seat])] for seat in seats], np.float32)
        assert hands.joined(rows[:, None], held)[1][:, :, 0].tolist() == [
            [score(KIT, state.figures, seat, state.hands[seat], cult).total for seat in seats]
            for cult in CULTS
        ]


def test_the_deals_fit_the_view():
    for state, seat in CHOICES[::5]:
        view = RULES.view(state, seat)
        hands = Deals(KIT, view, Unseen(KIT, view, remembers=False)).after(())
        sizes = [size for size in view.hand_sizes if size is not None]
        assert (sizes == hands.sum(2).T).all()
        assert (hands.sum(0) <= list(KIT.copies.values())).all()


def test_the_outcomes_of_a_line_hold_the_real_one_and_add_up_to_one():
    game, several = GAMES[0], set()
    states = list(game.states())
    for state, line, after in zip(states, game.lines, states[1:], strict=False):
        outcomes = JUDGE.outcomes(RULES, state, RULES.turn(state)[0], line)
        assert sum(probability for probability, _ in outcomes) == pytest.approx(1)
        assert (after.hands, after.dice) in [(each.hands, each.dice) for _, each in outcomes]
        several |= {line.split()[0]} if outcomes[1:] else set()
    assert several >= {"wuerfel", "ziehe"}


def test_a_card_is_as_likely_as_its_share_of_the_deck():
    table = scene.Scene("1 1", decks={"pflanze": "klee-mond farn-mond klee-mond"}, d1="c10")
    outcomes = GAME.judge(scene.SETTINGS).outcomes(scene.RULES, table.state, 0, "ziehe d1 c11")
    odds = {state.hands[0]: probability for probability, state in outcomes}
    assert odds == pytest.approx({("klee-mond",): 2 / 3, ("farn-mond",): 1 / 3})


def test_schwer_plays_the_best_line_and_completes_a_begun_one():
    bot, begun = SHIPPED.bot("schwer"), 0
    for state, seat in CHOICES[::2]:
        view, legal = RULES.view(state, seat), RULES.legal(state, seat)
        assert options(state, seat)[bot.choose(view, legal, Random(0))].cost == 0
        for opener in [line for line in view.choices if line not in legal][:1]:
            draft = RULES.view(RULES.act(state, seat, opener, Chance(b"")).state, seat)
            assert bot.choose(draft, legal, Random(0)) in draft.choices
            begun += 1
    assert begun


def test_every_kind_of_line_and_step_has_its_words():
    judge, verbs = GAME.judge(scene.SETTINGS), set()
    names = ("Anna", "Bert", "Cleo", "Dora", "Emil")
    for seed in range(3):
        steps = list(scene.random_game(seed, 3 + seed))
        for step, later in pairwise(steps[1:]):
            if step.events:
                assert judge.recount(step.events, later.events, Viewer(0, names)).endswith(".")
            for seat in scene.RULES.turn(step.state):
                view, legal = (
                    scene.RULES.view(step.state, seat),
                    scene.RULES.legal(step.state, seat),
                )
                for verb, line in {line.split()[0]: line for line in legal}.items():
                    text = plain(judge.describe(view, line, Viewer(seat, names)))
                    assert text.split(" (Würfel")[0].endswith("n")
                    assert judge.why(view, legal[0], line).endswith(".")
                    verbs.add(verb)
    assert verbs >= {verb.name for verb in GAME.verbs if verb.acts} - {"stiehl"}


def test_the_gradients_are_those_of_the_cross_entropy():
    lessons = fit.by_table_size(GAMES)[0]
    inputs, random = lessons.batch(slice(0, 40)).astype(float), np.random.default_rng(0)
    network = fit.new_network(inputs.shape[2], random)
    network.layers = [layer.astype(float) for layer in network.layers]
    targets = np.repeat(lessons.results[0][:, None], 40, axis=1)

    def loss():
        return -(targets * np.log(network.signals(inputs).chances)).sum() / 40

    for layer, slope in zip(network.layers, fit.gradients(network, inputs, targets), strict=True):
        before, nudge = loss(), random.normal(0, 1e-8, layer.shape)
        layer += nudge
        assert loss() - before == pytest.approx((slope * nudge).sum(), rel=0.01)


def test_fitting_brings_the_chances_near_the_results():
    tables = fit.by_table_size(GAMES)
    random = np.random.default_rng(0)
    network = fit.new_network(tables[0].inputs.shape[2], random)
    fit.fit(network, tables, fit.Schedule(0.01, [1] * 30), random)
    for lessons in tables:
        last = lessons.chances(network)[lessons.lengths.cumsum() - 1]
        assert (last * lessons.results).sum((1, 2)).mean() > 0.5


def test_play_outs_of_the_same_line_do_not_differ():
    state, seat = CHOICES[-20]
    line = RULES.legal(state, seat)[0]
    assert playouts.gains([Fork(state, seat, line, line, 0)], 4, seed=0) == [0]
