"""What the drawn board is told: where each piece would land, and what is at stake there."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from eladin.outlook import option, threats
from eladin.races import RACES
from eladin.rules import PIECE_OF, ROLL
from eladin.state import State
from eladin.text.question import describe, situation, stakes
from tafelrunde.game import Choice, Preview, Viewer, plain


class Landing(Struct, frozen=True):
    """What a move would do."""

    piece: int
    origin: int
    target: int
    victim: tuple[int, int] | None
    """The seat and the piece that it captures."""
    threatened: bool
    """Whether an opponent could capture the piece there with a single roll."""


class Details(Struct, frozen=True):
    races: Mapping[str, str]
    """The German names, by letter."""


_DETAILS = Details(RACES)


def preview(view: State, legal: Sequence[str], viewer: Viewer) -> Preview:
    if not legal:
        return Preview("", (), _DETAILS)
    if view.roll is None:
        return Preview(f"Du bist dran{situation(view)}", [Choice(ROLL, "Würfeln")], _DETAILS)
    moves = [_move(view, line, viewer) for line in legal]
    return Preview(f"Welche Figur zieht die {view.roll}?", moves, _DETAILS)


def _move(view: State, line: str, viewer: Viewer) -> Choice:
    move = option(view, PIECE_OF[line])
    threatened = bool(threats(move.played(view.pieces), move.seat, move.target))
    return Choice(
        line,
        plain(f"Figur {move.piece} zieht {describe(move, viewer)}"),
        plain(stakes(view, move, viewer)),
        effect=Landing(move.piece, move.origin, move.target, move.victim, threatened),
    )
