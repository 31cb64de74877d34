"""How the vote stands by what everyone can see. Potions and sealed votes are secret."""

from functools import lru_cache

from druiden.rules.kit import Kit, standing_at
from druiden.rules.state import CENTRE, Figure, View, Votes
from druiden.rules.vote import ghost_votes


def public_votes(kit: Kit, view: View) -> tuple[Votes, int]:
    """The votes of the cult ghosts on the Platz, and how many there have yet to get a cult."""
    present = tuple([size is not None for size in view.hand_sizes])
    return _count(kit, present, *standing_at(view.figures, CENTRE))


@lru_cache(maxsize=4096)
def _count(kit: Kit, present: tuple[bool, ...], *there: Figure) -> tuple[Votes, int]:
    cults = [vote.cult for vote in ghost_votes(kit, there)]
    undecided = 0
    for figure in there:
        # The votes of a player who has left lapse.
        if figure.owner is not None and present[figure.owner]:
            if figure.kind == "druid":
                undecided += kit.numbers.druid_votes
            elif kit.ghosts[figure.id].power == "free_vote":
                undecided += 1
    return Votes(cults.count("sonne"), cults.count("mond")), undecided
