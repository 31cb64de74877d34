"""A seeded mix of players' and operators' commands, drops, slow and failing writes and restarts.

Each player comes through several connections, and many of these follow the lists.
"""

import asyncio
import json
import logging
import os
import random

import pytest

from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.runtime.uptime import DAY
from tafelrunde.house.sessions.following import GATHER_SECONDS, Following
from tafelrunde.house.sessions.sessions import MOST_CONNECTIONS
from tafelrunde.house.tables import scheduler
from tafelrunde.store import accounts
from tests.admin.conftest import Operator
from tests.durability.ledger import let_all_games_end
from tests.world import PASSWORD, FakeClock, settle

SEEDS = int(os.environ.get("TAFELRUNDE_MIXED_SEEDS", "6"))
ACCOUNTS, GUESTS = ("Anna", "Bert", "Cleo", "Dora"), ("Emil", "Fritz")
NAMES = ACCOUNTS + GUESTS
LINES = (
    *["mitspielen"] * 7,
    *["starten", "nebentisch"] * 4,
    *["gehe {room}", "gehe winzig"] * 3,
    *["revanche", "aussteigen", "privat an"] * 2,
    *("spiele kessel", "spiele eladin 1 leicht", "spiele merlin 1 leicht", "spiele", "spiele mit"),
    *("tempo sofort", "tempo langsam", "bot leicht", "bot 2 leicht", "bot weg", "mische abc"),
    *("ja", "nein", "!", "alias x nebentisch", "x", "automatik an", "tipp", "@3:2 1", "ende"),
    *("eroeffne kessel", "einladen {name}", "ignoriere {name}", "melde {name} weil", "sage hallo"),
    *("konto export", "konto loeschen", "liste", "stand", "verlauf", "partie 2", "raeume", "wer"),
    *["pause", "fortsetzen", "annehmen", "vertretung an", "naechste", "wechsle {number}"] * 2,
    *("uhr fern 1", "uhr schnell", "gastgeber {name}", "ausladen {name}", "spielart eladin"),
    *("fordere {name} zu kessel", "fordere {name} zu kessel fern", "ablehnen", "fordere aus"),
    *("suche kessel", "suche kessel fern", "suche aus", "urlaub 2", "urlaub aus", "zeit", "halle"),
    *("post {name} hallo", "post", "freund {name}", "partien laufend", "gehe partie{number}"),
    *("verfolge an", "verfolge aus", "vorschau an", "@still stand", "automatik aus", "winzig"),
    *("glocke an", "freund {name}", "freund weg {name}", "teile {name} mit hallo", "passwort"),
    *("turnier neu kessel 1", "turnier 1 mit", "turnier 1 mit", "turnier 1 start"),
)
ASKING_FOR_LISTS = ("raeume", "suche", "turniere", "partien laufend", "freunde", "tisch")
LISTS = (
    *("Room.List", "Game.Seeks", "Game.Tournaments", "Game.List", "Char.Friends"),
    *("Game.Options", "Char.Settings", "Char.Unread", "Char.Vacation"),
)
ADMIN_LINES = (
    *("erase {name}", "kick {name}", "ban {name} 5s", "delete {name}", "prune 1s", "tables"),
    *("close {room}", "close {room}", "abort {room}", "void {number}"),
    *("abort partie{number}", "show partie{number}", "mute {name} 5s"),
)


def latest(visitor, package, start=0):
    found = visitor.received.rfind(b'{"package":"%s"' % package.encode(), start) >= 0
    return visitor.last(package) if found else None


def alike(copy, fresh):
    """Times are rounded anew for each copy, and the days of a vacation run out by themselves."""
    if isinstance(copy, dict) and isinstance(fresh, dict):
        fields = (copy.keys() | fresh.keys()) - ({"days_left"} if fresh.get("until") else set())
        return all(alike(copy.get(field), fresh.get(field)) for field in fields)
    if isinstance(copy, list) and isinstance(fresh, list):
        return len(copy) == len(fresh) and all(map(alike, copy, fresh))
    if all(isinstance(time, int | float) and time >= FakeClock.EPOCH for time in (copy, fresh)):
        return abs(copy - fresh) <= 1
    return copy == fresh


class Evening:
    def __init__(self, world, seed):
        self.world, self.chance = world, random.Random(seed)
        self.operator, self.visitors, self.jobs = Operator(world), {}, []
        self.most_connections = self.lists_compared = 0
        self.outdated = {}
        """By package, the first copy that a follower had in place of the list, and that list."""

    async def step(self):
        shares = {
            self.someone_types: 76,
            self.someone_connects: 4,
            self.all_of_one_type: 3,
            self.someone_drops: 3,
            self.someone_drops_all: 1,
            self.operator_types: 3.5,
            self.disk_is_slow: 10,
            self.disk_fails: 1,
            self.time_passes: 2,
            self.a_table_agrees: 1.5,
            self.a_day_passes: 0.3,
            self.calm_down: 4.5,
            self.restart: 0.5,
        }
        await self.chance.choices(list(shares), list(shares.values()))[0]()
        await settle()

    def filled(self, line):
        room = self.chance.choice(list(self.world.app.rooms)).id
        return line.format(
            room=room, name=self.chance.choice(NAMES), number=self.chance.randint(1, 9)
        )

    async def someone_types(self):
        name = self.chance.choice(NAMES)
        if sessions := [v.session for v in self.connections(name) if v.session.player]:
            session = self.chance.choice(sessions)
            session.line_received(self.line_for(session))
        else:
            await self.connect(name)

    async def all_of_one_type(self):
        """In the same turn of the loop, and often the same line."""
        line = None
        for visitor in self.connections(self.chance.choice(NAMES)):
            if visitor.session.player:
                if line is None or self.chance.random() < 0.5:
                    line = self.line_for(visitor.session)
                visitor.session.line_received(line)

    async def someone_connects(self):
        name = self.chance.choice(NAMES)
        for _ in range(self.chance.choice([1, 1, 1, 2, 4])):
            await self.connect(name)

    def connections(self, name):
        self.visitors[name] = [v for v in self.visitors.get(name, ()) if not v.closed]
        return self.visitors[name]

    async def connect(self, name):
        query = "SELECT 1 FROM accounts WHERE name = ?"
        way = (
            "verbinde"
            if self.world.database.writer.execute(query, (name,)).fetchone()
            else "erstelle"
        )
        login = f"gast {name} abcdefghjk" if name in GUESTS else f"{way} {name} {PASSWORD}"
        visitor = await self.world.connect()
        self.connections(name).append(visitor)
        ways = [("", login), ("ausgabe json", login), ("ausgabe json", login, "verfolge an")]
        for line in self.chance.choices(ways, (2, 1, 2))[0]:
            visitor.session.line_received(line)

    def line_for(self, session):
        if session.question:
            return self.chance.choice([PASSWORD, PASSWORD, ""])
        live = self.world.app.tables.of(session.player.identity)
        for table in filter(None, (*live, session.feed.room.running)):
            game = table.game
            legal = game.legal(game.seat_of(session.player.identity))
            if legal and self.chance.random() < 0.6:
                prefix = self.chance.choice(["", "", f"@{game.id}:{game.seq} "])
                return prefix + self.chance.choice([*legal, "1"])
        return self.filled(self.chance.choice(LINES))

    async def someone_drops(self):
        if visitors := self.connections(self.chance.choice(NAMES)):
            self.chance.choice(visitors).close()

    async def someone_drops_all(self):
        for visitor in self.connections(self.chance.choice(NAMES)):
            visitor.close()

    async def operator_types(self):
        request = json.dumps({"words": self.filled(self.chance.choice(ADMIN_LINES)).split()})
        self.jobs.append(asyncio.create_task(self.operator.dispatcher.answer(request.encode())))

    async def disk_is_slow(self):
        self.world.disk.release()
        self.world.disk.hold()

    async def disk_fails(self):
        self.world.fail_writes()

    async def time_passes(self):
        await self.world.clock.advance(self.chance.choice([1, 5, 30, 200]))

    async def a_day_passes(self):
        await self.calm_down()
        await self.world.clock.advance(DAY)

    async def a_table_agrees(self):
        app = self.world.app
        if rooms := [room for room in app.rooms if room.running]:
            room = self.chance.choice(rooms)
            for player in list(room.present):
                if sessions := app.sessions.of(player):
                    line = "pause" if room.live else "fortsetzen"
                    self.chance.choice(sessions).line_received(line)

    async def calm_down(self):
        self.world.disk.release()
        await settle()
        self.world.fail_writes(False)
        await self.world.clock.advance(10)
        assert all(job.done() for job in self.jobs)
        assert not any(session.screen.working for session in self.world.app.sessions.all)
        self.check_players()
        self.check_rooms()
        self.check_connections()
        await self.check_lists()

    async def restart(self):
        await self.calm_down()
        await self.world.restart()
        self.visitors.clear()

    def check_players(self):
        app = self.world.app
        assert {s.player for s in app.sessions.all} - {None} == set(app.roster.online.values())
        for player in (player for name in NAMES for player in app.roster.named(name)):
            room = app.parts[Locations].of(player)
            assert room in list(app.rooms)
            live = app.tables.of(player.identity)
            # Only a tournament's round may begin beside another game.
            assert sum(table.game.setup.tournament is None for table in live) <= 1
            if app.roster.is_online(player):
                assert [r for r in app.rooms if player in r.present] == [room]
                assert {session.feed.room for session in app.sessions.of(player)} == {room}
            else:
                assert room.holds(player)

    def check_connections(self):
        """All of a player's connections show the same place, offer and shared settings."""
        app = self.world.app
        for player in app.roster.online.values():
            sessions = app.sessions.of(player)
            assert set(sessions) == {s for s in app.sessions.all if s.player is player}
            assert len(sessions) <= MOST_CONNECTIONS
            self.most_connections = max(self.most_connections, len(sessions))
            assert len({s.offer if s.offer and s.offer.open else None for s in sessions}) == 1
            assert {s.screen.chosen.automatic for s in sessions} == {player.settings.automatic}
            if player.account:
                stored = accounts.find(self.world.database.writer, player.key)
                assert stored.settings == player.settings
            for session in sessions:
                if shown := latest(session.screen._link, "Room.Info"):
                    assert shown["id"] == session.feed.room.id

    async def check_lists(self):
        """A follower's last copy of each list is what asking for it gives."""
        lists = self.world.app.parts[Following]._lists
        while any(each._sending for each in lists):
            await self.world.clock.advance(GATHER_SECONDS)
        for visitor in (visitor for name in NAMES for visitor in self.connections(name)):
            session, screen = visitor.session, visitor.session.screen
            if screen.followed is None or not screen.json or session.question or session.closed:
                continue
            copies = {package: latest(visitor, package) for package in LISTS}
            start = len(visitor.received)
            await visitor.type(*ASKING_FOR_LISTS)
            asked = {package: latest(visitor, package, start) for package in LISTS}
            await visitor.type("verfolge an")  # for the lists that have no command
            for package, copy in copies.items():
                if fresh := asked[package] or latest(visitor, package, start):
                    self.lists_compared += 1
                    if not alike(copy, fresh):
                        self.outdated.setdefault(package, (copy, fresh))

    def check_rooms(self):
        app, db, ids = self.world.app, self.world.database.writer, set()
        for room in app.rooms.game_rooms():
            for entrant in room.entrants:
                assert entrant.level or app.parts[Locations].of(app.roster.of(entrant)) is room
            for identity, seat in room.running.game.people.items() if room.running else ():
                assert seat.away != (app.roster.here(seat.entrant) in room.present)
                assert (room.table in app.tables.of(identity)) == bool(room.live)
            ids |= {room.next_game and room.next_game.id, room.live and room.table.game.id}
        awake = "SELECT id FROM rounds WHERE id NOT IN (SELECT round FROM parked)"
        assert ids - {None} == {id_ for (id_,) in db.execute(awake)}


@pytest.mark.usefixtures("threads_on_the_disk")
@pytest.mark.parametrize("seed", range(SEEDS))
async def test_nothing_gets_stuck_lost_or_left_over(world, caplog, monkeypatch, seed):
    monkeypatch.setattr(scheduler, "HEARTBEAT_SECONDS", DAY / 4)
    await world.restart(limits={"new_accounts_per_hour": 0, "wrong_passwords": 0})
    evening, rooms = Evening(world, seed), len(world.app.rooms)
    for _ in range(700):
        await evening.step()
    await evening.calm_down()
    assert evening.most_connections > 1 and evening.lists_compared
    await let_all_games_end(world)
    await world.clock.advance(20_000)
    assert (len(world.app.rooms), len(world.app.tables)) == (rooms, 0)
    assert not any(map(world.app.roster.named, NAMES))
    errors = [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR]
    assert all("play is paused" in error for error in errors), errors
    caplog.clear()
    assert not evening.outdated, json.dumps(evening.outdated)
