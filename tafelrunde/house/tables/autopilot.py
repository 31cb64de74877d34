"""Moves that nobody types: those of bots, and those of `automatik`."""

from __future__ import annotations

import contextlib
import logging
from typing import TYPE_CHECKING

from tafelrunde.house.refusals import Refused
from tafelrunde.house.runtime.clock import sleep
from tafelrunde.store.database import StoreError

if TYPE_CHECKING:
    from tafelrunde.house.tables.table import Table

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5


class Autopilot:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._services = table.services
        self._flying = False
        self._last_seat: int | None = None

    def nudge(self) -> None:
        """Call after anything that may have made such a move due."""
        if not self._flying and self._next_seat() is not None:
            self._flying = True
            self._services.tasks.spawn(self._fly())

    def _next_seat(self) -> int | None:
        sitting = self._table.running
        if sitting is None or self._services.paused or self._table.broken:
            return None
        for seat in sitting.turn:
            if not sitting.waits_for(seat):
                return seat
        return None

    async def _fly(self) -> None:
        try:
            while (seat := self._next_seat()) is not None:
                # A failed write pauses the loop, and a stopped game ends it.
                with contextlib.suppress(StoreError, Refused):
                    await self._move(seat)
        except Exception as fault:
            self._table.fail(fault)
        finally:
            self._flying = False
            self._last_seat = None

    async def _move(self, seat: int) -> None:
        sitting, services = self._table.running, self._services
        assert sitting is not None
        seq, level = sitting.seq, sitting.level(seat)
        if level is None:
            line = sitting.automatic_line(seat)
        else:
            view, legal = sitting.view(seat), sitting.legal(seat)
            # The pause lets people follow; within one turn, half of it is enough.
            pause = services.config.bots.delay_seconds / (2 if seat == self._last_seat else 1)
            if pause:
                await sleep(services.clock, pause)
            seed = services.random_bytes(16)
            try:
                line = await services.thinkers.choose(sitting.edition, level, view, legal, seed)
            except OSError as error:  # such as no descriptor left with which to load its weights
                log.warning("a bot cannot think, and will try again: %s", error)
                await sleep(services.clock, _RETRY_SECONDS)
                return
        self._last_seat = seat
        if line is not None:
            await self._table.play_unless_stale(sitting, seq, seat, line)
