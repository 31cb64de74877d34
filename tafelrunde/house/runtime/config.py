"""The configuration of a running server."""

from tafelrunde.config.schema import Config


class LiveConfig:
    """Holds the configuration. A reload replaces `current`, so keep no copy of it."""

    def __init__(self, config: Config) -> None:
        self.current = config
