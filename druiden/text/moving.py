"""The questions about fields, and `zuege`: the targets as numbered choices with their previews."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from druiden.rules.choices import PASS, SIDES
from druiden.rules.kit import Kit, standing_at
from druiden.rules.moves import die_matters, is_magic, open_moves
from druiden.rules.state import CENTRE, View
from druiden.text import glossary, grammar
from druiden.text.glossary import explain_once
from druiden.text.layout import HALF, QUESTION_ROWS, columns, fits, flow, two_columns
from druiden.text.menu import Menu
from druiden.text.pieces import sign
from druiden.text.targets import BLANK, Target, short_title, title
from tafelrunde.game import YOUR_TURN, Viewer, listing

WHAT_TO_TYPE = "Tippe Nummer oder Feld."

_ITEM_WIDTH = HALF - len("1) ")
_ONE_COLUMN = 3
"""The most targets that get a row each."""
_MOST_EXPLANATIONS = 3
"""The most explanations for one question, where no board has to stay in sight."""
_OTHER_USES = {
    "nimm": "2 Karten nehmen, zuerst:",
    "versetze": "einen Geist versetzen:",
    "nochmal": "neu werfen:",
    PASS: "nichts tun:",
}
_EXPLANATIONS = {
    "two_figures": "Jeder Würfel zieht eine andere deiner Figuren.",
    "circles": glossary.CIRCLES,
    "number": glossary.NUMBER,
    "platz": "Platz: {}, doch die Figur bleibt dort. Ohne Figur setzt du aus.",
    "open_votes": "Offene Stimmen vergibt am Ende, wem die Figur gehört. Tränke kommen dazu.",
    **glossary.MEETINGS,
}
"""What a question may explain to a newcomer, by subject. Each takes one row."""


@lru_cache(maxsize=8192)
def _worded(what: str, who: str, die: str, field: str) -> str:
    """A target as a menu words it, from the parts that are given: 'Pflanze: Lugh mit 4 nach b5'."""
    way = f"{who}{die and f' mit {grammar.move(die)}'}{field and f' nach {field}'}".lstrip()
    return f"{what}: {way}" if way else what


def _item(kit: Kit, viewer: Viewer, target: Target, named: bool, with_field: bool = True) -> str:
    who = grammar.label(kit, target.figure.id) if named else ""
    return _worded(title(kit, viewer, target), who, target.die, target.fields[0] * with_field)


def _shortened(kit: Kit, item: str, target: Target, named: bool) -> str:
    """The item, or else the fullest wording that fits half a row behind its number."""
    who = grammar.label(kit, target.figure.id) if named else ""
    if columns(item) > _ITEM_WIDTH:
        item = _worded(short_title(kit, target), who, target.die, "")
    if columns(item) > _ITEM_WIDTH and target.is_parting:  # only one figure can be meant
        item = f"{short_title(kit, target)}: {grammar.move(target.die) or target.fields[0]}"
    elif columns(item) > _ITEM_WIDTH:
        item = _worded(short_title(kit, target), who and sign(kit, target.figure), target.die, "")
    return item


def _numbered(items: Sequence[str]) -> list[str]:
    return [f"{number}) {item}" for number, item in enumerate(items, 1)]


def target_lines(kit: Kit, viewer: Viewer, menu: Menu, room: int) -> list[str]:
    """The shown targets, worded as fully as the rows allow. The board marks their fields."""
    targets = menu.shown
    named = any(target.figure.kind == "ghost" for target in (*targets, *menu.further))
    few = len(targets) <= min(room, _ONE_COLUMN)
    # Figure, die and field are too much for half a row.
    if few or not named or not viewer.graphics:
        items = _numbered([_item(kit, viewer, target, named) for target in targets])
        column = [f"  {item}" for item in items]
        if not viewer.graphics:
            return column
        if not few and fits(rows := two_columns(items)):
            return rows
        if len(items) <= room and fits(column):
            return column
    items = [_item(kit, viewer, target, named, with_field=False) for target in targets]
    if not fits(two_columns(_numbered(items))):
        items = [_shortened(kit, *pair, named) for pair in zip(items, targets, strict=True)]
    return two_columns(_numbered(_told_apart(kit, items, targets)))


def _told_apart(kit: Kit, items: Sequence[str], targets: Sequence[Target]) -> list[str]:
    """The items, with the field added to those that would read the same."""
    return [
        item if items.count(item) == 1 else _with_field(kit, target)
        for item, target in zip(items, targets, strict=True)
    ]


def _with_field(kit: Kit, target: Target) -> str:
    """A target by its field, and by as much of its figure and its die as fits half a row."""
    what, who, field = short_title(kit, target), sign(kit, target.figure), target.fields[0]
    wordings = (
        _worded(what, who, target.die, field),
        f"{what}: {grammar.move(target.die)} nach {field}",
    )
    fitting = (item for item in wordings if target.die and columns(item) <= _ITEM_WIDTH)
    return next(fitting, _worded(what, who, "", field))


def has_more(menu: Menu) -> bool:
    """Whether a field is in reach that no number of the question stands for."""
    return bool(menu.further) or any(len(target.fields) > 1 for target in menu.shown)


def more_targets(viewer: Viewer, besides: str = "", after: str = "") -> str:
    """Say, `after` another sentence, that the menu leaves out targets, and what `besides`."""
    return after + viewer.hint(
        f"Weitere Ziele{besides} zeigt 'zuege'.",
        f"Es gibt {after and 'aber '}weitere Ziele{besides.rstrip(',')}.",
    )


def ask_move(kit: Kit, view: View, viewer: Viewer, menu: Menu) -> list[str]:
    """The question after a roll. Explanations wait until there is room for them."""
    dice = [str(move) for move in open_moves(view.dice)]
    either = listing([grammar.move(die) for die in dice], "oder")
    uses = _other_uses(kit, view, viewer, menu) if menu.lines else {}
    if not menu.shown:
        question = f"{YOUR_TURN}: Mit {either} kann keine deiner Figuren ziehen."
        return [question, *(row for rows in uses.values() for row in rows)]
    others = [row for rows in uses.values() for row in rows]
    footer = _footer(kit, view, viewer, menu, dice, "")
    spare = QUESTION_ROWS - 1 - (len(menu.shown) + 1) // 2 - len(others) - len(footer)
    if viewer.graphics and "versetze" in uses and spare < 0:
        others = others[: -len(uses["versetze"])]
        footer = _footer(kit, view, viewer, menu, dice, " und das Versetzen")
    explanations: list[str] = []
    for shape, text in glossary.SHAPES.items():
        if shape in dice and (len(explanations) < spare or not viewer.graphics):
            explanations += explain_once(viewer, shape, text)
    room = QUESTION_ROWS - 1 - len(explanations)
    lines = [
        f"{YOUR_TURN}: Zieh mit {either}." + viewer.hint(f" {WHAT_TO_TYPE}"),
        *target_lines(kit, viewer, menu, room - len(others) - len(footer)),
        *others,
        *footer,
    ]
    spare = QUESTION_ROWS - len(lines) if viewer.graphics else _MOST_EXPLANATIONS
    if viewer.explained is not None and len(explanations) < spare:
        new = _unexplained(view, viewer, menu, viewer.explained)
        for subject in islice(new, spare - len(explanations)):
            text = _EXPLANATIONS[subject].format(grammar.points(kit.points.figure))
            explanations += explain_once(viewer, subject, text)
    return explanations + lines


def _footer(
    kit: Kit, view: View, viewer: Viewer, menu: Menu, dice: Sequence[str], also: str
) -> list[str]:
    """What the menu leaves out: a die that is of no use, other figures, other fields."""
    unused = ""
    for die in set(dice) - {target.die for target in menu.shown}:
        usable = any(move.die == die for move in view.moves)
        fact = "kommt kein Ziel hinzu" if usable else "kann keine Figur ziehen"
        unused = f"Mit {grammar.move(die)} {fact}. "
    if not (also or has_more(menu)):
        return [unused.rstrip()] if unused else []
    shown = {target.figure.id for target in menu.shown}
    if left_out := [t.figure.id for t in menu.further if t.figure.id not in shown]:
        names = [
            grammar.ghost(kit, name, grammar.ACCUSATIVE) if name in kit.ghosts else "den Druiden"
            for name in dict.fromkeys(left_out)
        ]
        for whom in (listing(names), "andere Figuren"):
            if fits(rows := [more_targets(viewer, f", auch für {whom},{also}", unused)]):
                return rows
    return [more_targets(viewer, also, unused)]


def _other_uses(kit: Kit, view: View, viewer: Viewer, menu: Menu) -> dict[str, list[str]]:
    """By verb, the rows for what the dice allow besides a move, numbered on from the targets."""
    items: dict[str, list[str]] = {}
    for number, line in enumerate(menu.lines, len(menu.shown) + 1):
        verb, _, word = line.partition(" ")
        if verb == "nochmal":
            name = f"{word} ({grammar.move(view.dice[SIDES.index(word)].move)})"
        elif verb == PASS:
            name = viewer.hint("'passe'", "passen")
        else:
            name = grammar.label(kit, word) if verb == "versetze" else word.capitalize()
        items.setdefault(verb, []).append(f"{number}) {name}")
    rows: dict[str, list[str]] = {}
    for verb, entries in items.items():
        use = f"Oder {_OTHER_USES[verb]}" if menu.shown or rows else _OTHER_USES[verb]
        rows[verb] = flow(viewer, grammar.capital(use), entries)
    return rows


def _unexplained(view: View, viewer: Viewer, menu: Menu, known: set[str]) -> Iterator[str]:
    """The subjects of this question that the viewer does not know yet, the most needed first."""
    if "two_figures" not in known and len(view.moves) > 2 and die_matters(view):
        yield "two_figures"
    if "circles" not in known and menu.lines and is_magic(view.dice):
        yield "circles"
    for target in menu.shown:
        if (target.meeting or target.on_star) and (target.meeting or "platz") not in known:
            yield target.meeting or "platz"
    if "number" not in known and any(target.die.isdigit() for target in menu.shown):
        yield "number"
    if "open_votes" not in known and viewer.graphics and _druid_on_platz(view):
        yield "open_votes"


def _druid_on_platz(view: View) -> bool:
    return any(figure.kind == "druid" for figure in standing_at(view.figures, CENTRE))


def all_choices(kit: Kit, view: View, viewer: Viewer, menu: Menu) -> list[str]:
    """Every field of every target, and the other uses, with the numbers of the question."""

    def rows(targets: Sequence[Target], first: int) -> Iterator[str]:
        for number, target in enumerate(targets, first):
            others = f" (auch {', '.join(target.fields[1:])})" if target.fields[1:] else ""
            yield f"  {number}) {_item(kit, viewer, target, named=True)}{others}"

    uses = [row for lines in _other_uses(kit, view, viewer, menu).values() for row in lines]
    further = list(rows(menu.further, len(menu.shown) + len(menu.lines) + 1))
    between = ["Oder ziehen:"] if uses and further else []
    head = viewer.hint(WHAT_TO_TYPE, "Zur Wahl stehen:")
    return [head, *rows(menu.shown, 1), *uses, *between, *further]


def figure_targets(kit: Kit, view: View, viewer: Viewer, targets: Sequence[Target]) -> list[str]:
    """One figure's targets, die by die. Blank fields are left to the board, if there is one."""
    by_die: dict[str, list[str]] = {}
    for target in targets:
        blank = viewer.graphics and target.result == BLANK and not target.meeting
        fields = "leere Felder" if blank else " ".join(target.fields)
        name = "" if blank else f"{title(kit, viewer, target)} "
        by_die.setdefault(target.die, []).append(name + fields)
    figure = targets[0].figure
    label = grammar.label(kit, figure.id)
    lines = [
        f"{label}{f' mit {grammar.move(die)}' if die else ''}: {'; '.join(items)}."
        for die, items in by_die.items()
    ]
    if not viewer.hints:
        return lines
    if view.begun.startswith("versetze"):
        return [*lines, f"Tippe ein Feld, etwa '{targets[0].fields[0]}'."]
    word = figure.id if figure.kind == "ghost" else "druide"
    return [*lines, f"Tippe Figur und Feld, etwa '{word} {targets[0].fields[0]}'."]
