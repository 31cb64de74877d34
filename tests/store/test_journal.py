"""Which rows of the journal a start finds, however it was trimmed."""

from collections import defaultdict
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tafelrunde.play.edition import current_edition
from tafelrunde.store import unfinished
from tafelrunde.store.database import ENTRIES_BETWEEN_TRIMS, Database
from tafelrunde.store.folder import DataFolder
from tests.store.test_database import count

EDITION = current_edition("tests.tinygame", {}, Path())
KEPT = 20


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(unfinished, "JOURNAL_ROWS", KEPT)
    with closing(DataFolder(tmp_path)) as folder:
        yield folder


@pytest.fixture
def db(folder):
    with closing(folder.connect()) as db:
        db.execute("PRAGMA synchronous = OFF")
        yield db


def begin(db, game_id):
    unfinished.save(db, unfinished.GameSetup(game_id, "kammer", b"seed"), EDITION)


def stored(db):
    return {one.setup.id: one.log + one.journal for one in unfinished.load(db)}


@pytest.mark.parametrize("seed", range(5))
def test_every_action_is_found_once_and_in_order(db, seed):
    random, logs, ids = Random(seed), defaultdict(list), [1, 2, 3]
    for game_id in ids:
        begin(db, game_id)
    for step in range(500):
        (game_id,) = random.choices(ids, (1, 5, 20))
        log = logs[game_id]
        match random.choices(("act", "redo", "trim", "checkpoint", "end"), (50, 4, 6, 3, 1))[0]:
            case "act":
                log.append(b"%d\n" % step)
                unfinished.append(db, [(game_id, len(log) + 1, log[-1])])
            case "redo":  # the first commit was reported as failed, and is on the disk
                unfinished.append(db, [(game_id, len(log) + 2, b"refused\n")])
                unfinished.trim_journal(db)
                log.append(b"%d\n" % step)
                unfinished.append(db, [(game_id, len(log) + 1, log[-1])])
            case "trim":
                unfinished.trim_journal(db)
                assert count(db, "journal") <= KEPT
            case "checkpoint":
                unfinished.checkpoint(db, game_id, len(log) + 1, b"".join(log), b"")
            case "end":
                unfinished.delete(db, game_id)
                ids[ids.index(game_id)] = fresh = max(ids) + 1
                begin(db, fresh)
        assert stored(db) == {one: b"".join(logs[one]) for one in ids}
    for game_id in ids:
        unfinished.delete(db, game_id)
    assert count(db, "stragglers") == 0


def test_a_later_row_overrules_a_straggler(db):
    begin(db, 1)
    unfinished.append(db, [(1, 2, b"refused\n"), *((9, seq, b"") for seq in range(KEPT))])
    unfinished.trim_journal(db)
    assert count(db, "stragglers") == 1
    unfinished.append(db, [(1, 2, b"played\n")])
    assert stored(db) == {1: b"played\n"}


async def test_the_database_trims_the_journal_as_it_goes(folder):
    database = Database(folder)
    for seq in range(ENTRIES_BETWEEN_TRIMS):
        database.append((1, seq, b""))
    await database.settled()
    assert await database.read(count, "journal") == KEPT
    await database.close()


def test_a_commit_for_many_tables_touches_few_pages(db):
    def commit(seq, tables):
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        unfinished.append(
            db, [(table, seq, unfinished.log_line(0, "wuerfel", (6,))) for table in tables]
        )
        return db.execute("PRAGMA wal_checkpoint").fetchone()[1]

    for seq in range(16):
        commit(seq, range(1000))
    assert commit(16, range(0, 1000, 50)) <= 4
