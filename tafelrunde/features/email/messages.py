"""What clients receive about their mail address."""

from collections.abc import Sequence

from tafelrunde.output.packages import ExportPart, Package


class CharEmail(Package, frozen=True):
    """Whether the server sends mail, your address, and the one that waits for its code."""

    package = "Char.Email"
    available: bool
    address: str | None
    unconfirmed: str | None


class EmailExport(ExportPart, frozen=True):
    email: str | None
    email_unconfirmed: str | None
    email_reminders: Sequence[int]
    """The games whose deadline the latest reminder was about."""
