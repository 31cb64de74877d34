"""The data of a game: its parts, the whole secret state, and what one seat sees of it."""

from typing import Literal

from msgspec import Struct

from druiden.rules.board import Move
from druiden.rules.components import Cult, Deck, Effect
from tafelrunde.game import Result

WAITING = "waiting"
OUTSIDE = "outside"
CENTRE = "centre"

QuestionKind = Literal[
    "enter",
    "roll",
    "move",
    "deck",
    "exchange",
    "give",
    "steal",
    "ghost",
    "vote",
    "vote_spell",
    "runoff",
]


def druid_of(seat: int) -> str:
    """The id of a seat's druid, which also stands for that player in a line."""
    return f"d{seat + 1}"


def seat_of(druid: str) -> int:
    return int(druid[1:]) - 1


class Figure(Struct, frozen=True, cache_hash=True):
    id: str
    kind: Literal["druid", "ghost"]
    owner: int | None
    at: str
    """Where it is: a field, `waiting`, `outside` or `centre`."""
    wakes: int = 0
    """The first round in which a die can move a summoned ghost."""


class Card(Struct, frozen=True, cache_hash=True):
    id: str
    name: str
    cult: Cult | None
    """A plant's cult. None for a spell."""
    value: int
    deck: Deck
    effect: Effect | None = None


class Die(Struct, frozen=True):
    move: Move
    circle: bool
    used: bool = False


class Question(Struct, frozen=True):
    """What the game waits for. All of it is public."""

    kind: QuestionKind
    seats: tuple[int, ...]
    figure: str | None = None
    """The figure whose landing is being played out."""
    other: int | None = None
    """The player whom it met."""
    count: int = 0
    """The cards that can be drawn (exchange), or are owed (give)."""
    decks: tuple[Deck, ...] = ()


class Turn(Struct, frozen=True):
    seat: int
    round: int
    spent: tuple[str, ...] = ()
    """Figures that a die has moved in this turn, or that were gained in it."""
    cast: bool = False
    rerolled: bool = False


class Reach(Struct, frozen=True):
    """Where one die can take one figure."""

    figure: str
    die: str
    fields: tuple[str, ...]


class Glimpse(Struct, frozen=True):
    """Cards that `seat` saw in the hand of `holder`, or saw go there."""

    seat: int
    holder: int
    cards: tuple[str, ...]
    sure: bool
    """Whether the cards must still be there: the holder has lost none to a third player."""


class Vote(Struct, frozen=True):
    """The votes that one figure, or one player with druid and potions, gives to a cult."""

    seat: int | None
    """Who chose the cult. None for a ghost that votes for its own."""
    figure: str
    cult: Cult
    count: int
    potions: tuple[tuple[str, ...], ...] = ()


class Votes(Struct, frozen=True):
    """A count of votes."""

    sonne: int = 0
    mond: int = 0

    def of(self, cult: Cult) -> int:
        return self.sonne if cult == "sonne" else self.mond

    def plus(self, cult: Cult, count: int) -> "Votes":
        if cult == "sonne":
            return Votes(max(0, self.sonne + count), self.mond)
        return Votes(self.sonne, max(0, self.mond + count))


class VoteSpell(Struct, frozen=True):
    """A spell that has been cast on the count."""

    seat: int
    spell: str
    cult: Cult
    change: int


class Score(Struct, frozen=True):
    """One player's points, item by item. `thief` and `curse` are negative or 0."""

    seat: int
    figures: int
    ghosts: int
    plants: int
    potions: int
    thief: int
    curse: int
    total: int
    brewed: int
    """How many potions the player holds, of either cult."""


class Outcome(Result, frozen=True):
    cult: Cult | None
    """The cult that won the vote. None if there was no vote."""


class State(Struct, frozen=True):
    figures: tuple[Figure, ...]
    """The druids in seat order, then the ghosts."""
    hands: tuple[tuple[str, ...] | None, ...]
    """Each seat's cards, sorted. None for a seat that is empty or was left."""
    decks: tuple[tuple[str, ...], ...]
    """Each deck's cards, in the order of `DECKS`, top card first."""
    most_spells: tuple[int, ...]
    """By seat: the most spells that the hand can hold, judged by public events alone."""
    first: int
    turn: Turn
    question: Question | None = None
    begun: str = ""
    """In a draft, the opening words of a line whose rest the player is being asked for."""
    dice: tuple[Die, ...] = ()
    taken: tuple[str, ...] = ()
    """The cards drawn in an exchange that is still open."""
    played: tuple[str, ...] = ()
    glimpses: tuple[Glimpse, ...] = ()
    sealed: tuple[Vote, ...] = ()
    shown: tuple[Vote, ...] = ()
    votes: Votes | None = None
    scores: tuple[Score, ...] = ()
    outcome: Outcome | None = None
    conceded: bool = False
    """Whether someone has left after really playing, so that a last player left is scored."""
    vote_spells: tuple[VoteSpell, ...] = ()
    tie: Votes | None = None


class DeckSizes(Struct, frozen=True):
    pflanze: int
    sonne: int
    mond: int


class View(Struct, frozen=True, cache_hash=True):
    """All that one seat, or a spectator, may know. Cards other than `hand` are given by id."""

    seat: int | None
    figures: tuple[Figure, ...]
    dice: tuple[Die, ...]
    hand: tuple[Card, ...]
    hand_sizes: tuple[int | None, ...]
    most_spells: tuple[int, ...]
    """By seat: the most spells that the hand can hold, judged by public events alone."""
    decks: DeckSizes
    played: tuple[str, ...]
    """The spells that have been cast, and are out of the game."""
    glimpses: tuple[Glimpse, ...]
    first: int
    turn: Turn
    question: Question | None
    moves: tuple[Reach, ...]
    """Where the dice can take the figures of the player whose turn it is."""
    begun: str
    choices: tuple[str, ...]
    """This seat's menu: its legal lines without the moves, and with an opener in place of the
    lines that complete it. After an opener (`begun`), the lines that complete that one."""
    sealed: tuple[Vote, ...]
    """This seat's own votes, while the others are still choosing."""
    shown: tuple[Vote, ...]
    votes: Votes | None
    """The count, once the votes are shown, with the spells cast on it."""
    scores: tuple[Score, ...]
    cult: Cult | None
    vote_spells: tuple[VoteSpell, ...] = ()
    """The spells that belong to the votes that are `shown`."""
    tie: Votes | None = None
    """The count that has led to a runoff."""
