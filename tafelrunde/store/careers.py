"""The sums over all of an account's games of one kind."""

from collections import Counter
from collections.abc import Mapping
from sqlite3 import Connection

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tafelrunde.store.placings import Placing
from tafelrunde.store.rows import insert, marks


class Career(Struct, frozen=True, omit_defaults=True):
    games: int = 0
    wins: int = 0
    left: int = 0
    streak: int = 0
    """Wins since the last game that was not won."""
    best_streak: int = 0
    counters: dict[str, int] = {}
    """The sums of `Rules.tally`."""

    def after(self, placing: Placing, counters: Mapping[str, int]) -> "Career":
        streak = self.streak + 1 if placing.won else 0
        sums = Counter(self.counters)
        sums.update(counters)
        return Career(
            self.games + 1,
            self.wins + placing.won,
            self.left + placing.left,
            streak,
            max(self.best_streak, streak),
            dict(sums),
        )


_decode = msgspec.json.Decoder(Career).decode


def of(db: Connection, account: int) -> dict[str, Career]:
    """The account's careers, by the name of the game."""
    rows = db.execute("SELECT game, career FROM careers WHERE account = ?", (account,))
    return {game: _decode(career) for game, career in rows}


def credit(
    db: Connection,
    game: str,
    placings: Mapping[int, Placing],
    counters: Mapping[int, Mapping[str, int]],
) -> None:
    """Add one game to its players' careers. Both mappings are keyed by account."""
    found = db.execute(
        "SELECT account, career FROM careers"
        f" WHERE game = ? AND account IN ({marks(len(placings))})",
        (game, *placings),
    )
    before = {account: _decode(career) for account, career in found}
    rows = []
    for account, placing in placings.items():
        career = before.get(account, Career()).after(placing, counters[account])
        rows.append((account, game, msgspec.json.encode(career).decode()))
    insert(
        db, "careers", rows, "ON CONFLICT (account, game) DO UPDATE SET career = excluded.career"
    )


def take_back(db: Connection, game: str, account: int, placing: Placing) -> None:
    """Take one game out of a career. Streaks are only capped at the wins that remain."""
    if (career := of(db, account).get(game)) is None:
        return
    wins = career.wins - placing.won
    career = replace(
        career,
        games=career.games - 1,
        wins=wins,
        left=career.left - placing.left,
        streak=min(career.streak, wins),
        best_streak=min(career.best_streak, wins),
    )
    db.execute("DELETE FROM careers WHERE account = ? AND game = ?", (account, game))
    if career.games:
        insert(db, "careers", [(account, game, msgspec.json.encode(career).decode())])
