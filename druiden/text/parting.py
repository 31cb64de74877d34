"""Choices that take a player's last figure off the rings, while the others play on."""

from druiden.rules.board import BIT
from druiden.rules.kit import Kit, on_rings
from druiden.rules.state import WAITING, View
from druiden.text import grammar
from tafelrunde.game import Confirm, Viewer

NOTE = "(letzter Zug)"
"""What a menu adds to such a choice."""


def last_figure(kit: Kit, view: View) -> str | None:
    """The player's only figure on the rings, if losing it would leave them to watch."""
    seat = view.turn.seat
    own = on_rings(view.figures, seat)
    if len(own) != 1 or view.turn.round >= kit.numbers.last_round:
        return None
    others_play = any(f.owner != seat and (f.at in BIT or f.at == WAITING) for f in view.figures)
    return own[0].id if others_play else None


def banished(kit: Kit, line: str) -> str | None:
    """The ghost that a line of a menu banishes."""
    verb, *words = line.split()
    if verb == "vertreibe" or (verb == "zaubere" and kit.cards[words[0]].effect == "banish"):
        return words[-1]
    return None


def confirmation(kit: Kit, viewer: Viewer, line: str, figure: str, fate: str) -> Confirm:
    name = grammar.capital(grammar.figure(kit, viewer, figure, grammar.NOMINATIVE))
    return Confirm(
        line,
        f"{name} {fate}. Dann hast du keine Figur mehr auf den Ringen und setzt bis zur "
        "Abstimmung aus.",
    )
