"""What a drawing is told beyond the view, so that it needs no rules of its own."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct


class Choice(Struct, frozen=True):
    """A legal line, and what it would do. The German has no colour codes."""

    line: str
    label: str
    hint: str = ""
    warning: str = ""
    """What a player should confirm before the line is sent. Empty for most lines."""
    effect: Any = None
    """What the line would do, as a `Game.effect_type`."""


class Preview(Struct, frozen=True):
    question: str
    """What the viewer is asked. Empty for one who is not to act."""
    choices: Sequence[Choice]
    """One for each legal line, in the order in which they are best offered."""
    details: Any = None
    """Whatever else the drawing needs, as a `Game.details_type`."""
