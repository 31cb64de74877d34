"""Eladin's judge: the network of `schwer`, and German for what it finds."""

from collections.abc import Sequence

from msgspec.structs import replace

from eladin.bots.reasons import comparison
from eladin.events import Captured, Moved, NoMove, Rolled, Won
from eladin.outlook import option
from eladin.rules import PIECE_OF
from eladin.state import State
from eladin.text.places import way
from eladin.track import GOAL, HOUSE
from tafelrunde.game import Chances, Event, Judge, Rating, Viewer

MARGIN = 0.015
"""The least cost that is called a mistake."""


class EladinJudge(Judge[State, State]):
    def chances(self, states: Sequence[State]) -> Sequence[Chances]:
        from eladin.bots.chances import chances  # imports numpy, which is slow

        return chances(states)

    def set_ups(self, state: State) -> Sequence[State]:
        return [replace(state, turn=seat) for seat, team in enumerate(state.pieces) if team]

    def rate(self, view: State, legal: Sequence[str]) -> Sequence[Rating]:
        from eladin.bots.chances import by_origin

        chances, (_, team, _) = by_origin(view), view.question()
        return [Rating(chances[team[PIECE_OF[line] - 1]], MARGIN) for line in legal]

    def describe(self, view: State, line: str, viewer: Viewer) -> str:
        if line not in PIECE_OF:
            return "würfeln"
        move = option(view, PIECE_OF[line])
        path = way(move.origin, move.target).replace("Ziel, auf", "Ziel auf")
        capture = f" und dort {viewer.name(move.victim[0])} schlagen" if move.victim else ""
        return f"mit Figur {move.piece} {path} ziehen{capture}"

    def why(self, view: State, played: str, better: str) -> str:
        return comparison(view, played, better)

    def recount(self, events: Sequence[Event], later: Sequence[Event], viewer: Viewer) -> str:
        first = events[0]
        assert isinstance(first, Rolled | Moved)
        own = first.seat == viewer.seat
        who = "Du" if own else viewer.name(first.seat)
        if isinstance(first, Moved):
            return f"{who} {_move(first, events, viewer)}."
        rolled = f"{who} {'würfelst' if own else 'würfelt'} eine {first.value}"
        if isinstance(events[-1], NoMove):
            return f"{rolled} und {'kannst' if own else 'kann'} nicht ziehen."
        if later and isinstance(later[0], Moved):
            return f"{rolled} und {_move(later[0], later, viewer)}."
        return f"{rolled}."


def _move(moved: Moved, events: Sequence[Event], viewer: Viewer) -> str:
    """What a move did, as the predicate of a sentence."""
    own = moved.seat == viewer.seat
    if isinstance(events[-1], Won):
        return f"{'bringst' if own else 'bringt'} die letzte Figur ins Ziel"
    for event in events:
        if isinstance(event, Captured):
            victim = "dich" if event.victim == viewer.seat else viewer.name(event.victim)
            return f"{'schlägst' if own else 'schlägt'} {victim}"
    if moved.origin < GOAL <= moved.target or moved.origin == HOUSE:
        where = "ins Rennen" if moved.origin == HOUSE else "ins Ziel"
        return f"{'bringst' if own else 'bringt'} eine Figur {where}"
    return f"{'ziehst' if own else 'zieht'} {way(moved.origin, moved.target)}"
