"""Where a push may go. An endpoint comes from a user, who could name any host."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

# So narrow that no two parsers can disagree on the host.
_ENDPOINT = re.compile(r"https://([a-z0-9.-]{1,253}(?::[0-9]{1,5})?)/[!-~]{0,2000}")


def service_of(endpoint: str, services: Sequence[str]) -> str | None:
    """The endpoint's host with any port, if it is reached by HTTPS and is one of these services."""
    found = _ENDPOINT.fullmatch(endpoint)
    service = found[1].removesuffix(":443") if found else ""
    return service if any(fnmatchcase(service, each.lower()) for each in services) else None
