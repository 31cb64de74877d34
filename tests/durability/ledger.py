"""All that players were told, to be held against what the server has stored."""

import json
from collections import Counter, defaultdict
from unittest.mock import patch

import msgspec

from tafelrunde.house.runtime.uptime import DAY
from tafelrunde.house.tables import scheduler
from tafelrunde.play.replay import replay
from tafelrunde.play.verify import verify
from tafelrunde.store import archive

_NOT_FROM_THE_RULES = (
    *("started", "idle_warning", "game_over"),
    *("pause_asked", "game_paused", "game_resumed"),
)
_DAYS_UNTIL_ALL_IS_OVER = 150
"""A pause, a vacation, and the time of one player after another."""


async def let_all_games_end(world):
    """By their clocks alone. One that is stuck fails the test."""
    running = "SELECT id FROM rounds WHERE json_extract(round, '$.started')"
    with patch.object(scheduler, "HEARTBEAT_SECONDS", DAY):
        for _ in range(_DAYS_UNTIL_ALL_IS_OVER):
            if not (left := world.database.writer.execute(running).fetchall()):
                return
            await world.clock.advance(DAY)
    raise AssertionError(f"these games never end: {left}")


class Ledger:
    def __init__(self):
        self.events = defaultdict(lambda: defaultdict(set))
        """By game and `seq`."""
        self.results = {}
        self.games = set()
        """All that anyone was told have begun."""

    @property
    def actions(self):
        return sum(len(steps) for steps in self.events.values())

    def hear(self, package, data):
        if package == "Game.Event" and data["seq"] and data["type"] not in _NOT_FROM_THE_RULES:
            fields = {key: value for key, value in data.items() if key not in ("id", "seq")}
            self.events[data["id"]][data["seq"]].add(_canonical(fields))
        elif package == "Game.State" and "result" in data:
            assert self.results.setdefault(data["id"], data["result"]) == data["result"]
        elif package == "Game.List":
            self.games.update(game["id"] for game in data["games"])
        elif package == "Game.Challenge" and data["status"] == "accepted":
            self.games.add(data["id"])

    async def audit(self, world):
        """Let every game end, check records and points, and count the actions that were lost."""
        await let_all_games_end(world)
        db = world.database.writer
        ids = [game_id for (game_id,) in db.execute("SELECT id FROM games").fetchall()]
        records = {game_id: archive.record(db, game_id) for game_id in ids}
        assert self.games <= records.keys()
        for table in ("parked", "seats", "stragglers"):
            assert not db.execute(f"SELECT * FROM {table}").fetchall()
        for record in records.values():
            assert record.ending != "failed"
            verify(record)
        for game_id, result in self.results.items():
            assert records[game_id].result == result
        _check_points(db, records.values())
        return sum(self._lost(steps, records.get(id_)) for id_, steps in self.events.items())

    @staticmethod
    def _lost(told, record):
        stored = {
            seq: {_canonical(msgspec.to_builtins(event)) for event in match.events}
            for seq, match in enumerate(replay(record) if record else (), 1)
        }
        return sum(not events <= stored.get(seq, set()) for seq, events in told.items())


def _canonical(fields):
    return json.dumps(fields, sort_keys=True)


def _check_points(db, records):
    """Each game with a result is on the lists exactly once."""
    accounts = {name for (name,) in db.execute("SELECT name FROM accounts")}
    points, games = Counter(), Counter()
    for record in records:
        for player in record.players:
            if record.result and player.name in accounts and not _is_uncounted(db, record, player):
                points[player.name] += record.result["points"][player.seat] or 0
                games[player.name] += 1
    listed = db.execute(
        "SELECT name, sum(score), sum(games) FROM standings JOIN accounts ON id = account"
        " WHERE list IN ('main', 'solo') GROUP BY name"
    )
    assert sorted(listed) == sorted((name, points[name], games[name]) for name in games)


def _is_uncounted(db, record, player):
    """tests/durability/test_selfish_players.py checks this decision itself."""
    return player.seat in archive.setup_of(db, record.id).uncounted
