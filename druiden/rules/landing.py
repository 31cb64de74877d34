"""A figure lands: first the meeting, then the field's symbol."""

from collections import Counter
from collections.abc import Sequence

from druiden.rules.choices import stocked, summonable
from druiden.rules.components import Deck
from druiden.rules.events import Arrived, Banished, Gained, Moved, Resisted, Summoned
from druiden.rules.flow import proceed
from druiden.rules.kit import standing_at
from druiden.rules.state import CENTRE, OUTSIDE, Figure, Question
from druiden.rules.table import Table
from druiden.rules.vote import begin_vote

EXCHANGED_CARDS = 2


def owner_of(figure: Figure) -> int:
    """A figure on the rings always has an owner."""
    assert figure.owner is not None
    return figure.owner


def land(table: Table, name: str, target: str, die: str | None) -> None:
    mover = table.figure(name)
    present = standing_at(table.state.figures, target)
    table.tell(Moved(table.seat, name, mover.at, target, die))
    table.change(name, at=target)
    question = _meet(table, mover, present[0]) if present else None
    if question:
        table.ask(question)
    else:
        play_field(table, name)


def _meet(table: Table, mover: Figure, met: Figure) -> Question | None:
    """Play the meeting out, or give the question that it needs."""
    seat, other = table.seat, owner_of(met)
    if other == seat:
        return None
    cards = len(table.hand(other))
    if mover.kind == "druid" and met.kind == "ghost":
        _lure(table, met)
    elif mover.kind == "druid" and cards:
        return Question("exchange", (seat,), mover.id, other, min(cards, EXCHANGED_CARDS))
    elif mover.id == table.kit.thief and met.kind == "druid":
        if cards > 1:
            return Question("steal", (seat,), mover.id, other)
        steal(table, mover.id, other, cards)
    return None


def _lure(table: Table, ghost: Figure) -> None:
    seat, owner = table.seat, owner_of(ghost)
    if table.kit.protected(table.state.figures, ghost):
        table.tell(Resisted(seat, ghost.id, owner))
        return
    table.tell(Gained(seat, ghost.id, owner, "met" if ghost.id == table.kit.thief else "lured"))
    table.change(ghost.id, owner=seat)
    table.spend(ghost.id)


def steal(table: Table, thief: str, victim: int, count: int) -> None:
    table.take_at_random(victim, count, "thief")
    table.tell(Gained(victim, thief, table.seat, "robbed"))
    table.change(thief, owner=victim)


def play_field(table: Table, name: str | None) -> None:
    """The symbol under a figure acts for the player who moved it."""
    kit, figures, seat = table.kit, table.state.figures, table.seat
    figure = table.figure(name)
    match kit.symbols.get(figure.at):
        case "star":
            _arrive(table, figure)
        case "plant":
            table.draw("pflanze", 2 if kit.has(figures, seat, "two_plants") else 1)
            proceed(table)
        case "sun" | "moon" as symbol:
            deck: Deck = "sonne" if symbol == "sun" else "mond"
            either = kit.has(figures, seat, "either_deck")
            decks = stocked(table.state, ("sonne", "mond")) if either else ()
            draw_from(table, decks or (deck,), figure.id)
        case "ghost" if summonable(figures, figure.at) or kit.banishable(figures):
            table.ask(Question("ghost", (seat,), figure.id))
        case _:
            proceed(table)


def draw_from(table: Table, decks: Sequence[Deck], figure: str | None = None) -> None:
    """One card from one of the decks; the player is asked only if there is a choice."""
    if len(decks) > 1:
        table.ask(Question("deck", (table.seat,), figure, decks=tuple(decks)))
        return
    for deck in decks:
        table.draw(deck)
    proceed(table)


def _arrive(table: Table, figure: Figure) -> None:
    table.change(figure.id, at=CENTRE)
    count = len(standing_at(table.state.figures, CENTRE))
    table.tell(Arrived(owner_of(figure), figure.id, count))
    if count >= table.kit.numbers.figures_to_end:
        begin_vote(table, "platz_full")
    else:
        proceed(table)


def summon(table: Table, ghost: str, field: str) -> None:
    table.tell(Summoned(table.seat, ghost, field))
    wakes = table.kit.wakes(ghost, table.state.turn.round)
    table.change(ghost, at=field, owner=table.seat, wakes=wakes)
    table.spend(ghost)
    for deck, count in Counter(table.kit.ghosts[ghost].gift).items():
        table.draw(deck, count)


def banish(table: Table, ghost: str) -> None:
    table.tell(Banished(table.seat, ghost, owner_of(table.figure(ghost))))
    table.change(ghost, at=OUTSIDE, owner=None, wakes=0)
