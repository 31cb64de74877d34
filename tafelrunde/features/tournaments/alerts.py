"""Alerts about a tournament's round that is about to begin, or has just begun."""

from dataclasses import dataclass

from tafelrunde.features.tournaments import rounds
from tafelrunde.features.tournaments.calendar import REMINDER_SECONDS
from tafelrunde.features.tournaments.model import Tournament
from tafelrunde.features.tournaments.service import Tournaments
from tafelrunde.house.people.player import Player
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.uptime import Uptime
from tafelrunde.house.sessions.alerts import Alerts
from tafelrunde.output.alert import Alert
from tafelrunde.output.times import span

_LATE_SECONDS = 300
"""For how long after a round's start it is worth hurrying to the table."""


@dataclass(eq=False)
class RoundAlerts:
    _clock: Clock
    _uptime: Uptime
    _tournaments: Tournaments
    _alerts: Alerts

    def __post_init__(self) -> None:
        self._tournaments.changed.subscribe(
            lambda t: self._alerts.changed(person.identity for person in t.people())
        )

    async def of(self, player: Player) -> list[Alert]:
        own = (t for t in self._tournaments.open.values() if t.includes(player.identity))
        return [alert for t in own if not (t.fern or t.paused) and (alert := self._of(t, player))]

    def _of(self, t: Tournament, player: Player) -> Alert | None:
        if t.phase == "signup" and t.has_date:
            wait = t.due - self._clock.unix_time()
            if wait <= REMINDER_SECONDS:
                text = f"Noch {span(wait)} bis zur ersten Runde"
                return _alert(t, "date", text, REMINDER_SECONDS - wait, wait, live=False)
            self._alerts.changed([player.identity], wait - REMINDER_SECONDS + 1)
        elif t.in_break and rounds.can_go_on(t):
            return _alert(t, str(t.round + 1), "Gleich beginnt die nächste Runde", 1, _LATE_SECONDS)
        elif t.in_mid_round and (age := self._uptime.now() - (t.round_began or 0)) < _LATE_SECONDS:
            return _alert(t, str(t.round), "Die Runde hat begonnen", age, _LATE_SECONDS - age)
        return None


def _alert(
    t: Tournament, mark: str, text: str, age: float, left: float, live: bool = True
) -> Alert:
    return Alert(
        kind="round",
        topic=f"tournament {t.id}",
        mark=mark,
        title="Dein Turnier ruft",
        text=f"{t.name}: {text}",
        link=f"#/turnier/{t.id}",
        age=age,
        seconds_left=left,
        live=live,
    )
