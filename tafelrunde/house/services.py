"""What all parts of the house share. Tests hand in their own clock, chance and executors."""

import secrets
from collections.abc import Callable

from tafelrunde.config.schema import Config
from tafelrunde.house.people.passwords import Passwords
from tafelrunde.house.people.player import Roster
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.collector import Collector
from tafelrunde.house.runtime.meter import Meter
from tafelrunde.house.runtime.outage import Outage
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.sessions.screen import Outbox
from tafelrunde.house.tables.thinkers import Thinkers
from tafelrunde.store.database import Database


class Services:
    def __init__(
        self,
        config: Config,
        database: Database,
        clock: Clock,
        passwords: Passwords | None = None,
        thinkers: Thinkers | None = None,
        random_bytes: Callable[[int], bytes] = secrets.token_bytes,
    ) -> None:
        self.config = config
        self.database = database
        self.clock = clock
        self.passwords = passwords or Passwords(config.limits)
        self.thinkers = thinkers or Thinkers()
        self.random_bytes = random_bytes
        self.tasks = Tasks()
        self.outbox = Outbox()
        self.outage = Outage(database, clock, self.tasks)
        self.roster = Roster()
        self.meter = Meter(clock)
        self.collector = Collector(clock)
        self.last_round_id = 0
        self.closing = False

    @property
    def paused(self) -> bool:
        """Whether bots, `automatik` and idle clocks must wait."""
        return self.closing or self.outage.active
