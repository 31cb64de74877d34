"""The end: the secret vote, its spells, the runoff, and the score."""

from collections.abc import Iterable, Sequence

from druiden.rules.board import BIT
from druiden.rules.choices import voters
from druiden.rules.components import CULTS, Cult
from druiden.rules.events import (
    CultWon,
    RunoffBegan,
    Scored,
    VoteBegan,
    Voted,
    VoteReason,
    VotesChanged,
    VotesShown,
)
from druiden.rules.kit import Figures, Kit, standing_at
from druiden.rules.state import CENTRE, Figure, Outcome, Question, Score, Vote, Votes, VoteSpell
from druiden.rules.step_builder import StepBuilder


def begin_vote(step: StepBuilder, reason: VoteReason) -> None:
    step.tell(VoteBegan(None, reason))
    step.update(dice=())
    await_votes(step, step.players(), runoff=False)


def cast_vote(step: StepBuilder, seat: int, question: Question, cults: Sequence[Cult]) -> None:
    runoff = question.kind == "runoff"
    figures = voters(step.kit, step.state.figures, seat, runoff)
    votes = [_vote(step, seat, f, cult, runoff) for f, cult in zip(figures, cults, strict=True)]
    step.tell(Voted(seat))
    step.update(sealed=(*step.state.sealed, *votes))
    await_votes(step, (other for other in question.seats if other != seat), runoff)


def _vote(step: StepBuilder, seat: int, name: str, cult: Cult, runoff: bool) -> Vote:
    figure = step.figure(name)
    if runoff or figure.kind == "ghost":
        return Vote(seat, name, cult, 1)
    own, potions = druid_votes(step.kit, figure, step.hand(seat))
    return Vote(seat, name, cult, own + len(potions), potions)


def druid_votes(
    kit: Kit, druid: Figure, hand: Sequence[str]
) -> tuple[int, tuple[tuple[str, ...], ...]]:
    """The druid's own votes, and the potions that give one more each."""
    potions = tuple(potion for cult in CULTS for potion in kit.potions(hand, cult))
    return kit.numbers.druid_votes if druid.at == CENTRE else 0, potions


def await_votes(step: StepBuilder, seats: Iterable[int], runoff: bool) -> None:
    """Wait for these seats, or count the votes if there are none."""
    if waiting := tuple(sorted(seats)):
        step.ask(Question("runoff" if runoff else "vote", waiting))
        return
    state = step.state
    chosen = [vote for seat in step.players() for vote in state.sealed if vote.seat == seat]
    votes = (*chosen, *ghost_votes(step.kit, state.figures))
    total = Votes(*(sum(v.count for v in votes if v.cult == cult) for cult in CULTS))
    step.tell(VotesShown(None, votes, total, runoff))
    step.update(sealed=(), shown=votes, votes=total, vote_spells=())
    if runoff:
        _finish(step, total)
    else:
        offer_spells(step, step.players())


def ghost_votes(kit: Kit, figures: Figures) -> list[Vote]:
    """The votes of the cult ghosts on the Platz."""
    ghosts = [kit.ghosts[f.id] for f in standing_at(figures, CENTRE) if f.kind == "ghost"]
    return [Vote(None, ghost.id, ghost.cult, 1) for ghost in ghosts if ghost.cult]


def seats_from(step: StepBuilder, seat: int) -> list[int]:
    """The players in order from this seat on, whether or not it is still in the game."""
    seats, first = len(step.state.hands), step.state.first
    return [s for s in step.players() if (s - first) % seats >= (seat - first) % seats]


def offer_spells(step: StepBuilder, seats: Sequence[int]) -> None:
    """Ask the first of these seats that holds any card: being asked must give nothing away."""
    for seat in seats:
        if step.hand(seat):
            step.ask(Question("vote_spell", (seat,)))
            return
    total = step.state.votes or Votes()
    if total.sonne != total.mond:
        _finish(step, total)
        return
    step.tell(RunoffBegan(None))
    step.update(tie=total)
    figures = step.state.figures
    await_votes(step, (s for s in step.players() if voters(step.kit, figures, s, True)), True)


def change_votes(step: StepBuilder, seat: int, cult: Cult, change: int) -> None:
    total = (step.state.votes or Votes()).plus(cult, change)
    step.tell(VotesChanged(seat, cult, change, total))
    step.update(votes=total)


def cast_on_votes(step: StepBuilder, seat: int, spell: str, cult: Cult, change: int) -> None:
    before = (step.state.votes or Votes()).of(cult)
    change_votes(step, seat, cult, change)
    cast = VoteSpell(seat, spell, cult, max(change, -before))
    step.update(vote_spells=(*step.state.vote_spells, cast))


def _finish(step: StepBuilder, total: Votes) -> None:
    by_lot = total.sonne == total.mond
    cult = step.chance.pick(CULTS) if by_lot else max(CULTS, key=total.of)
    step.tell(CultWon(None, cult, by_lot))
    count_points(step, cult, voted=True)


def count_points(step: StepBuilder, cult: Cult, voted: bool) -> None:
    """End the game with the scores for this cult. The result names it only if it was `voted`."""
    kit, state = step.kit, step.state
    players = sorted(step.players())
    scores = tuple(score(kit, state.figures, seat, step.hand(seat), cult) for seat in players)
    step.tell(Scored(None, cult, scores))
    totals = {entry.seat: entry.total for entry in scores}
    winners = tuple(seat for seat in players if totals[seat] == max(totals.values()))
    points = {
        seat: max(0, total) // kit.points.leaderboard_divisor
        + (kit.points.leaderboard_win if seat in winners else 0)
        for seat, total in totals.items()
    }
    seats = range(len(state.hands))
    by_seat = tuple(map(totals.get, seats)), tuple(map(points.get, seats))
    outcome = Outcome(winners, *by_seat, cult if voted else None)
    step.update(question=None, scores=scores, outcome=outcome)


def score(kit: Kit, figures: Figures, seat: int, hand: Sequence[str], cult: Cult) -> Score:
    """What a seat scores with this hand if that cult wins."""
    own = [figure for figure in figures if figure.owner == seat]
    ghosts = [kit.ghosts[f.id] for f in own if f.kind == "ghost" and f.at in BIT]
    cards = [kit.cards[card] for card in hand]
    potions = {kind: len(kit.potions(hand, kind)) for kind in CULTS}
    items = (
        kit.points.figure * sum(figure.at == CENTRE for figure in own),
        kit.points.ghost * sum(ghost.cult == cult for ghost in ghosts),
        sum(card.value for card in cards if card.cult == cult),
        kit.points.potion * potions[cult],
        -kit.points.thief * kit.has(figures, seat, "thief"),
        sum(card.value for card in cards if card.effect == "curse"),
    )
    return Score(seat, *items, total=sum(items), brewed=sum(potions.values()))
