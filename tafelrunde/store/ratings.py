"""Ratings, by OpenSkill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from tafelrunde.store.placings import Placing

# Stored skills and ratings rest on these numbers, so none is left to the library's defaults.
_MU = 25.0
_SIGMA = _MU / 3
_BETA = _MU / 6
_TAU = _MU / 300
_KAPPA = 0.0001
_FIRST_RATING = 1000
_RATING_PER_MU = 40


class Skill(NamedTuple):
    mu: float = _MU
    sigma: float = _SIGMA

    @property
    def rating(self) -> int:
        """The rating shown. It is cautious, so that a few lucky games do not top the list."""
        return round(_FIRST_RATING + _RATING_PER_MU * (self.mu - 3 * self.sigma))


def after_game(skills: Sequence[Skill], placings: Sequence[Placing]) -> list[Skill]:
    model = PlackettLuce(mu=_MU, sigma=_SIGMA, beta=_BETA, kappa=_KAPPA, tau=_TAU)
    teams = [[model.rating(*skill)] for skill in skills]
    rated = model.rate(teams, ranks=[float(placing.place) for placing in placings])
    updated = [Skill(player.mu, player.sigma) for (player,) in rated]
    # A lost game lowers sigma too, which can outweigh the loss. Leaving must never pay.
    return [
        old if placing.left and new.rating > old.rating else new
        for old, new, placing in zip(skills, updated, placings, strict=True)
    ]
