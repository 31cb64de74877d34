"""A room's table. Every change takes one way: ask the rules, save, and only then tell."""

from __future__ import annotations

import asyncio
import contextlib
import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tafelrunde.game import Event, Refusal, Result, Viewer
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.services import Services
from tafelrunde.house.tables import checkpoint
from tafelrunde.house.tables.audience import Bulletin
from tafelrunde.house.tables.autopilot import Autopilot
from tafelrunde.house.tables.events import GameOver, Started
from tafelrunde.house.tables.idle import IdleWatch
from tafelrunde.house.tables.signup import SignUp
from tafelrunde.house.tables.sitting import Sitting
from tafelrunde.play.edition import Edition
from tafelrunde.play.match import Match
from tafelrunde.play.record import REMOVALS, Ending, Removal
from tafelrunde.store import archive, rounds
from tafelrunde.store.database import ChangeFailed, StoreError

if TYPE_CHECKING:
    from tafelrunde.house.places.room import Room

log = logging.getLogger(__name__)


class Table:
    def __init__(self, room: Room, edition: Edition, services: Services) -> None:
        self.room = room
        self.edition = edition
        """What the next round is played with. A running game keeps its own."""
        self.services = services
        self.lock = asyncio.Lock()
        """Held from a decision until it is saved and told."""
        self.running: Sitting | None = None
        self.last: Sitting | None = None
        self.broken = False
        """The running game has raised an exception, and is about to be stopped."""
        self.signup = SignUp(self)
        self.idle = IdleWatch(self)
        self.autopilot = Autopilot(self)

    @property
    def in_use(self) -> bool:
        return self.running is not None or self.signup.round is not None

    @property
    def shown(self) -> Sitting | None:
        """The game on the table. A finished one lies there until the next sign-up."""
        cleared = self.signup.round or (self.last and self.last.ending == "failed")
        return self.running or (None if cleared else self.last)

    def seat_of(self, player: Player) -> int | None:
        return self.running.seats.get(player) if self.running else None

    def holds(self, player: Player) -> bool:
        return self.seat_of(player) is not None or player in self.signup.players()

    def require_seat(self, player: Player) -> tuple[Sitting, int]:
        if self.running is None:
            raise Refused(Code.NO_GAME, f"Hier läuft kein Spiel; {self.signup.next_step(player)}")
        seat = self.running.seats.get(player)
        if seat is None:
            raise Refused(
                Code.NOT_PLAYING,
                "Du schaust nur zu; mit 'mitspielen' meldest du dich für die nächste Runde an.",
            )
        return self.running, seat

    def explain(self, refusal: Refusal, player: Player) -> Refused:
        sitting = self.running
        viewer = Viewer(self.seat_of(player), sitting.names if sitting else ())
        return Refused(refusal.code, (sitting or self).edition.presenter.explain(refusal, viewer))

    # Changes

    async def start(self, player: Player) -> None:
        async with self.lock:
            if self.running is not None:
                raise Refused(Code.GAME_RUNNING, "Hier läuft noch ein Spiel; warte sein Ende ab.")
            round_ = self.signup.seated_round(player)
            sitting = Sitting.begin(round_, self.edition)
            await self.services.database.write(rounds.save, round_, sitting.edition)
            self.signup.clear()
            self.take_up(sitting)
            bulletin = Bulletin(
                self.room, sitting, (Started(None), *sitting.match.events), sitting.turn
            )
            bulletin.with_board = True
            self.publish(bulletin)
            self.resume()

    async def act(self, player: Player, line: str) -> None:
        async with self.lock:
            sitting, seat = self.require_seat(player)
            refusal = await self._play(sitting, seat, line)
            if refusal is not None:
                raise self.explain(refusal, player)

    async def play_unless_stale(self, sitting: Sitting, seq: int, seat: int, line: str) -> None:
        """Play a line that was chosen for this very position, where it must be legal."""
        async with self.lock:
            current = self.running is sitting and sitting.seq == seq
            if current and (refusal := await self._play(sitting, seat, line)):
                raise ValueError(f"{line!r} was chosen for seat {seat} and refused: {refusal}")

    async def leave(self, player: Player, reason: Removal) -> None:
        async with self.lock:
            await self._play(*self.require_seat(player), f"!{reason}")

    async def remove_idler(self, seat: int) -> None:
        async with self.lock:
            if self.running is not None and self.idle.overdue(seat):
                with contextlib.suppress(StoreError, Refused):
                    await self._play(self.running, seat, "!idle")

    async def stop(self, sitting: Sitting, ending: Ending) -> None:
        """End a game without a result, if it still runs."""
        async with self.lock:
            if self.running is sitting:
                await self._archive(sitting, ending, None)
                sitting.seq += 1
                self._conclude(sitting, ending, None, ())

    def fail(self, fault: Exception) -> None:
        """A fault in a game stops that game and nothing else."""
        log.error("the game in room %s has failed", self.room.id, exc_info=fault)
        if self.running is not None and not self.broken:
            self.broken = True
            self.resume()

    def take_up(self, sitting: Sitting) -> None:
        """Put a game on the table, new or restored."""
        self.running, self.last = sitting, None
        for seat, entrant in sitting.entrants.items():
            if player := self.services.roster.of(entrant):
                sitting.seat(seat, player)

    def resume(self) -> None:
        """Set the clocks and bots going: at the start, after a restart and after an outage."""
        self.signup.watch_absent()
        if self.running is None:
            return
        if self.broken:
            self.services.tasks.spawn(self._stop_broken(self.running))
            return
        self.idle.restart(self.running.turn)
        self.idle.review_patience()
        self.autopilot.nudge()

    def publish(self, bulletin: Bulletin) -> None:
        try:
            bulletin.deliver()
        except Exception as fault:
            self.fail(fault)
            if self.running is None:
                self.room.tell("Das Spiel ist aus. Ein Fehler im Server verhindert die Anzeige.")

    async def _play(self, sitting: Sitting, seat: int, line: str) -> Refusal | None:
        if self.broken:
            raise _stopped()
        try:
            match = sitting.match.play(seat, line)
            if isinstance(match, Refusal):
                return match
            await self._commit(sitting, seat, line, match)
        except Exception as fault:
            if isinstance(fault, StoreError) and not isinstance(fault, ChangeFailed):
                raise
            self.fail(fault)
            raise _stopped() from fault
        return None

    async def _commit(self, sitting: Sitting, seat: int, line: str, match: Match) -> None:
        database = self.services.database
        removal = line in REMOVALS
        leaver = (sitting.humans[seat], seat) if removal else None
        ending: Ending = "finished"
        result = sitting.rules.result(match.state)
        if result is None and removal and len(sitting.humans) == 1:
            ending, result = "abandoned", sitting.rules.abandoned(match.state)

        entry = rounds.log_line(seat, line, match.drawn)
        if result is not None:
            await self._archive(sitting, ending, result, entry, match.events)
        else:
            if sitting.seq % checkpoint.ACTIONS_BETWEEN_CHECKPOINTS == 0:
                saved = bytes(sitting.log), checkpoint.snapshot(sitting)
                database.write_behind(rounds.checkpoint, sitting.id, sitting.seq, *saved)
            await database.append((sitting.id, sitting.seq + 1, entry))

        self.services.collector.played()
        waiting = sitting.turn
        sitting.advance(seat, line, entry, match)
        if result is not None:
            self._conclude(sitting, ending, result, match.events, leaver)
        else:
            asked = [other for other in sitting.turn if other == seat or other not in waiting]
            # A removal may change the question of those who were already to act.
            bulletin = Bulletin(
                self.room, sitting, match.events, sitting.turn if removal else asked
            )
            bulletin.leaver = leaver
            self.publish(bulletin)
            self.idle.restart(asked)
            self.autopilot.nudge()
        if leaver:
            self.idle.review_patience()
            note = f"Während du fort warst, bist du aus Partie {sitting.id} ausgeschieden."
            self.services.roster.unseated(leaver[0], note)

    async def _archive(
        self,
        sitting: Sitting,
        ending: Ending,
        result: Result | None,
        last_entry: bytes = b"",
        last_events: Sequence[Event] = (),
    ) -> None:
        finished = archive.Finished(
            sitting.round,
            sitting.edition,
            sitting.setup_chance,
            bytes(sitting.log) + last_entry,
            int(self.services.clock.unix_time()),
            ending,
            result,
            sitting.tally([dict(counters) for counters in sitting.counters], last_events),
        )
        await self.services.database.write(archive.finish, finished)

    def _conclude(
        self,
        sitting: Sitting,
        ending: Ending,
        result: Result | None,
        events: Sequence[Event],
        leaver: tuple[Player, int] | None = None,
    ) -> None:
        sitting.end(ending, result)
        self.running, self.last, self.broken = None, sitting, False
        self.idle.stop()
        over = GameOver(None, ending, result.winners if result else (), sitting.round.seed.hex())
        bulletin = Bulletin(self.room, sitting, (*events, over))
        bulletin.leaver = leaver
        self.publish(bulletin)
        self.signup.table_is_free()
        note = f"Dein Spiel ist inzwischen zu Ende; 'partie {sitting.id}' zeigt, wie es ausging."
        for player in sitting.seats:
            self.services.roster.unseated(player, note)
        self.room.close_when_idle()

    async def _stop_broken(self, sitting: Sitting) -> None:
        with contextlib.suppress(StoreError):  # tried again when the outage ends
            await self.stop(sitting, "failed")


def _stopped() -> Refused:
    return Refused(Code.GAME_STOPPED, "Ein Fehler im Server hat dieses Spiel gestoppt.")
