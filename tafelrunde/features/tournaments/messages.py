"""What clients receive about tournaments."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tafelrunde.output.packages import ExportPart, Package

TournamentPhase = Literal["signup", "running", "over"]


class TournamentTable(Struct, frozen=True):
    id: int | None
    """The id of the table's game. Null until it has begun."""
    players: Sequence[str]
    round: int
    over: bool
    places: Sequence[int] | None
    points: Sequence[float] | None
    """Both go by `players`. They are null until the game is over, and if it was voided."""


class TournamentStanding(Struct, frozen=True):
    rank: int
    name: str
    points: float
    games: int
    score: int
    wins: int
    final: int | None
    """The place at the final table."""
    withdrawn: bool
    bot: bool


class GameTournament(Package, frozen=True):
    """A tournament or a series, with the tables of its present round."""

    package = "Game.Tournament"
    id: int
    name: str
    game: str
    phase: TournamentPhase
    round: int
    rounds: int
    tables: Sequence[TournamentTable]
    standings: Sequence[TournamentStanding]
    organiser: str | None
    fern: bool
    final: bool
    aborted: bool
    starts: int | None
    """When a tournament with a date starts, in Unix time."""
    round_ends: int | None
    winners: Sequence[str]
    """Who has won. Empty until the end, and if nobody has."""
    paused: bool
    series: bool
    table_size: int
    clock: str
    days: int | None
    tempo: str
    stand_in: bool
    minutes: int | None
    """The time limit of a round."""
    break_seconds: int
    private: bool


class GameRounds(Package, frozen=True):
    """The tables of all rounds of a tournament that have begun."""

    package = "Game.Rounds"

    id: int
    tables: Sequence[TournamentTable]


class GameTournamentActions(Package, frozen=True):
    """What you may do in the tournament that you have looked at last."""

    package = "Game.TournamentActions"

    id: int
    allowed: Sequence[str]
    """Words that may follow `turnier NR`."""
    removable: Sequence[str]
    """The names that may follow `turnier NR raus`."""
    cannot_join: str | None
    """In German, why someone who is not in it may not join."""


class ListedTournament(Struct, frozen=True):
    id: int
    name: str
    game: str
    phase: TournamentPhase
    players: int
    yours: bool
    fern: bool
    starts: int | None
    invited_by: str | None
    """Its organiser, while their invitation waits for your answer."""


class GameTournaments(Package, frozen=True):
    """The open tournaments, yours first, and the latest finished ones."""

    package = "Game.Tournaments"
    tournaments: Sequence[ListedTournament]


class Title(Struct, frozen=True):
    """A tournament that was won."""

    id: int
    name: str
    game: str
    players: int


class TournamentsExport(ExportPart, frozen=True):
    titles: Sequence[Title]
    tournaments: Sequence[int]
    """Those that you have played in, organised, or been invited to or barred from."""
