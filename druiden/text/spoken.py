"""The position in short sentences, the most urgent first, for those who play without graphics."""

from druiden.rules.board import BIT, distances
from druiden.rules.components import Symbol
from druiden.rules.kit import Kit, on_rings, standing_at
from druiden.rules.moves import die_reach, obstacles
from druiden.rules.state import CENTRE, WAITING, Figure, View
from druiden.text import grammar
from druiden.text.grammar import ACCUSATIVE, FIELD, NOMINATIVE, capital
from druiden.text.votes import public_votes
from tafelrunde.game import Viewer, counted, listing

_NEAR = 4


def star_in_words(kit: Kit, view: View, viewer: Viewer, star: str) -> str:
    """A star on which to begin: the symbols nearest to it, and who is there."""
    by_steps: dict[int, list[str]] = {}
    for field, steps in distances(star).items():
        if (symbol := kit.symbols.get(field)) and symbol != "star":
            by_steps.setdefault(steps, []).append(f"{FIELD[symbol]} {field}")
    line = (
        f"{star}: {listing(by_steps[min(by_steps)])} {_away(min(by_steps))}" if by_steps else star
    )
    there = [grammar.owned(kit, viewer, figure) for figure in standing_at(view.figures, star)]
    return f"{line}; dort steht {there[0]}" if there else line


def _surroundings(kit: Kit, field: str) -> str:
    """The nearest field of each kind."""
    nearest: dict[Symbol, str] = {}
    for other, steps in distances(field).items():
        symbol = kit.symbols.get(other)
        if symbol and 0 < steps <= _NEAR and symbol not in nearest:
            nearest[symbol] = f"{FIELD[symbol]} {other} {_away(steps)}"
    return (
        f"Felder in der Nähe: {', '.join(nearest.values())}."
        if nearest
        else "Kein Symbol liegt nah."
    )


def _away(steps: int) -> str:
    return f"in {grammar.amount(steps, 'einem Schritt', 'Schritten')}"


def tell_board(kit: Kit, view: View, viewer: Viewer) -> list[str]:
    lines = [_moment(kit, view, viewer)]
    seat = view.seat
    if seat is not None and view.hand_sizes[seat] is not None and view.question:
        lines += _own_figures(kit, view, viewer, seat)
    lines.append(_platz(kit, view, viewer))
    lines += _votes(kit, view)
    for other, size in enumerate(view.hand_sizes):
        if size is not None:
            lines.append(_player(kit, view, viewer, other))
    decks = view.decks
    lines.append(
        f"Karten in den Stapeln: Pflanzen {decks.pflanze}, Sonne {decks.sonne}, Mond {decks.mond}."
    )
    return lines


def _moment(kit: Kit, view: View, viewer: Viewer) -> str:
    if view.question is None:
        won = f" Der {grammar.CULT_NAME[view.cult]} hat gesiegt." if view.cult else ""
        return f"Das Spiel ist zu Ende.{won}"
    waiting = listing([grammar.player(viewer, seat, ACCUSATIVE) for seat in view.question.seats])
    if view.votes or view.question.kind == "vote":
        count = f" Es steht {grammar.vote_count(view.votes)}." if view.votes else ""
        return f"Die Abstimmung wartet auf {waiting}.{count}"
    dice = listing([grammar.face(die) for die in view.dice if not die.used])
    line = f"Runde {view.turn.round} von {kit.numbers.last_round}. Das Spiel wartet auf {waiting}."
    return f"{line} Noch zu ziehen: {dice}." if dice else line


def _own_figures(kit: Kit, view: View, viewer: Viewer, seat: int) -> list[str]:
    own = on_rings(view.figures, seat)
    if not own:
        waiting = any(f.owner == seat for f in standing_at(view.figures, WAITING))
        return [] if waiting else ["Du hast keine Figur mehr auf den Ringen."]
    lines = []
    for figure in own:
        symbol = kit.symbols.get(figure.at)
        where = f"{figure.at}, einem {FIELD[symbol]}" if symbol else figure.at
        lines.append(
            f"{capital(grammar.figure(kit, viewer, figure.id, NOMINATIVE))} steht auf {where}."
        )
        lines += _threats(kit, view, viewer, figure)
        lines.append(f"  {_surroundings(kit, figure.at)}")
        if company := _company(kit, view, viewer, figure):
            lines.append(f"  Figuren in der Nähe: {', '.join(company)}.")
    return lines


def _company(kit: Kit, view: View, viewer: Viewer, figure: Figure) -> list[str]:
    steps = distances(figure.at)
    near = [f for f in view.figures if f is not figure and steps.get(f.at, _NEAR + 1) <= _NEAR]
    return [
        f"{grammar.owned(kit, viewer, other)} "
        + (f"auf {other.at} {_away(steps[other.at])}" if steps[other.at] else "auf demselben Feld")
        for other in sorted(near, key=lambda other: steps[other.at])
    ]


def _threats(kit: Kit, view: View, viewer: Viewer, own: Figure) -> list[str]:
    """Who could, with one die, rob this druid or lure this ghost away."""
    if len(standing_at(view.figures, own.at)) > 1 or own.id == kit.thief:
        return []
    if own.kind == "ghost" and kit.protected(view.figures, own):
        return []
    moves = {face.move for die in kit.components.dice for face in die}
    rivals = []
    for rival in view.figures:
        robs = rival.id == kit.thief and rival.wakes <= view.turn.round + 1
        dangerous = robs if own.kind == "druid" else rival.kind == "druid"
        if dangerous and rival.at in BIT and rival.owner is not None and rival.owner != own.owner:
            blockers = obstacles(kit, view.figures, rival.owner)[0]
            one_less = kit.has(view.figures, rival.owner, "one_less")
            if any(die_reach(rival.at, m, blockers, one_less) & BIT[own.at] for m in moves):
                rivals.append(grammar.figure(kit, viewer, rival.id, ACCUSATIVE))
    danger = "Diebstahl" if own.kind == "druid" else "Abwerben"
    return [f"  {danger} droht durch {listing(rivals)}."] if rivals else []


def _platz(kit: Kit, view: View, viewer: Viewer) -> str:
    there = [grammar.owned(kit, viewer, figure) for figure in standing_at(view.figures, CENTRE)]
    goal = counted(kit.numbers.figures_to_end, "Figur", "Figuren")
    if not there:
        return f"Der Platz ist leer; mit {goal} dort endet das Spiel."
    stand = "steht eine" if len(there) == 1 else f"stehen {len(there)}"
    return f"Auf dem Platz {stand} von {goal}: {listing(there)}."


def _votes(kit: Kit, view: View) -> list[str]:
    """The votes on the Platz. Nothing while there are none, or once the count is shown."""
    fixed, undecided = public_votes(kit, view)
    if view.votes or not fixed.sonne + fixed.mond + undecided:
        return []
    return [
        f"Stimmen dort: {grammar.vote_count(fixed)}, noch offen {undecided}. Tränke kommen dazu."
    ]


def _player(kit: Kit, view: View, viewer: Viewer, seat: int) -> str:
    has = grammar.does(viewer, seat, "hast", "hat")
    for score in view.scores:
        if score.seat == seat:
            return f"{has} {grammar.points(score.total)}."
    line = f"{has} {grammar.some_cards(view.hand_sizes[seat] or 0)}."
    if any(figure.owner == seat for figure in standing_at(view.figures, WAITING)):
        return f"{line} {'Dein' if seat == view.seat else 'Der'} Druide wartet noch."
    places = [f"{grammar.label(kit, f.id)} auf {f.at}" for f in on_rings(view.figures, seat)]
    return f"{line} {', '.join(places)}." if places and seat != view.seat else line
