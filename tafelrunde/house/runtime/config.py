"""The configuration of a running server."""

from tafelrunde.config.schema import Config


class LiveConfig:
    """A reload replaces `current`, so read it when a value is needed and keep no copy."""

    def __init__(self, config: Config) -> None:
        self.current = config
