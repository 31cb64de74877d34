"""The numbers of a question's choices: the same for showing it and for reading the answer.

They depend on the view alone, never on the window or on what has been explained.
"""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from druiden.rules.board import BIT
from druiden.rules.choices import PASS
from druiden.rules.components import CULTS
from druiden.rules.kit import Kit, find
from druiden.rules.moves import dice_that_reach, die_matters
from druiden.rules.state import Figure, View
from druiden.text import holdings, parting
from druiden.text.layout import QUESTION_ROWS
from druiden.text.targets import Target, ranked_targets, shortlist
from tafelrunde.game import Confirm, Viewer

_TARGET_ROWS = QUESTION_ROWS - 2
"""The rows left for targets, beside the question and the pointer to `zuege`."""
_FEWEST_TARGETS = 4


class Menu(Struct, frozen=True):
    """The choices in the order of their numbers. A question shows them from 1 on, without gaps."""

    shown: Sequence[Target]
    lines: Sequence[str]
    """The choices that are no targets."""
    further: Sequence[Target]
    """The targets that only `zuege` lists."""

    @property
    def entries(self) -> list[Target | str]:
        return [*self.shown, *self.lines, *self.further]


def menu_of(kit: Kit, view: View) -> Menu:
    if view.moves or view.begun:
        return _menu_with_targets(kit, view)
    return Menu((), ordered_lines(kit, view), ())


# Such a menu is shown, and needed again for the answer, at many tables at once.
@lru_cache(maxsize=2048)
def _menu_with_targets(kit: Kit, view: View) -> Menu:
    ranked = ranked_targets(kit, view)
    if view.begun.startswith("versetze"):
        return Menu(ranked, (), ())
    lines = () if ranked and view.begun else ordered_lines(kit, view)
    if not ranked:
        return Menu((), lines, ())
    # Each other use of the dice needs a row, and so may the explanation of a die's face.
    uses = {line.partition(" ")[0] for line in lines}
    shapes = [die for die in view.dice if isinstance(die.move, str) and not die.used]
    size = max(2 * (_TARGET_ROWS - len(uses) - len(shapes)), _FEWEST_TARGETS)
    shown, further = shortlist(ranked, size)
    return Menu(shown, lines, further)


def ordered_lines(kit: Kit, view: View) -> Sequence[str]:
    """`View.choices`, with what helps the player first and what harms them last."""
    if len(view.choices) < 2 or view.question is None:
        return view.choices
    match view.question.kind:
        case "move" if view.begun:
            # A die that shows 1 or 2 gets that number, so that typing it can mean only one thing.
            return sorted(view.choices, key=lambda line: {"1": -1, "2": 1}.get(line[-1], 0))
        case "move":
            # There may be eight ghosts to set elsewhere. Coming last, they can be left to `zuege`.
            return sorted(view.choices, key=lambda line: line.startswith("versetze"))
        case "roll" | "ghost":
            return sorted(view.choices, key=lambda line: _banishes_own(kit, view, line))
        case "give":
            return sorted(view.choices, key=lambda line: _worth(kit, second_card(view, line)))
        case "vote" | "runoff" | "vote_spell":
            cult = _better_cult(kit, view)
            return sorted(view.choices, key=lambda line: -_help_for(kit, cult, line))
    return view.choices


def _banishes_own(kit: Kit, view: View, line: str) -> bool:
    ghost = parting.banished(kit, line)
    return ghost is not None and find(view.figures, ghost).owner == view.seat


def _worth(kit: Kit, name: str) -> tuple[bool, int]:
    """The order in which to give cards away: curses, cheap plants, last spells and mistletoes."""
    card = kit.cards[name]
    return card.name == kit.mistletoe or card.effect not in (None, "curse"), card.value


def _better_cult(kit: Kit, view: View) -> str:
    points = holdings.points_by_cult(kit, view)
    return max(CULTS, key=points.__getitem__)


def _help_for(kit: Kit, cult: str, line: str) -> int:
    """How much a vote or a vote spell helps a cult: above 0 if for it, below 0 if against it."""
    if line == PASS:
        return 0
    verb, *words = line.split()
    if verb == "stimme":
        return 2 * words.count(cult) - len(words)
    return 1 if (kit.cards[words[0]].effect == "add_vote") == (words[1] == cult) else -1


def both_dice_reach(view: View, figure: str, field: str) -> bool:
    return len(dice_that_reach(view.moves, figure, field)) > 1


def line_of(view: View, entry: Target | str) -> str:
    if isinstance(entry, str):
        return entry
    figure, field = entry.figure.id, entry.fields[0]
    if view.begun.startswith("versetze"):
        return f"{view.begun} {field}"
    line = f"{view.begun or 'ziehe'} {figure} {field}"
    named = entry.die and both_dice_reach(view, figure, field) and die_matters(view)
    return f"{line} {entry.die}" if named else line


def action_of(kit: Kit, view: View, viewer: Viewer, entry: Target | str) -> str | Confirm:
    """What typing an entry's number does. A number is quickly typed, so a parting is confirmed."""
    line = line_of(view, entry)
    if isinstance(entry, str):
        ghost = parting.banished(kit, line)
        if ghost and ghost == parting.last_figure(kit, view):
            return parting.confirmation(kit, viewer, line, ghost, "wird vertrieben")
    elif entry.is_parting:
        fate = "bleibt auf dem Platz" if entry.on_star else "wechselt zum Bestohlenen"
        return parting.confirmation(kit, viewer, line, entry.figure.id, fate)
    return line


def marks(view: View, menu: Menu) -> dict[str, str]:
    """The fields that the board marks, each with its numbers on the menu."""
    if view.question and view.question.kind == "enter":
        return {line.split()[1]: str(number) for number, line in enumerate(menu.lines, 1)}
    numbers: dict[str, str] = {}
    for number, target in enumerate(menu.shown, 1):
        field = target.fields[0]
        numbers[field] = f"{numbers[field]},{number}" if field in numbers else str(number)
    return numbers


def swappable(view: View) -> list[Figure]:
    """The figures that a swap offers, in the order of their numbers."""
    return [figure for figure in view.figures if figure.at in BIT]


def second_card(view: View, line: str) -> str:
    """The card of a `gib` line that has not been chosen yet."""
    cards = line.split()[1:]
    if view.begun:
        cards.remove(view.begun.split()[1])
    return cards[0]
