"""The legal lines at each question.

Where one choice has many targets, a player may give only its opening words, and is then asked for
the rest. Such an opener is no action but a draft (`Step.draft`): it is on the menu and not among
the legal lines. After it every whole line is still legal, and a second opener is refused.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, product
from typing import NamedTuple

from druiden.rules.board import BIT, fields_of
from druiden.rules.components import CULTS, DECKS, Deck
from druiden.rules.kit import Figures, Kit, ghosts_on_rings, occupancy, standing_at
from druiden.rules.moves import (
    dice_that_reach,
    die_matters,
    is_magic,
    may_reroll,
    reaches,
    relocation_targets,
    wind_targets,
)
from druiden.rules.state import CENTRE, OUTSIDE, Card, Question, Reach, State, druid_of

PASS = "passe"
ROLL = "wuerfel"
SIDES = ("links", "rechts")


class Choices(NamedTuple):
    menu: Sequence[str]
    """Whole lines and openers, in the order in which they are offered."""
    openers: dict[str, list[str]] = {}  # noqa: RUF012 - never changed
    """Each opener, with the whole lines that complete it."""
    others: Sequence[str] = ()
    """The lines that are not on the menu: whole ones, and moves that still lack their die."""

    def whole(self) -> list[str]:
        """The lines that are actions, which is what `Rules.legal` gives."""
        lines = [*self.menu, *self.others]
        return [line for line in lines if line not in self.openers] if self.openers else lines


_ONLY_ROLL = Choices((ROLL,))


def choices(kit: Kit, state: State, seat: int) -> Choices:
    question = state.question
    if question is None or seat not in question.seats:
        return Choices(())
    return _BY_QUESTION[question.kind](kit, state, seat, question)


def is_plain_action(kit: Kit, state: State, question: Question, line: str) -> bool:
    """Whether a line is a legal roll, or a legal move that leaves no choice of die.

    Most lines are, and for those nobody needs the list of all choices.
    """
    match question.kind, line.split(" "):
        case "move", ["ziehe", figure, field]:
            dice = dice_that_reach(reaches(kit, state), figure, field)
            return len(dice) == 1 or (len(dice) == 2 and not die_matters(state))
    return question.kind == "roll" and line == ROLL


def stocked(state: State, decks: Iterable[Deck] = DECKS) -> tuple[Deck, ...]:
    """Those of the decks that still have cards."""
    return tuple(deck for deck in decks if state.decks[DECKS.index(deck)])


def summonable(figures: Figures, field: str) -> list[str]:
    if len(standing_at(figures, field)) > 1:
        return []
    return [figure.id for figure in figures if figure.at == OUTSIDE and figure.kind == "ghost"]


def voters(kit: Kit, figures: Figures, seat: int, runoff: bool) -> list[str]:
    """The figures for which a seat names a cult, in the order of the words after `stimme`."""
    own = [figure for figure in standing_at(figures, CENTRE) if figure.owner == seat]
    if runoff:
        return [f.id for f in own if f.kind == "druid" or not kit.ghosts[f.id].cult]
    free = [f.id for f in own if f.kind == "ghost" and kit.ghosts[f.id].power == "free_vote"]
    return [druid_of(seat), *free]


def _enter(kit: Kit, state: State, seat: int, question: Question) -> Choices:
    return Choices(
        [f"setze {star}" for star in fields_of(kit.stars & ~occupancy(state.figures)[1])]
    )


def _roll(kit: Kit, state: State, seat: int, question: Question) -> Choices:
    if state.turn.cast or not state.most_spells[seat]:
        return _ONLY_ROLL
    menu, openers, others = [ROLL], {}, []
    for card in _spells(kit, state, seat):
        opening = f"zaubere {card.id}"
        lines = [opening + target for target in _spell_targets(kit, state, seat, card)]
        if lines and card.effect in ("wind", "swap"):
            menu.append(opening)
            openers[opening] = lines
            others += lines
        else:
            menu += lines
    return Choices(menu, openers, others)


def _spells(kit: Kit, state: State, seat: int) -> list[Card]:
    cards = map(kit.cards.__getitem__, dict.fromkeys(state.hands[seat] or ()))
    return [card for card in cards if card.effect]


def _spell_targets(kit: Kit, state: State, seat: int, card: Card) -> list[str]:
    """What may follow the name of a spell that is cast before the roll."""
    match card.effect:
        case "harvest" if state.decks[0]:
            return [""]
        case "harvest" | "rob" | "peek":
            hands = enumerate(state.hands)
            return [f" {druid_of(other)}" for other, hand in hands if hand and other != seat]
        case "banish":
            return [f" {ghost}" for ghost in kit.banishable(state.figures)]
        case "swap":
            pairs = combinations([figure for figure in state.figures if figure.at in BIT], 2)
            return [f" {one.id} {other.id}" for one, other in pairs if one.at != other.at]
        case "wind":
            targets = wind_targets(kit, state.figures, seat)
            return [f" {figure} {field}" for figure, fields in targets for field in fields]
    return []


def _move(kit: Kit, state: State, seat: int, question: Question) -> Choices:
    moves = reaches(kit, state)
    extras = move_menu(kit, state, moves)
    openers: dict[str, list[str]] = {}
    others = _move_lines(moves, openers if die_matters(state) else None)
    if is_magic(state.dice):
        others += [f"nimm {one} {other}" for one, other in _deck_pairs(state)]
        for ghost in ghosts_on_rings(state.figures):
            opening = f"versetze {ghost.id} "
            lines = [opening + field for field in relocation_targets(kit, state.figures, ghost)]
            openers[opening[:-1]] = lines
            others += lines
    return Choices(extras, openers, others)


def move_menu(kit: Kit, state: State, moves: Sequence[Reach]) -> list[str]:
    """What can be done with the dice besides moving a figure."""
    menu = []
    if is_magic(state.dice):
        menu += [f"nimm {deck}" for deck in stocked(state)]
        menu += [f"versetze {ghost.id}" for ghost in ghosts_on_rings(state.figures)]
    if may_reroll(kit, state):
        sides = zip(SIDES, state.dice, strict=True)
        menu += [f"nochmal {side}" for side, die in sides if not die.used]
    return menu if moves else [*menu, PASS]


def _move_lines(moves: Sequence[Reach], openers: dict[str, list[str]] | None) -> list[str]:
    """The `ziehe` lines. With `openers`, a field that both dice reach also gets one for each."""
    lines: list[str] = []
    previous = None
    for move in moves:
        opening, fields = f"ziehe {move.figure} ", move.fields
        if previous and previous.figure == move.figure:
            reached = set(previous.fields)
            if openers is not None:
                for line in [opening + field for field in fields if field in reached]:
                    openers[line] = [f"{line} {previous.die}", f"{line} {move.die}"]
                    lines += openers[line]
            lines += [opening + field for field in fields if field not in reached]
        else:
            lines += [opening + field for field in fields]
        previous = move
    return lines


def _deck_pairs(state: State) -> list[tuple[Deck, Deck]]:
    pairs = product(stocked(state), repeat=2)
    return [(a, b) for a, b in pairs if a != b or len(state.decks[DECKS.index(a)]) > 1]


def _deck(kit: Kit, state: State, seat: int, question: Question) -> Choices:
    return Choices([f"nimm {deck}" for deck in question.decks])


def _exchange(kit: Kit, state: State, seat: int, question: Question) -> Choices:
    return Choices(("tausche", PASS))


def _give(kit: Kit, state: State, seat: int, question: Question) -> Choices:
    hand = state.hands[seat] or ()
    singles = [f"gib {card}" for card in dict.fromkeys(hand)]
    if question.count == 1:
        return Choices(singles)
    openers: dict[str, list[str]] = {line: [] for line in singles}
    pairs = []
    for one, other in dict.fromkeys(combinations(hand, 2)):
        pairs.append(f"gib {one} {other}")
        openers[f"gib {one}"].append(pairs[-1])
        if other != one:
            openers[f"gib {other}"].append(pairs[-1])
    return Choices(singles, openers, pairs)


def _steal(kit: Kit, state: State, seat: int, question: Question) -> Choices:
    return Choices(("stiehl 1", "stiehl 2"))


def _ghost(kit: Kit, state: State, seat: int, question: Question) -> Choices:
    field = next(figure.at for figure in state.figures if figure.id == question.figure)
    summon = [f"beschwoere {ghost}" for ghost in summonable(state.figures, field)]
    banish = [f"vertreibe {ghost}" for ghost in kit.banishable(state.figures)]
    return Choices([*summon, *banish, PASS])


def _vote(kit: Kit, state: State, seat: int, question: Question) -> Choices:
    count = len(voters(kit, state.figures, seat, question.kind == "runoff"))
    return Choices([" ".join(("stimme", *cults)) for cults in product(CULTS, repeat=count)])


def _vote_spell(kit: Kit, state: State, seat: int, question: Question) -> Choices:
    lines = [
        f"zaubere {card.id} {cult}"
        for card in _spells(kit, state, seat)
        for cult in CULTS
        if card.effect == "add_vote"
        or (card.effect == "strike_vote" and state.votes and state.votes.of(cult))
    ]
    return Choices([*lines, PASS])


_BY_QUESTION: dict[str, Callable[[Kit, State, int, Question], Choices]] = {
    "enter": _enter,
    "roll": _roll,
    "move": _move,
    "deck": _deck,
    "exchange": _exchange,
    "give": _give,
    "steal": _steal,
    "ghost": _ghost,
    "vote": _vote,
    "vote_spell": _vote_spell,
    "runoff": _vote,
}
