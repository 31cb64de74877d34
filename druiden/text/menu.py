"""The numbers of a question's choices: the same for showing it and for reading the answer."""

from druiden.rules.board import BIT
from druiden.rules.kit import Kit
from druiden.rules.state import Figure, View
from druiden.text.targets import Row, target_rows


def both_dice_reach(view: View, figure: str, field: str) -> bool:
    return sum(move.figure == figure and field in move.fields for move in view.moves) > 1


def numbered_lines(kit: Kit, view: View) -> list[str]:
    """The line for each number, from 1 on."""
    if view.begun.startswith("ziehe"):
        return die_lines(view)
    rows = target_rows(kit, view)
    lines = [_line(view, row, group.fields[0]) for row in rows for group in row.groups]
    return lines if rows and view.begun else [*lines, *view.choices]


def _line(view: View, row: Row, field: str) -> str:
    if view.begun.startswith("versetze"):
        return f"{view.begun} {field}"
    line = f"{view.begun or 'ziehe'} {row.figure.id} {field}"
    return f"{line} {row.die}" if row.die and both_dice_reach(view, row.figure.id, field) else line


def die_lines(view: View) -> list[str]:
    """A die that shows 1 or 2 gets that number, so that typing it can mean only one thing."""
    return sorted(view.choices, key=lambda line: {"1": -1, "2": 1}.get(line.split()[-1], 0))


def swappable(view: View) -> list[Figure]:
    """For a swap the figures are numbered, and the answer is two of the numbers."""
    return [figure for figure in view.figures if figure.at in BIT]


def second_card(view: View, line: str) -> str:
    """The card of a `gib` line that has not been chosen yet."""
    cards = line.split()[1:]
    if view.begun:
        cards.remove(view.begun.split()[1])
    return cards[0]
