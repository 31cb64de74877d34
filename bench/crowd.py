"""A server full of players, all seated in games that are under way."""

import signal
from collections.abc import Awaitable, Sequence

from bench import drive, seating
from bench.client import Output
from bench.drive import Sample
from bench.games import GameTable
from bench.seating import SEATS, all_of
from bench.stage import Stage
from tafelrunde.house.people.passwords import ARGON2ID


class Crowd:
    def __init__(self, stage: Stage, count: int) -> None:
        self.stage = stage
        self.sizes = stage.sizes
        self.players = count * SEATS
        self.rate = count * self.sizes.table_rate
        self.tables: list[GameTable] = []
        self.latecomers = [f"Nachzuegler{number}" for number in range(self.sizes.logins)]
        """Accounts with a real password hash, which are not logged in."""
        self.gathered = False
        self._count = count

    async def gather(self, prefix: Sequence[str] = ()) -> None:
        bots = {"delay_seconds": self.sizes.bot_delay_seconds}
        server = self.server = self.stage.server(bots=bots, ssh={"port": 0})
        server.add_accounts(seating.names(self._count))
        server.add_accounts(self.latecomers, ARGON2ID)
        await server.start(prefix)
        server.configure(bots=bots)  # a restart is timed with the usual doors
        self.empty_bytes = server.resident_bytes()
        self.clients = self.stage.clients(server)
        self.tables = await all_of(
            seating.game_table(self.clients, number, *kind_of(number, self.sizes.druiden_share))
            for number in range(self._count)
        )
        # A few hundred at a time, or the first would wait for their answers behind all the rest.
        for first in range(0, self._count, 250):
            await drive.head_start(self.tables[first : first + 250], *self.sizes.head_start)
        self.gathered = True

    @property
    def load(self) -> str:
        return f"{self.players:,} players, {self.rate:,.0f} actions/s"

    @property
    def mix(self) -> str:
        return f"{self.sizes.druiden_share:.0%} Merlins Erben, half text, half JSON"

    async def play(self, during: Awaitable[object], rate: float | None = None) -> Sample:
        return await drive.pace(self.server, self.tables, rate or self.rate, during)

    def check(self) -> None:
        self.clients.check_nobody_dropped()
        self.server.check_log()

    async def crash_and_restart(self) -> float:
        """The seconds until it listens again. The crowd is disconnected from then on."""
        self.check()
        # A profiler needs a clean end to write its file.
        self.server.stop(signal.SIGTERM if self.server.profiled else signal.SIGKILL)
        self.clients.drop_all()
        seconds = await self.server.start()
        self.clients = self.stage.clients(self.server)
        return seconds


def kind_of(number: int, druiden_share: float) -> tuple[str, Output]:
    """The game and output of a table, spread evenly: tables come in pairs, one of each output."""
    pair = number // 2
    druiden = int((pair + 1) * druiden_share) > int(pair * druiden_share)
    return "druiden" if druiden else "eladin", "json" if number % 2 else "text"
