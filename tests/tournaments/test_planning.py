"""Tables and schedules."""

import asyncio
from collections import Counter
from itertools import chain, combinations

import pytest

from tafelrunde.features.tournaments.model import SeatResult
from tafelrunde.features.tournaments.planning import plan, table_sizes
from tafelrunde.features.tournaments.scoring import points, scale


def repeats(schedule):
    met = Counter(
        pair for tables in schedule for t in tables for pair in combinations(sorted(t), 2)
    )
    return met.total() - len(met)


@pytest.mark.parametrize(
    ("players", "size", "rounds", "expected"),
    [(16, 4, 5, 0), (9, 3, 4, 0), (12, 3, 4, 0), (8, 4, 2, 4), (12, 4, 2, 3)],
)
async def test_players_meet_again_as_seldom_as_possible(players, size, rounds, expected):
    for seed in range(10):
        sizes = table_sizes(players, size, 2, 5)
        assert repeats(await plan(range(players), sizes, rounds, (), bytes([seed]))) == expected


async def test_a_new_plan_respects_what_has_been_played():
    past = [((0, 1, 2), (3, 4, 5), (6, 7, 8))]
    assert repeats([*past, *await plan(range(9), [3, 3, 3], 3, past, b"")]) == 0


@pytest.mark.parametrize(
    ("case", "sizes"),
    [
        ((13, 4, 2, 4), [4, 3, 3, 3]),
        ((5, 4, 2, 5), [3, 2]),
        ((5, 2, 2, 4), [3, 2]),
        ((3, 2, 2, 2), [2, 2]),
        ((2, 4, 3, 4), [3]),
    ],
)
def test_table_sizes(case, sizes):
    assert table_sizes(*case) == sizes


async def test_short_tables_are_shared_out():
    for players in (7, 10, 13, 14, 23):
        sizes = table_sizes(players, 4, 2, 4)
        schedule = await plan(range(players), sizes, 4, (), b"")
        short = Counter(p for tables in schedule for t in tables if len(t) < sizes[0] for p in t)
        counts = [short[player] for player in range(players)]
        assert max(counts) - min(counts) <= 1


async def test_the_largest_plan_lets_the_loop_run():
    turns, planning = 0, asyncio.create_task(plan(range(256), [4] * 64, 10, (), b""))
    while not planning.done():
        turns += 1
        await asyncio.sleep(0)
    assert turns > 100
    assert all(sorted(chain(*tables)) == list(range(256)) for tables in planning.result())
    assert repeats(planning.result()) == 0


def test_tied_places_share_their_points():
    def of(*places):
        return list(points([SeatResult(place, 0, False, False) for place in places]))

    assert of(2, 1, 4, 3) == [3, 5, 1, 2]
    assert of(1, 1, 3, 3) == [4, 4, 1.5, 1.5]
    assert of(1, 2, 2) == [5, 2, 2]
    assert [sum(scale(n)) / n for n in (2, 3, 4, 5, 7)] == pytest.approx([3, 3, 2.75, 3, 3])
