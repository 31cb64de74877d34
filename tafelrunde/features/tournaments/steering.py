"""What an organiser may do to a tournament's course, and what only all of its players may."""

from dataclasses import dataclass

from msgspec.structs import replace

from tafelrunde.features.tournaments import rounds
from tafelrunde.features.tournaments.admission import require_organiser
from tafelrunde.features.tournaments.director import Director
from tafelrunde.features.tournaments.model import Tournament
from tafelrunde.features.tournaments.notices import (
    AbortAsked,
    FinalWhistle,
    TournamentPaused,
    Withdrew,
)
from tafelrunde.features.tournaments.notifier import TournamentNotifier
from tafelrunde.features.tournaments.seating import TournamentSeating
from tafelrunde.features.tournaments.service import Tournaments
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.uptime import Uptime
from tafelrunde.house.sessions.session import Session
from tafelrunde.output.hints import hinted

WHISTLE_SECONDS = 300


@dataclass(eq=False)
class Steering:
    _uptime: Uptime
    _quotas: Quotas
    _tournaments: Tournaments
    _notifier: TournamentNotifier
    _director: Director
    _roster: Roster
    _seating: TournamentSeating

    async def on_login(self, session: Session, player: Player) -> None:
        for t in self._tournaments.open.values():
            if t.paused and t.concerns(player.identity):
                session.screen.notify(TournamentPaused(t.heading, self._missing(t)))

    async def start(self, id_: int, player: Player) -> None:
        """Start the tournament for its organiser, or end its break. Any player may end a pause."""
        async with self._tournaments.editing(id_) as t:
            if t.paused and t.concerns(player.identity):
                await self._go_on(t, player)
                return
            self.require_can_start(t, player)
            if t.phase == "signup":
                self._quotas.store_game(player, games=t.expected_games)
            await self._director.begin_round(t)
            await self._notifier.show(await self._tournaments.find(id_), [player])

    async def _go_on(self, t: Tournament, player: Player) -> None:
        """End a pause for an organiser who does not play, or once most of the players are ready."""
        self._quotas.charge_change(player)
        t = replace(t, ready=tuple({*t.ready, player.identity}))
        is_neutral = t.is_led_by(player.identity) and not t.organiser_competes
        if (missing := self._missing(t)) and not is_neutral:
            await self._tournaments.save(t)
            self._notifier.tell(t, TournamentPaused(t.heading, missing))
            return
        now, timed = self._uptime.now(), t.has_time_limit and t.in_mid_round
        t = replace(
            t, paused=False, round_began=now, round_ends=now + 60 * t.minutes if timed else None
        )
        for game in (await self._tournaments.games(t)).values():
            if game.outcome is None:
                await self._seating.resume_game(game.game_id)
        await self._tournaments.save(t)
        await self._notifier.publish(t, player)
        self._director.advance_soon(t.id)

    def _missing(self, t: Tournament) -> int:
        """How many more must be ready and here, for that to be over half of its people."""
        people = [person for person in t.people() if t.includes(person.identity)]
        ready = sum(p.identity in t.ready and not self._roster.is_away(p) for p in people)
        return max(0, len(people) // 2 + 1 - ready)

    async def abort(self, id_: int, player: Player | None) -> None:
        """Call a tournament off for its organiser, or for an operator if `player` is None."""
        async with self._tournaments.editing(id_) as t:
            if player and t.organiser_competes and t.concerns(player.identity):
                await self._vote_to_abort(t, player)
                return
            if player:
                require_organiser(t, player)
            await self._director.call_off(t, "organiser" if player else "operator")

    async def _vote_to_abort(self, t: Tournament, player: Player) -> None:
        """Call it off once all its people agree. An organiser who asks first withdraws."""
        self._quotas.charge_change(player)
        t = replace(t, abort_votes=tuple({*t.abort_votes, player.identity}))
        undecided = [e.name for e in t.people(withdrawn=False) if e.identity not in t.abort_votes]
        if not undecided:
            await self._director.call_off(t, "agreed" if t.abort_votes[1:] else "organiser")
            return
        withdraws = t.is_led_by(player.identity) and t.includes(player.identity)
        if withdraws and (number := t.number_of(player.identity)) is not None:
            t = t.without(number)
        await self._tournaments.save(t)
        self._notifier.tell_about(t, player, AbortAsked(t.heading, player.name, undecided))
        if withdraws:
            self._notifier.tell_about(t, player, Withdrew(t.heading, player.name, t.in_mid_round))
        await self._notifier.publish(t, player)

    async def blow_whistle(self, id_: int, player: Player) -> None:
        """Have the live round end in five minutes, for its organiser."""
        async with self._tournaments.editing(id_) as t:
            await self.require_can_whistle(t, player)
            ends = self._uptime.now() + WHISTLE_SECONDS
            t = await self._tournaments.save(replace(t, round_ends=ends))
            self._notifier.tell(t, FinalWhistle(t.heading, WHISTLE_SECONDS))
            await self._notifier.publish(t)
            self._director.advance_soon(id_)

    async def require_can_whistle(self, t: Tournament, player: Player) -> None:
        require_organiser(t, player)
        if t.fern or t.is_series or t.paused or not t.in_mid_round:
            raise Refused(Code.NO_GAME, "Abpfeifen lässt sich nur eine laufende Live-Runde.")
        own, games = t.number_of(player.identity), await self._tournaments.games(t)
        if any(own in t.pairings[i].players and not g.outcome for i, g in games.items()):
            raise Refused(Code.STILL_PLAYING, "Das geht erst, wenn deine eigene Partie aus ist.")
        if t.round_ends is not None and t.round_ends <= self._uptime.now() + WHISTLE_SECONDS:
            raise Refused(Code.BAD_ARGUMENT, "Die Runde endet ohnehin früher.")

    def require_can_start(self, t: Tournament, player: Player) -> None:
        require_organiser(t, player)
        if t.phase == "running" and not t.in_break:
            raise Refused(Code.GAME_RUNNING, "Die Runde läuft noch.")
        if not rounds.can_go_on(t):
            raise Refused(Code.TOO_FEW_PLAYERS, _too_few(t, player.identity))
        if t.phase == "signup" and t.dated and any(map(self._roster.is_away, t.people())):
            raise Refused(
                Code.NOT_ALLOWED,
                "Vor seinem Termin beginnt es nur, wenn alle Angemeldeten da sind.",
            )


def _too_few(t: Tournament, organiser: str) -> str:
    ways = [] if t.includes(organiser) else [f"'turnier {t.id} mit' meldet dich an"]
    if t.phase == "signup":
        ways.append(f"'turnier {t.id} bot' holt einen Bot")
    cause = "Ein Turnier braucht zwei Spieler, darunter einen Menschen."
    return hinted(cause, f"; {', '.join(ways)}.") if ways else cause
