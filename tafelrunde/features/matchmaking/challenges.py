"""Asking named people for a game, which begins when the last of them accepts."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

from msgspec.structs import replace

from tafelrunde.features.matchmaking import queries
from tafelrunde.features.matchmaking.messages import ChallengeStatus, describe_game
from tafelrunde.features.matchmaking.queries import Challenge
from tafelrunde.game import listing
from tafelrunde.house.pairing.entrants import require_accounts
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.ignoring import require_may_meet
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.runtime.outage import PROBE_SECONDS
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.runtime.uptime import DAY
from tafelrunde.house.sessions.alerts import Alerts
from tafelrunde.house.sessions.game_starter import GameStarter
from tafelrunde.house.sessions.inbox import Inbox
from tafelrunde.house.sessions.offers import close_offer, offer_if_idle
from tafelrunde.house.sessions.screen import broadcast
from tafelrunde.house.sessions.session import PendingOffer, Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.views.options import length
from tafelrunde.output.alert import Alert
from tafelrunde.output.hints import hint, hinted
from tafelrunde.output.times import span
from tafelrunde.play.edition import Edition
from tafelrunde.store.database import Change, Database, StoreError, together
from tafelrunde.store.unfinished import Entrant, TableOptions

LIVE_SECONDS = 600
FERN_DAYS = 7
MOST_MADE = 10
MOST_RECEIVED = 50


@dataclass(eq=False)
class Challenges:
    _database: Database
    _clock: Clock
    _tasks: Tasks
    _tables: Tables
    _roster: Roster
    _directory: Directory
    _quotas: Quotas
    _rooms: Rooms
    _sessions: Sessions
    _starter: GameStarter
    _inbox: Inbox
    _alerts: Alerts

    def __post_init__(self) -> None:
        self._open: dict[int, Challenge] = {}
        self._last_id = 0
        self._lock = asyncio.Lock()
        self._alarm = Alarm(self._clock)

    async def load(self) -> None:
        self._open = {c.id: c for c in await self._database.read(queries.load_challenges)}
        self._last_id = max(self._open, default=0)
        self._set_alarm()

    def of(self, person: Entrant) -> list[Challenge]:
        return [challenge for challenge in self._open.values() if challenge.includes(person)]

    async def make(
        self,
        player: Player,
        others: Sequence[Player],
        edition: Edition,
        options: TableOptions,
        *,
        bots: Sequence[Entrant] = (),
        private: bool = False,
        lasting: bool = False,
        also: Sequence[Change] = (),
    ) -> None:
        """Challenge the others. If `lasting`, even a challenge to a live game waits for days."""
        people = tuple(person.entrant() for person in (player, *others))
        require_may_meet([player, *others])
        require_accounts(options, people)
        now, fern = self._clock.unix_time(), options.clock == "fern"
        async with self._lock:
            challenge = Challenge(
                id=self._last_id + 1,
                game=edition.game.name,
                fern=fern,
                expires=now + (FERN_DAYS * DAY if fern or lasting else LIVE_SECONDS),
                chosen=options,
                people=people,
                undecided=people[1:],
                made=now,
                bots=tuple(bots),
                private=private,
            )
            self._require_space(challenge)
            if fern:
                await self._tables.require_parking_space(people)
            self._last_id += 1
            await self._save(challenge, *also)
            self._alerts.changed(person.identity for person in people[1:])
            for here in filter(None, map(self._roster.here, people)):
                self.show(self._sessions.of(here), here, challenge)

    def unanswered(self, player: Player) -> list[Challenge]:
        own = (c for c in self._open.values() if c.awaits(player.entrant()))
        return [challenge for challenge in own if not player.ignores(challenge.people[0].name)]

    def standing_offer(self, player: Player, room: Room) -> PendingOffer | None:
        """What 'ja' answers once the offer has ended: the only challenge that waits."""
        match self.unanswered(player):
            case [challenge] if not room.binds(player):
                return self._offer(player, challenge)
        return None

    async def alerts(self, player: Player) -> list[Alert]:
        now = self._clock.unix_time()
        return [
            Alert(
                kind="challenge",
                topic=f"challenge {challenge.id}",
                mark=str(challenge.expires),
                title="Du wirst gefordert",
                text=f"{challenge.people[0].name} fordert dich zu {self._what(challenge)}",
                link=f"#/forderung/{quote(challenge.people[0].name)}",
                age=now - challenge.made,
                seconds_left=challenge.expires - now,
                live=challenge.expires - challenge.made < DAY,
            )
            for challenge in self.unanswered(player)
        ]

    async def accept(self, player: Player, challenge_id: int) -> None:
        async with self._lock:
            challenge = self._still_open(challenge_id)
            undecided = tuple(e for e in challenge.undecided if not player.entered_as(e))
            if not undecided:
                await self._start(challenge, player)
                return
            challenge = replace(challenge, undecided=undecided)
            await self._save(challenge)
            self._close_offer(player, challenge)
            names = listing([entrant.name for entrant in undecided])
            self._announce(challenge, "open", f"{player.name} nimmt an; es fehlt noch {names}.")

    async def decline(self, player: Player, challenge_id: int) -> None:
        """Decline a challenge, or withdraw it if the player has made it."""
        async with self._lock:
            challenge = self._still_open(challenge_id)
            if player.entered_as(challenge.people[0]):
                await self._end(challenge, "withdrawn", "ist zurückgezogen")
            else:
                await self._end(challenge, "declined", f"hat {player.name} abgelehnt", player.name)

    async def withdraw(self, person: Entrant) -> None:
        """End all of a person's challenges, without naming them: the name may be being erased."""
        async with self._lock:
            for challenge in self.of(person):
                await self._drop(challenge)

    async def end_ignored(self, player: Player) -> None:
        """End a player's challenges that have someone in them whom the player ignores."""
        async with self._lock:
            for challenge in self.of(player.entrant()):
                if any(player.ignores(entrant.name) for entrant in challenge.people):
                    await self._drop(challenge)

    async def _drop(self, challenge: Challenge) -> None:
        await self._delete(challenge)
        for here in filter(None, map(self._roster.here, challenge.people)):
            line = f"{self._name(challenge)} ist hinfällig."
            self._sessions.send(here, challenge.package("withdrawn").message(line))

    async def on_login(self, session: Session, player: Player) -> None:
        for challenge in self.of(player.entrant()):
            if not player.ignores(challenge.people[0].name):
                self.show([session], player, challenge)

    def show(self, sessions: Sequence[Session], player: Player, challenge: Challenge) -> None:
        """Show an open challenge on some of a player's connections, and offer it if on all."""
        challenger, what = challenge.people[0].name, self._what(challenge)
        if challenge.awaits(player.entrant()):
            others = [
                e.name for e in (*challenge.people[1:], *challenge.bots) if not player.entered_as(e)
            ]
            theirs = [c for c in self.of(player.entrant()) if c.people[0].name == challenger]
            which = challenge.id if theirs[1:] else challenger
            ways = hint(f": 'annehmen {which}' oder 'ablehnen {which}'?", ".")
            lines = [f"{challenger} fordert {listing(['dich', *others])} zu {what}{ways}"]
            if len(sessions) == len(sessions[0].siblings):  # or 'ja' would change for the others
                offer_if_idle(sessions[0], self._offer(player, challenge))
        else:
            names = listing([entrant.name for entrant in challenge.undecided])
            left = span(challenge.expires - self._clock.unix_time())
            lines = [f"{self._name(challenge)} wartet auf {names}, noch {left} lang."]
        lines[0] += f" (Forderung {challenge.id})"
        scripts = [e.name for e in challenge.people if e.script and not player.entered_as(e)]
        lines += (f"{name} ist ein Programm." for name in scripts)
        if challenge.fern and (edition := self._rooms.editions.get(challenge.game)):
            lines += length(edition.game, len(challenge.people) + len(challenge.bots), player)
        broadcast((s.screen for s in sessions), challenge.package("open").message(*lines))

    async def _start(self, challenge: Challenge, player: Player) -> None:
        edition = self._rooms.edition(challenge.game)
        people = []
        for entrant in challenge.people:
            reachable = await self._directory.player_for(entrant)
            if reachable is None or not (challenge.fern or self._roster.here(entrant)):
                raise Refused(Code.UNKNOWN_PLAYER, f"{entrant.name} ist gerade nicht da.")
            people.append(reachable)
        require_may_meet(people)
        if challenge.fern:
            await self._tables.require_parking_space(challenge.people)
        self._quotas.store_game(player)
        entrants = (*challenge.people, *(replace(bot, role="") for bot in challenge.bots))
        setup = self._starter.new_setup(edition, entrants, challenge.options)
        if challenge.private:
            setup = replace(setup, audience=tuple(person.identity for person in people))
        spent = partial(queries.delete_challenge, id_=challenge.id)
        table = await self._starter.create(edition, setup, spent)
        self._forget(challenge)
        news = f"Die Forderung ist angenommen: Partie {setup.id} beginnt."
        self._announce(replace(challenge, undecided=()), "accepted", news, game_id=setup.id)
        await self._starter.seat(table, player)

    def _offer(self, player: Player, challenge: Challenge) -> PendingOffer:
        challenger = challenge.people[0].name
        return PendingOffer(
            f"{challenger} fordert dich zu {self._what(challenge)}.",
            lambda _: self.accept(player, challenge.id),
            lambda _: self.decline(player, challenge.id),
            subject=(Challenge, challenge.id),
            challenger=challenger,
        )

    def _require_space(self, new: Challenge) -> None:
        people = new.people
        made = [challenge for challenge in self._open.values() if challenge.people[0] == people[0]]
        if any(challenge.is_like(new.game, new.options, people) for challenge in made):
            raise Refused(Code.BAD_ARGUMENT, "Diese Forderung ist schon unterwegs.")
        if len(made) >= MOST_MADE:
            raise Refused(
                Code.LIMIT_REACHED,
                hinted(
                    f"Du hast schon {MOST_MADE} offene Forderungen.",
                    "; 'fordere aus' zieht sie zurück.",
                ),
            )
        for person in people[1:]:
            if len(self.of(person)) >= MOST_RECEIVED:
                raise Refused(Code.LIMIT_REACHED, f"{person.name} hat zu viele offene Forderungen.")

    def _still_open(self, challenge_id: int) -> Challenge:
        if challenge_id not in self._open:
            raise Refused(Code.NO_CHALLENGE, "Diese Forderung gilt nicht mehr.")
        return self._open[challenge_id]

    async def _save(self, challenge: Challenge, *also: Change) -> None:
        await self._database.write(
            together, partial(queries.save_challenge, challenge=challenge), *also
        )
        self._open[challenge.id] = challenge
        self._set_alarm()

    async def _delete(self, challenge: Challenge) -> None:
        await self._database.write(queries.delete_challenge, challenge.id)
        self._forget(challenge)

    def _forget(self, challenge: Challenge) -> None:
        del self._open[challenge.id]
        for here in filter(None, map(self._roster.here, challenge.people)):
            self._close_offer(here, challenge)

    def _close_offer(self, player: Player, challenge: Challenge) -> None:
        sessions = self._sessions.of(player)
        for offer in filter(None, (session.offer for session in sessions)):
            if offer.subject == (Challenge, challenge.id):
                close_offer(sessions, offer)

    async def _end(
        self, challenge: Challenge, status: ChallengeStatus, outcome: str, about: str = ""
    ) -> None:
        await self._delete(challenge)
        self._announce(challenge, status, f"{self._name(challenge)} {outcome}.", about)

    def _announce(
        self,
        challenge: Challenge,
        status: ChallengeStatus,
        line: str,
        about: str = "",
        game_id: int | None = None,
    ) -> None:
        for entrant in challenge.people:
            if here := self._roster.here(entrant):
                self._sessions.send(here, challenge.package(status, game_id).message(line))
            elif entrant == challenge.people[0] and status != "open":
                self._inbox.keep(entrant, line, about)

    def _name(self, challenge: Challenge) -> str:
        return f"Die Forderung von {challenge.people[0].name} zu {self._what(challenge)}"

    def _what(self, challenge: Challenge) -> str:
        return describe_game(self._rooms.title_of(challenge.game), challenge.terms)

    def _set_alarm(self, soonest: float = 0) -> None:
        if self._open:
            wait = min(c.expires for c in self._open.values()) - self._clock.unix_time()
            due = self._clock.now() + max(wait, soonest)
            self._alarm.ring_by(due, lambda: self._tasks.spawn(self._expire()))

    async def _expire(self) -> None:
        async with self._lock:
            with suppress(StoreError):
                for challenge in list(self._open.values()):
                    if challenge.expires <= self._clock.unix_time():
                        await self._end(challenge, "lapsed", "ist abgelaufen")
            self._set_alarm(soonest=PROBE_SECONDS)
