"""Python's cyclic collector stays off, and runs only if memory shows that it is needed.

With 10,000 players a full collection stops the loop for over half a second, and Python would start
one every few seconds. Ended sessions, rooms and games hold no cycles, so reference counting frees
them. What remains is a net under cycles in libraries and in other people's games.
"""

import asyncio
import gc
import logging
from collections.abc import Callable

from tafelrunde.house.runtime.meter import resident_bytes

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_CHECKS = 60
_SLACK_BYTES = 64 * 2**20
_BYTES_PER_USER = 40 * 2**10
"""The memory allowed for each connection, which is twice what a seated player takes."""


class GarbageWatch:
    def __init__(
        self, users: Callable[[], int], memory: Callable[[], int] = resident_bytes
    ) -> None:
        """`users` counts the connections, which explain the memory in use."""
        self._users = users
        self._memory = memory
        self._base_bytes = memory()
        self._most_users = 0
        """The peak number of connections. It counts since memory is reused, not returned."""

    def look(self) -> None:
        self._most_users = max(self._most_users, self._users())
        explained = self._most_users * _BYTES_PER_USER
        if self._memory() > self._base_bytes + explained + _SLACK_BYTES:
            log.info("memory has grown, and a garbage collection freed %d objects", gc.collect())
            self._base_bytes = self._memory() - explained

    async def run(self) -> None:
        while True:
            self.look()
            await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
