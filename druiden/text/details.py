"""What the drawing shows beside the view: the room's components, and what follows from the view."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import Struct

from druiden.rules.board import RINGS, SPOKES
from druiden.rules.components import CULTS, Cult, Power, Symbol
from druiden.rules.kit import Kit
from druiden.rules.state import Card, View, Votes
from druiden.text import finale, glossary, grammar, holdings
from druiden.text.votes import public_votes


class Note(Struct, frozen=True):
    """A German name, and what it means."""

    name: str
    text: str


class CardFace(Struct, frozen=True):
    card: Card
    mistletoe: bool
    text: str


class GhostFace(Struct, frozen=True):
    name: str
    token: str
    cult: Cult | None
    power: Power | None
    text: str


class Box(Struct, frozen=True):
    """The components of this game, with their German."""

    rings: Mapping[str, int]
    spokes: Sequence[Sequence[str]]
    symbols: Mapping[str, Symbol]
    legend: Mapping[str, Note]
    """What each symbol of the board is called and does."""
    cards: Mapping[str, CardFace]
    ghosts: Mapping[str, GhostFace]
    score_items: Mapping[str, str]
    """The heading for each field of a score that these components can fill."""
    figures_to_end: int
    last_round: int
    potion_kinds: int
    guide: Sequence[Note]


class Prospect(Struct, frozen=True):
    """How the viewer stands with one cult."""

    cult: Cult
    points: int
    """Their score if it won now."""
    potions: int
    mistletoe: bool
    kinds: int
    """`mistletoe` and `kinds` are what they hold toward the next potion."""
    text: str


class PartialChoice(Struct, frozen=True):
    """A tap after which a choice needs a further one."""

    label: str
    hint: str
    question: str


class Details(Struct, frozen=True):
    box: Box
    votes: Votes
    """The votes of the cult ghosts on the Platz."""
    open_votes: int
    prospects: Sequence[Prospect]
    """How the viewer stands with each cult. Empty for a spectator."""
    advice: Sequence[str]
    """What a newcomer should know at this question."""
    steps: Mapping[str, PartialChoice]
    """What is shown halfway through a choice, by the taps so far, joined by blanks."""


def details(
    kit: Kit, view: View, advice: Sequence[str], steps: Mapping[str, PartialChoice]
) -> Details:
    prospects = [] if view.seat is None else [_prospect(kit, view, cult) for cult in CULTS]
    return Details(_box(kit), *public_votes(kit, view), prospects, advice, steps)


def _prospect(kit: Kit, view: View, cult: Cult) -> Prospect:
    plants = [card.id for card in view.hand if card.cult == cult]
    potions = len(kit.potions(plants, cult))
    mistletoe, kinds = holdings.shortfall(kit, plants, potions + 1)
    return Prospect(
        cult,
        holdings.points_by_cult(kit, view)[cult],
        potions,
        not mistletoe,
        kit.numbers.potion_kinds - kinds,
        holdings.potion_progress(kit, plants, cult),
    )


@lru_cache(maxsize=64)
def _box(kit: Kit) -> Box:
    return Box(
        rings=RINGS,
        spokes=SPOKES,
        symbols=kit.symbols,
        legend={s: Note(grammar.FIELD[s], text) for s, text in glossary.FIELDS.items()},
        cards={name: _card(kit, card) for name, card in kit.cards.items()},
        ghosts={
            name: GhostFace(g.name, g.token, g.cult, g.power, sentence(glossary.power(kit, name)))
            for name, g in kit.ghosts.items()
        },
        score_items=finale.headings(kit),
        figures_to_end=kit.numbers.figures_to_end,
        last_round=kit.numbers.last_round,
        potion_kinds=kit.numbers.potion_kinds,
        guide=_guide(kit),
    )


def sentence(clause: str) -> str:
    return f"{grammar.capital(clause)}."


def _card(kit: Kit, card: Card) -> CardFace:
    if card.cult is None:
        return CardFace(card, False, sentence(glossary.effect(kit, card.id)))
    text = f"{grammar.points(card.value)}, wenn der {grammar.CULT_NAME[card.cult]} siegt."
    return CardFace(card, card.name == kit.mistletoe, text)


def _guide(kit: Kit) -> list[Note]:
    scoring = "; ".join(" ".join(row.split()) for row in glossary.score_rows(kit))
    return [
        Note("Ziel", f"{glossary.AIM} Wer dann die meisten Punkte hat, gewinnt."),
        Note(
            "Dein Zug",
            "Du darfst einen Zauber wirken, dann würfelst du. Jeder Würfel zieht eine andere "
            "deiner Figuren. An Druiden kommt niemand vorbei, und ein Feld fasst zwei Figuren.",
        ),
        Note("Würfel", " ".join((glossary.NUMBER, *glossary.SHAPES.values(), glossary.CIRCLES))),
        Note("Tränke", glossary.potion_rule(kit)),
        Note("Abstimmung", f"{glossary.ending_rule(kit)} {glossary.vote_rule(kit)}"),
        Note("Punkte", f"{scoring}."),
    ]
