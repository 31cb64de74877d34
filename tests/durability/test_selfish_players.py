"""Players who stall, hang up, return, ignore, uninvite and change terms at random.

A small model, which knows only what was typed and accepted, checks the house's four rules after
every step: who may reach whom, who may see what, who has agreed, and what a game counts for.
"""

import os
import random
import shutil
from collections import Counter, defaultdict
from itertools import permutations

import pytest

from tafelrunde.play.verify import verify
from tafelrunde.store import archive, credits, unfinished
from tests.world import World, to_act

NAMES = ("Anna", "Bert", "Cora", "Dirk")
STEPS = int(os.environ.get("TAFELRUNDE_SELFISH_STEPS", 900))
PLAIN, OVER_DAYS = (None, 1, True), (3, 1, True)
LINES = {
    "mitspielen": 14,
    "starten": 12,
    "revanche": 8,
    "ja": 5,
    "gehe {table}": 3,
    "gehe {private}": 18,
    "uhr fern {number}": 2,
    "uhr standard": 4,
    "serie {number}": 2,
    "serie aus": 2,
    "vertretung an": 2,
    "aussteigen": 2,
    "fortsetzen": 5,
    "wechsle {game}": 8,
    "partie {game}": 8,
    "ignoriere {other}": 2,
    "teile {other} mit hallo": 2,
    "sage hallo": 2,
    "einladen {other}": 6,
    "ausladen {other}": 3,
    "fordere {other} zu {kind}": 3,
    "fordere {other} zu {kind} fern": 1,
    "annehmen": 4,
    "suche {kind}": 2,
    "turnier neu {kind} 1": 1,
    "turnier {tournament} mit": 3,
    "turnier {tournament} start": 3,
}


class Play:
    def __init__(self, world, seed, kind):
        self.world, self.random, self.kind = world, random.Random(seed), kind
        self.players, self.read = {}, {}
        self.ignored = defaultdict(set)
        self.agreed = {}
        """By name, the terms of the sign-up that they have said yes to."""
        self.asked_for = defaultdict(set)
        """By name, the terms of their seeks, challenges and tournaments."""
        self.private, self.invited = None, set()
        self.admitted = {}
        """By private game, who may see it. Running ones share the set of their room."""
        self.unasked = {}
        self.series = {}
        self.checked = set()
        self.seen = Counter()

    @property
    def db(self):
        return self.world.database.writer

    async def connect(self, name):
        self.players[name], self.read[name] = await self.world.back(name), 0

    async def step(self):
        name, roll = self.random.choice(NAMES), self.random.random()
        here = [player for player in self.players.values() if not player.closed]
        line = room = None
        if self.players[name].closed:
            await self.connect(name)
        elif roll < 0.01:
            await self.players[name].drop()
        elif roll < 0.02:
            await self.world.clock.advance(self.random.choice([25, 130, 400]))
        elif roll < 0.024:
            await self.restore()
        elif roll < 0.35:
            for _ in range(self.random.choice([1, 3, 60])):
                seated = [p for p in here if p.session.feed.room.running]
                if mover := to_act(seated):
                    await mover.type(self.random.choice(mover.state["legal"]))
                self.check_new_games(None, None, None)
        else:
            room = self.players[name].session.feed.room
            line = await self.command(name, room)
        self.check_reach()
        self.check_new_games(name, line, room)
        self.check_finished_games()

    async def command(self, name, room):
        player, other = self.players[name], self.random.choice([n for n in NAMES if n != name])
        if self.private not in list(self.world.app.rooms):
            if await player.refusal(f"eroeffne {self.kind}") is None:
                await player.do("privat an")
                self.private, self.invited = player.session.feed.room, {name}
                for guest in self.random.sample([n for n in NAMES if n != name], 2):
                    await player.do(f"einladen {guest}")
                    self.invited.add(guest)
            return None
        (pattern,) = self.random.choices(list(LINES), list(LINES.values()))
        game = max(1, self.world.app.tables.last_id - self.random.randrange(5))
        game = self.random.choice([game, *list(self.admitted)[-3:]])
        (tournament,) = self.db.execute("SELECT coalesce(max(id), 1) FROM tournaments").fetchone()
        line = pattern.format(
            other=other,
            game=game,
            tournament=tournament,
            number=self.random.choice([2, 3]),
            kind=self.kind,
            table={"kessel": "winzig"}.get(self.kind, self.kind),
            private=self.private.id,
        )
        terms = room.options.terms if room.id != "halle" else None
        offer = player.session.offer
        code = await player.refusal(line)
        verb = line.split()[0]
        if (
            verb in ("partie", "wechsle")
            and game in self.admitted
            and code in (None, "room_private")
        ):
            self.check_sight(name, game, verb, code)
        if code is None:
            self.note(name, other, line, room, terms, offer)
        return None if code else line

    def note(self, name, other, line, room, terms, offer):
        verb = line.split()[0]
        if verb == "ignoriere":
            self.ignored[name] ^= {other}
        elif verb == "einladen" and room is self.private:
            self.invited.add(other)
        elif verb == "ausladen" and room is self.private:
            self.invited.discard(other)
        elif verb == "starten":
            self.agreed[name] = terms
        elif verb == "annehmen" or (verb == "ja" and (offer is None or offer.challenger)):
            shown = (each["terms"] for each in self.players[name].messages("Game.Challenge"))
            self.asked_for[name] |= {(each["days"], 1, each["rated"]) for each in shown}
        elif verb in ("fordere", "suche") or line.endswith(" mit"):
            self.asked_for[name].add(OVER_DAYS if line.endswith("fern") else PLAIN)
        elif verb == "ja" and not room.signed_up(self.players[name].session.player):
            self.asked_for[name].add(PLAIN)  # an invitation, or a game against bots
        elif verb in ("mitspielen", "revanche", "ja") or (
            verb in ("uhr", "serie") and name in self.agreed
        ):
            self.agreed[name] = room.options.terms

    async def restore(self):
        self.world.data.backup(self.world.folder / "copy", 0)
        await self.world.stop()
        shutil.copy(self.world.folder / "copy", self.world.data.database)
        await self.world.start()
        self.private = self.private and self.world.app.rooms.get(self.private.id)
        self.seen["restore"] += 1

    def check_reach(self):
        for name, player in self.players.items():
            messages = player.messages_from(self.read[name])
            self.read[name] = len(player.received)
            for package, data in messages:
                is_open = package == "Game.Challenge" and data["status"] in ("open", "accepted")
                if is_open:
                    pairs = permutations(data["players"], 2)
                    assert not any(b in self.ignored[a] for a, b in pairs)
                    self.seen["challenge"] += 1
                if package == "Comm.Channel.Text":
                    assert data["talker"] not in self.ignored[name]
                if package == "Notice" and data["type"] == "invited":
                    assert data["name"] not in self.ignored[name]

    def check_sight(self, name, game, verb, code):
        setup = archive.setup_of(self.db, game) or self.setups()[game]
        has_played = name in [entrant.name for entrant in setup.entrants]
        if not (has_played and verb == "wechsle"):  # whoever has left has no seat to go to
            assert (code is None) == (has_played or name in self.admitted[game]), (name, game)
            self.seen[f"sight {code}"] += 1

    def setups(self):
        rows = self.db.execute("SELECT round FROM rounds")
        return {s.id: s for s in (unfinished.decode(text) for (text,) in rows) if s.started}

    def check_new_games(self, name, line, room):
        for setup in sorted(self.setups().values(), key=lambda setup: setup.id):
            if setup.id in self.unasked:
                continue
            people = [entrant.name for entrant in setup.entrants if not entrant.level]
            self.unasked[setup.id] = set()
            if setup.tournament in self.series:
                private = self.series[setup.tournament]
            elif line == "starten":
                private = self.invited if room is self.private else None
                private = private or (room.audience and self.admitted_to(room))
                self.check_sign_up(setup, people, private)
            else:
                private = None
                assert all(setup.options.terms in self.asked_for[each] for each in people)
                self.seen["tournament" if setup.tournament else "asked for"] += 1
            if private:
                self.admitted[setup.id] = private

    def admitted_to(self, annex):
        return {NAMES[int(identity.split()[1]) - 1] for identity in annex.audience}

    def check_sign_up(self, setup, people, private):
        query = "SELECT json_extract(tournament, '$.rounds') FROM tournaments WHERE id = ?"
        (games,) = self.db.execute(query, (setup.tournament,)).fetchone() or (1,)
        terms = (setup.options.terms[0], games, setup.options.rated)
        for each in people:
            if self.agreed.pop(each, None) != terms:
                assert terms == PLAIN, f"{each} has not agreed to {terms}"
                self.unasked[setup.id].add(each)
        if setup.tournament:
            self.series[setup.tournament] = private
        self.seen[f"sign-up {'plain' if terms == PLAIN else 'special'}"] += 1

    def check_finished_games(self):
        for (game,) in self.db.execute("SELECT id FROM games").fetchall():
            if game in self.checked:
                continue
            self.checked.add(game)
            if game in self.admitted:
                self.admitted[game] = set(self.admitted[game])
            record = archive.record(self.db, game)
            verify(record)
            row = self.db.execute("SELECT credits FROM credits WHERE game_id = ?", (game,))
            given = {NAMES[c.account - 1] for (text,) in row for c in credits.decode(text)}
            must, may = self.counts_for(record, archive.setup_of(self.db, game))
            assert must <= given <= may, game
            self.seen["counted" if given else "uncounted"] += 1

    def counts_for(self, record, setup):
        """For whom a game must count, and for whom it may: they were signed up by a rematch."""
        people = {player.seat: player.name for player in record.players if not player.bot}
        moves = [n for n, action in enumerate(record.actions) if action.line[0] != "!"]
        if not (record.result and moves) or (record.reseeds and self.kind == "druiden"):
            return set(), set()
        if setup.options.clock == "fern":
            return set(people.values()), set(people.values())
        firsts = {}
        for number, action in enumerate(record.actions):
            if number in moves or action.line in ("!left", "!idle", "!kicked"):
                firsts.setdefault(action.seat, number)
        everyone = len(firsts) == len(record.players)
        opening = record.actions[: max(*firsts.values(), moves[0]) + 1 if everyone else None]
        last = {a.seat: a.line for a in opening if a.line[0] == "!" and a.line != "!reseed"}
        there = {name for seat, name in people.items() if last.get(seat, "!back") == "!back"}
        typed = {people.get(a.seat) for a in opening if a.line[0] != "!" and a.by is None}
        return there - (self.unasked.get(record.id, there) - typed), there


@pytest.mark.parametrize(("seed", "kind"), [(1, "kessel"), (2, "kessel"), (3, "druiden")])
async def test_the_four_rules_hold_against_selfish_players(tmp_path, caplog, seed, kind):
    world = await World(tmp_path, seed).start()
    play = Play(world, seed, kind)
    for name in NAMES:
        play.players[name], play.read[name] = await world.account(name), 0
    for _ in range(STEPS):
        await play.step()
    await world.stop()
    print(dict(play.seen))
    assert {"sign-up plain", "counted", "restore", "challenge", "sight None"} <= play.seen.keys()
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
