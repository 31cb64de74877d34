"""What follows a step: the threats that concern the viewer, and now and then the board."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from eladin.events import Captured, Moved, NoMove
from eladin.outlook import prey, seats_of, threats
from eladin.state import State, Teams, victim_at
from eladin.text.board import glance
from eladin.track import SEATS, choices, placed
from tafelrunde.game import Event, Text, Viewer, listing

ROUNDS_PER_BOARD = 3

Victims = dict[int, list[str]]
"""By seat, the numbers of its pieces."""


def comment(events: Sequence[Event], view: Callable[[], State], viewer: Viewer) -> Text:
    for event in events:
        if type(event) is Moved:
            state = view()
            board = _board_if_due(event, state, viewer)
            victims, hunters = stakes_for(viewer.seat, state, event)
            if not victims and not hunters:
                return board
            # After a capture, "Sie" would mean the captured piece.
            piece = "Die gezogene Figur" if type(events[-1]) is Captured else "Sie"
            return (f"{piece} {_stakes(victims, hunters, viewer)}.", *board)
        if type(event) is NoMove:
            return _board_if_due(event, view(), viewer)
    return ()


def stakes_for(seat: int | None, view: State, move: Moved) -> tuple[Victims, list[int]]:
    """Whom the moved piece threatens and who threatens it, as far as that concerns `seat`."""
    if seat is None:
        return {}, []
    victims, hunters = _in_reach(view.pieces, move.seat, move.target)
    if seat == move.seat:
        return victims, hunters
    return {seat: victims[seat]} if seat in victims else {}, [seat] * (seat in hunters)


# Everyone at a table asks about the same move, one right after the other.
@lru_cache(maxsize=1)
def _in_reach(teams: Teams, seat: int, position: int) -> tuple[Victims, list[int]]:
    """The pieces that this one threatens, and the seats that threaten it."""
    victims: Victims = {}
    for shot in prey(teams, seat, position):
        if victim := victim_at(teams, seat, position + shot.roll):
            victims.setdefault(shot.seat, []).append(str(victim[1]))
    return victims, seats_of(threats(teams, seat, position))


def _stakes(victims: Victims, hunters: list[int], viewer: Viewer) -> str:
    """Whom a piece threatens and fears: 'bedroht deine Figur 2 und wird von Cleo bedroht'."""
    facts = []
    if victims:
        hunted = [_victim(seat, pieces, viewer) for seat, pieces in victims.items()]
        facts.append(f"bedroht {listing(hunted)}")
    if hunters:
        feared = ["dir" if seat == viewer.seat else viewer.name(seat) for seat in hunters]
        facts.append(f"wird von {listing(feared)} bedroht")
    return " und ".join(facts)


def _victim(seat: int, pieces: list[str], viewer: Viewer) -> str:
    if seat != viewer.seat:
        return viewer.name(seat)
    return f"deine {'Figuren' if len(pieces) > 1 else 'Figur'} {listing(sorted(pieces))}"


def _board_if_due(event: Moved | NoMove, view: State, viewer: Viewer) -> Text:
    """The board in every third round: after a player's own turn, or for spectators the last."""
    if viewer.pinned or view.turn == event.seat or viewer.seat not in (None, event.seat):
        return ()
    players = SEATS - view.pieces.count(None)
    turns_to_go = -view.turns % (ROUNDS_PER_BOARD * players)
    if viewer.seat is None:
        return () if turns_to_go else glance(view, viewer)
    if turns_to_go >= players or (viewer.graphics and _was_a_choice(event, view)):
        return ()
    return glance(view, viewer)


def _was_a_choice(event: Moved | NoMove, view: State) -> bool:
    """Whether the player had several moves, so that the question has just shown the board."""
    if isinstance(event, NoMove) or view.last_roll is None:
        return False
    before = placed(view.team(event.seat), event.piece, event.origin)
    return len(choices(before, view.last_roll)) > 1
