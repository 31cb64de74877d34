"""Telling a player right after a bad move what would have been better."""

from contextlib import suppress
from dataclasses import dataclass

from tafelrunde.commands.registry import Call, command
from tafelrunde.features.learning.messages import Corrected
from tafelrunde.features.learning.verdicts import Verdicts
from tafelrunde.game import Viewer
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Refused
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.sessions.preferences import Preferences
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.tables.updates import Typed
from tafelrunde.play.analysis.position import is_choice
from tafelrunde.play.analysis.sentences import correction


@command("trainer", "an|aus", "Lernen", "Nennt nach einem schlechten Zug sofort den besseren.")
async def set_trainer(call: Call, *, preferences: Preferences) -> None:
    if choice := call.choice("an", "aus"):
        await preferences.change(call.session, trainer=choice == "an")
    if not call.player.settings.trainer:
        call.tell("Der Trainer ist aus.")
        return
    call.tell("Der Trainer ist an: Nach einem klaren Fehler nennt er dir den besseren Zug.")
    game = call.room.running.game if call.room.running else None
    if game and game.edition.judge is None:
        call.tell(f"{game.edition.game.title} kennt er allerdings nicht.")
    elif game is None or game.rated:
        call.tell("In gewerteten Partien schweigt er.")


@dataclass(eq=False)
class Trainer:
    _tasks: Tasks
    _tables: Tables
    _roster: Roster
    _sessions: Sessions
    _verdicts: Verdicts

    def __post_init__(self) -> None:
        self._tables.typed.subscribe(self._watch)

    def _watch(self, typed: Typed) -> None:
        if typed.game.rated or not typed.game.edition.judge:
            return
        if (player := self._roster.of(typed.seat.entrant)) and player.settings.trainer:
            self._tasks.spawn(self._review(player, typed))

    async def _review(self, player: Player, typed: Typed) -> None:
        game, seat, state = typed.game, typed.seat.number, typed.before.state
        if not (
            is_choice(game.edition, state, seat) and typed.line in game.rules.legal(state, seat)
        ):
            return
        viewer = Viewer(seat, game.names)
        with suppress(Refused, TimeoutError):  # too many moves a minute, or no worker
            said = await self._verdicts.on(player, game.edition, state, typed.line, viewer)
            if said.mistake:
                notice = Corrected(game.id, said.played, said.better, said.cost, correction(said))
                self._sessions.notify(player, notice)
