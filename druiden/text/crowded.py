"""The targets in brief, for when the whole list would push the picture off the screen.

What is left out keeps its number, and `zuege` names it.
"""

from collections.abc import Sequence

from druiden.rules.kit import Kit
from druiden.text import grammar
from druiden.text.layout import WIDTH, columns, flow
from druiden.text.targets import BLANK, Group, Row
from tafelrunde.game import Viewer, listing

_RESULTS = {
    "Sonnenzauber": "Sonne",
    "Mondzauber": "Mond",
    "Geisterfeld": "Geist",
    "Platz und Spielende": "Spielende",
}
_MEETINGS = {"exchange": "Tausch", "steal": "bestehlen", "lure": "abwerben"}


def target_lines(
    kit: Kit, viewer: Viewer, rows: Sequence[Row], room: int, first: int = 1
) -> list[str]:
    """As many figures as fit, without blank fields unless there is nothing else."""
    blanks = all(_is_blank(row.groups[0]) for row in rows)
    by_figure: dict[str, list[tuple[int, Row]]] = {}
    for row in rows:
        by_figure.setdefault(row.figure.id, []).append((first, row))
        first += len(row.groups)
    lines: list[str] = []
    left_out: list[str] = []
    for place, (name, own) in enumerate(by_figure.items(), 1):
        free = room - len(lines) - bool(left_out or place < len(by_figure))
        block = _block(kit, viewer, own, blanks) if free > 0 or not lines else []
        if block and (len(block) <= free or not lines):
            lines += block
        else:
            left_out.append(name)
    if left_out:
        lines.append(_others(kit, viewer, left_out))
    # The first figure is set whatever it needs.
    return lines[: max(room, 1)]


def _is_blank(group: Group) -> bool:
    return group.met is None and group.result == BLANK


def _block(kit: Kit, viewer: Viewer, own: list[tuple[int, Row]], blanks: bool) -> list[str]:
    """One figure's targets. Those of its second die run on in the same row."""
    lines: list[str] = []
    for first, row in own:
        items = [
            f"{number}) {_title(kit, group)} {group.fields[0]}"
            for number, group in enumerate(row.groups, first)
            if blanks or not _is_blank(group)
        ]
        if not items:
            continue
        die = f" mit {grammar.move(row.die)}:" if row.die else ":"
        if not lines:
            start = f"{grammar.label(kit, row.figure.id)} {row.figure.at}"
        else:
            start = (
                f"{lines.pop()}  |" if columns(f"{lines[-1]}  |{die} {items[0]}") <= WIDTH else " "
            )
        lines += flow(viewer, start + die, items)
    return lines


def _title(kit: Kit, group: Group) -> str:
    """The picture shows whom a figure meets. It does not show what that costs."""
    result = _RESULTS.get(group.result, group.result)
    if group.meeting is None:
        return result
    meeting = _MEETINGS.get(group.meeting) or f"übernehmen (-{kit.points.thief})"
    return meeting if result == BLANK else f"{meeting}+{result}"


def _others(kit: Kit, viewer: Viewer, names: list[str]) -> str:
    look = f"'zuege {names[0] if names[0] in kit.ghosts else 'druide'}'"
    who = listing([grammar.figure(kit, viewer, name, grammar.NOMINATIVE) for name in names])
    line = f"Auch {who} {'kann' if len(names) == 1 else 'können'} ziehen: {look}."
    return line if columns(line) <= WIDTH else f"Noch {len(names)} Figuren können ziehen: {look}."
