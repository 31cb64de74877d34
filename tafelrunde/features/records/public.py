"""What can be looked up over HTTP without a login: leaderboards, profiles and replays."""

from collections.abc import Sequence
from dataclasses import dataclass

from tafelrunde.features.records import history, queries
from tafelrunde.features.records.history import GameSummary
from tafelrunde.features.records.messages import Order
from tafelrunde.features.records.moves import moves_of
from tafelrunde.features.records.profiles import profile_of
from tafelrunde.features.records.steps import credit_of, open_step, step_of
from tafelrunde.features.records.summaries import past_game
from tafelrunde.game import number
from tafelrunde.house.people.privacy import require_may_open
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.views.looks import Looks
from tafelrunde.output.message import Profile
from tafelrunde.output.packages import Package
from tafelrunde.play.record import Record
from tafelrunde.store import standings
from tafelrunde.store.database import Database

_LOOKS = Looks(Profile("json", "utf-8", hints=False), graphics=False, dice="aus")


@dataclass(eq=False)
class PublicRecords:
    """Answers the routes of `Hooks.public`. A method's arguments are the parts of its path."""

    _database: Database
    _clock: Clock
    _roster: Roster
    _rooms: Rooms

    async def leaderboard(self, game: str, order: str = "") -> Sequence[Package]:
        if order not in ("", "monat", "wertung"):
            raise Refused(Code.BAD_ARGUMENT, "Diese Reihenfolge gibt es nicht.")
        month = standings.month_of(self._clock.unix_time()) if order == "monat" else None
        by: Order = "rating" if order == "wertung" else "points"
        games = [self._rooms.edition(game).game.name]
        return await self._database.read(queries.leaderboards, games, by, month, None)

    async def profile(self, name: str) -> Sequence[Package]:
        return [await profile_of(name, self._database, self._roster)]

    async def replay(self, id_: str, step: str = "0", code: str = "") -> Sequence[Package]:
        summary, record = await self._load(id_, code)
        shown = await open_step(past_game(summary, None), record, step_of(record, step), _LOOKS)
        credit = [await credit_of(self._database, self._rooms, summary)] if step == "ende" else []
        return [shown.data, shown.preview(), *credit]

    async def moves(self, id_: str, code: str = "") -> Sequence[Package]:
        summary, record = await self._load(id_, code)
        return [await moves_of(past_game(summary, None), record)]

    async def _load(self, id_: str, code: str) -> tuple[GameSummary, Record]:
        found = await self._database.read(history.load, number(id_) or 0)
        if found is None:
            raise Refused(Code.NO_GAME, "Eine beendete Partie mit dieser Nummer gibt es nicht.")
        require_may_open(found[0].setup, None, code)
        return found
