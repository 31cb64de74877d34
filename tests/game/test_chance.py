import hashlib
import hmac
from collections import Counter

from tafelrunde.game import Chance
from tafelrunde.game.chance import commitment, salt_of

SEED = bytes(range(32))


def number_at(position):
    message = hashlib.sha256(b"").digest() + position.to_bytes(8, "big")
    return int.from_bytes(hmac.new(SEED, message, hashlib.sha256).digest()[:8], "big")


def test_the_commitment_is_the_hash_of_the_seed():
    assert commitment(SEED) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


def test_rolls_follow_the_stream_and_are_noted():
    chance = Chance(SEED)
    rolls = [chance.roll(6) for _ in range(20)]
    assert rolls == chance.drawn == [number_at(position) % 6 + 1 for position in range(20)]


def test_a_reader_carries_on_from_a_position():
    first = Chance(SEED)
    rolls = [first.roll(1000) for _ in range(6)]
    assert Chance(SEED, position=5).roll(1000) == rolls[5]


def test_numbers_that_would_bias_a_roll_are_skipped():
    sides = 2**63 + 1
    fair = [number + 1 for number in map(number_at, range(40)) if number < sides]
    chance = Chance(SEED)
    assert [chance.roll(sides) for _ in fair] == fair
    assert chance.position > len(fair)


def test_the_words_their_order_and_their_bounds_change_the_stream():
    words = [(), ("a", "b"), ("b", "a"), ("ab",), ("a b",)]
    assert len({Chance(SEED, salt_of(each)).roll(2**32) for each in words}) == len(words)


def test_every_order_is_shuffled_about_equally_often():
    chance = Chance(SEED)
    orders = Counter("".join(chance.shuffled("abc")) for _ in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


def test_pick_takes_the_item_that_was_rolled():
    assert Chance(SEED).pick("abcdefg") == "abcdefg"[number_at(0) % 7]
