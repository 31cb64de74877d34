"""The seeded stream from which a game draws all its chance (see docs/dice.md)."""

import hashlib
import hmac
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

SEED_BYTES = 32
_RANGE = 1 << 64


def commitment(seed: bytes) -> str:
    """The hash that is published before a game, and binds the server to its seed."""
    return hashlib.sha256(seed).hexdigest()


def salt_of(words: Iterable[str]) -> bytes:
    """The hash of the words that players have added with `mische`, which salts every draw."""
    return hashlib.sha256("".join(f"{word}\n" for word in words).encode()).digest()


class Chance:
    """Draws random numbers from a game's seed, and notes what it has drawn."""

    __slots__ = ("_salt", "_seed", "drawn", "position")

    def __init__(self, seed: bytes, salt: bytes = salt_of(()), position: int = 0) -> None:
        self._seed = seed
        self._salt = salt
        self.position = position
        self.drawn: list[int] = []

    def roll(self, sides: int) -> int:
        """A number from 1 to `sides`, each equally likely."""
        fair_range = _RANGE - _RANGE % sides
        while True:
            block = hmac.digest(self._seed, self._salt + self.position.to_bytes(8), "sha256")
            self.position += 1
            number = int.from_bytes(block[:8])
            if number < fair_range:
                self.drawn.append(number % sides + 1)
                return self.drawn[-1]

    def pick(self, items: Sequence[T]) -> T:
        return items[self.roll(len(items)) - 1]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items in random order, by Fisher-Yates from the last place down to the second."""
        result = list(items)
        for place in range(len(result) - 1, 0, -1):
            other = self.roll(place + 1) - 1
            result[place], result[other] = result[other], result[place]
        return result
