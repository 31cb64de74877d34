"""Who may see a game from a private room. Rooms, games, series, records and lists ask here."""

import base64
import hmac
from collections.abc import Iterable, Sequence

from tafelrunde.house.refusals import Code, Refused
from tafelrunde.store.unfinished import Entrant, GameSetup

SHARE_CODE = "[a-z]{8,32}"
"""A `share_code`, even a mistyped one. It has no digit, so it is no step of a replay."""
_ONLY_LETTERS = str.maketrans("234567", "abcdef")


def may_see(
    identity: str | None, audience: Sequence[str] | None, players: Iterable[Entrant] = ()
) -> bool:
    """Whether a person may see something that has this audience, or none, and these players."""
    if audience is None:
        return True
    return identity is not None and identity in (*audience, *(e.identity for e in players))


def share_code(setup: GameSetup) -> str | None:
    """The code with which a finished private game's players show it to others."""
    if setup.audience is None:
        return None
    digest = hmac.digest(setup.seed, b"share", "sha256")
    return base64.b32encode(digest[:10]).decode().lower().translate(_ONLY_LETTERS)


def require_may_open(setup: GameSetup, identity: str | None, code: str) -> None:
    """Refuse a finished game to someone who was not admitted to it and lacks its code."""
    if may_see(identity, setup.audience, setup.entrants):
        return
    if not hmac.compare_digest(code.encode(errors="replace"), (share_code(setup) or "").encode()):
        raise Refused(
            Code.ROOM_PRIVATE,
            "Diese Partie ist privat; wer mitgespielt hat, kann dir ihren Code geben.",
        )
