"""Telling an action that answers a seat's present question from one that comes too late."""

import itertools
from dataclasses import dataclass

from msgspec import Struct

tick = itertools.count(1).__next__
"""A number above all earlier ones. It orders arrivals and moves that a clock could not part."""


class Origin(Struct, frozen=True, gc=False):
    """Where and when a line came in."""

    connection: int
    tick: int
    seq: int | None = None
    """The state that its sender says it answers."""


@dataclass(eq=False, slots=True)
class QuestionLog:
    """When the question put to one seat last changed, and through whom."""

    _seq: int = 0
    _tick: int = 0
    _connection: int | None = None
    _tick_of_another: int = 0
    """Of the latest change that did not come from `_connection`."""

    def changed(self, seq: int, connection: int | None) -> None:
        """Note a new question. Without a connection, a bot, the clock or an operator caused it."""
        if connection != self._connection:
            self._tick_of_another, self._connection = self._tick, connection
        self._seq, self._tick = seq, tick()

    @property
    def seq(self) -> int:
        return self._seq

    def predate(self) -> None:
        """Make the question older than any line, for a game that has just been loaded."""
        self._tick = self._tick_of_another = 0

    def is_stale(self, origin: Origin) -> bool:
        """Whether the question has changed since the line came, or since the state it names.

        A line that names none may be sent ahead, so changes by its own connection do not count.
        """
        if origin.seq is not None:
            return self._seq > origin.seq
        own = origin.connection == self._connection
        return (self._tick_of_another if own else self._tick) > origin.tick
