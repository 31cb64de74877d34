"""The terms on which a game is asked for, and the words that choose them."""

from collections.abc import Sequence

from tafelrunde.commands.options import clock_wanted
from tafelrunde.commands.registry import Call
from tafelrunde.game import number
from tafelrunde.store.unfinished import USUAL_DAYS, TableOptions

USAGE = "[fern [tage]|schnell|gemuetlich] [ungewertet]"
_CLOCKS = ("schnell", "gemuetlich", "fern")
_PADDING = ("tag", "tage", "tagen")


def split_terms(call: Call, words: Sequence[str]) -> tuple[TableOptions, list[str]]:
    """The terms that folded words choose, and the other words. A number after 'fern' is days."""
    clock: list[str] = []
    rest = []
    for before, word in zip(["", *words], words, strict=False):
        if word in _CLOCKS or (before == "fern" and number(word) is not None):
            clock.append(word)
        elif word not in ("ungewertet", *_PADDING):
            rest.append(word)
    if sum(word in _CLOCKS for word in clock) > 1:
        raise call.misused("Wähle nur eine Uhr")
    chosen = clock_wanted(call, clock) if clock else {}
    return TableOptions(rated="ungewertet" not in words, **chosen), rest


def words_for(options: TableOptions) -> list[str]:
    """What `split_terms` would read as these terms."""
    has_own_days = options.clock == "fern" and options.days != USUAL_DAYS
    return [
        *[options.clock] * (options.clock != "standard"),
        *[str(options.days)] * has_own_days,
        *["ungewertet"] * (not options.rated),
    ]


def terms_of(options: TableOptions) -> TableOptions:
    """A table's options, less those that a challenge does not show."""
    return TableOptions(options.clock, options.days, rated=options.rated)
