"""What holds at every step of random games."""

from collections import Counter
from functools import cache
from random import Random
from typing import get_args

from msgspec.structs import replace

from druiden import GAME
from druiden.rules.board import BIT
from druiden.rules.choices import choices, is_plain_action
from druiden.rules.components import DECKS
from druiden.rules.events import Resisted, Withdrew
from druiden.rules.state import QuestionKind
from druiden.rules.step_builder import without
from tafelrunde.game import Chance, Refusal
from tests.druiden import terminal
from tests.druiden.scene import KIT, PRESENTER, RULES, accepted, random_game, whole_lines


@cache
def games():
    return [random_game(seed, 2 + seed % 4, 0.01 * (seed % 3 == 0)) for seed in range(100)]


def states():
    return [step.state for game in games() for step in game]


def sample(each):
    """Up to this many states at every kind of question."""
    running = [state for state in states() if state.question]
    Random(0).shuffle(running)
    for kind in get_args(QuestionKind):
        for begun in (False, True):
            fitting = (s for s in running if (s.question.kind, bool(s.begun)) == (kind, begun))
            yield from list(fitting)[:each]


def test_the_random_games_meet_every_question_and_nearly_every_event():
    assert {s.question.kind for s in states() if s.question} == set(get_args(QuestionKind))
    met = {type(event) for game in games() for step in game for event in step.events}
    assert met >= set(GAME.event_types) - {Resisted}


def test_no_card_is_lost_or_doubled():
    for state in states():
        places = (*state.decks, *filter(None, state.hands), state.played)
        assert Counter(card for place in places for card in place) == KIT.copies
        for deck, pile in zip(DECKS, state.decks, strict=True):
            assert all(KIT.cards[card].deck == deck for card in pile)


def test_figures_stay_whole_owned_and_at_most_two_to_a_field():
    for game in games():
        on_platz = set()
        for state in (step.state for step in game):
            assert [f.id for f in state.figures] == [f.id for f in game[0].state.figures]
            placed = [figure for figure in state.figures if figure.at in BIT]
            assert max(Counter(figure.at for figure in placed).values(), default=0) <= 2
            assert all(state.hands[figure.owner] is not None for figure in placed)
            assert all(f.owner is None for f in state.figures if f.at == "outside")
            before, on_platz = on_platz, {f.id for f in state.figures if f.at == "centre"}
            assert before <= on_platz
            assert len(on_platz) <= 5


def test_what_a_view_says_about_other_hands_is_true():
    for state in states():
        for hand, most in zip(state.hands, state.most_spells, strict=True):
            assert sum(bool(KIT.cards[card].effect) for card in hand or ()) <= most
        for glimpse in state.glimpses:
            assert not (glimpse.sure and without(glimpse.cards, state.hands[glimpse.holder]))


def test_whole_lines_can_be_told_from_openers_and_only_they_are_legal():
    for state in sample(30):
        seat = RULES.turn(state)[0]
        offered, legal = choices(KIT, state, seat), RULES.legal(state, seat)
        assert (
            whole_lines(accepted(offered, state.begun)) == accepted(offered, "any opener") == legal
        )
        assert whole_lines(legal) == legal


def test_the_short_check_passes_exactly_the_rolls_and_moves_that_need_no_choice_of_die():
    for state in sample(30):
        seat = RULES.turn(state)[0]
        moves = [f"ziehe {figure.id} {field}" for figure in state.figures for field in BIT]
        lines = {"wuerfel", *moves}
        passed = {line for line in lines if is_plain_action(KIT, state, state.question, line)}
        assert passed == lines & set(RULES.legal(state, seat))


def shuffled_secrets(state, seat, random):
    """A game that differs in all that this seat, or a spectator, may not know."""
    others = [s for s, hand in enumerate(state.hands) if hand and s != seat]
    pool = [*(card for deck in state.decks for card in deck)]
    pool += [card for other in others for card in state.hands[other]]
    random.shuffle(pool)
    decks = []
    for name, deck in zip(DECKS, state.decks, strict=True):
        decks.append(tuple(card for card in pool if KIT.cards[card].deck == name)[: len(deck)])
        pool = list(without(pool, decks[-1]))
    hands = list(state.hands)
    for other in others:
        hands[other] = KIT.in_order(pool.pop() for _ in hands[other])
    taken = state.taken
    if taken and seat not in (state.turn.seat, state.question.other):
        taken = hands[state.turn.seat][: len(taken)]
    return replace(
        state,
        decks=tuple(decks),
        hands=tuple(hands),
        taken=taken,
        begun=state.begun if seat in RULES.turn(state) else "",
        glimpses=tuple(g if g.seat == seat else replace(g, cards=()) for g in state.glimpses),
        sealed=tuple(
            v if v.seat == seat else replace(v, cult=random.choice(("sonne", "mond")), count=9)
            for v in state.sealed
        ),
    )


PROBES = [
    *(f"zaubere {card} {target}".strip() for card in ("raub", "ernte") for target in ("", "d2")),
    *("zaubere hellsicht d1", "zaubere schweigen mond", "gib fluch", "gib klee-mond raub"),
    *("wuerfel", "passe", "tausche", "stiehl 2", "stimme mond", "nimm mond mond", "ziehe d1 b5"),
]


def perceived(state, seat):
    """All that a seat can learn without changing the game."""
    view = RULES.view(state, seat)
    facts = [view, RULES.turn(state), [RULES.automatic(state, s) for s in RULES.turn(state)]]
    for graphics in (True, False):
        reader = terminal.viewer(seat, graphics=graphics)
        facts.append(PRESENTER.board(view, reader))
        facts += [PRESENTER.show(v.name, [], view, reader) for v in GAME.verbs if not v.acts]
        if seat in RULES.turn(state):
            facts.append(PRESENTER.ask(view, reader))
    if seat is not None:
        facts.append(RULES.legal(state, seat))
        for line in PROBES:
            outcome = RULES.act(state, seat, line, Chance(b""))
            facts.append(isinstance(outcome, Refusal) and PRESENTER.explain(outcome, reader))
    return facts


def witnessed(step, seat):
    seen = [event for event in step.events if event.visible_to(seat)]
    return seen, terminal.told(PRESENTER, step, terminal.viewer(seat, explained=set()))


def entitled(step, seat):
    """Whether the rules have just shown this seat something that was secret."""
    tags = {event.__struct_config__.tag: event for event in step.events}
    return bool(
        {"votes_shown", "scored"} & set(tags)
        or ("hand_seen" in tags and tags["hand_seen"].seat == seat)
        or ("drew" in tags and tags["drew"].seat == seat)
        or ("took" in tags and seat in (tags["took"].seat, tags["took"].giver))
    )


def twin_lines(one, other, seat, random):
    """An actor's line in each game: the same, unless it is a choice that the seat cannot see."""
    actor = random.choice(RULES.turn(one))
    legal = [RULES.legal(state, actor) for state in (one, other)]
    if actor != seat and one.question.kind in ("give", "vote", "runoff"):
        return actor, [random.choice(lines) for lines in legal]
    return actor, [random.choice([line for line in legal[0] if line in legal[1]])] * 2


def twin_steps(twins, seat, random):
    """The same happens in both games: mostly a line is played, now and then a player leaves."""
    seed = random.randbytes(8)
    if random.random() < 0.1:
        leaver = random.choice(seated(twins[0]))
        return [RULES.remove(twin, leaver, Chance(seed)) for twin in twins]
    actor, lines = twin_lines(*twins, seat, random)
    return [RULES.act(t, actor, line, Chance(seed)) for t, line in zip(twins, lines, strict=True)]


def seated(state):
    return [seat for seat, hand in enumerate(state.hands) if hand is not None]


def test_games_that_differ_only_in_secrets_look_the_same():
    random, compared, differing = Random(0), set(), 0
    for state in sample(15):
        for seat in (None, random.choice(seated(state)), RULES.turn(state)[0]):
            twins = [state, shuffled_secrets(state, seat, random)]
            differing += twins[0] != twins[1]
            for _ in range(6):
                assert perceived(twins[0], seat) == perceived(twins[1], seat)
                if not RULES.turn(twins[0]):
                    break
                compared.add(twins[0].question.kind)
                steps = twin_steps(twins, seat, random)
                if entitled(steps[0], seat):
                    break
                assert witnessed(steps[0], seat) == witnessed(steps[1], seat)
                # The sizes of the decks are public, and show under which a leaver's cards went.
                if any(isinstance(event, Withdrew) and event.cards for event in steps[0].events):
                    break
                twins = [step.state for step in steps]
    assert compared == set(get_args(QuestionKind))
    assert differing > 500
