"""Which figure, field and die the words of a move mean."""

from collections.abc import Sequence

from druiden.rules.board import BIT
from druiden.rules.kit import Kit, on_rings
from druiden.rules.moves import die_matters, die_reach, movable, open_moves, wind_targets
from druiden.rules.refusals import ECHO, IllegalLine
from druiden.rules.state import View
from druiden.text import menu, vocabulary
from druiden.text.targets import ranked_targets

Words = Sequence[str]


def move(kit: Kit, view: View, words: Words) -> Words:
    name, field, die = _aim(kit, view, words)
    moves = [m for m in view.moves if name in (None, m.figure) and die in (None, m.die)]
    if field is None:
        targets = {target for move in moves for target in move.fields}
        if len(targets) != 1:
            raise IllegalLine("needs_field")
        field = targets.pop()
    able = [move.figure for move in moves if field in move.fields]
    name = name or _only(able, field) or _nearest_miss(view, field)
    needed = die_matters(view) and menu.both_dice_reach(view, name, field)
    return (name, field, die) if die and (needed or not able) else (name, field)


def _aim(kit: Kit, view: View, words: Words) -> tuple[str | None, str | None, str | None]:
    """The figure, the field and the die. A field may be named by what it gives."""
    name, field, die = _move_words(kit, view, [w for w in words if w not in vocabulary.RESULTS])
    if field is None and (wish := next((w for w in words if w in vocabulary.RESULTS), None)):
        name, field = _field_that_gives(kit, view, wish, name, die)
    return name, field, die


def _field_that_gives(
    kit: Kit, view: View, wish: str, name: str | None, die: str | None
) -> tuple[str, str]:
    """The figure and field for a wish such as 'ziehe pflanze', if it can be with no meeting."""
    fields: dict[str, str] = {}
    reached = {(m.figure, field) for m in view.moves if die in (None, m.die) for field in m.fields}
    for target in sorted(ranked_targets(kit, view), key=lambda target: target.met is not None):
        mover = target.figure.id
        if target.result.startswith(vocabulary.RESULTS[wish]) and name in (None, mover):
            for field in target.fields:
                if not target.die or (mover, field) in reached:
                    fields.setdefault(mover, field)
    figure = _only(list(fields), wish)
    if figure is None:
        raise IllegalLine("no_such_target", word=wish)
    return figure, fields[figure]


def _move_words(kit: Kit, view: View, words: Words) -> tuple[str | None, str | None, str | None]:
    """The figure, the field and the die, in whatever order they were typed."""
    name = field = die = None
    for word in words:
        if vocabulary.is_field(word):
            # 'ziehe a2 b5' names the figure by the field on which it stands.
            there = [f.id for f in on_rings(view.figures, view.turn.seat) if f.at == field]
            name, field = name or (there[0] if len(there) == 1 else None), word
        elif not (name and field) and (figure := vocabulary.figure(kit, view, word)):
            name = figure
        elif shown := vocabulary.die(word):
            die = shown
        else:
            raise IllegalLine(
                "no_such_die" if name and field else "unknown_target", word=word[:ECHO]
            )
    return name, field, die


def _only(figures: Sequence[str], field: str) -> str | None:
    """The one figure that can reach a field, if there is any."""
    distinct = list(dict.fromkeys(figures))
    if len(distinct) > 1:
        raise IllegalLine("which_figure", figures=" ".join(distinct), field=field)
    return distinct[0] if distinct else None


def _nearest_miss(view: View, field: str) -> str:
    """The figure whose refusal best explains why none gets to a field."""
    figures = movable(view)
    for figure in figures:
        reaches = (die_reach(figure.at, move, 0, False) for move in open_moves(view.dice))
        if len(figures) == 1 or field not in BIT or any(r & BIT[field] for r in reaches):
            return figure.id
    raise IllegalLine("nobody_reaches", field=field[:ECHO])


def wind(kit: Kit, view: View, words: Words) -> Words:
    name, field, _ = _aim(kit, view, words) if view.begun else _move_words(kit, view, words)
    if field is None:
        raise IllegalLine("needs_field")
    targets = wind_targets(kit, view.figures, view.turn.seat)
    name = name or _only([figure for figure, fields in targets if field in fields], field)
    if name is None and len(targets) != 1:
        raise IllegalLine("nobody_reaches", field=field[:ECHO])
    return name or targets[0][0], field
