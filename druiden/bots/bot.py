"""A bot that plays the line which its style values most."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from druiden.bots.odds import Odds
from druiden.bots.reasons import reason
from druiden.bots.scorer import Scorer
from druiden.bots.styles import Style
from druiden.bots.worth import Worth
from druiden.rules.kit import Kit
from druiden.rules.state import View
from tafelrunde.game import Bot

_TIE = 1e-9


@dataclass(eq=False)
class DruidBot(Bot[View]):
    _kit: Kit
    _odds: Odds
    _style: Style

    def choose(self, view: View, legal: Sequence[str], random: Random) -> str:
        lines = view.choices if view.begun else legal
        if len(lines) == 1:
            return lines[0]
        if view.moves and random.random() < self._style.slips:
            return random.choice([line for line in lines if line.startswith("ziehe")] or lines)
        values = list(map(self._scorer(view).line, lines))
        best = max(values) - _TIE
        # Ties go by lot: the order of the lines would favour the sun.
        return random.choice([line for line, v in zip(lines, values, strict=True) if v >= best])

    def reason(self, view: View, line: str) -> str:
        return reason(self._scorer(view), line)

    def _scorer(self, view: View) -> Scorer:
        return Scorer(Worth(self._kit, self._style, view), self._odds)
