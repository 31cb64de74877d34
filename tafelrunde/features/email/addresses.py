"""Which mail addresses players may give."""

import re
from contextlib import suppress

from tafelrunde.house.refusals import Code, Refused

_LONGEST = 254
# Less than RFC 5322 allows: no quotes, comments, routes ('%', '!') or encoded words ('=?'), with
# which an address could mean something else in a header or to a relay.
_ATOM = r"[A-Za-z0-9_'+=&-]+"
_LABEL = r"[a-z0-9](?:[a-z0-9-]*[a-z0-9])?"
_ADDRESS = re.compile(
    rf"(?=[^-@][^@]{{0,63}}@){_ATOM}(?:\.{_ATOM})*@(?:{_LABEL}\.)+(?=[a-z]){_LABEL}"
)


def checked(typed: str) -> str:
    """Check a typed address, and return it in ASCII, as it is stored and sent to."""
    local, _, domain = typed.rpartition("@")
    # Python's IDNA 2003 would turn ß into ss, which is someone else's domain.
    if domain.lower() == domain.casefold():
        with suppress(UnicodeError):
            address = f"{local}@{domain.lower().encode('idna').decode()}"
            if len(address) <= _LONGEST and _ADDRESS.fullmatch(address):
                return address
    raise Refused(
        Code.BAD_ARGUMENT,
        "An diese Adresse kann ich nicht schreiben; nenne genau eine, etwa anna@example.org.",
    )


def mailbox(address: str) -> str:
    """One key for the spellings that commonly reach one person, such as Anna.B+x@ and annab@."""
    local, _, domain = address.lower().partition("@")
    return f"{local.partition('+')[0].replace('.', '')}@{domain}"
