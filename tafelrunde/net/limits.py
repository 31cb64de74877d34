"""The process's limit on open files, of which each connection takes one."""

import logging
import resource
from contextlib import suppress

log = logging.getLogger(__name__)

MOST_UNADMITTED = 2000
"""Connections to the web port that are no WebSocket, and so not among `limits.connections`."""
_OWN_FILES = 100
_UNLIMITED_CONNECTIONS = 1_000_000


def make_room_for(connections: int) -> None:
    """Raise the limit to fit so many connections (0: any number), and warn if that fails."""
    wanted = (connections or _UNLIMITED_CONNECTIONS) + _OWN_FILES
    if (limit := raise_file_limit(wanted + MOST_UNADMITTED)) < wanted and connections:
        log.warning(
            "the system allows %d open files, too few for the %d connections of limits.connections",
            limit,
            connections,
        )


def raise_file_limit(wanted: int) -> int:
    """Allow this process `wanted` open files, or as many as it may have. Returns the new limit."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return wanted
    target = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    while target > soft:
        # The kernel may have a lower ceiling than the hard limit shows.
        with suppress(ValueError, OverflowError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (target, hard))
            return target
        target //= 2
    return soft
