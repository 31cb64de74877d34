"""What clients receive about seeks and challenges."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tafelrunde.game import counted
from tafelrunde.house.tables.clocks import PRESETS
from tafelrunde.output.hints import hint, hinted
from tafelrunde.output.notice import Notice
from tafelrunde.output.packages import ExportPart, Package
from tafelrunde.output.times import span
from tafelrunde.store.unfinished import ClockKind, TableOptions

ChallengeStatus = Literal["open", "accepted", "declined", "withdrawn", "lapsed"]


class Terms(Struct, frozen=True):
    clock: ClockKind
    days: int | None
    """For each move, if the clock is `fern`."""
    rated: bool

    @classmethod
    def of(cls, options: TableOptions) -> "Terms":
        return cls(options.clock, options.days if options.clock == "fern" else None, options.rated)


class GameChallenge(Package, frozen=True):
    """A challenge that you have made or received."""

    package = "Game.Challenge"
    challenger: str
    game: str
    players: Sequence[str]
    status: ChallengeStatus
    fern: bool
    undecided: Sequence[str]
    id: int | None
    """The id of its game, once that has begun."""
    number: int
    terms: Terms


class ListedSeek(Struct, frozen=True):
    name: str
    game: str
    players: int
    fern: bool
    terms: Terms
    script: bool
    """Whether the seeker is marked as a script. Then only a seek `mit programmen` joins them."""
    with_scripts: bool


class GameSeeks(Package, frozen=True):
    """Who is looking for a game."""

    package = "Game.Seeks"
    seeks: Sequence[ListedSeek]


def describe_game(title: str, terms: Terms, players: int | None = None) -> str:
    """A game as someone asks for it: 'Eladin für 3 als Fernpartie (7 Tage je Zug, ungewertet)'."""
    size = "" if players is None else f" für {players}"
    time = counted(terms.days, "Tag", "Tage") if terms.days else None
    if preset := PRESETS.get(terms.clock):
        time = span(preset[1])
    notes = ", ".join([f"{time} je Zug"] * bool(time) + ["ungewertet"] * (not terms.rated))
    return f"{title}{size}{' als Fernpartie' * bool(terms.days)}{notes and f' ({notes})'}"


class SeekPinned(Notice, frozen=True, tag="seek_pinned"):
    """Someone is looking for a game. Sending the line `join` joins them."""

    seek: ListedSeek
    title: str
    join: str

    def sentence(self, reader: str) -> str:
        what = describe_game(self.title, self.seek.terms, self.seek.players)
        what += ", auch gegen Programme" * (self.seek.with_scripts and not self.seek.script)
        who = self.seek.name + " (Programm)" * self.seek.script
        return hinted(f"{who} sucht {what}.", f"; mit '{self.join}' bist du dabei.")


class SeekMatched(Notice, frozen=True, tag="seek_matched"):
    """Your seek for a game over days has led to this game."""

    id: int

    def sentence(self, reader: str) -> str:
        return f"Deine Suche hat Erfolg: Partie {self.id} hat begonnen."


class SeekLapsed(Notice, frozen=True, tag="seek_lapsed"):
    seek: ListedSeek
    title: str

    def sentence(self, reader: str) -> str:
        what = describe_game(self.title, self.seek.terms, self.seek.players)
        return f"Deine Suche nach {what} ist abgelaufen."


class BotsOffered(Notice, frozen=True, tag="bots_offered"):
    """Nobody has answered your seek yet, and an `Offer` of a game against bots waits."""

    title: str

    def sentence(self, reader: str) -> str:
        way = f"Mit 'ja' spielst du {self.title} sofort gegen Bots; sonst suchst du weiter."
        return f"Noch hat sich niemand gefunden. {hint(way, 'Lieber gegen Bots?')}"


class MatchmakingExport(ExportPart, frozen=True):
    seeks: Sequence[ListedSeek]
    challenges: Sequence[GameChallenge]
