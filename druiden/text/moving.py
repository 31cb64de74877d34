"""The questions about fields: the picture, and the targets in numbered groups."""

from collections.abc import Iterator, Sequence

from druiden.rules.choices import PASS, SIDES
from druiden.rules.kit import Kit
from druiden.rules.moves import die_matters, is_magic
from druiden.rules.state import View
from druiden.text import crowded, glossary, grammar
from druiden.text.glossary import hint
from druiden.text.layout import WIDTH, flow
from druiden.text.targets import Row, title
from tafelrunde.game import YOUR_TURN, Viewer, listing, plain

_SHOWN_FIELDS = {1: 4, 2: 3, 3: 2}
"""How many fields of a group are named, by the number of rows. More rows name one."""
_GROUPS_THAT_WRAP = 4
"""So many groups all but never fit one row, which saves setting a list only to drop it."""

_OTHER_USES = {
    "nimm": "2 Karten, die erste:",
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


def target_lines(
    kit: Kit, viewer: Viewer, rows: Sequence[Row], room: int, first: int = 1
) -> list[str]:
    """The numbered groups, in brief if they need more than `room` rows."""
    lines = _groups(kit, viewer, rows, first)
    return lines if len(lines) <= room else crowded.target_lines(kit, viewer, rows, room, first)


def _groups(kit: Kit, viewer: Viewer, rows: Sequence[Row], first: int) -> list[str]:
    """The first fields of each group; fewer, the more rows must share the screen."""
    lines, number, colon = [], first - 1, "" if viewer.graphics else ":"
    most = _SHOWN_FIELDS.get(len(rows) if viewer.graphics else 1, 1)
    for row in rows:
        items = []
        for group in row.groups:
            number += 1
            name = title(kit, viewer, group) if group.met else group.result
            items.append(f"{number}) {name}{colon} {_fields(viewer, group.fields, most)}")
        lines += flow(viewer, head(kit, viewer, row), items)
    return lines


def all_targets(kit: Kit, viewer: Viewer, rows: Sequence[Row], first: int = 1) -> list[str]:
    """Every field of every group, with the numbers that the question gave them."""
    lines = []
    for row in rows:
        lines.append(head(kit, viewer, row))
        for number, group in enumerate(row.groups, first):
            lines.append(f"  {number}) {title(kit, viewer, group)}: {', '.join(group.fields)}")
        first += len(row.groups)
    return lines


def count_groups(rows: Sequence[Row]) -> int:
    return sum([len(row.groups) for row in rows])


def example(rows: Sequence[Row]) -> str:
    """What to type for an early target. A beginner copies it, so it avoids the Platz."""
    harmless = (group for group in rows[0].groups if not group.result.startswith("Platz"))
    field, name = next(harmless, rows[0].groups[0]).fields[0], rows[0].figure.id
    if all(row.figure.id == name for row in rows):
        return f"'{field}'"
    return f"'{name if rows[0].figure.kind == 'ghost' else 'druide'} {field}'"


def ask_move(kit: Kit, view: View, viewer: Viewer, rows: Sequence[Row], room: int) -> list[str]:
    """A new die face is explained at once. Other hints wait for a question that leaves room."""
    hints = []
    for die in view.dice:
        if isinstance(die.move, str) and not die.used:
            hints += hint(viewer, die.move, glossary.SHAPES[die.move])
    menu = _menu(kit, view, viewer, rows, room - len(hints))
    if viewer.explained is not None and len(hints) + len(menu) < room:
        for subject, text in _hints(kit, view, rows):
            if subject not in viewer.explained and len(hints) + len(menu) < room:
                hints += hint(viewer, subject, text)
    return hints + menu


def _menu(kit: Kit, view: View, viewer: Viewer, rows: Sequence[Row], room: int) -> list[str]:
    dice = listing(
        list(dict.fromkeys(grammar.move(d.move) for d in view.dice if not d.used)), "oder"
    )
    numbered = count_groups(rows)
    extras = other_uses(view, viewer, numbered)
    if not rows:
        return [f"{YOUR_TURN}: Mit {dice} kann keine deiner Figuren ziehen.", *extras]
    if sum([1 + len(row.groups) // _GROUPS_THAT_WRAP for row in rows]) + len(extras) < room:
        question = f"{YOUR_TURN}: Zieh mit {dice}. Tippe Nummer oder Ziel: {example(rows)}."
        if viewer.graphics and len(plain(question)) > WIDTH:
            question = f"{YOUR_TURN}: Zieh mit {dice}, etwa {example(rows)}."
        lines = [question, *_groups(kit, viewer, rows, 1), *extras]
        if len(lines) <= room:
            return lines
    extras = _other_uses_in_brief(view, extras, numbered) if is_magic(view.dice) else extras
    return [
        f"{YOUR_TURN}: Zieh mit {dice}. Alle Ziele nennt 'zuege'.",
        *crowded.target_lines(kit, viewer, rows, room - 1 - len(extras)),
        *extras,
    ]


def other_uses(view: View, viewer: Viewer, numbered: int) -> list[str]:
    """What the dice allow besides a move, numbered on from the targets."""
    items: dict[str, list[str]] = {}
    for number, line in enumerate(view.choices, numbered + 1):
        verb, _, word = line.partition(" ")
        die = f" ({grammar.move(view.dice[SIDES.index(word)].move)})" if verb == "nochmal" else ""
        items.setdefault(verb, []).append(f"{number}) '{line}'{die}")
    lines: list[str] = []
    for verb, entries in items.items():
        use = f"Oder {_OTHER_USES[verb]}" if numbered or lines else _OTHER_USES[verb]
        lines += flow(viewer, grammar.capital(use), entries)
    return lines


def _other_uses_in_brief(view: View, whole: list[str], numbered: int) -> list[str]:
    """The magic move in one row. Rolling again, which comes last, keeps its own."""
    decks = [
        f"{number}) {line.split()[1].capitalize()}"
        for number, line in enumerate(view.choices, numbered + 1)
        if line.startswith("nimm")
    ]
    uses = [f"2 Karten: {'  '.join(decks)}"] if decks else []
    if any(line.startswith("versetze") for line in view.choices):
        uses.append("'versetze <geist>'")
    if not uses:
        return whole
    again = whole[-1:] if view.choices[-1].startswith("nochmal") else []
    return [f"Oder {'  | oder '.join(uses)}", *again]


def _hints(kit: Kit, view: View, rows: Sequence[Row]) -> Iterator[tuple[str, str]]:
    """What this question touches, the most needed first. Each text takes one row."""
    if die_matters(view):
        yield "two_figures", "Jeder Würfel zieht eine andere deiner Figuren."
    if is_magic(view.dice):
        yield "circles", glossary.CIRCLES
    if rows:
        yield "numbers", "Eine Nummer wählt das erste Feld dahinter; 'zuege' nennt alle Felder."
    for row in rows:
        for group in row.groups:
            if group.meeting:
                yield group.meeting, _MEETING_HINTS[group.meeting]
            elif group.result == "Platz":
                worth = grammar.points(kit.points.figure)
                yield (
                    "platz",
                    f"Platz: {worth}, doch die Figur bleibt dort. Ohne Figur setzt du aus.",
                )
    if any(isinstance(die.move, int) for die in view.dice):
        yield "number", glossary.NUMBER
