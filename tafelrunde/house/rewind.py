"""The start from data that has gone back in time: a backup, or a log that has lost its end.

A game that runs in such data may have ended since. Its seed is public then, and with it every hand
and every future roll. So it goes on under a new seed, and whatever was live waits for its players.
"""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from tafelrunde.game import Refusal, counted
from tafelrunde.game.chance import SEED_BYTES
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.wiring import RandomBytes
from tafelrunde.house.tables import checkpoint
from tafelrunde.house.tables.clocks import time_control
from tafelrunde.house.tables.day_clocks import DayClocks
from tafelrunde.house.tables.journal import Journal
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.views import narration
from tafelrunde.output.hints import hint
from tafelrunde.play.record import RESEED
from tafelrunde.store import parking, post, rewinds, unfinished
from tafelrunde.store.database import Change, Database, together
from tafelrunde.store.parking import Parking
from tafelrunde.store.unfinished import StoredGame, log_line

log = logging.getLogger(__name__)

_GAMES_AT_ONCE = 200


@dataclass(eq=False)
class Rewind:
    """Its two steps run at every start, before games resume. They finish what an earlier began."""

    _config: LiveConfig
    _database: Database
    _clock: Clock
    _days: DayClocks
    _journal: Journal
    _roster: Roster
    _random_bytes: RandomBytes

    async def notice(self, seeds_are_secret: bool, also: Sequence[Change]) -> None:
        """If the data has gone back in time, note its games as exposed, and make these changes."""
        origin = await self._database.read(rewinds.origin)
        if origin and seeds_are_secret:
            await self._database.write(rewinds.unmark)
            log.warning(
                "starting from %s; its games go on, since you vouch for their seeds", origin
            )
        elif origin:
            new_seed = partial(self._random_bytes, SEED_BYTES)
            distrust = partial(rewinds.distrust_seeds, new_seed=new_seed)
            await self._database.write(together, distrust, rewinds.forget_ended, *also)
            log.warning(
                "starting from %s, whose seeds may have been published since: games and sign-ups "
                "get new ones, and live games wait in a pause",
                origin,
            )
        elif seeds_are_secret:
            log.warning("--seeds-are-secret has no effect, since this is no start from a backup")

    async def renew_games(self) -> None:
        """Give each exposed game a new seed, or abort it if its rules cannot take one."""
        exposed = sorted(await self._database.read(rewinds.exposed))
        if not exposed:
            return
        live = {stored.setup.id: stored for stored in await self._database.read(unfinished.load)}
        outcomes: list[str] = []
        for start in range(0, len(exposed), _GAMES_AT_ONCE):
            some = exposed[start : start + _GAMES_AT_ONCE]
            outcomes += await asyncio.gather(*(self._renew(id_, live.get(id_)) for id_ in some))
        await self._database.write(rewinds.forget_ended)
        for outcome in {"gave a new seed to", "aborted"}.intersection(outcomes):
            log.warning("%s %s", outcome, counted(outcomes.count(outcome), "game", "games"))

    async def _renew(self, game_id: int, stored: StoredGame | None) -> str:
        """Renew or abort one game, and say which for the log."""
        parked = None if stored else await self._database.read(parking.load, game_id)
        stored = parked.stored if parked else stored
        assert stored is not None
        try:
            game = checkpoint.restore(stored)
            goes_on = self._reseed(game)
        except Exception:  # the recovery logs what is wrong with it
            log.warning("game %d waits for the first start that can load it", game_id)
            return "left"
        if not goes_on:
            note = (
                f"Der Server musste auf einen älteren Stand zurück. Partie {game.id} ist deshalb "
                "abgebrochen und wird nicht gewertet."
            )
            await self._journal.finish(game, "aborted", None, also=[self._tell(game, note)])
            return "aborted"
        game.caught_up |= parked.caught_up if parked else {}
        after = self._fresh_clocks(game, parked.parking if parked else None)
        note = narration.reseeded(f"Partie {game.id}", game.rules.open_information)
        if after and after.paused_until:
            note += " Sie macht Pause" + hint(f", bis ihr 'fortsetzen {game.id}' tippt") + "."
        done = partial(rewinds.renewed, game_id=game.id)
        await self._journal.reseed(game, after, self._tell(game, note), done)
        return "gave a new seed to"

    def _reseed(self, game: RunningGame) -> bool:
        """Play the step to a new seed, if the game's rules have one."""
        seed, seat, setup = self._random_bytes(SEED_BYTES), min(game.seats), game.setup
        match = replace(game.match, next_seeds=(seed,)).play(seat, RESEED)
        if isinstance(match, Refusal):
            return False
        game.describe(
            replace(
                setup,
                reseeds=(*setup.reseeds, seed),
                unrated=game.setup.unrated or not game.rules.open_information,
                seconds_used=(),
                clock=setup.clock or time_control(self._config.current),
            )
        )
        game.advance(seat, RESEED, log_line(seat, RESEED, match.drawn), match)
        return True

    def _fresh_clocks(self, game: RunningGame, before: Parking | None) -> Parking | None:
        if not game.people:  # nobody could end a pause among bots
            return before and self._days.running(game, game.match)
        if game.fern and not (before and before.paused_until):
            return self._days.running(game, game.match)
        return self._days.paused()

    def _tell(self, game: RunningGame, note: str) -> Change:
        """Leave a note for a game's guests, and give the change that stores it for accounts."""
        people = [seat.entrant for seat in game.people.values()]
        for guest in (Player.from_entrant(entrant) for entrant in people if not entrant.account):
            earlier = self._roster.take_note(guest)
            self._roster.leave_note(guest, f"{earlier}\n{note}" if earlier else note)
        item = post.Item("notice", "", note, int(self._clock.unix_time()))
        return partial(post.keep, accounts=[e.account for e in people if e.account], item=item)
