"""How much a player or an address may do, counted so that logging in again gains nothing."""

import math
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass

from tafelrunde.game import counted
from tafelrunde.house.people.player import Player, Rates
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.throttle import Allowances
from tafelrunde.store.unfinished import Word

_KB_FOR_A_GAME = 4
_REFILL_SECONDS = 60
_ANALYSING_PLAYERS = 4
"""An address may ask for as many analyses as this many players."""


@dataclass(eq=False)
class Quotas:
    _config: LiveConfig
    _clock: Clock

    def __post_init__(self) -> None:
        self._stored = Allowances(3600)
        self._reports = Allowances(3600)
        self._analyses = Allowances(3600)
        self._kept_rates: OrderedDict[str, tuple[float, list[Rates]]] = OrderedDict()
        """By budget key: when the last player left, and the rates of those who have."""

    def logged_out(self, player: Player) -> None:
        """Keep the player's rates until they have refilled, for the account or the next guest."""
        now, key = self._clock.now(), player.budget_key
        _, kept = self._kept_rates.pop(key, (now, []))
        self._kept_rates[key] = now, [*kept, player.rates]
        player.rates = Rates()
        while next(iter(self._kept_rates.values()))[0] < now - _REFILL_SECONDS:
            self._kept_rates.popitem(last=False)

    def logged_in(self, player: Player) -> None:
        if kept := self._kept_rates.get(player.budget_key, (0, []))[1]:
            player.rates = kept.pop()

    def charge_change(self, player: Player) -> None:
        """Count a change that others are told of, such as a sign-up, or refuse it as too fast."""
        limits = self._config.current.limits
        limit = limits.rate(limits.signups_per_minute)
        if player.rates.signups.take(limit, self._clock.now()):
            raise Refused(
                Code.TOO_FAST,
                f"Du änderst die Anmeldung zu oft: erlaubt ist {limit}-mal je Minute.",
            )

    def store_game(self, starter: Player, words: Sequence[Word] = (), games: int = 1) -> None:
        limits = self._config.current.limits
        limit = limits.for_address(limits.rate(limits.stored_kb_per_hour))
        size = games * _KB_FOR_A_GAME + sum(len(word.text.encode()) for word in words) // 1000
        cost = min(size, limit // 2 if games > 1 else limit)  # no tournament is too large to start
        if wait := self._stored.take(starter.address_group, limit, self._clock.now(), cost):
            minutes = counted(math.ceil(wait / 60), "Minute", "Minuten")
            raise Refused(
                Code.LIMIT_REACHED,
                f"Von deiner Adresse wurden zu viele Spiele begonnen; in {minutes} geht es wieder.",
            )

    def report(self, player: Player) -> None:
        limits = self._config.current.limits
        limit = limits.rate(limits.reports_per_hour)
        now, whole_address = self._clock.now(), limits.for_address(limit)
        if self._reports.take(player.budget_key, limit, now) or self._reports.take(
            f"all of {player.address_group}", whole_address, now
        ):
            raise Refused(
                Code.TOO_FAST,
                f"Du hast schon sehr viel gemeldet: erlaubt ist {limit}-mal je Stunde.",
            )

    def analyse(self, player: Player) -> None:
        limits, now = self._config.current.limits, self._clock.now()
        limit = limits.rate(limits.analyses_per_hour)
        whole_address = limits.for_address(_ANALYSING_PLAYERS * limit)
        if wait := self._analyses.take(player.budget_key, limit, now) or self._analyses.take(
            f"all of {player.address_group}", whole_address, now
        ):
            minutes = counted(math.ceil(wait / 60), "Minute", "Minuten")
            raise Refused(
                Code.TOO_FAST, f"Das sind zu viele Analysen; in {minutes} gibt es die nächste."
            )
