import sqlite3
from contextlib import closing

import pytest

from tafelrunde.store import accounts
from tafelrunde.store.folder import DATABASE_FILE, DataFolder
from tafelrunde.store.opening import CannotOpen
from tafelrunde.store.schema import MIGRATIONS


@pytest.fixture
def database(tmp_path):
    """The file of a closed data folder with some accounts."""
    with closing(DataFolder(tmp_path)) as folder, closing(folder.connect()) as db:
        db.execute("BEGIN")
        for n in range(500):
            accounts.create(db, f"anna{n}", f"Anna{n}", "hash" * 20, 0)
        db.execute("COMMIT")
    return tmp_path / DATABASE_FILE


def ask(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchone()


def test_commits_are_synced_and_the_data_is_the_owners_alone(tmp_path):
    with closing(DataFolder(tmp_path / "new")) as folder, closing(folder.connect()) as db:
        assert db.execute("PRAGMA synchronous").fetchone() == (2,)
        assert all(
            not path.stat().st_mode & 0o077 for path in (folder.path, *folder.path.iterdir())
        )


def test_a_folder_serves_one_server_at_a_time(tmp_path):
    with closing(DataFolder(tmp_path)), pytest.raises(CannotOpen, match="in use"):
        DataFolder(tmp_path)
    DataFolder(tmp_path).close()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:-8192] + b"\xff" * 8192,
    ],
)
def test_a_damaged_database_is_refused_and_left_untouched(database, damage):
    damaged = damage(database.read_bytes())
    database.write_bytes(damaged)
    with pytest.raises(CannotOpen, match="is damaged"):
        DataFolder(database.parent)
    assert database.read_bytes() == damaged


@pytest.mark.parametrize(
    ("pragma", "cause"),
    [("user_version = 99", "from a newer"), ("application_id = 7", "not a Tafelrunde")],
)
def test_a_newer_or_foreign_database_is_refused_and_left_untouched(database, pragma, cause):
    ask(database, f"PRAGMA {pragma}")
    before = database.read_bytes()
    with pytest.raises(CannotOpen, match=cause):
        DataFolder(database.parent)
    assert database.read_bytes() == before


def test_a_migration_follows_a_backup(database):
    DataFolder(database.parent, (*MIGRATIONS, "ALTER TABLE accounts ADD motto TEXT")).close()
    backup = database.with_name(f"before-format-{len(MIGRATIONS) + 1}.sqlite3")
    assert ask(database, "PRAGMA user_version") == (len(MIGRATIONS) + 1,)
    assert ask(database, "SELECT count(*), count(motto) FROM accounts") == (500, 0)
    assert ask(backup, "PRAGMA user_version") == (len(MIGRATIONS),)
    assert ask(backup, "SELECT count(*) FROM accounts") == (500,)


def test_a_failing_migration_changes_nothing(database):
    with pytest.raises(CannotOpen, match="no such table"):
        DataFolder(database.parent, (*MIGRATIONS, "DELETE FROM accounts", "DROP TABLE nothing_"))
    assert ask(database, "PRAGMA user_version") == (len(MIGRATIONS),)
    assert ask(database, "SELECT count(*) FROM accounts") == (500,)
