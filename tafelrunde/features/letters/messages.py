"""What clients receive about letters."""

from collections.abc import Sequence

from msgspec import Struct

from tafelrunde.output.packages import ExportPart, Package


class Letter(Struct, frozen=True):
    sender: str
    sent: int
    text: str
    new: bool


class CharPost(Package, frozen=True):
    """Your letters, the oldest first."""

    package = "Char.Post"
    letters: Sequence[Letter]


class CharUnread(Package, frozen=True):
    """How many letters you have not read."""

    package = "Char.Unread"
    letters: int


class SentLetter(Struct, frozen=True):
    recipient: str
    sent: int
    text: str


class LettersExport(ExportPart, frozen=True):
    sent_letters: Sequence[SentLetter]
    """The letters that you have sent and that their recipients still have."""
