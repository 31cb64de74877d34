"""What tells a wrong run from a slow one."""

PATIENCE_SECONDS = 60
"""How long anything may make no progress."""


class Fault(Exception):
    """A scenario did not run as it must, so it has no figures."""
