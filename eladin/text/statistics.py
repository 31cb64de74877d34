"""A player's dice and captures over all their games."""

from collections.abc import Mapping

from eladin.track import ROLLS
from tafelrunde.game import Text, counted


def statistics(counters: Mapping[str, int]) -> Text:
    rolled = {value: counters.get(f"rolled_{value}", 0) for value in ROLLS}
    total = sum(rolled.values())
    if not total:
        return ()
    made = counted(counters.get("captures_made", 0), "fremde Figur", "fremde Figuren")
    suffered = counted(counters.get("captures_suffered", 0), "eigene", "eigene")
    return (
        f"{made} geschlagen, {suffered} verloren.",
        f"{counted(total, 'Wurf', 'Würfe')}; auf lange Sicht fällt jede Zahl zu {_share(1, 6)}:",
        *(
            f"  Die {value}: {count}-mal ({_share(count, total)})"
            for value, count in rolled.items()
        ),
    )


def _share(count: int, total: int) -> str:
    return f"{100 * count / total:.1f} %".replace(".", ",")
