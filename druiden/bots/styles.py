"""What the levels care about. All of them judge a line in points, with these weights."""

from msgspec import Struct
from msgspec.structs import replace


class Style(Struct, frozen=True):
    """The defaults are those of `schwer`. `python -m druiden.bots.tune` fits the numbers."""

    reads_table: bool = True
    """Whether it estimates the others' hands, the vote and its chance to win."""
    plans_both_dice: bool = True
    slips: float = 0
    """How often it moves a figure without looking."""
    haste: float = 0
    """Points that it adds for any step onto the Platz."""

    foresight: float = 0.78
    """The weight of what a field promises for the next turn."""
    lure_fear: float = 0.38
    theft_fear: float = 0.34
    """The weights of losing a ghost, and of losing cards, before the next turn."""
    spite: float = 0.52
    """The weight of the rivals' points."""
    potion_hope: float = 0.26
    """The chance to get a card that a potion lacks."""
    spell: float = 5.3
    """The points for a spell that moves or banishes a figure."""
    vote: float = 0.94
    """The least that a vote of its own is worth."""

    pace: float = 0.45
    """The turns that are left for each free place on the Platz."""
    druid_nerve: float = 1.4
    ghost_nerve: float = 0.31
    """The odds, for each turn left, that a figure still gets onto the Platz later."""
    income: float = 1
    """What a die earns in a turn, besides plants."""
    druid_income: float = 3.1
    """What a druid earns in a turn by meetings."""
    harvest: float = 0.48
    """The part of its turns in which a figure draws a plant."""
    power: float = 1.2
    """What a ghost's power earns in a turn."""
    double_draw: float = 0.48
    """The part of its turns in which the power `two_plants` gives a card."""
    riddance: float = 1
    """The odds, for each turn left, of passing the thief on."""
    tempo: float = 0.3
    """How much a lead speaks for filling the Platz."""
    doubt: float = 14
    """The points by which an estimate of a score may be off."""


HARD = Style()
MEDIUM = Style(
    reads_table=False, lure_fear=0, theft_fear=0, potion_hope=0, riddance=0, foresight=0.3
)
EASY = replace(MEDIUM, plans_both_dice=False, foresight=0, slips=0.3)
HASTY = replace(HARD, haste=1000)
