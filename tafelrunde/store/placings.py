"""What a game's result means for one seat."""

from msgspec import Struct

from tafelrunde.game import Result


class Placing(Struct, frozen=True, array_like=True):
    place: int
    """Winners come first whatever their score, then the others by score, then those who left."""
    won: bool
    left: bool
    points: int


def placing_of(result: Result, seat: int) -> Placing:
    """The placing of one seat in a result. Equals share a place."""
    merits = {
        other: (True, 0) if other in result.winners else (False, score)
        for other, score in enumerate(result.scores)
        if score is not None
    }
    if seat not in merits:
        return Placing(len(merits) + 1, won=False, left=True, points=0)
    ahead = sum(merit > merits[seat] for merit in merits.values())
    return Placing(ahead + 1, seat in result.winners, left=False, points=result.points[seat] or 0)
