"""The questions about fields: the picture, and the targets in numbered groups."""

from collections.abc import Iterable, Sequence

from druiden.rules.choices import PASS, SIDES
from druiden.rules.kit import Kit
from druiden.rules.moves import die_matters, is_magic
from druiden.rules.state import View
from druiden.text import glossary, grammar
from druiden.text.glossary import hint
from druiden.text.targets import Row, title
from tafelrunde.game import YOUR_TURN, Viewer, listing

_WIDTH = 79
_SHOWN_FIELDS = {1: 4, 2: 3, 3: 2}
"""How many fields of a group are named, by the number of rows. More rows name one."""

_OTHER_USES = {
    "nimm": "2 Karten, zuerst:",
    "versetze": "einen Geist versetzen:",
    "nochmal": "neu werfen:",
    PASS: "nichts tun:",
}
_MEETING_HINTS = {
    "exchange": "Tausch: Du ziehst blind bis zu 2 Karten und gibst ebenso viele zurück.",
    "lure": "Abwerben: Landet dein Druide bei einem fremden Geist, gehört der Geist dir.",
    "steal": "Bestehlen: Du nimmst blind 1 oder 2 Karten, der Bestohlene bekommt den Geist.",
    "burden": "Übernehmen: Der Geist gehört dann dir, samt seinen Minuspunkten am Ende.",
}


def flow(viewer: Viewer, head: str, items: Sequence[str]) -> list[str]:
    """Uncoloured items after a head, in as few rows as will hold them whole.

    Without graphics there is room for a row each, which a screen reader can step through.
    """
    if not viewer.graphics:
        return [*filter(str.strip, [head]), *(f"  {item}" for item in items)]
    whole = f"{head} {'  '.join(items)}"
    if len(whole) <= _WIDTH:
        return [whole]
    rows = [f"{head} {items[0]}"]
    for item in items[1:]:
        if len(rows[-1]) + 2 + len(item) > _WIDTH:
            rows.append(f"  {item}")
        else:
            rows[-1] += f"  {item}"
    return rows


def _fields(viewer: Viewer, fields: list[str], most: int) -> str:
    if len(fields) <= most + 1:
        return (" " if viewer.graphics else ", ").join(fields)
    if viewer.graphics:
        return " ".join(fields[:most]) + " ..."
    return f"{', '.join(fields[:most])} und {len(fields) - most} weitere"


def head(kit: Kit, viewer: Viewer, row: Row) -> str:
    die = f" mit {grammar.move(row.die)}" if row.die else ""
    at = row.figure.at if viewer.graphics else f"auf {row.figure.at}"
    return f"{grammar.label(kit, row.figure.id)} {at}{die}:"


def target_lines(kit: Kit, viewer: Viewer, rows: Sequence[Row]) -> list[str]:
    """The first fields of each group; fewer, the more rows must share the screen."""
    lines, number, colon = [], 0, "" if viewer.graphics else ":"
    most = _SHOWN_FIELDS.get(len(rows) if viewer.graphics else 1, 1)
    for row in rows:
        items = []
        for group in row.groups:
            number += 1
            name = title(kit, viewer, group) if group.met else group.result
            items.append(f"{number}) {name}{colon} {_fields(viewer, group.fields, most)}")
        lines += flow(viewer, head(kit, viewer, row), items)
    return lines


def all_targets(kit: Kit, viewer: Viewer, rows: Iterable[Row], only: str | None) -> list[str]:
    """Every field of every group, with the numbers that the question gave them."""
    lines, number = [], 1
    for row in rows:
        if only in (None, row.figure.id):
            lines.append(head(kit, viewer, row))
            for place, group in enumerate(row.groups, number):
                lines.append(f"  {place}) {title(kit, viewer, group)}: {', '.join(group.fields)}")
        number += len(row.groups)
    return lines


def example(rows: Sequence[Row]) -> str:
    """What to type for the first target."""
    field, name = rows[0].groups[0].fields[0], rows[0].figure.id
    if all(row.figure.id == name for row in rows):
        return f"'{field}'"
    return f"'{name if rows[0].figure.kind == 'ghost' else 'druide'} {field}'"


def ask_move(kit: Kit, view: View, viewer: Viewer, rows: Sequence[Row]) -> list[str]:
    dice = [grammar.move(die.move) for die in view.dice if not die.used]
    lines = _hints(kit, view, viewer, rows) if viewer.explained is not None else []
    if not rows:
        lines.append(f"{YOUR_TURN}: Mit {listing(dice, 'oder')} kann keine deiner Figuren ziehen.")
    else:
        shown = listing(list(dict.fromkeys(dice)), "oder")
        lines.append(f"{YOUR_TURN}: Zieh mit {shown}. Tippe Nummer oder Ziel: {example(rows)}.")
    lines += target_lines(kit, viewer, rows)
    if view.choices:
        lines += _extras(view, viewer, sum(len(row.groups) for row in rows))
    return lines


def _extras(view: View, viewer: Viewer, numbered: int) -> list[str]:
    items: dict[str, list[str]] = {}
    for number, line in enumerate(view.choices, numbered + 1):
        verb, _, word = line.partition(" ")
        die = f" ({grammar.face(view.dice[SIDES.index(word)])})" if verb == "nochmal" else ""
        items.setdefault(verb, []).append(f"{number}) '{line}'{die}")
    lines: list[str] = []
    for verb, entries in items.items():
        use = f"Oder {_OTHER_USES[verb]}" if numbered or lines else _OTHER_USES[verb]
        lines += flow(viewer, grammar.capital(use), entries)
    return lines


def _hints(kit: Kit, view: View, viewer: Viewer, rows: Sequence[Row]) -> list[str]:
    lines = []
    for die in view.dice:
        if isinstance(die.move, int):
            lines += hint(viewer, "number", glossary.NUMBER)
        elif not die.used:
            lines += hint(viewer, die.move, glossary.SHAPES[die.move])
    if is_magic(view.dice):
        lines += hint(viewer, "circles", glossary.CIRCLES)
    if die_matters(view):
        lines += hint(viewer, "two_figures", "Jeder Würfel zieht eine andere deiner Figuren.")
    for row in rows:
        for group in row.groups:
            if group.meeting:
                lines += hint(viewer, group.meeting, _MEETING_HINTS[group.meeting])
            elif group.result == "Platz" and viewer.first_time("platz"):
                worth = grammar.points(kit.points.figure)
                lines.append(f"  Platz: bringt {worth}, doch die Figur zieht dann nie wieder.")
    if rows:
        text = "Eine Nummer wählt das erste Feld dahinter; 'zuege' nennt alle Felder."
        lines += hint(viewer, "numbers", text)
    return lines
