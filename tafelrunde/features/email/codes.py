"""The codes with which players show that they can read a mailbox."""

import hashlib

VALID_SECONDS = 2 * 3600


def digest(code: str) -> str:
    """The hash that is stored for a code. Codes are random and short-lived, so a fast one does."""
    return hashlib.sha256(code.lower().encode()).hexdigest()
