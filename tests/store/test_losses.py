"""Data that is known to be lost is never passed over in silence, and a mere crash is no loss."""

import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tafelrunde.store import accounts, drafts, rewinds, wal
from tafelrunde.store.folder import DATABASE_FILE, DataFolder
from tafelrunde.store.opening import CannotOpen
from tests.process import ROOT

FRAME = 24 + 4096
ACCOUNTS = 20


@pytest.fixture
def crashed(tmp_path):
    """A data folder as kill -9 leaves it, with one commit for each account in its log."""
    with closing(DataFolder(tmp_path / "live")) as folder, closing(folder.connect()) as db:
        for n in range(ACCOUNTS):
            accounts.create(db, f"anna{n}", f"Anna{n}", "hash", 0)
        return shutil.copytree(folder.path, tmp_path / "crashed")


def file(folder, ending=""):
    return folder / f"{DATABASE_FILE}{ending}"


def flip(path, at):
    data = bytearray(path.read_bytes())
    data[at] ^= 4
    path.write_bytes(data)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def opened(path, **options):
    """How many accounts a start finds, and what it takes the data to come from."""
    with closing(DataFolder(path, **options)) as folder, closing(folder.connect()) as db:
        return db.execute("SELECT count(*) FROM accounts").fetchone()[0], rewinds.origin(db)


def test_a_flipped_bit_anywhere_in_the_log_is_noticed(crashed):
    log = file(crashed, "-wal")
    size = log.stat().st_size
    anywhere = random.Random(1).sample(range(size), 20)
    for at in (*range(56), *range(size - FRAME, size - 4096), size - 1, *anywhere):
        flip(log, at)
        assert wal.loss(file(crashed)), at
        flip(log, at)
    assert opened(crashed) == (ACCOUNTS, None)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda log: flip(log, 10 * FRAME),
        lambda log: (flip(log, 10 * FRAME), file(log.parent, "-shm").unlink()),
        lambda log: log.write_bytes(log.read_bytes()[:-100]),
        lambda log: log.write_bytes(b""),
        lambda log: log.unlink(),
    ],
    ids=["flipped", "flipped without index", "cut off", "emptied", "deleted"],
)
def test_a_log_that_has_lost_commits_is_refused_until_the_loss_is_accepted(crashed, spoil, caplog):
    spoil(file(crashed, "-wal"))
    before = contents(crashed)
    for _ in range(2):
        with pytest.raises(CannotOpen, match=r"lost saved actions.*--accept-loss"):
            DataFolder(crashed)
    assert contents(crashed) == before
    left, origin = opened(crashed, accept_loss=True)
    assert (left < ACCOUNTS, origin) == (True, "a damaged write-ahead log")
    assert "saved actions are lost" in caplog.text
    assert opened(crashed) == (left, origin)


def test_accepting_a_loss_that_there_is_not_changes_nothing(crashed):
    assert opened(crashed, accept_loss=True) == (ACCOUNTS, None)


@pytest.mark.parametrize("spoiled", range(1, 4))
def test_a_commit_that_a_power_cut_has_torn_is_no_alarm(tmp_path, spoiled):
    """Its frames reach the disk in any order, and the index has not counted them."""
    with closing(DataFolder(tmp_path / "live")) as folder, closing(folder.connect()) as db:
        accounts.create(db, "anna", "Anna", "hash", 0)
        index = file(folder.path, "-shm").read_bytes()
        accounts.create(db, "bert", "Bert", "hash", 0)
        torn = shutil.copytree(folder.path, tmp_path / "torn")
    file(torn, "-shm").write_bytes(index)
    flip(file(torn, "-wal"), 100 - spoiled * FRAME)
    assert opened(torn) == (1, None)


WRITER = """
import pathlib, random, sys
from tafelrunde.store.folder import DataFolder
folder = DataFolder(pathlib.Path(sys.argv[1]))
db, rng = folder.connect(), random.Random(sys.argv[2])
db.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = 2; PRAGMA wal_autocheckpoint = 40")
while True:
    db.execute("BEGIN")
    for row in range(rng.randint(1, 4)):
        db.execute("REPLACE INTO probe VALUES (?, randomblob(?))", (row, rng.randrange(40000)))
    db.execute(rng.choice(["COMMIT", "COMMIT", "ROLLBACK"]))
    print(flush=True)
"""


def test_kill_9_amid_commits_rollbacks_and_checkpoints_is_no_alarm(tmp_path):
    for seed in range(12):
        command = [sys.executable, "-c", WRITER, tmp_path, str(seed)]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as writer:
            assert len(writer.stdout.read(1 + 17 * seed)) == 1 + 17 * seed
            writer.kill()
        assert wal.loss(file(tmp_path)) is None


@pytest.mark.parametrize("size", [0, 1, 50])
def test_an_emptied_database_is_refused(tmp_path, size):
    DataFolder(tmp_path).close()
    file(tmp_path).write_bytes(file(tmp_path).read_bytes()[:size])
    with pytest.raises(CannotOpen, match="is damaged"):
        DataFolder(tmp_path)
    assert file(tmp_path).stat().st_size == size


def test_a_failed_first_start_leaves_no_empty_database(tmp_path):
    with pytest.raises(CannotOpen):
        DataFolder(tmp_path, ["nonsense"])
    assert opened(tmp_path) == (0, None)


def test_a_missing_database_is_told_and_refused_if_there_are_backups(tmp_path, caplog):
    DataFolder(tmp_path).close()
    assert not caplog.text
    file(tmp_path).unlink()
    with closing(DataFolder(tmp_path)) as folder:
        assert "starts empty" in caplog.text
        (tmp_path / "backups").mkdir()
        folder.backup(tmp_path / "backups" / "one.sqlite3", taken=0)
    file(tmp_path).unlink()
    with pytest.raises(CannotOpen, match="restore one of the backups"):
        DataFolder(tmp_path)


def test_a_backup_beside_the_old_log_is_refused(crashed, tmp_path):
    with closing(DataFolder(tmp_path / "live")) as folder:
        folder.backup(file(crashed), taken=0)
    with pytest.raises(CannotOpen, match="move the -wal and -shm files away"):
        DataFolder(crashed)
    file(crashed, "-wal").unlink()
    assert opened(crashed) == (ACCOUNTS, "a backup of 1970-01-01 00:00:00 UTC")


def test_a_mark_is_spent_once_an_older_release_has_served_from_the_backup(tmp_path):
    (tmp_path / "restored").mkdir()
    with closing(DataFolder(tmp_path)) as folder:
        folder.backup(file(tmp_path / "restored"), taken=0)
    with closing(sqlite3.connect(file(tmp_path / "restored"))) as db:
        db.execute("PRAGMA journal_mode = WAL")
    assert opened(tmp_path / "restored") == (0, None)


KILLED = """
import os, pathlib, sys
from tafelrunde.store import integrity
from tafelrunde.store.folder import DataFolder
from tafelrunde.store.schema import MIGRATIONS
integrity.check_structure = lambda db, with_indexes: with_indexes and os.kill(os.getpid(), 9)
data, target = map(pathlib.Path, sys.argv[1:])
"""


@pytest.mark.parametrize(
    "work", ["DataFolder(data).backup(target, 0)", "DataFolder(data, (*MIGRATIONS, 'SELECT 1'))"]
)
def test_a_start_removes_the_copy_that_a_killed_server_was_writing(tmp_path, work):
    data, own = tmp_path / "data", tmp_path / ".copy.sqlite3.20240101"
    DataFolder(data).close()
    own.touch()
    command = [sys.executable, "-c", KILLED + work, data, tmp_path / "copy.sqlite3"]
    assert subprocess.run(command, cwd=ROOT).returncode == -9
    assert len(list(tmp_path.rglob(".tafelrunde-draft-*"))) == 1
    (data / ".before-format-2.sqlite3.k3x_9abc").touch()  # as release 1.0 left it
    DataFolder(data).close()
    assert list(tmp_path.rglob(".*")) == [own]
    assert sorted(contents(data)) == ["lock", DATABASE_FILE]


def test_a_spoiled_note_removes_nothing(tmp_path):
    DataFolder(tmp_path).close()
    (tmp_path / "precious").touch()
    (tmp_path / drafts.NOTE_FILE).write_bytes(bytes(tmp_path / "precious"))
    DataFolder(tmp_path).close()
    assert (tmp_path / "precious").exists()
