"""A whole turn in one line, for `kurz`."""

from collections.abc import Iterable, Sequence

from eladin.events import Captured, Moved, NoMove, Rolled
from eladin.state import State
from eladin.text.commentary import stakes_for
from eladin.text.places import way
from tafelrunde.game import Event, Text, Viewer, listing


def stands_out(event: Event, seat: int | None) -> bool:
    if isinstance(event, Captured):
        return seat == event.victim
    return not isinstance(event, Rolled | Moved | NoMove)


def summarize(events: Sequence[Event], view: State, viewer: Viewer) -> Text:
    """As in 'Bert würfelt 6 und 3: Figur 1 bis 37 Felder vors Ziel.'"""
    seat = events[0].seat or 0
    rolls = listing([str(event.value) for event in events if isinstance(event, Rolled)])
    moves = {event.piece: event for event in events if isinstance(event, Moved)}
    facts = [f"Figur {piece} {way(move.origin, move.target)}" for piece, move in moves.items()]
    if not moves and any(isinstance(event, NoMove) for event in events):
        facts.append("kein Zug")
    facts += (f"schlägt {viewer.name(e.victim)}" for e in events if isinstance(e, Captured))
    facts += _danger(seat, moves.values(), view, viewer)
    own = seat == viewer.seat
    who, outcome = "Du" if own else viewer.name(seat), ", ".join(facts)
    if own and len(events) == 1 and not outcome:
        return []  # the question that follows names the roll
    if not rolls:
        return [f"{who}: {outcome}."]
    return [f"{who} {'würfelst' if own else 'würfelt'} {rolls}{outcome and ': '}{outcome}."]


def _danger(seat: int, moves: Iterable[Moved], view: State, viewer: Viewer) -> list[str]:
    """Whether the moves have put a piece of the viewer's within someone's reach."""
    if view.pieces[seat] is None:
        return []
    stakes = [stakes_for(viewer.seat, view, move) for move in moves]
    if seat == viewer.seat:
        return ["dort bedroht"] * any(hunters for _, hunters in stakes)
    return ["bedroht dich"] * any(victims for victims, _ in stakes)
