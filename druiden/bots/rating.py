"""Rating the lines of a view, by the network and the rules of thumb together.

The network is too slow for hundreds of lines, and the rules of thumb know little of winning. So the
lines are sorted into plans, such as drawing a plant with one figure. The rules of thumb rank the
lines within a plan, and the network rates the best line of each.
"""

from collections.abc import Hashable, Sequence
from math import log, sqrt, tanh

from druiden.bots.chances import Estimator
from druiden.bots.scorer import Scorer
from tafelrunde.game import Rating

TRUST = 0.7
"""The network's share in the comparison of two plans."""
POINTS_PER_LOG_ODDS = 20
"""How many points by the rules of thumb multiply the odds of winning by e."""
MOST_PLANS = 12
MARGIN = 0.025
"""The least cost that is called a mistake, before the doubt that the deals leave."""
DISPUTED_MARGIN = 0.06
"""The same where the verdict rests on the network alone, or on the rules of thumb alone."""

_NEVER_CERTAIN = 1e-4
_VOTES = ("vote", "vote_spell", "runoff")
_VOTE_NOISE = 0.02


def rate(scorer: Scorer, estimator: Estimator, lines: Sequence[str], rough: bool) -> list[Rating]:
    """Rate these lines. If `rough`, the network only says how the game stands."""
    worth = scorer.worth
    thumb = {line: scorer.line(line) / POINTS_PER_LOG_ODDS for line in lines}
    trust = 0 if rough else _trust(scorer)
    leaders = _leaders(scorer, sorted(lines, key=lambda line: -thumb[line]), trust)
    rated = list(dict.fromkeys(leaders.values()))
    by_deal = dict(zip(rated, estimator.after(worth.view, worth.unseen, rated), strict=True))
    network = {line: _log_odds(float(chances.mean())) for line, chances in by_deal.items()}
    odds = {
        line: thumb[line] + trust * (network[leader] - thumb[leader])
        for line, leader in leaders.items()
    }
    _join_halves(odds)
    _keep_plain_vote(scorer, thumb, odds)
    best = max(lines, key=odds.__getitem__)
    top = leaders[best]
    spreads = {line: float((by_deal[top] - chances).std()) for line, chances in by_deal.items()}

    def rating(line: str) -> Rating:
        leader = leaders[line]
        agreed = not rough and thumb[line] < thumb[best] and network[leader] <= network[top]
        doubt = trust * spreads[leader] / sqrt(len(by_deal[top]))
        chance = _chance(network[top] + odds[line] - odds[best])
        return Rating(chance, (MARGIN if agreed else DISPUTED_MARGIN) + doubt)

    return list(map(rating, lines))


def _trust(scorer: Scorer) -> float:
    question = scorer.worth.view.question
    assert question is not None
    if question.kind in _VOTES:
        # There the rules of thumb count in no points, and only part equal lines.
        return 0.99
    # An exchange can always be undone, which the network would have to guess.
    return 0 if question.kind == "exchange" else TRUST


def _leaders(scorer: Scorer, ranked: Sequence[str], trust: float) -> dict[str, str]:
    """For each line, the one that the network rates in its place."""
    plans: dict[Hashable, str] = {}
    leaders = {}
    for line in ranked:
        plan = _plan(scorer, line)
        if len(plans) < (MOST_PLANS if trust else 1):
            plans.setdefault(plan, line)
        leaders[line] = plans.get(plan, ranked[0])
    return leaders


def _plan(scorer: Scorer, line: str) -> Hashable:
    worth = scorer.worth
    match line.split(" "):
        case ["zaubere", spell, _, _] if worth.kit.cards[spell].effect == "swap":
            return spell
        case ["ziehe" as means, figure, field, *_] | ["zaubere", means, figure, field]:
            met = scorer.places(figure).others.get(field)
            return means, figure, worth.kit.symbols.get(field), met
        case ["versetze", ghost, _]:
            return worth.figures[ghost].owner == worth.seat
        case ["nimm", *decks]:
            return tuple(sorted(decks))
    return line


def _join_halves(odds: dict[str, float]) -> None:
    """Rate the first of a magic move's two cards as the best pair that it can still become."""
    pairs = [line for line in odds if line.startswith("nimm ") and line.count(" ") == 2]
    for half in {pair.rpartition(" ")[0] for pair in pairs}:
        odds[half] = max(odds[pair] for pair in pairs if pair.startswith(half)) - _NEVER_CERTAIN


def _keep_plain_vote(scorer: Scorer, thumb: dict[str, float], odds: dict[str, float]) -> None:
    """Where a vote hardly matters, put the line for the seat's better cult first.

    The network's noise would often choose the other cult, which no player would understand.
    """
    question = scorer.worth.view.question
    if question and question.kind in _VOTES:
        plain, best = max(thumb, key=lambda line: (thumb[line], odds[line])), max(odds.values())
        if _chance(best) - _chance(odds[plain]) < _VOTE_NOISE:
            odds[plain] = best + _NEVER_CERTAIN


def _chance(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2


def _log_odds(chance: float) -> float:
    return log((chance + _NEVER_CERTAIN) / (1 - chance + _NEVER_CERTAIN))
