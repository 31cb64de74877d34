"""Every table that can name an account is part of `konto export` and of an erasure.

A new table fails these tests until its feature exports and erases it, or it is listed here.
"""

import sqlite3

import pytest

from tafelrunde.store import database
from tests.world import PASSWORD

pytestmark = pytest.mark.usefixtures("threads_on_the_disk")

IMPERSONAL = {
    *("editions", "journal", "stragglers", "parked", "probe", "scores", "sqlite_sequence"),
    *("tournament_games", "uptime", "voided", "analyses", "push_key", "invites"),
}
NUMBER_ONLY = {"credits"}
"""Later games are rated anew from it, and an erased account's number leads to no name."""


def personal_tables(world):
    rows = world.database.writer.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name for (name,) in rows} - IMPERSONAL


def note_tables(db, touched, *actions):
    def authorise(action, table, *_):
        if action in actions:
            touched.add(table)
        return sqlite3.SQLITE_OK

    db.set_authorizer(authorise)
    return db


async def champion(world):
    """Anna, with something in the tables that are written only where they name her."""
    anna = await world.account("Anna", "turnier neu kessel 1", "turnier 1 mit", "turnier 1 bot")
    await anna.do("turnier 1 start")
    await world.play([anna])
    await world.clock.advance(1)
    bert = await world.account("Bert", "freund anna")
    await anna.do("freund bert", "post bert hallo", "melde bert unfair", "suche eladin fern")
    await anna.do("fordere bert zu kessel fern", "urlaub 1")
    await bert.do("annehmen")
    await anna.do("fordere bert zu eladin fern", "eroeffne kessel")
    return anna


async def test_the_export_reads_every_table(world, monkeypatch):
    anna, read = await champion(world), set()
    read_only = database.read_only
    monkeypatch.setattr(
        database, "read_only", lambda path: note_tables(read_only(path), read, sqlite3.SQLITE_READ)
    )
    await anna.do("konto export")
    assert personal_tables(world) - read == set()


async def test_the_export_has_what_each_feature_stores(world):
    anna = await champion(world)
    world.database.writer.execute("INSERT OR IGNORE INTO titles VALUES (1, 1)")
    await anna.do("konto export")
    data = anna.last("Char.Data")
    assert data["titles"] == [{"id": 1, "name": "Kessel-Turnier", "game": "kessel", "players": 2}]
    assert (data["tournaments"], data["games"], data["running"]) == ([1], [1], [2])
    assert (data["friends"], data["rooms"]) == (["Bert"], ["Tisch von Anna"])
    assert [letter["text"] for letter in data["sent_letters"]] == ["hallo"]
    assert [report["reason"] for report in data["reports"]] == ["unfair"]
    assert [each["game"] for each in (*data["seeks"], *data["challenges"])] == ["eladin"] * 2


async def test_the_export_betrays_no_report_about_its_owner(world):
    await champion(world)
    bert = await world.back("Bert", "konto export")
    assert bert.last("Char.Data")["reports"] == []


async def test_an_erasure_writes_to_every_table_and_leaves_the_name_nowhere(world):
    anna, written, db = await champion(world), set(), world.database.writer
    note_tables(db, written, sqlite3.SQLITE_DELETE, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_INSERT)
    await anna.type("konto loeschen", PASSWORD)
    assert personal_tables(world) - NUMBER_ONLY - written == set()
    assert [row for row in db.iterdump() if "anna" in row.lower()] == []
