"""What lies in front of a player: `hand` and `geister`."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from druiden.rules.board import BIT
from druiden.rules.components import CULTS, Cult
from druiden.rules.kit import Kit
from druiden.rules.state import CENTRE, OUTSIDE, Card, Figure, View
from druiden.rules.step_builder import without
from druiden.rules.vote import score
from druiden.text import glossary, grammar
from druiden.text.grammar import CULT, DATIVE
from tafelrunde.game import Viewer, listing


def hand(kit: Kit, view: View, viewer: Viewer) -> list[str]:
    lines = [f"Du hast {grammar.some_cards(len(view.hand))}."]
    lines += cult_lines(kit, view) if view.hand else [glossary.potion_rule(kit)]
    spells = Counter(card.id for card in view.hand if card.effect)
    if spells:
        lines.append("Zauber:")
    for spell, count in spells.items():
        lines.append(f"  {grammar.copies(kit, spell, count)}: {glossary.effect(kit, spell)}.")
    for glimpse in view.glimpses:
        doubt = "" if glimpse.sure else " Davon kann inzwischen etwas fehlen."
        name, cards = viewer.name(glimpse.holder), grammar.cards(kit, glimpse.cards)
        lines.append(f"Bei {name} hast du gesehen: {cards}.{doubt}")
    return lines


def summary(kit: Kit, view: View) -> list[str]:
    held = [card.id for card in view.hand]
    return [f"Du hast: {grammar.cards(kit, held)}." if held else "Du hast keine Karte."]


def points_by_cult(kit: Kit, view: View) -> Mapping[Cult, int]:
    """For each cult, what the viewer would score if it won now."""
    return _points_by_cult(kit, view.figures, view.seat or 0, view.hand)


# They order a vote's menu, are told with it, and are needed again for the answer.
@lru_cache(maxsize=1024)
def _points_by_cult(
    kit: Kit, figures: tuple[Figure, ...], seat: int, hand: tuple[Card, ...]
) -> Mapping[Cult, int]:
    held = [card.id for card in hand]
    return {cult: score(kit, figures, seat, held, cult).total for cult in CULTS}


def cult_lines(kit: Kit, view: View) -> list[str]:
    """For each cult its plants and their sum, its potions, and what the next one lacks."""
    lines = []
    for cult in CULTS:
        plants = [card for card in view.hand if card.cult == cult]
        if not plants:
            lines.append(f"{CULT[cult]}: keine Pflanze.")
            continue
        total = grammar.points(sum(card.value for card in plants))
        named = ", ".join(f"{card.name} {card.value}" for card in plants)
        lines.append(f"{CULT[cult]}, zusammen {total}: {named}.")
        lines.append(f"  {potion_progress(kit, [card.id for card in plants], cult)}")
    return lines


def potion_progress(kit: Kit, plants: list[str], cult: Cult) -> str:
    potions = len(kit.potions(plants, cult))
    lacking = _lacking(kit, plants, cult, potions + 1)
    if not potions:
        return f"Für einen Trank {lacking}."
    bonus = grammar.points(potions * kit.points.potion)
    ready = f"{grammar.capital(grammar.potions(potions))} fertig ({bonus} dazu)."
    return f"{ready} Für den nächsten {lacking}." if lacking else ready


def shortfall(kit: Kit, plants: list[str], wanted: int) -> tuple[bool, int]:
    """Whether one cult's plants lack a mistletoe for this many potions, and how many others."""
    held = Counter(kit.cards[card].name for card in plants)
    mistletoe = held.pop(kit.mistletoe, 0) < wanted
    # Each kind can serve once in every potion.
    usable = sum(min(count, wanted) for count in held.values())
    return mistletoe, max(0, wanted * kit.numbers.potion_kinds - usable)


@lru_cache(maxsize=128)
def _all_plants(kit: Kit, cult: Cult) -> tuple[tuple[str, ...], int]:
    """Every plant card of a cult, and how many potions they make."""
    plants = tuple(card for card in kit.deck("pflanze") if kit.cards[card].cult == cult)
    return plants, len(kit.potions(plants, cult))


def _lacking(kit: Kit, plants: list[str], cult: Cult, wanted: int) -> str:
    """What a hand lacks for this many potions; '' if the game has too few cards for them."""
    every, most_potions = _all_plants(kit, cult)
    if most_potions < wanted:
        return ""
    held = Counter(kit.cards[card].name for card in plants)
    mistletoe, short = shortfall(kit, plants, wanted)
    parts = [kit.mistletoe] if mistletoe else []
    if short > 0:
        left = dict.fromkeys(kit.cards[card].name for card in without(every, plants))
        useful = [name for name in left if name != kit.mistletoe and held[name] < wanted]
        parts.append(f"{grammar.amount(short, 'eine Sorte', 'Sorten')} aus {', '.join(useful)}")
    return f"{'fehlen' if len(parts) > 1 or short > 1 else 'fehlt'} {listing(parts)}"


def ghosts(kit: Kit, view: View | None, viewer: Viewer) -> list[str]:
    if view is None:
        return [glossary.ghost_line(kit, ghost) for ghost in kit.ghosts] or [
            "Es gibt keine Geister."
        ]
    lines = ["Die Kraft eines Geistes gilt für seinen Besitzer, auch vom Platz aus."]
    for figure in view.figures:
        if figure.kind == "ghost":
            resting = figure.at in BIT and figure.wakes > view.turn.round
            rest = f", zieht aber erst in Runde {figure.wakes}" if resting else ""
            lines.append(f"{glossary.ghost_title(kit, figure.id)} {_where(figure, viewer)}{rest}.")
            lines.append(f"  {grammar.capital(glossary.power(kit, figure.id))}.")
    return lines


def _where(ghost: Figure, viewer: Viewer) -> str:
    if ghost.at == OUTSIDE:
        return "wartet draußen"
    owner = "niemandem" if ghost.owner is None else grammar.player(viewer, ghost.owner, DATIVE)
    return f"steht auf {'dem Platz' if ghost.at == CENTRE else ghost.at} und gehört {owner}"
