"""The three rings, and where a die can take a figure. A set of fields is a bit mask."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Literal

Shape = Literal["gerade", "knick", "doppelknick"]
Move = int | Shape
"""What a die shows: a number of steps, or a shape of any length."""

TURNS: dict[Shape, int] = {"gerade": 0, "knick": 1, "doppelknick": 2}
RINGS = {"a": 12, "b": 18, "c": 24}
SPOKES = tuple(
    tuple(f"{ring}{corner * size // 6 + 1}" for ring, size in RINGS.items()) for corner in range(6)
)
FIELDS = tuple(f"{ring}{place + 1}" for ring, size in RINGS.items() for place in range(size))
BIT = {field: 1 << index for index, field in enumerate(FIELDS)}
EVERYWHERE = (1 << len(FIELDS)) - 1


def _neighbours(field: str) -> Iterator[str]:
    ring, place = field[0], int(field[1:])
    yield f"{ring}{place % RINGS[ring] + 1}"
    yield f"{ring}{(place - 2) % RINGS[ring] + 1}"
    for spoke in SPOKES:
        if field in spoke:
            yield from (other for other in spoke if abs(ord(other[0]) - ord(ring)) == 1)


NEIGHBOURS = {field: tuple(_neighbours(field)) for field in FIELDS}


def mask_of(fields: Iterable[str]) -> int:
    mask = 0
    for field in fields:
        mask |= BIT[field]
    return mask


@lru_cache(maxsize=4096)
def fields_of(mask: int) -> tuple[str, ...]:
    """The fields of a mask, from a1 to c24."""
    fields = []
    while mask:
        lowest = mask & -mask
        fields.append(FIELDS[lowest.bit_length() - 1])
        mask ^= lowest
    return tuple(fields)


def reach(origin: str, move: Move, blockers: int = 0) -> int:
    """Where a move can end without passing over one of the `blockers`."""
    targets, crossed, _ = _routes(origin, move)
    blockers &= crossed
    return _reach_past(origin, move, blockers) if blockers else targets


@lru_cache(maxsize=4096)
def _reach_past(origin: str, move: Move, blockers: int) -> int:
    targets = 0
    for target, paths in _routes(origin, move)[2]:
        for passed in paths:
            if not passed & blockers:
                targets |= target
                break
    return targets


@cache
def _routes(origin: str, move: Move) -> tuple[int, int, tuple[tuple[int, list[int]], ...]]:
    """All targets, all fields passed on any path, and each target's paths, shortest first."""
    paths: dict[int, list[int]] = {}
    crossed = 0
    for target, passed in _paths(origin, move):
        paths.setdefault(target, []).append(passed)
        crossed |= passed
    by_target = tuple((target, sorted(ways, key=int.bit_count)) for target, ways in paths.items())
    return sum(paths), crossed, by_target


def _paths(origin: str, move: Move) -> Iterator[tuple[int, int]]:
    """Every path of a move, as its target and the fields that it passes over."""
    start = BIT[origin]
    walks = [(field, 0, 0, field[0] != origin[0]) for field in NEIGHBOURS[origin]]
    while walks:
        field, passed, turns, on_spoke = walks.pop()
        if isinstance(move, int):
            if passed.bit_count() + 1 == move:
                yield BIT[field], passed
                continue
        elif turns == TURNS[move]:
            yield BIT[field], passed
        elif turns > TURNS[move]:
            continue
        for onward in NEIGHBOURS[field]:
            if not BIT[onward] & (passed | start):
                by_spoke = onward[0] != field[0]
                walks.append(
                    (onward, passed | BIT[field], turns + (by_spoke != on_spoke), by_spoke)
                )


@cache
def distances(origin: str) -> dict[str, int]:
    """The fewest steps to every field of an empty board, nearest first."""
    steps = {origin: 0}
    queue = [origin]
    for field in queue:
        for onward in NEIGHBOURS[field]:
            if onward not in steps:
                steps[onward] = steps[field] + 1
                queue.append(onward)
    return steps
