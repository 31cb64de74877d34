"""The record of a game: all that is needed to play it again."""

import hashlib
from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct

RECORD_FORMAT = 2
"""The newest. A record that needs nothing of it is written in format 1, which 1.0.0 reads."""

Removal = Literal["left", "idle", "kicked"]
REMOVALS: dict[str, Removal] = {"!left": "left", "!idle": "idle", "!kicked": "kicked"}
"""The lines under which removals stand among the actions."""

STAND_INS: dict[str, Removal] = {f"!stand-in {reason}": reason for reason in REMOVALS.values()}
"""The lines which say that a player is gone, and a bot plays on in their seat."""
RETURN = "!back"
"""The line with which a player who had idled out takes the seat back from its stand-in."""
FOR_GOOD = frozenset((*REMOVALS, *(line for line, why in STAND_INS.items() if why != "idle")))
"""The lines after which a person cannot return."""
RESEED = "!reseed"
"""The line at which a restored game takes its next seed. Its seat means nothing."""
SERVER_LINES = frozenset((*REMOVALS, *STAND_INS, RETURN, RESEED))
"""All lines that stand among the actions without being a move."""

Proxy = Literal["automatik", "stand_in"]
"""Who made an action in place of the seat's own player or bot."""

Ending = Literal["finished", "abandoned", "timeout", "aborted", "failed"]
"""How a game ended: by the rules, with only bots left, by a tournament's time limit, by an
operator, or by a fault. The last two have no result.
"""


class Action(Struct, frozen=True, omit_defaults=True):
    seat: int
    line: str
    chance: tuple[int, ...] = ()
    """What `Chance.roll` gave during this action, in order."""
    by: Proxy | None = None


class RecordedPlayer(Struct, frozen=True):
    seat: int
    name: str
    role: str
    bot: bool


class RecordedSeed(Struct, frozen=True):
    commitment: str
    seed: str


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    id: int
    game: str
    """The module that holds the game."""
    rules_version: int
    settings: dict[str, Any]
    players: tuple[RecordedPlayer, ...]
    started: int
    ended: int
    """When the game started and ended, in Unix time."""
    commitment: str
    seed: str
    """The seed and its published hash, both in hexadecimal."""
    words: tuple[str, ...]
    setup_chance: tuple[int, ...]
    """What was drawn before the first action: shuffles and lots."""
    actions: tuple[Action, ...]
    checksum: str
    """A hash of the actions, which shows an edit that the rules allow and the result hides."""
    ending: Ending
    result: dict[str, Any] | None
    reseeds: tuple[RecordedSeed, ...] = ()
    """The seed of each `RESEED` among the actions."""
    slow: int | None = None
    """The seat that has used up the time, and so ranks last among the people at a `timeout`."""


def checksum(actions: Iterable[Action]) -> str:
    lines = "".join(f"{action.seat} {action.line}\n" for action in actions)
    return hashlib.sha256(lines.encode()).hexdigest()
