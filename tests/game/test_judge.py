from collections import Counter

import pytest

from tafelrunde.game import every_way


def test_every_way_follows_rolls_that_depend_on_earlier_ones():
    ways = every_way(lambda chance: chance.roll(3) if chance.roll(2) == 1 else 0)
    assert list(ways) == [(1 / 6, 1), (1 / 6, 2), (1 / 6, 3), (1 / 2, 0)]


def test_without_a_roll_there_is_one_way():
    assert list(every_way(lambda chance: "done")) == [(1, "done")]


def test_a_shuffle_gives_each_order_equally_often():
    orders = Counter()
    for probability, order in every_way(lambda chance: "".join(chance.shuffled("abc"))):
        orders[order] += probability
    assert list(orders.values()) == pytest.approx([1 / 6] * 6)
