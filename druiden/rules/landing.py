"""Playing out a figure's landing: first the meeting, then the field's symbol."""

from collections import Counter
from collections.abc import Sequence

from druiden.rules.choices import stocked, summonable
from druiden.rules.components import Deck
from druiden.rules.events import Arrived, Banished, Gained, Moved, Resisted, Summoned
from druiden.rules.flow import proceed
from druiden.rules.kit import standing_at
from druiden.rules.state import CENTRE, OUTSIDE, Figure, Question
from druiden.rules.step_builder import StepBuilder
from druiden.rules.vote import begin_vote

EXCHANGED_CARDS = 2


def owner_of(figure: Figure) -> int:
    """The owner of a figure on the rings, which always has one."""
    assert figure.owner is not None
    return figure.owner


def land(step: StepBuilder, name: str, target: str, die: str | None) -> None:
    mover = step.figure(name)
    present = standing_at(step.state.figures, target)
    step.tell(Moved(step.seat, name, mover.at, target, die))
    step.change(name, at=target)
    question = _meet(step, mover, present[0]) if present else None
    if question:
        step.ask(question)
    else:
        play_field(step, name)


def _meet(step: StepBuilder, mover: Figure, met: Figure) -> Question | None:
    """Play the meeting out, or give the question that it needs."""
    seat, other = step.seat, owner_of(met)
    if other == seat:
        return None
    cards = len(step.hand(other))
    if mover.kind == "druid" and met.kind == "ghost":
        _lure(step, met)
    elif mover.kind == "druid" and cards:
        return Question("exchange", (seat,), mover.id, other, min(cards, EXCHANGED_CARDS))
    elif mover.id == step.kit.thief and met.kind == "druid":
        if cards > 1:
            return Question("steal", (seat,), mover.id, other)
        steal(step, mover.id, other, cards)
    return None


def _lure(step: StepBuilder, ghost: Figure) -> None:
    seat, owner = step.seat, owner_of(ghost)
    if step.kit.protected(step.state.figures, ghost):
        step.tell(Resisted(seat, ghost.id, owner))
        return
    step.tell(Gained(seat, ghost.id, owner, "met" if ghost.id == step.kit.thief else "lured"))
    step.change(ghost.id, owner=seat)
    step.spend(ghost.id)


def steal(step: StepBuilder, thief: str, victim: int, count: int) -> None:
    step.take_at_random(victim, count, "thief")
    step.tell(Gained(victim, thief, step.seat, "robbed"))
    step.change(thief, owner=victim)


def play_field(step: StepBuilder, name: str | None) -> None:
    """Play out the symbol under a figure, for the player who moved it."""
    kit, figures, seat = step.kit, step.state.figures, step.seat
    figure = step.figure(name)
    match kit.symbols.get(figure.at):
        case "star":
            _arrive(step, figure)
        case "plant":
            step.draw("pflanze", 2 if kit.has(figures, seat, "two_plants") else 1)
            proceed(step)
        case "sun" | "moon" as symbol:
            deck: Deck = "sonne" if symbol == "sun" else "mond"
            either = kit.has(figures, seat, "either_deck")
            decks = stocked(step.state, ("sonne", "mond")) if either else ()
            draw_from(step, decks or (deck,), figure.id)
        case "ghost" if summonable(figures, figure.at) or kit.banishable(figures):
            step.ask(Question("ghost", (seat,), figure.id))
        case _:
            proceed(step)


def draw_from(step: StepBuilder, decks: Sequence[Deck], figure: str | None = None) -> None:
    """Draw a card from one of the decks. The player is asked only if there is a choice."""
    if len(decks) > 1:
        step.ask(Question("deck", (step.seat,), figure, decks=tuple(decks)))
        return
    for deck in decks:
        step.draw(deck)
    proceed(step)


def _arrive(step: StepBuilder, figure: Figure) -> None:
    step.change(figure.id, at=CENTRE)
    count = len(standing_at(step.state.figures, CENTRE))
    step.tell(Arrived(owner_of(figure), figure.id, count))
    if count >= step.kit.numbers.figures_to_end:
        begin_vote(step, "platz_full")
    else:
        proceed(step)


def summon(step: StepBuilder, ghost: str, field: str) -> None:
    step.tell(Summoned(step.seat, ghost, field))
    wakes = step.kit.wakes(ghost, step.state.turn.round)
    step.change(ghost, at=field, owner=step.seat, wakes=wakes)
    step.spend(ghost)
    for deck, count in Counter(step.kit.ghosts[ghost].gift).items():
        step.draw(deck, count)


def banish(step: StepBuilder, ghost: str) -> None:
    step.tell(Banished(step.seat, ghost, owner_of(step.figure(ghost))))
    step.change(ghost, at=OUTSIDE, owner=None, wakes=0)
