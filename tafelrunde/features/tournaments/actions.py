"""What a player may do in a tournament, so that a client offers nothing that would be refused."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from tafelrunde.features.tournaments.admission import MOST_PLAYERS, require_removable
from tafelrunde.features.tournaments.entries import Entries
from tafelrunde.features.tournaments.messages import GameTournamentActions
from tafelrunde.features.tournaments.model import Tournament
from tafelrunde.features.tournaments.notifier import TournamentNotifier
from tafelrunde.features.tournaments.service import Tournaments
from tafelrunde.features.tournaments.steering import Steering
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Refused
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.session import Session


@dataclass(eq=False)
class Actions:
    """Asks the same checks as the commands, and sends the answer to those who follow."""

    _tournaments: Tournaments
    _notifier: TournamentNotifier
    _entries: Entries
    _steering: Steering
    _following: Following

    def __post_init__(self) -> None:
        self._notifier.watchers_due.subscribe(self._following.add(self._package).changed)

    async def _package(self, session: Session, player: Player) -> GameTournamentActions | None:
        if (id_ := self._notifier.watched_by(session)) is None:
            return None
        t = self._tournaments.open.get(id_)
        if t is None or not t.is_visible_to(player.identity):
            return GameTournamentActions(id_, (), (), None)
        allowed, cannot_join = _as_player(t, player), None
        if not t.includes(player.identity):
            try:
                await self._entries.require_welcome(t, player)
                allowed.append("mit")
            except Refused as refused:
                cannot_join = refused.text(hints=False)
        if not t.is_led_by(player.identity):
            return GameTournamentActions(id_, allowed, (), cannot_join)
        allowed += await self._as_organiser(t, player)
        removable = [
            t.players[number].entrant.name
            for number in t.active
            if _passes(partial(require_removable, t, player, number))
        ]
        return GameTournamentActions(id_, list(dict.fromkeys(allowed)), removable, cannot_join)

    async def _as_organiser(self, t: Tournament, player: Player) -> list[str]:
        allowed = [] if t.organiser_competes else ["abbrechen"]
        if not t.paused and _passes(partial(self._steering.require_can_start, t, player)):
            allowed.append("start")
        with suppress(Refused):
            await self._steering.require_can_whistle(t, player)
            allowed.append("abpfiff")
        if not t.is_series and t.round <= t.rounds / 2:
            allowed.append("einladen")
        if t.phase == "signup":
            allowed += "tisch", "uhr", "tempo", "finale", "privat", "termin"
            allowed += ("vertretung",) if t.fern else ("zeit", "pause")
            allowed += ["bot"] * (len(t.players) < MOST_PLAYERS)
        return allowed


def _as_player(t: Tournament, player: Player) -> list[str]:
    identity = player.identity
    conditions = {
        "raus": t.includes(identity),
        "ablehnen": identity in t.unanswered,
        "start": t.paused and t.concerns(identity) and identity not in t.ready,
        "abbrechen": t.organiser_competes
        and t.concerns(identity)
        and identity not in t.abort_votes,
    }
    return [word for word, holds in conditions.items() if holds]


def _passes(check: Callable[[], None]) -> bool:
    try:
        check()
    except Refused:
        return False
    return True
