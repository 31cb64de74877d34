"""What sending needs of a mail server. `smtp.py` implements it."""

from collections.abc import Callable
from typing import Literal, Protocol

from msgspec import Struct

from tafelrunde.config.schema import Mail


class MailText(Struct, frozen=True):
    subject: str
    """This becomes a header, so it holds nothing that a player has chosen."""
    text: str


Fault = Literal["server", "unclear", "mailbox", "address"]
"""Why a mail did not get through.

- server: no mail can, since the connection, the login or the sender fails.
- unclear: this one is refused, and the cause may as well lie with the operator.
- mailbox: the recipient's mailbox takes nothing for now.
- address: the recipient does not exist.
"""


class Undelivered(Exception):
    """A mail could not be sent. The cause is for the log, so it names no recipient."""

    def __init__(self, cause: str, fault: Fault = "server") -> None:
        super().__init__(cause)
        self.fault = fault


class Transport(Protocol):
    async def send(self, address: str, mail_text: MailText) -> None:
        """Send one mail, or raise `Undelivered`."""


NewTransport = Callable[[Mail], Transport]
"""Makes a transport from the settings. It may block, and raise `Undelivered`."""
