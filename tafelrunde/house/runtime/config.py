"""The configuration of a running server."""

from tafelrunde.config.schema import Config


class LiveConfig:
    """Holds the configuration. A reload replaces `current`, so keep no copy of it."""

    def __init__(self, config: Config) -> None:
        self.current = config

    @property
    def contact_line(self) -> str:
        return contact_line(self.current.contact)


def contact_line(contact: str | None) -> str:
    """How to reach the operators, to be put after a sentence. Empty if they have not said."""
    return f" So erreichst du die Spielleitung: {contact}" if contact else ""
