"""What the levels care about. All of them judge a line in points, with these weights.

Most weights are rounded blends of short runs of `python -m druiden.bots.tune`. `riddance` is set
so that a bot expects to pass Morrigan on about as often as it does. `thieving`, `rest`,
`banishment` and `shedding` are estimates. Short runs are noisy, so check new ones with `simulate`.
"""

from msgspec import Struct
from msgspec.structs import replace


class Style(Struct, frozen=True):
    """A bot's weights. The defaults are those of `schwer`, fitted by `druiden.bots.tune`."""

    reads_table: bool = True
    """Whether it estimates the others' hands, the vote and its chance to win."""
    plans_both_dice: bool = True
    slips: float = 0
    """How often it moves a figure without looking."""
    haste: float = 0
    """Points that it adds for any step onto the Platz."""
    shuns_cultless: bool = False
    """Whether it never summons the ghosts that have no cult."""

    foresight: float = 0.5
    """The weight of what a field promises for the next turn."""
    lure_fear: float = 0.33
    theft_fear: float = 0.45
    """The weights of losing a ghost, and of losing cards, before the next turn."""
    spite: float = 0.55
    """The weight of the rivals' points."""
    potion_hope: float = 0.23
    """The chance to get a card that a potion lacks."""
    spell: float = 5.5
    """The points for a spell that moves a figure."""
    banishment: float = 2
    """The points for a spell that banishes a ghost. They are few, as only one rival loses."""
    shedding: float = 0.3
    """The odds, for each turn left, of passing a curse on."""
    vote: float = 0.8
    """The least that a vote of its own is worth."""

    pace: float = 0.38
    """The turns that are left for each free place on the Platz."""
    ripening: float = 0.55
    """Further turns for each free place, while the plant deck is full."""
    druid_nerve: float = 1.8
    ghost_nerve: float = 0.27
    """The odds, for each turn left, that a figure still gets onto the Platz later."""
    income: float = 1.2
    """What a die earns in a turn, besides plants."""
    druid_income: float = 2.7
    """What a druid earns in a turn by meetings."""
    harvest: float = 0.35
    """The part of its turns in which a figure draws a plant."""
    power: float = 1.2
    """What a ghost's power earns in a turn."""
    double_draw: float = 0.7
    """The part of its turns in which the power `two_plants` gives a card."""
    riddance: float = 0.2
    """The odds, for each turn left and each rival druid, of passing the thief on."""
    thieving: float = 0.8
    """The weight of the theft that a summoned thief promises."""
    rest: float = 0.6
    """The turns that the thief loses for each round of rest."""
    tempo: float = 0.35
    """How much a lead speaks for filling the Platz."""
    doubt: float = 19
    """The points by which an estimate of a score may be off."""


HARD = Style()
MEDIUM = Style(
    reads_table=False,
    lure_fear=0,
    theft_fear=0,
    potion_hope=0,
    riddance=0,
    shedding=0,
    foresight=0.3,
)
EASY = replace(MEDIUM, plans_both_dice=False, foresight=0, slips=0.3)
HASTY = replace(HARD, haste=1000)
SHY = replace(HARD, shuns_cultless=True)
