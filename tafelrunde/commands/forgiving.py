"""A second try for a line that was not understood as it was typed.

The words as typed always go first, so a name or a game's word that looks like a filler keeps its
meaning.
"""

from collections.abc import Awaitable, Callable, Collection

from msgspec.structs import replace

from tafelrunde.commands.grammar import tidy
from tafelrunde.commands.registry import Call
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.session import Work

_WORDS_WERE_UNDERSTOOD = frozenset(Code) - {
    Code.BAD_ARGUMENT,
    Code.BAD_NAME,
    Code.UNKNOWN_GAME,
    Code.UNKNOWN_PLAYER,
    Code.UNKNOWN_ROOM,
    Code.UNKNOWN_TOPIC,
}
"""Refusals that other wording would not mend. A game's own codes are not among them."""

Attempt = Callable[[Call], Work]


def forgiving(attempt: Attempt, call: Call, fillers: Collection[str]) -> Work:
    """Try the call, and if its words are refused, once more without fillers and punctuation."""
    if call.text.isdigit():  # as in most moves; there is nothing to take out
        return attempt(call)
    try:
        work = attempt(call)
    except Refused as refused:
        if not (tidied := _second_try(call, refused, fillers)):
            raise
        return attempt(tidied)
    return work and _finish(work, attempt, call, fillers)


async def _finish(
    work: Awaitable[None], attempt: Attempt, call: Call, fillers: Collection[str]
) -> None:
    try:
        await work
    except Refused as refused:
        if not (tidied := _second_try(call, refused, fillers)):
            raise
        if rest := attempt(tidied):
            await rest


def _second_try(call: Call, refused: Refused, fillers: Collection[str]) -> Call | None:
    if refused.code in _WORDS_WERE_UNDERSTOOD or call.session.closed:
        return None
    text = tidy(call.text, fillers)
    return None if text.split() == call.text.split() else replace(call, text=text)
