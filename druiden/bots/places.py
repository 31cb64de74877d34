"""What it is worth for a figure to land on a field, and to stand there until the next turn."""

from functools import cached_property

from druiden.bots.odds import SYMBOLS, Odds, best_of_each_offer
from druiden.bots.worth import Worth
from druiden.rules.components import Symbol
from druiden.rules.state import Figure

Encounters = list[tuple[dict[str, float], float]]
"""Other figures, each as its chance to be met from every field and the points at stake."""

_LASTING_MEETINGS = 0.25
"""The share of the meetings now in reach that still are once the others have moved."""


class Places:
    """What each field is worth to one of the seat's own figures."""

    def __init__(self, worth: Worth, odds: Odds, figure: Figure) -> None:
        self._worth, self._odds, self._kit, self.figure = worth, odds, worth.kit, figure
        self.others = {other.at: other for other in worth.on_rings if other.id != figure.id}
        self._moves: dict[str, float] = {}
        self._gains: dict[Symbol | None, float] = {s: self._symbol(s) for s in SYMBOLS}
        self._gains[None] = 0
        foresight = worth.style.foresight
        self._best = best_of_each_offer([foresight * self._gains[symbol] for symbol in SYMBOLS])
        self._threats = self._find_threats()
        self._chances = self._find_chances() if foresight else []

    def moving(self, field: str) -> float:
        """All that a move brings, against staying where the figure is."""
        if field not in self._moves:
            self._moves[field] = self._moving(field)
        return self._moves[field]

    def _moving(self, field: str) -> float:
        met, symbol = self.others.get(field), self._kit.symbols.get(field)
        gain = self.meeting(met) + self.landing(field) if met else self._gains[symbol]
        if symbol == "star" or (met and self.passes_thief(met)):
            # The figure leaves the rings or the seat, and with that all danger.
            return gain + self.danger(self.figure.at)
        return gain + self.staying(field) - self.here

    def landing(self, field: str) -> float:
        """What the symbol of a field gives."""
        met, symbol = self.others.get(field), self._kit.symbols.get(field)
        if met and symbol == "ghost":
            return self._worth.ghost_choice(False)[0]
        if met and symbol == "star" and self.passes_thief(met):
            return 0
        return self._gains[symbol]

    def _symbol(self, symbol: Symbol) -> float:
        worth = self._worth
        if symbol == "star":
            return worth.entering(self.figure)
        return worth.ghost_choice(True)[0] if symbol == "ghost" else worth.drawing_at(symbol)

    def passes_thief(self, met: Figure) -> bool:
        rival_druid = met.kind == "druid" and met.owner != self.figure.owner
        return rival_druid and self.figure.id == self._kit.thief

    def lures(self, met: Figure) -> bool:
        return (
            self.figure.kind == "druid"
            and met.kind == "ghost"
            and met.owner != self.figure.owner
            and not self._kit.protected(self._worth.view.figures, met)
        )

    def meeting(self, met: Figure) -> float:
        worth, rival = self._worth, met.owner
        if rival is None or rival == worth.seat:
            return 0
        if self.passes_thief(met):
            loot = max(worth.stealing(rival, 1), worth.stealing(rival, 2))
            return loot - worth.owning(self.figure) + worth.rival_owning(self.figure, rival)
        if self.lures(met):
            return worth.owning(met) - worth.rival_owning(met, rival)
        if self.figure.kind == met.kind == "druid":
            return worth.exchanging(rival)
        return 0

    @cached_property
    def here(self) -> float:
        return self.staying(self.figure.at)

    def staying(self, field: str) -> float:
        return self.promise(field) - self.danger(field)

    def promise(self, field: str) -> float:
        """What the next roll may offer from a field."""
        best, total = self._best, 0.0
        for offer, chance in self._odds.offers[field]:
            total += chance * best[offer]
        for hits, gain in self._chances:
            total += hits[field] * gain
        return total

    def aim(self, field: str) -> tuple[Symbol, float] | None:
        """The symbol that promises most from a field, and the chance that a roll offers it."""
        offers = self._odds.offers[field]
        chances = {
            symbol: sum(chance for offer, chance in offers if offer >> place & 1)
            for place, symbol in enumerate(SYMBOLS)
        }
        best = max(SYMBOLS, key=lambda symbol: chances[symbol] * self._gains[symbol])
        return (best, chances[best]) if chances[best] * self._gains[best] > 0 else None

    def danger(self, field: str) -> float:
        """What rivals may take by landing there. Nobody can land on a full field."""
        total = 0.0
        if field not in self.others:
            for hits, loss in self._threats:
                total += hits[field] * loss
        return total

    def _find_chances(self) -> Encounters:
        weight = self._worth.style.foresight * _LASTING_MEETINGS
        targets = (met for met in self.others.values() if self.lures(met) or self.passes_thief(met))
        return [(self._odds.hits[met.at], weight * max(0, self.meeting(met))) for met in targets]

    def _find_threats(self) -> Encounters:
        worth, style, hits = self._worth, self._worth.style, self._odds.hits
        if not (style.lure_fear or style.theft_fear):
            return []
        if self.figure.kind == "ghost":
            if self._kit.protected(worth.view.figures, self.figure):
                return []
            loss = style.lure_fear * max(0, worth.owning(self.figure))
            return [(hits[druid.at], loss) for druid in worth.rival_druids]
        cards = max(0, min(2, len(worth.hand)) * worth.average_card)
        # An exchange gives something back; the thief gives herself.
        threats = [(hits[druid.at], style.theft_fear * cards / 4) for druid in worth.rival_druids]
        for thief in worth.on_rings:
            if thief.id == self._kit.thief and thief.owner != worth.seat:
                threats.append((hits[thief.at], style.theft_fear * (cards - worth.owning(thief))))
        return threats
