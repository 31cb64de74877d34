"""Password hashes, computed off the loop and a few at a time."""

import asyncio
import re
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from tafelrunde.house.people.names import UNREADABLE
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime import threads
from tafelrunde.house.runtime.config import LiveConfig

T = TypeVar("T")

MIN_LENGTH = 6
# OWASP's setting for argon2id: one lane and 19 MiB suit a small machine.
ARGON2ID = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)

# Up to database format 2, input lost these signs of Windows-1252, undefined bytes and the joiners
# of emoji, so that is how an older password is stored. 9B was read as the start of an escape code.
_ONCE_DROPPED = re.compile(
    "\u203a[0-?]*[ -/]*[@-~]?|[\u200d" + bytes(range(0x80, 0xA0)).decode("cp1252", "replace") + "]"
)


def as_once_stored(password: str) -> str:
    return _ONCE_DROPPED.sub("", password).strip()


def check_new(password: str) -> None:
    if "\N{REPLACEMENT CHARACTER}" in password:
        raise Refused(Code.BAD_PASSWORD, UNREADABLE)
    if len(password) < MIN_LENGTH:
        raise Refused(Code.BAD_PASSWORD, f"Ein Passwort braucht mindestens {MIN_LENGTH} Zeichen.")


class Passwords:
    def __init__(
        self,
        config: LiveConfig,
        hasher: PasswordHasher = ARGON2ID,
        executor: Executor | None = None,
    ) -> None:
        self._config = config
        self._hasher = hasher
        self._executor = executor or threads.pool(
            config.current.limits.concurrent_hashes or None, "hash", threads.LEFTOVERS
        )
        self._pending_from: Counter[str] = Counter()

    async def hash(self, password: str, address: str = "") -> str:
        return await self._compute(lambda: self._hasher.hash(password), address)

    async def matches(self, password_hash: str, password: str, address: str) -> bool:
        try:
            return await self._compute(
                lambda: self._hasher.verify(password_hash, password), address
            )
        except (VerificationError, InvalidHashError):
            return False

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)

    async def _compute(self, job: Callable[[], T], address: str) -> T:
        limits = self._config.current.limits
        waiting = self._pending_from.total() - limits.concurrent_hashes
        # A hash outlives a connection that hangs up, so one address could fill the whole queue.
        greedy = 0 < limits.connections_per_address <= self._pending_from[address]
        if greedy or 0 < limits.queued_hashes <= waiting:
            raise Refused(
                Code.BUSY, "Gerade melden sich sehr viele an, versuch es bitte gleich noch einmal."
            )
        self._pending_from[address] += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._executor, job)
        finally:
            self._pending_from -= Counter([address])
