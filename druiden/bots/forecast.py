"""Reading the table: the likely scores and vote, and from them what a point is worth to whom."""

from dataclasses import dataclass
from math import exp, log, sqrt, tanh
from typing import NamedTuple

from druiden.bots.cards import Unseen, brew, plants_of
from druiden.bots.styles import Style
from druiden.rules.components import CULTS, Cult
from druiden.rules.kit import Kit
from druiden.rules.state import CENTRE, Figure, View

ByCult = dict[Cult, float]

_MOST_FOR_A_VOTE = 12
_MOST_FOR_THE_END = 80
_VOTE_SPELL_VARIANCE = 2


class Stakes(NamedTuple):
    """What points and votes are worth to the bot, in points that count whichever cult wins."""

    points: dict[int, ByCult]
    """For each seat, a point that counts only if that cult wins. Rivals' points are a loss."""
    sun_vote: float
    """One more vote for the sun; negative for a seat that hopes for the moon."""
    liking: ByCult
    """How well the seat fares if that cult wins."""


@dataclass(slots=True)
class Estimate:
    """What a player is expected to bring to the vote and the count."""

    score: ByCult
    votes: float
    unknown: int = 0
    """How many of their cards were guessed."""


class Forecast:
    def __init__(self, kit: Kit, style: Style, view: View, unseen: Unseen, turns: float) -> None:
        assert view.seat is not None
        self._kit, self._style, self._view, self._seat = kit, style, view, view.seat
        self._hands = {view.seat: self._held([card.id for card in view.hand])}
        if style.reads_table:
            self._hands |= {seat: self._estimated(unseen, seat) for seat in unseen.known}
        estimates, ghost_votes = self._estimates(turns)
        if style.reads_table:
            self._chance, self.stakes = self._judge(estimates, ghost_votes, turns)
        else:
            self.stakes = self._own_stakes(estimates[view.seat].score, unseen)

    def ending_with(self, figure: Figure) -> float:
        """The points gained if the game ended now, with this figure's step onto the Platz."""
        if not self._style.reads_table:
            return 0
        chance, _ = self._judge(*self._estimates(0, arriving=figure.id), 0)
        gain = self._style.doubt * (_log_odds(chance) - _log_odds(self._chance))
        return max(-_MOST_FOR_THE_END, min(_MOST_FOR_THE_END, gain))

    def _held(self, cards: list[str]) -> Estimate:
        kit = self._kit
        curses = sum(min(0, kit.cards[card].value) for card in cards)
        estimate = Estimate({}, 0)
        for cult in CULTS:
            points, potions, _ = brew(kit, plants_of(kit, cards, cult))
            estimate.score[cult] = points + potions * kit.points.potion + curses
            estimate.votes += potions
        return estimate

    def _estimated(self, unseen: Unseen, seat: int) -> Estimate:
        kit, known = self._kit, unseen.known[seat]
        estimate = self._held(known)
        estimate.unknown = unseen.unknown(seat)
        if not estimate.unknown:
            return estimate
        score, plants = estimate.score, dict.fromkeys(CULTS, 0.0)
        for name, copies in unseen.guessed(seat):
            card = kit.cards[name]
            if card.cult:
                score[card.cult] += copies * card.value
                plants[card.cult] += copies
            elif card.value:
                for cult in CULTS:
                    score[cult] += copies * card.value
        for cult in CULTS:
            # Some of the guessed plants fit, and every further one makes a potion likelier.
            missing = brew(kit, plants_of(kit, known, cult)).missing
            potions = max(0, plants[cult] - 0.6 * missing) / (kit.numbers.potion_kinds + 2)
            score[cult] += potions * kit.points.potion
            estimate.votes += potions
        return estimate

    def _estimates(self, turns: float, arriving: str = "") -> tuple[dict[int, Estimate], float]:
        """The estimates after so many more turns, and the sun's lead among the ghosts' votes."""
        kit, style = self._kit, self._style
        estimates = {s: Estimate(dict(h.score), h.votes, h.unknown) for s, h in self._hands.items()}
        ghost_votes = 0.0
        for figure in self._view.figures:
            ghost = kit.ghosts.get(figure.id)
            cult = ghost.cult if ghost else None
            if figure.at == CENTRE or figure.id == arriving:
                inside = 1.0
            elif figure.owner is None:
                continue
            else:
                # The free places are few, so at most every other figure finds one.
                inside = chance_in(turns, style.ghost_nerve if ghost else style.druid_nerve) / 2
            if cult:
                ghost_votes += inside if cult == "sonne" else -inside
            if figure.owner not in estimates:
                continue
            estimate, points = estimates[figure.owner], inside * kit.points.figure
            if figure.id == kit.thief:
                rid = chance_in(turns, style.riddance * (len(estimates) - 1))
                kept = 1 if figure.at == CENTRE else 1 - rid
                points = points * (inside == 1) - kept * kit.points.thief
            elif cult:
                estimate.score[cult] += (1 - inside) * kit.points.ghost
            else:
                estimate.votes += inside * (1 if ghost else kit.numbers.druid_votes)
            estimate.score["sonne"] += points
            estimate.score["mond"] += points
        return estimates, ghost_votes

    def _judge(
        self, estimates: dict[int, Estimate], ghost_votes: float, turns: float
    ) -> tuple[float, Stakes]:
        """The chance to win, and the stakes."""
        me = self._seat
        hidden = sum([estimate.unknown for estimate in estimates.values()]) / len(estimates)
        doubt = self._style.doubt * sqrt(0.2 + hidden / 4 + turns / 2)
        shares = {cult: _shares(estimates, cult, doubt) for cult in CULTS}
        liking = {cult: shares[cult][me] for cult in CULTS}
        lead, variance = ghost_votes, _VOTE_SPELL_VARIANCE + turns
        for seat, estimate in estimates.items():
            if seat == me:
                lean = tanh(20 * (liking["sonne"] - liking["mond"]) / (0.1 + turns))
            else:
                bias = estimate.score["sonne"] - estimate.score["mond"]
                lean = tanh(bias / (12 * sqrt(1 + estimate.unknown + turns)))
            lead += estimate.votes * lean
            variance += estimate.votes**2 * (1 - lean**2)
        slope = 0.85 / sqrt(variance)
        sun = (1 + tanh(slope * lead)) / 2
        odds: ByCult = {"sonne": sun, "mond": 1 - sun}
        # The floor keeps points worth having in a game that looks decided.
        weights = {cult: odds[cult] * (liking[cult] + 0.02) for cult in CULTS}
        own = {cult: weights[cult] * (1.02 - liking[cult]) for cult in CULTS}
        total = own["sonne"] + own["mond"]
        spite = self._style.spite / total
        points = {s: {c: -spite * weights[c] * shares[c][s] for c in CULTS} for s in estimates}
        points[me] = {cult: own[cult] / total for cult in CULTS}
        per_point = total / doubt
        vote = 2 * slope * sun * (1 - sun) * (liking["sonne"] - liking["mond"]) / per_point
        vote = max(-_MOST_FOR_A_VOTE, min(_MOST_FOR_A_VOTE, vote))
        chance = sum(odds[cult] * liking[cult] for cult in CULTS)
        return chance, Stakes(points, vote, liking)

    def _own_stakes(self, score: ByCult, unseen: Unseen) -> Stakes:
        """The stakes of a bot that ignores its rivals, and hopes for the cult that pays it more."""
        lean = tanh((score["sonne"] - score["mond"]) / 20)
        points = {seat: dict.fromkeys(CULTS, 0.0) for seat in unseen.known}
        points[self._seat] = {"sonne": 0.5 + lean / 5, "mond": 0.5 - lean / 5}
        return Stakes(points, lean * self._style.vote, score)


def chance_in(turns: float, odds_per_turn: float) -> float:
    odds = turns * odds_per_turn
    return odds / (1 + odds)


def _log_odds(chance: float) -> float:
    """A chance as log-odds, on which scale a sure loss is far worse than a likely one."""
    return log((chance + 1e-6) / (1 - chance + 1e-6))


def _shares(estimates: dict[int, Estimate], cult: Cult, doubt: float) -> dict[int, float]:
    """Each player's chance to win if that cult does."""
    best = max([estimate.score[cult] for estimate in estimates.values()])
    weights = {seat: exp((each.score[cult] - best) / doubt) for seat, each in estimates.items()}
    total = sum(weights.values())
    return {seat: weight / total for seat, weight in weights.items()}
