"""What clients receive of the chronicle."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tafelrunde.output.packages import ExportPart, Package


class Happening(Struct, frozen=True):
    """A game's result, a tournament's, or someone's rise to the top of a game's main list."""

    kind: Literal["game", "tournament", "leader"]
    at: int
    game: str
    id: int | None
    """The game's or the tournament's."""
    winners: Sequence[str]
    others: Sequence[str] = ()
    """A game's other players."""
    name: str | None = None
    """A tournament's."""
    title: bool = False
    """Whether a tournament has given a title."""


class Upcoming(Struct, frozen=True):
    """A tournament that is open for everyone to sign up."""

    id: int
    name: str
    game: str
    starts: int | None


class ServerChronicle(Package, frozen=True):
    """What has happened in public, the latest first, and what comes next."""

    package = "Server.Chronicle"

    past: Sequence[Happening]
    coming: Sequence[Upcoming]


class ChronicleExport(ExportPart, frozen=True):
    led: Sequence[str]
    """The games for which the chronicle says that you have come to lead the list."""
