"""Parked games: those that are paused or played over days, and sleep while nobody looks at them.

All times here are in seconds of the server's uptime, so that downtime moves every deadline at once.
"""

from collections.abc import Mapping, Sequence
from sqlite3 import Connection

from msgspec import Struct

from tafelrunde.store import unfinished
from tafelrunde.store.rows import insert, marks
from tafelrunde.store.unfinished import GameSetup, StoredGame


class Wait(Struct, frozen=True):
    """A parked game waits for one person's move."""

    since: float
    deadline: float
    """The deadline without that person's vacations, so that taking one changes no game."""
    reminded: bool = False


class Parking(Struct, frozen=True):
    waits: Mapping[int, Wait]
    """The moves that the game waits for, by seat."""
    due: float
    """When the game must be woken and looked at again."""
    paused_until: float | None = None
    reserves: Mapping[int, float] = {}
    """After a pause, by seat: the seconds that were left after its last move."""


class ParkedSeat(Struct, frozen=True):
    identity: str
    caught_up: int
    guest_key: str | None = None


class StoredParkedGame(Struct, frozen=True):
    stored: StoredGame
    parking: Parking
    caught_up: dict[int, int]


class ParkedGame(Struct, frozen=True):
    """What a list shows of one of a person's games, without waking it."""

    setup: GameSetup
    module: str
    paused: bool
    wait: Wait | None
    """Set if the game waits for that person."""
    seq: int


def save(
    db: Connection, game_id: int, parking: Parking, people: Mapping[int, ParkedSeat], now: float
) -> None:
    row = (game_id, parking.paused_until, parking.due)
    db.execute("INSERT OR REPLACE INTO parked VALUES (?, ?, ?)", row)
    db.execute("DELETE FROM seats WHERE round = ?", (game_id,))
    rows = []
    for number, seat in people.items():
        wait = parking.waits.get(number)
        times = (wait.since, wait.deadline, wait.reminded) if wait else (None, None, None)
        rows.append(
            (
                game_id,
                number,
                seat.identity,
                seat.caught_up,
                *times,
                parking.reserves.get(number),
                seat.guest_key,
            )
        )
    insert(db, "seats", rows)
    set_uptime(db, now)


def unpark(db: Connection, game_id: int) -> None:
    for table in ("parked", "seats"):
        db.execute(f"DELETE FROM {table} WHERE round = ?", (game_id,))


def set_caught_up(db: Connection, game_id: int, seat: int, seq: int) -> None:
    db.execute("UPDATE seats SET caught_up = ? WHERE round = ? AND seat = ?", (seq, game_id, seat))


def load(db: Connection, game_id: int) -> StoredParkedGame | None:
    db.execute("SAVEPOINT snapshot")  # so that all reads see the same commit
    try:
        row = db.execute("SELECT due, paused_until FROM parked WHERE round = ?", (game_id,))
        if (times := row.fetchone()) is None:
            return None
        columns = "seat, caught_up, since, deadline, reminded, reserve"
        query = f"SELECT {columns} FROM seats WHERE round = ?"
        seats = db.execute(query, (game_id,)).fetchall()
        waits = {
            seat: Wait(since, deadline, bool(reminded))
            for seat, _, since, deadline, reminded, _ in seats
            if since is not None
        }
        caught_up = {seat: seq for seat, seq, *_ in seats}
        reserves = {seat: reserve for seat, *_, reserve in seats if reserve is not None}
        due, paused_until = times
        parking = Parking(waits, due, paused_until, reserves)
        return StoredParkedGame(unfinished.load_parked(db, game_id), parking, caught_up)
    finally:
        db.execute("RELEASE snapshot")


def games_of(db: Connection, identity: str) -> list[ParkedGame]:
    rows = db.execute(
        "SELECT rounds.round, module, paused_until, since, deadline, reminded,"
        " coalesce((SELECT max(seq) FROM stragglers WHERE round = rounds.id), logged) FROM seats"
        " CROSS JOIN parked USING (round) CROSS JOIN rounds ON rounds.id = seats.round"
        " CROSS JOIN editions ON editions.id = edition WHERE identity = ? ORDER BY rounds.id",
        (identity,),
    )
    return [
        ParkedGame(
            unfinished.decode(setup),
            module,
            paused_until is not None,
            None if since is None else Wait(since, deadline, bool(reminded)),
            seq,
        )
        for setup, module, paused_until, since, deadline, reminded, seq in rows
    ]


def ids_of(db: Connection, identity: str) -> list[int]:
    return [id_ for (id_,) in db.execute("SELECT round FROM seats WHERE identity = ?", (identity,))]


def all_ids(db: Connection) -> list[int]:
    return [id_ for (id_,) in db.execute("SELECT round FROM parked")]


def count(db: Connection) -> int:
    parked: int = db.execute("SELECT count(*) FROM parked").fetchone()[0]
    return parked


def soonest(db: Connection, most: int) -> list[tuple[int, float]]:
    """The games that fall due first, with their times."""
    return db.execute("SELECT round, due FROM parked ORDER BY due LIMIT ?", (most,)).fetchall()


def set_due(db: Connection, game_id: int, due: float) -> None:
    db.execute("UPDATE parked SET due = ? WHERE round = ?", (due, game_id))


def uptime(db: Connection) -> float:
    seconds: float = db.execute("SELECT coalesce(max(seconds), 0) FROM uptime").fetchone()[0]
    return seconds


def set_uptime(db: Connection, seconds: float) -> None:
    db.execute("INSERT OR REPLACE INTO uptime VALUES (1, ?)", (seconds,))


def setups_of(db: Connection, identities: Sequence[str]) -> list[GameSetup]:
    """The parked games in which any of these people has a seat."""
    rows = db.execute(
        "SELECT round FROM rounds WHERE id IN"
        f" (SELECT round FROM seats WHERE identity IN ({marks(len(identities))}))",
        identities,
    )
    return [unfinished.decode(setup) for (setup,) in rows]


def stop_clocks(db: Connection, game_id: int) -> None:
    """Drop a game's deadlines. Its next review gives everyone their full time."""
    columns = "since = NULL, deadline = NULL, reminded = NULL, reserve = NULL"
    db.execute(f"UPDATE seats SET {columns} WHERE round = ?", (game_id,))
