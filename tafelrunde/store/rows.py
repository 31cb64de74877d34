"""Inserts several rows in one statement: `executemany` would wait for the GIL for each row."""

from collections.abc import Sequence
from itertools import chain
from sqlite3 import Connection


def marks(count: int) -> str:
    return ",".join("?" * count)


def insert(db: Connection, table: str, rows: Sequence[Sequence[object]], upsert: str = "") -> None:
    if rows:
        values = ",".join([f"({marks(len(rows[0]))})"] * len(rows))
        db.execute(f"INSERT INTO {table} VALUES {values} {upsert}", tuple(chain(*rows)))
