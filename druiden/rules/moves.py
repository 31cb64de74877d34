"""Where figures can go. This needs public facts only, so it serves views as well as states."""

from collections.abc import Iterable
from functools import lru_cache

from druiden.rules.board import BIT, EVERYWHERE, Move, fields_of, reach
from druiden.rules.kit import Figures, Kit, occupancy, on_rings
from druiden.rules.state import Die, Figure, Reach, State, Turn, View

Position = State | View


def movable(position: Position) -> list[Figure]:
    """The figures that a die may still move in this turn."""
    return _movable(position.figures, position.turn)


def _movable(figures: Figures, turn: Turn) -> list[Figure]:
    own = on_rings(figures, turn.seat)
    return [figure for figure in own if figure.id not in turn.spent and figure.wakes <= turn.round]


def obstacles(kit: Kit, figures: Figures, seat: int) -> tuple[int, int]:
    """The fields that a seat's figures cannot pass, and those that they cannot land on."""
    druids, full = occupancy(figures)
    return 0 if kit.has(figures, seat, "pass_druids") else druids, full


def die_reach(origin: str, move: Move, blockers: int, one_less: bool) -> int:
    targets = reach(origin, move, blockers)
    if one_less and isinstance(move, int) and move > 1:
        targets |= reach(origin, move - 1, blockers)
    return targets


def open_moves(dice: tuple[Die, ...]) -> list[Move]:
    """What the unused dice show. Two alike count once."""
    moves = [die.move for die in dice if not die.used]
    return moves[:1] if len(moves) == 2 and moves[0] == moves[1] else moves


def reaches(kit: Kit, position: Position) -> tuple[Reach, ...]:
    return _reaches(kit, position.figures, position.dice, position.turn)


# One roll is looked at by every view, by `legal`, and twice by `act`, at many tables at once.
@lru_cache(maxsize=4096)
def _reaches(kit: Kit, figures: Figures, dice: tuple[Die, ...], turn: Turn) -> tuple[Reach, ...]:
    blockers, full = obstacles(kit, figures, turn.seat)
    one_less = kit.has(figures, turn.seat, "one_less")
    moves = open_moves(dice)
    return tuple(
        [
            Reach(figure.id, str(move), fields_of(targets))
            for figure in _movable(figures, turn)
            for move in moves
            if (targets := die_reach(figure.at, move, blockers, one_less) & ~full)
        ]
    )


def dice_that_reach(moves: Iterable[Reach], figure: str, field: str) -> list[str]:
    """The dice that can take this figure to this field."""
    return [move.die for move in moves if move.figure == figure and field in move.fields]


def die_matters(position: Position) -> bool:
    """Whether the choice between two different dice decides what a second figure gets."""
    return len(open_moves(position.dice)) == 2 and len(movable(position)) > 1


def wind_targets(kit: Kit, figures: Figures, seat: int) -> list[tuple[str, tuple[str, ...]]]:
    """For each of a seat's figures, where the spell `wind` can take it."""
    blockers, full = obstacles(kit, figures, seat)
    found = []
    for figure in on_rings(figures, seat):
        targets = 0
        for steps in range(1, kit.numbers.wind_steps + 1):
            targets |= reach(figure.at, steps, blockers)
        found.append((figure.id, fields_of(targets & ~full)))
    return found


def relocation_targets(kit: Kit, figures: Figures, ghost: Figure) -> tuple[str, ...]:
    """Where the magic move can set a ghost."""
    return fields_of(EVERYWHERE & ~(kit.stars | occupancy(figures)[1] | BIT[ghost.at]))


def is_magic(dice: tuple[Die, ...]) -> bool:
    """Whether the dice allow the magic move: two circles, and no figure has moved yet."""
    return len(dice) == 2 and dice[0].circle and dice[1].circle and not any(d.used for d in dice)


def may_reroll(kit: Kit, position: Position) -> bool:
    return not position.turn.rerolled and kit.has(position.figures, position.turn.seat, "reroll")
