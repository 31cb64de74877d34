"""The real server: its config, its accounts, and the games that it has stored."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from argon2 import PasswordHasher

from bench.process import ROOT, Process
from tafelrunde.config.schema import Limits
from tafelrunde.store import accounts, archive, unfinished
from tafelrunde.store.folder import DATABASE_FILE, DataFolder
from tafelrunde.store.name_keys import name_key

PASSWORD = "drachenfels"
# A hash names its own cost. With the real one, 10,000 players would take minutes to get in.
CHEAP_HASHER = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)

# None is 0, which would switch its check off.
_LIMITS = Limits(
    connections=15_000,
    connections_per_address=15_000,
    commands_per_second=1_000_000,
    bytes_per_second=100_000_000,
    new_accounts_per_hour=1_000_000,
    rooms_per_player=1000,
    chats_per_minute=60_000_000,
    shouts_per_minute=1_000_000,
    signups_per_minute=1_000_000,
    analyses_per_hour=1000,
)
_PATIENT = {"warn_seconds": 3000, "kick_seconds": 3600}


class Server(Process):
    def __init__(self, folder: Path, cores: set[int], sections: Mapping[str, object]) -> None:
        self._data = folder / "data"
        self._config = folder / "config.yaml"
        arguments = [str(ROOT / "server.py"), "--config", str(self._config), "--port", "0"]
        super().__init__(arguments, folder / "log", cores)
        self.configure(**sections)

    def configure(self, **sections: object) -> None:
        """For the next start. Unless these sections say otherwise, no limit gets in the way.

        The web door is off, since loading it would pass for the cost of the first players.
        """
        usual = {"data_dir": str(self._data), "limits": _LIMITS, "idle": _PATIENT}
        self._config.write_bytes(msgspec.json.encode(usual | {"web": {"port": None}} | sections))
        self.doors = {"telnet", *sections.keys() & {"web", "ssh"}}

    def add_accounts(self, names: Iterable[str], hasher: PasswordHasher = CHEAP_HASHER) -> None:
        """Call before the start."""
        hashed = hasher.hash(PASSWORD)
        with closing(DataFolder(self._data)) as folder, closing(folder.connect()) as db:
            db.execute("BEGIN")
            for name in names:
                accounts.create(db, name_key(name), name, hashed, 0)
            db.execute("COMMIT")

    @contextmanager
    def database(self) -> Iterator[sqlite3.Connection]:
        """One transaction, also beside the running server."""
        with closing(sqlite3.connect(self._data / DATABASE_FILE)) as db, db:
            yield db

    def stored_actions(self) -> Counter[str]:
        """By room, in running and finished games together."""
        counts: Counter[str] = Counter()
        address = f"{(self._data / DATABASE_FILE).as_uri()}?mode=ro"
        with closing(sqlite3.connect(address, uri=True)) as db:
            db.execute("BEGIN")  # one snapshot, while checkpoints go on
            for stored in unfinished.load(db):
                counts[stored.setup.room] += len(unfinished.actions_of(stored.log + stored.journal))
            for game_id, setup in db.execute("SELECT id, round FROM games").fetchall():
                record = archive.record(db, game_id)
                assert record is not None
                counts[json.loads(setup)["room"]] += len(record.actions)
        return counts
