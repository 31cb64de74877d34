"""Games with chosen results, filed straight into a world's archive."""

from msgspec.structs import replace

from tafelrunde.game import Result
from tafelrunde.store import accounts, archive
from tafelrunde.store.name_keys import name_key
from tafelrunde.store.unfinished import Entrant, GameSetup


class Ledger:
    """A name that begins with 'Bot' is a bot, with 'Gast' a guest; any other gets an account."""

    def __init__(self, world):
        self.world = world

    @property
    def db(self):
        return self.world.database.writer

    def account(self, name):
        found = accounts.find(self.db, name_key(name))
        return (found or accounts.create(self.db, name_key(name), name, "", 0)).id

    def entrant(self, name):
        if name.startswith("Bot"):
            return Entrant(name, level="mittel")
        if name.startswith("Gast"):
            return Entrant(name, guest_code_hash=name)
        return Entrant(name, account=self.account(name))

    def game(self, scores, winners=None, game="eladin", ending="finished", counters=None):
        """`scores` goes by name, with None for a leaver. Unless told, the highest wins."""
        values = tuple(scores.values())
        best = max((value for value in values if value is not None), default=0)
        winners = [n for n in scores if scores[n] == best] if winners is None else winners
        result = Result(tuple(list(scores).index(name) for name in winners), values, values)
        self.world.app.tables.last_id += 1
        setup = GameSetup(self.world.app.tables.last_id, game, bytes(32))
        entrants, seats = tuple(map(self.entrant, scores)), tuple(range(len(scores)))
        return archive.Finished(
            replace(setup, entrants=entrants, seats=seats),
            self.world.app.rooms.editions[game],
            (),
            b"",
            int(self.world.clock.unix_time()),
            ending,
            None if ending in ("aborted", "failed") else result,
            [(counters or {}).get(name, {}) for name in scores],
        )

    def file(self, scores, **details):
        game = self.game(scores, **details)
        archive.finish(self.db, game)
        return game


async def board(visitor, arguments="eladin"):
    await visitor.do(f"bestenliste {arguments}")
    return visitor.last("Game.Leaderboard")


def rows(entries):
    return [(e["rank"], e["name"], e["points"], e["games"], e["wins"]) for e in entries]


async def ratings(visitor):
    return {e["name"]: e["rating"] for e in (await board(visitor, "eladin wertung"))["entries"]}
