"""What clients receive about games that are over."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from tafelrunde.features.tournaments.messages import Title
from tafelrunde.output.packages import ExportPart, Package
from tafelrunde.output.times import LastSeen
from tafelrunde.play.record import Ending

GAME_RECORD = "Game.Record"
"""The name of the package whose data is a `Record`."""

Order = Literal["points", "rating"]


class Standing(Struct, frozen=True):
    rank: int
    name: str
    points: int
    games: int
    wins: int
    rating: int | None


class GameLeaderboard(Package, frozen=True):
    """One game's best players. Your own entry is added to a list if you stand further down."""

    package = "Game.Leaderboard"
    game: str
    order: Order
    month: str | None
    entries: Sequence[Standing]
    solo: Sequence[Standing]
    scripts: Sequence[Standing] = ()


class Analysed(Struct, frozen=True):
    """Sums over a player's analysed games, in wins."""

    games: int
    luck: float
    lost: float
    choices: int


class Figures(Struct, frozen=True):
    game: str
    games: int
    wins: int
    left: int
    streak: int
    best_streak: int
    rating: int | None
    main: Standing | None
    solo: Standing | None
    counters: Mapping[str, int]
    analysed: Analysed | None
    scripts: Standing | None


class GameStatistics(Package, frozen=True):
    """An account's figures, for each game that it has played."""

    package = "Game.Statistics"
    name: str
    games: Sequence[Figures]
    titles: Sequence[Title]


class RatingPoint(Struct, frozen=True):
    at: int
    rating: int


class CharProfile(Package, frozen=True):
    """What everyone may know of a player."""

    package = "Char.Profile"

    name: str
    guest: bool
    online: bool
    games: Sequence[Figures]
    titles: Sequence[Title]
    ratings: Mapping[str, Sequence[RatingPoint]]
    """By game, the rating before the latest rated games and after each, the oldest first."""
    moderator: bool = False
    script: bool = False
    motto: str = ""
    last_seen: LastSeen | None = None
    """Within what time they were last here. This and `motto` need a login, and may be hidden."""


class GameLeaders(Package, frozen=True):
    """The first three of each game's main list."""

    package = "Game.Leaders"

    games: Mapping[str, Sequence[Standing]]


class PastPlayer(Struct, frozen=True):
    seat: int
    name: str
    bot: bool
    place: int | None
    won: bool
    left: bool
    score: int | None
    points: int | None
    counts: bool = True
    """False if the game has a result that counts neither way for this seat."""


class PastGame(Struct, frozen=True):
    id: int
    game: str
    ended: int
    ending: Ending
    you: int | None
    players: Sequence[PastPlayer]
    voided: bool
    code: str | None
    """For the players of a private game: what lets others open it."""


class GameArchive(Package, frozen=True):
    """One page of your finished games, newest first."""

    package = "Game.Archive"
    page: int
    pages: int
    games: Sequence[PastGame]


class GameScore(Package, frozen=True):
    """In how many of your games with one opponent you were placed above, below and beside them."""

    package = "Game.Score"
    opponent: str
    games: int
    ahead: int
    behind: int
    level: int


class GameReplay(Package, frozen=True):
    """One step of a finished game: step 0 is the set-up, and each further one an action."""

    package = "Game.Replay"
    summary: PastGame
    step: int
    steps: int
    events: Sequence[Any]
    view: Any


class ListedTurn(Struct, frozen=True):
    first: int
    last: int
    """The steps to which its first and its last action lead."""
    seat: int
    text: str


class GameMoves(Package, frozen=True):
    """A finished game in German, with one entry for each run of one seat's actions."""

    package = "Game.Moves"
    id: int
    turns: Sequence[ListedTurn]


class ListEntry(Struct, frozen=True):
    game: str
    list: str
    score: int
    games: int
    wins: int


class Earned(Struct, frozen=True):
    """What one game has put on a list, and the rating before it."""

    id: int
    list: str
    points: int
    rating: int | None


class RecordsExport(ExportPart, frozen=True):
    statistics: Mapping[str, Any]
    lists: Sequence[ListEntry]
    games: Sequence[int]
    earned: Sequence[Earned]
    daily_games: Sequence[int]
    """The games that count toward the daily limit on gains from one opponent."""
