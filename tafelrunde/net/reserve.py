"""File descriptors that are kept back, for the time when players' connections hold all others."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class Reserve:
    def __init__(self, size: int) -> None:
        self._size = size
        self._held: list[int] = []
        self._open = False

    def open(self) -> None:
        self._open = True
        self._refill()

    def close(self) -> None:
        self._open = False
        self._release()

    @contextmanager
    def lent(self) -> Iterator[None]:
        """Free the descriptors for the block, and then take back as many as are to be had.

        While a block awaits, a new connection may get them first.
        """
        self._release()
        try:
            yield
        finally:
            self._refill()

    def _refill(self) -> None:
        with suppress(OSError):
            while self._open and len(self._held) < self._size:
                self._held.append(os.open(os.devnull, os.O_RDONLY))

    def _release(self) -> None:
        while self._held:
            os.close(self._held.pop())
