"""The codes with which players show that they can read a mailbox."""

import hashlib

VALID_SECONDS = 2 * 3600


def digest(code: str) -> str:
    """A code is random and short-lived, so a fast hash will do."""
    return hashlib.sha256(code.lower().encode()).hexdigest()
