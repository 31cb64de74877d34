"""Running tournaments, from round to round.

`_advance` looks only at what is stored and does whatever is missing. So it is called after every
event, after a crash and after an outage alike, and doing it twice does no harm.
"""

import logging
import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from tafelrunde.game import counted
from tafelrunde.house.meeting.post import Post
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.runtime.outage import Outage
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.runtime.uptime import Uptime
from tafelrunde.house.tables.table import Table
from tafelrunde.house.tables.tables import Tables, Unloadable
from tafelrunde.house.tables.updates import Vacated
from tafelrunde.house.tournaments import rounds
from tafelrunde.house.tournaments.calling import Caller
from tafelrunde.house.tournaments.entries import require_organiser
from tafelrunde.house.tournaments.registry import Registry
from tafelrunde.house.views import tournaments as views
from tafelrunde.house.views.times import span
from tafelrunde.output.message import Message
from tafelrunde.play.edition import Edition
from tafelrunde.store import scoring, tournaments
from tafelrunde.store.database import ChangeFailed, Database, StoreError
from tafelrunde.store.tournament import Games, Tournament

log = logging.getLogger(__name__)

_HEARTBEAT_SECONDS = 60
"""How often the uptime is stored under a time limit, and so the most that a crash adds to one."""
_SEED_BYTES = 16


class Director:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        tasks: Tasks,
        outage: Outage,
        uptime: Uptime,
        tables: Tables,
        quotas: Quotas,
        rooms: Rooms,
        post: Post,
        registry: Registry,
        caller: Caller,
        random_bytes: Callable[[int], bytes],
    ) -> None:
        self._database = database
        self._clock = clock
        self._tasks = tasks
        self._outage = outage
        self._uptime = uptime
        self._tables = tables
        self._quotas = quotas
        self._rooms = rooms
        self._post = post
        self._registry = registry
        self._caller = caller
        self._random_bytes = random_bytes
        self._alarms: dict[int, Alarm] = {}
        self._breaks: dict[int, float] = {}
        """When each break ends. A restart begins it anew."""
        self._published: dict[int, tuple[int, int]] = {}
        """How many of each one's games had begun and ended when its players last heard."""
        self._queued: set[int] = set()
        tables.vacated.subscribe(self._game_ended)
        outage.ended.subscribe(lambda _: self.resume())

    def resume(self) -> None:
        for tournament in self._registry.open.values():
            if tournament.phase == "running":
                self.nudge(tournament.id)

    def nudge(self, id_: int) -> None:
        if id_ not in self._queued and not self._outage.halts_play:
            self._queued.add(id_)
            self._tasks.spawn(self._advance_when_free(id_))

    async def start(self, id_: int, player: Player) -> None:
        """During a break, that ends the break."""
        async with self._registry.editing(id_) as tournament:
            require_organiser(tournament, player)
            if tournament.phase == "running" and id_ not in self._breaks:
                raise Refused(Code.GAME_RUNNING, "Die Runde läuft noch.")
            if not rounds.can_go_on(tournament):
                raise Refused(
                    Code.TOO_FEW_PLAYERS,
                    "Ein Turnier braucht zwei Spieler, darunter einen Menschen; "
                    f"'turnier {id_} mit' meldet dich an, 'turnier {id_} bot' einen Bot.",
                )
            if tournament.phase == "signup":
                tables = math.ceil(len(tournament.players) / tournament.table_size)
                self._quotas.store_game(player, games=tables * tournament.rounds)
            await self.begin_round(tournament)
            await self._registry.publish(await self._registry.find(id_), player)

    async def begin_round(self, tournament: Tournament) -> None:
        """The caller holds the tournament's lock."""
        edition = self._edition(tournament)
        if edition is None:
            await self.call_off(tournament, "Dieses Spiel gibt es hier nicht mehr.")
            return
        games, seed = await self._registry.games(tournament), self._random_bytes(_SEED_BYTES)
        t = await rounds.next_round(tournament, edition.game, games, seed)
        limited = t.minutes and not t.fern
        t = replace(t, round_ends=self._uptime.now() + 60 * t.minutes if limited else None)
        await self._registry.save(t)
        self._breaks.pop(t.id, None)
        limit = f" Nach {counted(t.minutes, 'Minute', 'Minuten')} entscheidet die Stellung."
        verb = "beginnen" if t.fern and 1 < t.round <= t.rounds else "beginnt"
        news = f"In {views.title(t)} {verb} {views.round_name(t, t.round)}.{limit * bool(limited)}"
        self._registry.tell(t, news)
        await self._advance(t)

    async def abort(self, id_: int, player: Player | None) -> None:
        """Without a player, it is an operator."""
        async with self._registry.editing(id_) as tournament:
            if player:
                require_organiser(tournament, player)
            who = "Die Turnierleitung" if player else "Die Spielleitung"
            await self.call_off(tournament, f"{who} will es so.")

    async def call_off(self, tournament: Tournament, cause: str) -> None:
        """Its games go on as ordinary ones, or an organiser could undo a rated loss."""
        t = await self._close(replace(tournament, aborted=True))
        rest = " Begonnene Partien gehen weiter." * (tournament.phase == "running")
        news = f"Turnier {t.id} ist abgebrochen. {cause}{rest}"
        self._registry.tell(t, news)
        self._tell_absent(t, news)
        await self._registry.publish(t)

    def _game_ended(self, vacated: tuple[Table, Vacated]) -> None:
        table, _ = vacated
        if table.over and (id_ := table.game.round.tournament):
            self.nudge(id_)

    async def _advance_when_free(self, id_: int) -> None:
        async with self._registry.lock(id_):
            self._queued.discard(id_)
            if (tournament := self._registry.open.get(id_)) and not self._outage.halts_play:
                try:
                    await self._advance(tournament)
                except StoreError:  # a failed read begins no outage whose end would bring us back
                    self._wake_in(id_, _HEARTBEAT_SECONDS)

    async def _advance(self, tournament: Tournament) -> None:
        t, games = tournament, await self._registry.games(tournament)
        if missing := [index for index in range(len(t.pairings)) if index not in games]:
            if not await self._begin_games(t, missing):
                return
            games = await self._registry.games(t)
        if running := {i: game.game_id for i, game in games.items() if game.outcome is None}:
            await self._watch(t, running)
            await self._publish_if_new(t, games)
            return
        if t.settled < t.round:
            t = await self._settle(t, games)
        now = self._clock.now()
        if rounds.has_rounds_left(t) and not t.fern and t.id not in self._breaks:
            self._breaks[t.id] = now + t.break_seconds
            await self._announce_break(t, games)
        if (left := self._breaks.get(t.id, now) - now) > 0:
            self._wake_in(t.id, left)
        elif rounds.can_go_on(t):
            await self.begin_round(t)
        else:
            await self._finish(t, games)

    async def _begin_games(self, tournament: Tournament, pairings: Sequence[int]) -> bool:
        """False if that has ended the tournament."""
        try:
            edition = self._edition(tournament) or self._rooms.edition(tournament.game)
            for index in pairings:
                await self._caller.call(tournament, index, edition)
        except Exception as fault:
            if isinstance(fault, StoreError) and not isinstance(fault, ChangeFailed):
                raise
            log.exception("tournament %d cannot begin its games", tournament.id)
            await self.call_off(tournament, "Der Server kann die Partien nicht beginnen.")
            return False
        return True

    async def _watch(self, tournament: Tournament, running: Mapping[int, int]) -> None:
        """Keep the time limit, and give up a live game that could not be loaded at the start."""
        ends, now = tournament.round_ends, self._uptime.now()
        for index, game_id in running.items() if not tournament.fern else ():
            table = None
            with suppress(Unloadable):
                table = await self._tables.wake(game_id)
            if table is None:  # or it has just ended, and then its own outcome stands
                tie = scoring.stopped(len(tournament.pairings[index].players))
                await self._database.write(tournaments.set_outcome, game_id, tie)
                self.nudge(tournament.id)
            elif ends is not None and now >= ends:
                await table.call_time()
        if ends is not None and now < ends:
            self._uptime.save()
            self._wake_in(tournament.id, min(ends - now, _HEARTBEAT_SECONDS))

    async def _publish_if_new(self, tournament: Tournament, games: Games) -> None:
        progress = len(games), sum(game.outcome is not None for game in games.values())
        if self._published.get(tournament.id) != progress:
            self._published[tournament.id] = progress
            await self._registry.publish(tournament)

    async def _settle(self, tournament: Tournament, games: Games) -> Tournament:
        absent = rounds.missed(tournament, games) if rounds.has_rounds_left(tournament) else []
        t = replace(tournament.withdrawing(absent), settled=tournament.round, round_ends=None)
        await self._registry.save(t)
        for number in absent:
            self._post.notify(
                t.players[number].entrant,
                f"Du hast in Turnier {t.id} eine ganze Runde gefehlt und setzt deshalb aus; "
                f"mit 'turnier {t.id} mit' bist du wieder dabei.",
            )
        return t

    async def _announce_break(self, t: Tournament, games: Games) -> None:
        rows = list(scoring.standings(t, games).values())
        self._registry.tell(
            t,
            f"In {views.title(t)} ist {views.round_name(t, t.round)} vorbei:",
            *views.top(rows),
            f"Es folgt {views.round_name(t, t.round + 1)}, nach {span(t.break_seconds)} Pause.",
        )
        await self._registry.publish(t)

    async def _finish(self, tournament: Tournament, games: Games) -> None:
        early = " Für weitere Runden fehlen die Spieler." * rounds.has_rounds_left(tournament)
        t = await self._close(tournament)
        verdict = views.verdict(t, games)
        news = f"{views.title(t)} ist zu Ende.{early} {verdict}"
        self._registry.tell(t, news, *views.top(list(scoring.standings(t, games).values())))
        self._tell_absent(t, f"Turnier {t.id} ist zu Ende; 'turnier {t.id}' zeigt den Stand.")
        if t.invited is None:
            bystanders = self._rooms.hall.present.keys() - self._registry.listeners(t)
            self._registry.send(bystanders, Message((f"Turnier {t.id} ist zu Ende. {verdict}",)))
        await self._registry.publish(t)

    async def _close(self, tournament: Tournament) -> Tournament:
        over = await self._registry.save(
            replace(tournament, phase="over", plan=(), round_ends=None)
        )
        self._breaks.pop(over.id, None)
        self._published.pop(over.id, None)
        if alarm := self._alarms.pop(over.id, None):
            alarm.cancel()
        return over

    def _tell_absent(self, tournament: Tournament, line: str) -> None:
        here = {player.identity for player in self._registry.listeners(tournament)}
        for player in tournament.players:
            if player.entrant.identity not in here:
                self._post.notify(player.entrant, line)

    def _edition(self, tournament: Tournament) -> Edition | None:
        """A series keeps the settings of its room."""
        room = self._caller.room_of(tournament)
        return room.edition if room else self._rooms.editions.get(tournament.game)

    def _wake_in(self, id_: int, seconds: float) -> None:
        alarm = self._alarms.setdefault(id_, Alarm(self._clock))
        alarm.ring_by(self._clock.now() + seconds, partial(self.nudge, id_))
