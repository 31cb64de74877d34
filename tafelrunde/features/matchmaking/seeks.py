"""Pairing people who are looking for the same game."""

import asyncio
import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from tafelrunde.features.matchmaking import queries
from tafelrunde.features.matchmaking.board import SeekBoard
from tafelrunde.features.matchmaking.messages import (
    BotsOffered,
    SeekLapsed,
    SeekMatched,
    describe_game,
)
from tafelrunde.features.matchmaking.queries import Seek
from tafelrunde.house.pairing.entrants import new_bots, require_accounts
from tafelrunde.house.pairing.signup import BOT_GAME_OPTIONS
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.ignoring import may_meet
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import CROWD
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.runtime.uptime import DAY
from tafelrunde.house.sessions.game_starter import GameStarter
from tafelrunde.house.sessions.inbox import Inbox
from tafelrunde.house.sessions.offers import offer_if_idle
from tafelrunde.house.sessions.session import PendingOffer, Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.tables import MOST_PARKED, Tables
from tafelrunde.play.edition import Edition
from tafelrunde.store.database import Change, Database, together
from tafelrunde.store.unfinished import Entrant, TableOptions

SEEK_DAYS = 7
"""A seek for a game over days is stored and lasts this long. Others end at the logout."""
SECONDS_UNTIL_BOTS = 60
DROPOUT_SECONDS = 120
"""A live seek comes back with its player, if they have lost their connection for no longer."""


@dataclass(eq=False)
class Seeks:
    _database: Database
    _clock: Clock
    _tables: Tables
    _roster: Roster
    _directory: Directory
    _quotas: Quotas
    _rooms: Rooms
    _sessions: Sessions
    _board: SeekBoard
    _starter: GameStarter
    _inbox: Inbox

    def __post_init__(self) -> None:
        self._last_id = 0
        self._suspended: dict[str, Seek] = {}
        """The live seeks of those who have just dropped out, by identity."""
        self._lock = asyncio.Lock()
        self._alarm = Alarm(self._clock)
        self._tables.bound.subscribe(lambda table: self._drop_live(table.game.people))

    async def load(self) -> None:
        for seek in await self._database.read(queries.load_seeks):
            self._board.pin(seek)
        self._last_id = max(self._board.seeks, default=0)
        self._expire()

    async def seek(
        self,
        player: Player,
        edition: Edition,
        players: int,
        options: TableOptions,
        with_scripts: bool,
        is_news: bool = True,
    ) -> bool:
        """Look for opponents, and return whether a game has begun at once.

        The seek replaces the player's seek for the same game, and a live one their live one.
        """
        fern = options.clock == "fern"
        require_accounts(options, [player.entrant()])
        async with self._lock:
            if fern:
                await self._tables.require_parking_space([player.entrant()])
            elif self._tables.is_playing(player.identity):
                raise Refused(Code.STILL_PLAYING, "Neben deiner Partie geht nur eine Fernpartie.")
            self._quotas.charge_change(player)
            self._last_id += 1
            expires = self._clock.unix_time() + SEEK_DAYS * DAY if fern else math.inf
            own = Seek(
                id=self._last_id,
                game=edition.game.name,
                fern=fern,
                expires=expires,
                chosen=options,
                seeker=player.entrant(),
                players=players,
                with_scripts=with_scripts,
            )
            partners = await self._partners(own, player)
            replaced = [s for s in self.of(own.seeker) if _alike(s, own) or not (s.fern or fern)]
            if len(partners) + 1 < players:
                await self._pin(own, replaced, player, is_news)
                return False
            self._quotas.store_game(player)
            spent = [*partners, *replaced]
            setup = self._starter.new_setup(edition, [s.seeker for s in (*partners, own)], options)
            table = await self._starter.create(edition, setup, _deletion(spent))
            self._board.unpin(spent)
            for seek in partners if fern else ():
                self._inbox.notify(seek.seeker, SeekMatched(setup.id))
            await self._starter.seat(table, player)
        return True

    def of(self, person: Entrant) -> list[Seek]:
        return [seek for seek in self._board if seek.seeker.identity == person.identity]

    async def withdraw(self, person: Entrant) -> None:
        async with self._lock:
            own = self.of(person)
            self._suspended.pop(person.identity or "", None)
            if any(seek.fern for seek in own):
                await self._database.write(_deletion(own))
            self._board.unpin(own)

    def on_logout(self, player: Player) -> None:
        live = next((seek for seek in self.of(player.entrant()) if not seek.fern), None)
        self._drop_live({player.identity})
        if live and player.dropped:
            self._suspended[player.identity] = live
            self._clock.call_later(DROPOUT_SECONDS, partial(self._forget, player.identity, live))

    async def on_login(self, session: Session, player: Player) -> None:
        seek = self._suspended.pop(player.identity, None)
        if seek and (edition := self._rooms.editions.get(seek.game)):
            with suppress(Refused):  # then it has ended, as at a logout
                if not await self.seek(
                    player, edition, seek.players, seek.options, seek.with_scripts, is_news=False
                ):
                    wanted = describe_game(edition.game.title, seek.terms, seek.players)
                    session.screen.tell(f"Du suchst weiter {wanted}.")

    def _forget(self, identity: str, seek: Seek) -> None:
        if self._suspended.get(identity) is seek:
            del self._suspended[identity]

    async def _partners(self, own: Seek, player: Player) -> list[Seek]:
        """The matching seeks that have waited longest, among whose players none ignores another."""
        chosen: dict[Seek, Player] = {own: player}
        for seek in [s for s in self._board if _alike(s, own) and s.terms == own.terms]:
            if len(chosen) == own.players or player.entered_as(seek.seeker):
                continue
            other = await self._directory.player_for(seek.seeker)
            if other is None or not await self._is_free(seek):
                continue
            if may_meet([*chosen.values(), other]) and _scripts_are_welcome(chosen | {seek: other}):
                chosen[seek] = other
        return [seek for seek in chosen if seek.id in self._board.seeks]

    async def _is_free(self, seek: Seek) -> bool:
        identity = seek.seeker.identity or ""
        if seek.fern:
            return len(await self._tables.parked_ids(identity)) < MOST_PARKED
        return not self._tables.is_playing(identity)

    async def _pin(
        self, seek: Seek, replaced: Sequence[Seek], player: Player, is_news: bool
    ) -> None:
        if seek.fern:
            save = partial(queries.save_seek, seek=seek)
            await self._database.write(together, _deletion(replaced), save)
        elif not self._roster.is_online(player):
            return
        self._board.unpin(replaced)
        self._board.pin(seek)
        self._expire()
        self._clock.call_later(SECONDS_UNTIL_BOTS, partial(self._offer_bots, seek))
        hall = self._rooms.hall
        is_news = is_news and not any(
            _alike(seek, old) and seek.terms == old.terms for old in replaced
        )
        if is_news and len(hall.present) <= CROWD:
            hall.notify(self._board.notice(seek), player)

    def _drop_live(self, identities: Collection[str]) -> None:
        live = [seek for seek in self._board if not seek.fern]
        self._board.unpin(seek for seek in live if seek.seeker.identity in identities)

    def _expire(self) -> None:
        now = self._clock.unix_time()
        if lapsed := [seek for seek in self._board if seek.expires <= now]:
            self._board.unpin(lapsed)
            self._database.write_behind(_deletion(lapsed))
        for seek in lapsed:
            title = self._rooms.title_of(seek.game)
            self._inbox.notify(seek.seeker, SeekLapsed(seek.listed(), title))
        due = min((seek.expires for seek in self._board), default=math.inf)
        if due < math.inf:
            self._alarm.ring_by(self._clock.now() + due - now, self._expire)

    def _offer_bots(self, seek: Seek) -> None:
        player = self._roster.here(seek.seeker)
        edition = self._rooms.editions.get(seek.game)
        if not (player and edition and seek.id in self._board.seeks):
            return
        play = partial(self._play_bots, player, edition, seek.players - 1)
        offer = PendingOffer("Noch hat sich niemand gefunden. Lieber gegen Bots?", lambda _: play())
        if offer_if_idle(self._sessions.of(player)[0], offer):
            self._sessions.notify(player, BotsOffered(edition.game.title))

    async def _play_bots(self, player: Player, edition: Edition, count: int) -> None:
        self._quotas.store_game(player)
        bots = new_bots(edition, (), count, "mittel", player)
        setup = self._starter.new_setup(edition, (player.entrant(), *bots), BOT_GAME_OPTIONS)
        await self._starter.seat(await self._starter.create(edition, setup))


def _scripts_are_welcome(table: Mapping[Seek, Player]) -> bool:
    people = [seek for seek, player in table.items() if not player.script]
    return len(people) == len(table) or all(seek.with_scripts for seek in people)


def _alike(one: Seek, other: Seek) -> bool:
    return (one.game, one.players, one.fern) == (other.game, other.players, other.fern)


def _deletion(seeks: Iterable[Seek]) -> Change:
    return partial(queries.delete_seeks, ids=[seek.id for seek in seeks])
