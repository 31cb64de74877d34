"""Taking a player out of the game, whatever question is open."""

from druiden.rules.board import BIT
from druiden.rules.components import CULTS
from druiden.rules.events import Withdrew, WonAlone
from druiden.rules.flow import end_turn
from druiden.rules.landing import play_field
from druiden.rules.state import CENTRE, OUTSIDE, Outcome, Question, State
from druiden.rules.step_builder import StepBuilder, with_item
from druiden.rules.vote import (
    await_votes,
    change_votes,
    count_points,
    offer_spells,
    score,
    seats_from,
)


def unscored(state: State, winners: tuple[int, ...]) -> Outcome:
    """The result of a game that ends without a vote."""
    zeros = tuple(None if hand is None else 0 for hand in state.hands)
    return Outcome(winners, zeros, zeros, None)


def leave(step: StepBuilder, seat: int, question: Question) -> None:
    if (
        question.kind == "give"
        and question.other is not None
        and seat in (step.seat, question.other)
    ):
        step.hand_over(step.seat, question.other, step.state.taken, "undone")
        step.update(taken=())
    _clear_away(step, seat)
    players = step.players()
    if len(players) == 1:
        _win_alone(step, players[0])
    elif question.kind in ("vote", "runoff"):
        step.update(sealed=tuple(vote for vote in step.state.sealed if vote.seat != seat))
        await_votes(step, (s for s in question.seats if s != seat), question.kind == "runoff")
    elif question.kind == "vote_spell":
        _strike_votes(step, seat)
        offer_spells(step, seats_from(step, question.seats[0]))
    elif seat == step.seat:
        end_turn(step)
    elif seat == question.other:
        play_field(step, question.figure)


def _win_alone(step: StepBuilder, seat: int) -> None:
    """Let the last player win without a vote. They score only if a rival has really played."""
    kit, state, hand = step.kit, step.state, step.hand(seat)
    step.update(question=None, dice=(), sealed=())
    if not state.conceded:
        step.update(outcome=unscored(state, (seat,)))
        return
    cult = max(CULTS, key=lambda cult: score(kit, state.figures, seat, hand, cult).total)
    step.tell(WonAlone(seat, cult))
    count_points(step, cult, voted=False)


def _clear_away(step: StepBuilder, seat: int) -> None:
    state, hand = step.state, step.hand(seat)
    own = [figure for figure in state.figures if figure.owner == seat]
    step.tell(Withdrew(seat, tuple(figure.id for figure in own if figure.at in BIT), len(hand)))
    for figure in own:
        step.change(figure.id, owner=None, at=CENTRE if figure.at == CENTRE else OUTSIDE)
    decks = [list(deck) for deck in state.decks]
    # Shuffled, or the sorted hand would tell the order in which its cards come up again.
    for card in step.chance.shuffled(hand):
        decks[step.kit.deck_index(card)].append(card)
    step.update(
        hands=with_item(state.hands, seat, None),
        most_spells=with_item(state.most_spells, seat, 0),
        decks=tuple(map(tuple, decks)),
        glimpses=tuple(g for g in state.glimpses if seat not in (g.seat, g.holder)),
        begun="",
    )


def _strike_votes(step: StepBuilder, seat: int) -> None:
    shown = step.state.shown
    step.update(shown=tuple(vote for vote in shown if vote.seat != seat))
    for vote in shown:
        if vote.seat == seat and vote.count:
            change_votes(step, seat, vote.cult, -vote.count)
