"""A player leaves, at whatever question."""

from druiden.rules.board import BIT
from druiden.rules.components import CULTS
from druiden.rules.events import Withdrew, WonAlone
from druiden.rules.flow import end_turn
from druiden.rules.landing import play_field
from druiden.rules.state import CENTRE, OUTSIDE, Outcome, Question, State
from druiden.rules.table import Table, with_item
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


def leave(table: Table, seat: int, question: Question) -> None:
    if (
        question.kind == "give"
        and question.other is not None
        and seat in (table.seat, question.other)
    ):
        table.hand_over(table.seat, question.other, table.state.taken, "undone")
        table.update(taken=())
    _clear_away(table, seat)
    players = table.players()
    if len(players) == 1:
        _win_alone(table, players[0])
    elif question.kind in ("vote", "runoff"):
        table.update(sealed=tuple(vote for vote in table.state.sealed if vote.seat != seat))
        await_votes(table, (s for s in question.seats if s != seat), question.kind == "runoff")
    elif question.kind == "vote_spell":
        _strike_votes(table, seat)
        offer_spells(table, seats_from(table, question.seats[0]))
    elif seat == table.seat:
        end_turn(table)
    elif seat == question.other:
        play_field(table, question.figure)


def _win_alone(table: Table, seat: int) -> None:
    """The last player wins with no vote, and is scored only against a rival who really played."""
    kit, state, hand = table.kit, table.state, table.hand(seat)
    table.update(question=None, dice=(), sealed=())
    if not state.conceded:
        table.update(outcome=unscored(state, (seat,)))
        return
    cult = max(CULTS, key=lambda cult: score(kit, state.figures, seat, hand, cult).total)
    table.tell(WonAlone(seat, cult))
    count_points(table, cult, voted=False)


def _clear_away(table: Table, seat: int) -> None:
    state, hand = table.state, table.hand(seat)
    own = [figure for figure in state.figures if figure.owner == seat]
    table.tell(Withdrew(seat, tuple(figure.id for figure in own if figure.at in BIT), len(hand)))
    for figure in own:
        table.change(figure.id, owner=None, at=CENTRE if figure.at == CENTRE else OUTSIDE)
    decks = [list(deck) for deck in state.decks]
    # Shuffled, or the sorted hand would tell the order in which its cards come up again.
    for card in table.chance.shuffled(hand):
        decks[table.kit.deck_index(card)].append(card)
    table.update(
        hands=with_item(state.hands, seat, None),
        most_spells=with_item(state.most_spells, seat, 0),
        decks=tuple(map(tuple, decks)),
        glimpses=tuple(g for g in state.glimpses if seat not in (g.seat, g.holder)),
        begun="",
    )


def _strike_votes(table: Table, seat: int) -> None:
    shown = table.state.shown
    table.update(shown=tuple(vote for vote in shown if vote.seat != seat))
    for vote in shown:
        if vote.seat == seat and vote.count:
            change_votes(table, seat, vote.cult, -vote.count)
