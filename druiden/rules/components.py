"""The format of the components file. Whatever passes its checks can be played and drawn."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from druiden.rules.board import BIT, TURNS, Shape
from tafelrunde.game import fold

Cult = Literal["sonne", "mond"]
Deck = Literal["pflanze", "sonne", "mond"]
Symbol = Literal["star", "plant", "ghost", "sun", "moon"]
Effect = Literal[
    "harvest", "wind", "peek", "banish", "swap", "rob", "add_vote", "strike_vote", "curse"
]
Power = Literal[
    "two_plants",
    "pass_druids",
    "one_less",
    "either_deck",
    "reroll",
    "protect",
    "free_vote",
    "thief",
]

CULTS: tuple[Cult, ...] = ("sonne", "mond")
DECKS: tuple[Deck, ...] = ("pflanze", "sonne", "mond")
MAX_PLAYERS = 5
MAX_DECK = 99
MAX_GIFT = 3
MAX_NAME = 14
MAX_STEPS = 9
_ARTICLES = ("den", "dem", "der", "die", "das", "meine", "meinen")
FILLERS = frozenset(("mit", "nach", "auf", "zu", "zum", "und", "von", "gegen", "fuer", *_ARTICLES))
"""Words that a player may type in a command, and that mean nothing there."""

Count = Annotated[int, Meta(ge=1, le=20)]
PointValue = Annotated[int, Meta(ge=0, le=999)]
Steps = Annotated[int, Meta(ge=1, le=MAX_STEPS)]

_NAME = re.compile(r"[A-ZÄÖÜ][A-Za-zÄÖÜäöüß]+")
# Words that already mean something where a name is typed.
_RESERVED = FILLERS | {*DECKS, *TURNS, "druide", "druiden", "links", "rechts", "ja", "nein"}


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry of the file."""


class Named(Entry, frozen=True):
    name: str

    def __post_init__(self) -> None:
        if not _NAME.fullmatch(self.name):
            raise ValueError(f"the name {self.name!r} must be one capitalised word of letters")
        if len(self.id) > MAX_NAME:
            raise ValueError(
                f"the name {self.name!r} is longer than {MAX_NAME} letters (an umlaut counts twice)"
            )
        if self.id in _RESERVED:
            raise ValueError(f"the name {self.name!r} already means something else in commands")

    @property
    def id(self) -> str:
        return fold(self.name)


class Board(Entry, frozen=True):
    star: tuple[str, ...]
    plant: tuple[str, ...]
    ghost: tuple[str, ...]
    sun: tuple[str, ...]
    moon: tuple[str, ...]

    def __post_init__(self) -> None:
        fields = (*self.star, *self.plant, *self.ghost, *self.sun, *self.moon)
        for field in fields:
            if field not in BIT:
                raise ValueError(f"{field!r} is no field: the rings are a1-a12, b1-b18 and c1-c24")
        _no_repeats(fields, "the field {!r} has more than one symbol")
        for field in self.star:
            if field[0] != "a":
                raise ValueError(f"the star {field!r} is not on the innermost ring")
        if 2 * len(self.star) < MAX_PLAYERS:
            raise ValueError(f"star needs at least 3 fields, to make room for {MAX_PLAYERS} druids")

    def symbols(self) -> dict[str, Symbol]:
        by_symbol: dict[Symbol, tuple[str, ...]] = {
            "star": self.star,
            "plant": self.plant,
            "ghost": self.ghost,
            "sun": self.sun,
            "moon": self.moon,
        }
        return {field: symbol for symbol, fields in by_symbol.items() for field in fields}


class Face(Entry, frozen=True):
    move: int | Shape
    circle: bool = False

    def __post_init__(self) -> None:
        if isinstance(self.move, int) and not 1 <= self.move <= MAX_STEPS:
            raise ValueError(f"the move {self.move} is not from 1 to {MAX_STEPS}")


class Plant(Named, frozen=True):
    value: PointValue
    count: Count
    mistletoe: bool = False


class Spell(Named, frozen=True):
    deck: Cult
    effect: Effect
    count: Count


class Ghost(Named, frozen=True):
    cult: Cult | None = None
    power: Power | None = None
    article: Literal["der", "die", "das"] | None = None
    gift: Annotated[tuple[Deck, ...], Meta(max_length=MAX_GIFT)] = ()
    """Whoever summons the ghost draws one card from each of these decks."""
    rests: bool = True
    """Whether `numbers.rest_rounds` holds for it."""

    def __post_init__(self) -> None:
        super().__post_init__()
        independent = self.power in ("free_vote", "thief")
        if independent and self.cult:
            raise ValueError(f"{self.name} has the power {self.power} and so can have no cult")
        if not independent and not self.cult:
            raise ValueError(f"{self.name} needs a cult, or the power free_vote or thief")

    @property
    def token(self) -> str:
        """The two letters that stand for this ghost in the picture."""
        return self.id[:2].capitalize()


class Points(Entry, frozen=True):
    figure: PointValue
    ghost: PointValue
    potion: PointValue
    thief: PointValue
    curse: PointValue
    leaderboard_divisor: Annotated[int, Meta(ge=1, le=999)]
    leaderboard_win: PointValue


class Numbers(Entry, frozen=True):
    figures_to_end: Annotated[int, Meta(ge=1, le=8)]
    druid_votes: Steps
    potion_kinds: Steps
    wind_steps: Steps
    last_round: Annotated[int, Meta(ge=1, le=99)]
    warning_rounds: Annotated[int, Meta(ge=0, le=99)]
    rest_rounds: Annotated[int, Meta(ge=0, le=9)] = 0

    def __post_init__(self) -> None:
        if self.warning_rounds > self.last_round:
            raise ValueError("warning_rounds is greater than last_round")


Faces = Annotated[tuple[Face, ...], Meta(min_length=1, max_length=12)]


class Components(Entry, frozen=True):
    board: Board
    dice: tuple[Faces, Faces]
    plants: Annotated[tuple[Plant, ...], Meta(max_length=12)]
    spells: Annotated[tuple[Spell, ...], Meta(max_length=20)]
    ghosts: Annotated[tuple[Ghost, ...], Meta(max_length=8)]
    points: Points
    numbers: Numbers

    def __post_init__(self) -> None:
        named = (*self.plants, *self.spells, *self.ghosts)
        _no_repeats((entry.id for entry in named), "more than one card or ghost is named {!r}")
        _no_repeats(
            (ghost.token for ghost in self.ghosts),
            "ghosts: two names begin with {!r}, and the picture shows only these letters",
        )
        _no_repeats(
            (ghost.power for ghost in self.ghosts if ghost.power),
            "ghosts: more than one has the power {!r}",
        )
        if sum(plant.mistletoe for plant in self.plants) != 1:
            raise ValueError("plants: exactly one must have `mistletoe: true`")
        if len(self.plants) <= self.numbers.potion_kinds:
            raise ValueError("plants: there are fewer kinds than numbers.potion_kinds asks for")
        if 2 * sum(plant.count for plant in self.plants) > MAX_DECK:
            raise ValueError(f"plants: more than {MAX_DECK} cards")
        if sum(spell.count for spell in self.spells) > MAX_DECK:
            raise ValueError(f"spells: more than {MAX_DECK} cards")


class Settings(Entry, frozen=True):
    """A room's settings with its components file read in. Each game keeps a copy."""

    components: Components


def _no_repeats(items: Iterable[str], complaint: str) -> None:
    for item, count in Counter(items).items():
        if count > 1:
            raise ValueError(complaint.format(item))
