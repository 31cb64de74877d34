"""What sending needs of a mail server. `smtp.py` implements it."""

from collections.abc import Callable
from typing import Literal, Protocol

from msgspec import Struct

from tafelrunde.config.schema import Mail


class MailText(Struct, frozen=True):
    subject: str
    """It becomes a header, so it holds nothing that a player has chosen."""
    text: str


class Undelivered(Exception):
    """The cause is for the log, so it names no recipient."""

    def __init__(self, cause: str, fault: Literal["server", "later", "never"] = "server") -> None:
        """With 'later' and 'never' the server works, and has refused this one mail."""
        super().__init__(cause)
        self.fault = fault


class Transport(Protocol):
    async def send(self, address: str, mail_text: MailText) -> None:
        """Raises `Undelivered`."""


NewTransport = Callable[[Mail], Transport]
"""It may block, and raise `Undelivered`."""
