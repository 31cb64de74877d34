"""The database's layout, as the steps that build it. A released step never changes."""

APPLICATION_ID = 0x54414645  # "TAFE"

_FORMAT_1 = """
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    settings TEXT NOT NULL,
    created INTEGER NOT NULL
);
CREATE TABLE sanctions (
    kind TEXT NOT NULL,
    target TEXT NOT NULL,
    until REAL,
    PRIMARY KEY (kind, target)
) WITHOUT ROWID;
CREATE TABLE rooms (
    number INTEGER PRIMARY KEY,
    room TEXT NOT NULL
);
CREATE TABLE editions (
    id INTEGER PRIMARY KEY,
    module TEXT NOT NULL,
    version INTEGER NOT NULL,
    settings BLOB NOT NULL
);
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    edition INTEGER NOT NULL REFERENCES editions,
    round TEXT NOT NULL,
    log BLOB NOT NULL DEFAULT x'',
    checkpoint BLOB
);
CREATE TABLE journal (
    round INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    entry BLOB NOT NULL,
    PRIMARY KEY (round, seq)
) WITHOUT ROWID;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    edition INTEGER NOT NULL REFERENCES editions,
    round TEXT NOT NULL,
    ended INTEGER NOT NULL,
    ending TEXT NOT NULL,
    result TEXT,
    setup_chance TEXT NOT NULL,
    log BLOB NOT NULL
);
CREATE TABLE probe (
    id INTEGER PRIMARY KEY,
    filler BLOB NOT NULL
);
"""

MIGRATIONS: tuple[str, ...] = (_FORMAT_1,)
"""Step n leads from format n to n + 1. The format is kept in `PRAGMA user_version`."""
