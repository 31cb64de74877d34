"""What can happen. Figures and cards are given by id. Scripts receive these as they stand."""

from typing import Literal

from druiden.rules.components import Cult, Deck, Face
from druiden.rules.state import QuestionKind, Score, Vote, Votes
from tafelrunde.game import Event

Cause = Literal["exchange", "return", "thief", "spell", "undone"]
VoteReason = Literal["platz_full", "no_figures", "last_round"]


class Deed(Event, frozen=True):
    """An event that always has a seat."""

    seat: int


class FirstChosen(Deed, frozen=True, tag="first_chosen"):
    """The lot has chosen who begins."""


class TurnBegan(Deed, frozen=True, tag="turn_began"):
    """A player's turn begins."""

    round: int


class EndNears(Event, frozen=True, tag="end_nears"):
    """The round limit is near; `rounds` are left, the one that begins included."""

    rounds: int


class Entered(Deed, frozen=True, tag="entered"):
    """A druid is set on a star."""

    field: str


class Rolled(Deed, frozen=True, tag="rolled"):
    """Both dice are rolled, or one is rolled `again`."""

    dice: tuple[Face, ...]
    again: bool = False


class Moved(Deed, frozen=True, tag="moved"):
    """A figure moves by a `die`, or by a spell if that is null."""

    figure: str
    origin: str
    target: str
    die: str | None


class Lapsed(Deed, frozen=True, tag="lapsed"):
    """Dice that no figure can use lapse."""

    dice: tuple[str, ...]


class Drew(Deed, frozen=True, tag="drew"):
    """A player draws `count` cards, or none from an empty deck."""

    deck: Deck
    count: int


class CardsDrawn(Deed, frozen=True, tag="cards_drawn"):
    """The cards just drawn; only for the player who drew them."""

    deck: Deck
    cards: tuple[str, ...]

    def visible_to(self, seat: int | None) -> bool:
        return seat == self.seat


class Took(Deed, frozen=True, tag="took"):
    """`count` cards pass from the `giver` to this seat."""

    giver: int
    count: int
    cause: Cause


class CardsTaken(Deed, frozen=True, tag="cards_taken"):
    """The cards that just changed hands; only for the two players."""

    giver: int
    cards: tuple[str, ...]
    cause: Cause

    def visible_to(self, seat: int | None) -> bool:
        return seat in (self.seat, self.giver)


class Passed(Deed, frozen=True, tag="passed"):
    """A player declines what a `question` offers."""

    question: QuestionKind


class Summoned(Deed, frozen=True, tag="summoned"):
    """A ghost is summoned onto a field."""

    ghost: str
    field: str


class Banished(Deed, frozen=True, tag="banished"):
    """A ghost is banished from the rings, and lost to its `owner`."""

    ghost: str
    owner: int


class Gained(Deed, frozen=True, tag="gained"):
    """A ghost passes from its `previous` owner to this seat."""

    ghost: str
    previous: int
    cause: Literal["lured", "met", "robbed"]


class Resisted(Deed, frozen=True, tag="resisted"):
    """A protected ghost is not lured away from its `owner`."""

    ghost: str
    owner: int


class Relocated(Deed, frozen=True, tag="relocated"):
    """The magic move sets a ghost on another field."""

    ghost: str
    origin: str
    target: str


class Cast(Deed, frozen=True, tag="cast"):
    """A spell is cast, on an `other` player if it needs one."""

    spell: str
    other: int | None = None


class HandSeen(Deed, frozen=True, tag="hand_seen"):
    """The hand of an `other` player; only for the one who cast the spell."""

    other: int
    cards: tuple[str, ...]

    def visible_to(self, seat: int | None) -> bool:
        return seat == self.seat


class Swapped(Deed, frozen=True, tag="swapped"):
    """Two `figures` change places, and now stand on these `fields`."""

    figures: tuple[str, str]
    fields: tuple[str, str]


class Arrived(Deed, frozen=True, tag="arrived"):
    """A figure of this seat enters the Platz, where `count` now stand."""

    figure: str
    count: int


class Withdrew(Deed, frozen=True, tag="withdrew"):
    """A leaver's `figures` leave the rings, and their `cards` (a number) go under the decks."""

    figures: tuple[str, ...]
    cards: int


class WonAlone(Deed, frozen=True, tag="won_alone"):
    """The last player left is scored as though this `cult`, their better one, had won."""

    cult: Cult


class VoteBegan(Event, frozen=True, tag="vote_began"):
    """The moving is over, for this `reason`, and the vote begins."""

    reason: VoteReason


class Voted(Deed, frozen=True, tag="voted"):
    """A player has voted, in secret."""


class VotesShown(Event, frozen=True, tag="votes_shown"):
    """All votes of the first vote or the `runoff` are shown, with their `total`."""

    votes: tuple[Vote, ...]
    total: Votes
    runoff: bool


class VotesChanged(Deed, frozen=True, tag="votes_changed"):
    """A spell, or a player's leaving, changes a cult's votes by `change`."""

    cult: Cult
    change: int
    total: Votes


class RunoffBegan(Event, frozen=True, tag="runoff_began"):
    """The vote is tied, and a second one begins."""


class CultWon(Event, frozen=True, tag="cult_won"):
    """A cult has won the vote, or the lot."""

    cult: Cult
    by_lot: bool


class Scored(Event, frozen=True, tag="scored"):
    """Every player's points, item by item."""

    cult: Cult
    scores: tuple[Score, ...]


EVENT_TYPES: tuple[type[Event], ...] = (
    FirstChosen,
    TurnBegan,
    EndNears,
    Entered,
    Rolled,
    Moved,
    Lapsed,
    Drew,
    CardsDrawn,
    Took,
    CardsTaken,
    Passed,
    Summoned,
    Banished,
    Gained,
    Resisted,
    Relocated,
    Cast,
    HandSeen,
    Swapped,
    Arrived,
    Withdrew,
    WonAlone,
    VoteBegan,
    Voted,
    VotesShown,
    VotesChanged,
    RunoffBegan,
    CultWon,
    Scored,
)
