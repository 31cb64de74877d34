"""The fields that a question offers, in numbered groups by what happens there."""

from typing import Literal, NamedTuple

from druiden.rules.board import FIELDS
from druiden.rules.components import Effect
from druiden.rules.kit import Kit, find
from druiden.rules.moves import die_matters, relocation_targets, wind_targets
from druiden.rules.state import CENTRE, Figure, View
from druiden.text import grammar
from tafelrunde.game import Viewer

Meeting = Literal["exchange", "steal", "burden", "lure"]

BLANK = "leer"
_ORDER = (
    "Pflanze",
    "Sonnenzauber",
    "Mondzauber",
    "Geisterfeld",
    "Platz",
    "Platz und Spielende",
    BLANK,
)
_RINGS = {"a": "innen", "b": "Mitte", "c": "außen"}
_PLACE = {field: index for index, field in enumerate(FIELDS)}


class Group(NamedTuple):
    """Fields on which the same thing happens. Its number stands for the first of them."""

    result: str
    fields: list[str]
    meeting: Meeting | None = None
    met: Figure | None = None


class Row(NamedTuple):
    """The targets of one figure, for one die if the choice of die matters."""

    figure: Figure
    die: str
    groups: list[Group]


def begun_effect(kit: Kit, view: View) -> Effect | None:
    """The effect of the spell whose target the player is being asked for."""
    verb, _, spell = view.begun.partition(" ")
    return kit.cards[spell].effect if verb == "zaubere" else None


def target_rows(kit: Kit, view: View) -> list[Row]:
    """No rows at a question that is not about fields."""
    if view.begun.startswith("versetze"):
        ghost = find(view.figures, view.begun.split()[1])
        fields = relocation_targets(kit, view.figures, ghost)
        rings = [Group(name, [f for f in fields if f[0] == ring]) for ring, name in _RINGS.items()]
        return [Row(ghost, "", [group for group in rings if group.fields])]
    reaches: dict[tuple[str, str], tuple[str, ...]] = {}
    if begun_effect(kit, view) == "wind":
        reaches = {(f, ""): to for f, to in wind_targets(kit, view.figures, view.turn.seat) if to}
    elif view.begun or not view.moves:
        return []
    elif die_matters(view):
        reaches = {(move.figure, move.die): move.fields for move in view.moves}
    else:
        for move in view.moves:
            earlier = reaches.get((move.figure, ""))
            both = earlier and tuple(sorted({*earlier, *move.fields}, key=_PLACE.__getitem__))
            reaches[move.figure, ""] = both or move.fields
    results = _results(kit, view)
    rivals = {f.at: f for f in view.figures if f.owner is not None and f.owner != view.turn.seat}
    return [
        Row(mover := find(view.figures, name), die, _groups(kit, view, mover, to, results, rivals))
        for (name, die), to in reaches.items()
    ]


def _results(kit: Kit, view: View) -> dict[str | None, str]:
    """What each symbol gives just now. An empty deck makes its fields as good as blank."""
    decks = view.decks
    either = kit.has(view.figures, view.turn.seat, "either_deck") and (decks.sonne or decks.mond)
    last = [f.at for f in view.figures].count(CENTRE) + 1 >= kit.numbers.figures_to_end
    return {
        "plant": "Pflanze" if decks.pflanze else BLANK,
        "sun": "Sonnenzauber" if decks.sonne else "Mondzauber" if either else BLANK,
        "moon": "Mondzauber" if decks.mond else "Sonnenzauber" if either else BLANK,
        "ghost": "Geisterfeld",
        "star": "Platz und Spielende" if last else "Platz",
        None: BLANK,
    }


def _groups(
    kit: Kit,
    view: View,
    mover: Figure,
    fields: tuple[str, ...],
    results: dict[str | None, str],
    rivals: dict[str, Figure],
) -> list[Group]:
    meetings = []
    by_result: dict[str, list[str]] = {}
    symbol_of = kit.symbols.get
    for field in fields:
        result = results[symbol_of(field)]
        if field in rivals and (meeting := _meeting(kit, view, mover, rivals[field])):
            meetings.append(Group(result, [field], meeting, rivals[field]))
        elif result in by_result:
            by_result[result].append(field)
        else:
            by_result[result] = [field]
    groups = [Group(result, by_result[result]) for result in _ORDER if result in by_result]
    blank = len(groups) - (BLANK in by_result)
    groups[blank:blank] = meetings
    return groups


def _meeting(kit: Kit, view: View, mover: Figure, met: Figure) -> Meeting | None:
    if mover.kind == "ghost":
        return "steal" if mover.id == kit.thief and met.kind == "druid" else None
    if met.kind == "druid":
        return "exchange" if met.owner is not None and view.hand_sizes[met.owner] else None
    if met.id == kit.thief:
        return "burden"
    return None if kit.protected(view.figures, met) else "lure"


def title(kit: Kit, viewer: Viewer, group: Group) -> str:
    """What happens on a group's fields, without colour."""
    if group.met is None or group.met.owner is None:
        return group.result
    rival, ghost = viewer.names[group.met.owner], grammar.label(kit, group.met.id)
    meeting = {
        "exchange": f"Tausch mit {rival}",
        "steal": f"{rival} bestehlen",
        "burden": f"{ghost} übernehmen (-{kit.points.thief})",
        "lure": f"{ghost} abwerben",
    }[group.meeting or "lure"]
    return meeting if group.result == BLANK else f"{meeting}, dann {group.result}"


def marks(view: View) -> list[str]:
    """The fields that the picture marks as in reach."""
    if view.begun:
        return [word for line in view.choices for word in line.split()[2:] if word in _PLACE]
    if view.moves:
        return [field for move in view.moves for field in move.fields]
    return [line.split()[1] for line in view.choices if line.startswith("setze")]
