"""From what a player types to the one spelling that the rules take."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from druiden.rules.choices import PASS, SIDES
from druiden.rules.kit import Kit
from druiden.rules.moves import is_magic
from druiden.rules.refusals import ECHO, IllegalLine, out_of_place, out_of_turn
from druiden.rules.state import OUTSIDE, View, druid_of
from druiden.text import aiming, menu, naming, vocabulary
from druiden.text.targets import begun_effect
from tafelrunde.game import Confirm, Refusal, Viewer, number

Words = Sequence[str]
Item = TypeVar("Item")

_YES_AND_NO = {"ja": "tausche", "nein": PASS}
# After the other verbs a number could as well mean steps, cards or a die.
_VERBS_WITH_MENU_NUMBER = ("setze", "zaubere", "beschwoere", "vertreibe", "stimme")


def parse(kit: Kit, verb: str, typed: Words, view: View, viewer: Viewer) -> str | Confirm | Refusal:
    if refusal := out_of_turn(view.question, view.seat):
        return refusal
    assert view.question is not None
    words: Words = vocabulary.split(typed)
    if verb == "ziehe" and begun_effect(kit, view) == "wind":
        verb, words = "zaubere", [view.begun.split()[1], *words]
    if refusal := out_of_place(view.question, verb):
        return refusal
    chosen = number(words[0]) if len(words) == 1 and verb in _VERBS_WITH_MENU_NUMBER else None
    if chosen and not view.begun:
        offered = menu.menu_of(kit, view)
        if chosen <= len(offered.lines) and offered.lines[chosen - 1].startswith(verb):
            return menu.action_of(kit, view, viewer, offered.entries[chosen - 1])
    try:
        words = naming.resolved(kit, view, viewer, verb, words)
        return " ".join((verb, *_ARGUMENTS.get(verb, _as_typed)(kit, view, words)))
    except IllegalLine as illegal:
        return illegal.refusal


def answer(kit: Kit, typed: Words, view: View, viewer: Viewer) -> str | Confirm | Refusal | None:
    """The line meant by a number of the menu, or by the words of a choice without its verb."""
    words = vocabulary.split(typed)
    if not words or view.question is None:
        return None
    if view.begun and (rest := _rest_of_line(kit, view, viewer, words)):
        return parse(kit, rest[0], rest[1:], view, viewer)
    if view.question.kind != "give" and (chosen := number(words[0])) is not None and not words[1:]:
        try:
            entry = _pick(menu.menu_of(kit, view).entries, chosen)
        except IllegalLine as illegal:
            return illegal.refusal
        return menu.action_of(kit, view, viewer, entry)
    if (short := _YES_AND_NO.get(" ".join(words))) in view.choices:
        return short
    verb = _implied_verb(kit, view, view.question.kind, words)
    return None if verb is None else parse(kit, verb, words, view, viewer)


def _rest_of_line(kit: Kit, view: View, viewer: Viewer, words: Words) -> list[str] | None:
    """The opener and these words, if they are the kind of thing that it still needs."""
    opener, first = view.begun.split(), words[0]
    effect = begun_effect(kit, view)
    if opener[0] == "ziehe":
        fits = first not in ("1", "2") and vocabulary.die(first) is not None
    elif effect == "swap":
        named = vocabulary.figure(kit, view, first) or naming.players(viewer, words)[0]
        fits = number(first) is not None or bool(named)
    elif effect == "wind":
        fits = any(vocabulary.is_field(word) or word in vocabulary.RESULTS for word in words)
    else:
        fits = opener[0] == "versetze" and vocabulary.is_field(first)
    return [*opener, *words] if fits else None


def _implied_verb(kit: Kit, view: View, question: str, words: Words) -> str | None:
    first = words[0]
    if question in ("enter", "move") and any(map(vocabulary.is_field, words)):
        return "setze" if question == "enter" else "ziehe"
    if vocabulary.is_field(first):
        return "ziehe"  # refused, with a sentence on what is asked now
    if question == "give":
        named = number(first) is not None or vocabulary.card(kit, view, first, None)
        return "gib" if named else None
    if len(first) < 3:
        return None
    if question in ("roll", "vote_spell"):
        return "zaubere" if vocabulary.spell(kit, first) else None
    if question == "ghost" and (ghost := vocabulary.figure(kit, view, first)):
        outside = any(f.id == ghost and f.at == OUTSIDE for f in view.figures)
        return "beschwoere" if outside else "vertreibe"
    if question == "steal":
        return "stiehl" if first in vocabulary.COUNTS else None
    if question == "move":
        return _use_of_dice(kit, view, words)
    verbs = {"deck": "nimm", "vote": "stimme", "runoff": "stimme"}
    return verbs.get(question) if vocabulary.deck(first) else None


def _use_of_dice(kit: Kit, view: View, words: Words) -> str | None:
    """The verb that words imply after a roll. 'mond' is a deck if it is magic, else a field."""
    if words[0] in SIDES:
        return "nochmal"
    figure = vocabulary.figure(kit, view, words[0])
    if is_magic(view.dice):
        if vocabulary.deck(words[0]):
            return "nimm"
        if figure in kit.ghosts and len(words) == 1:
            return "versetze"
    return "ziehe" if figure or words[0] in vocabulary.RESULTS else None


def _pick(items: Sequence[Item], chosen: int) -> Item:
    if not 1 <= chosen <= len(items):
        raise IllegalLine("no_such_number", count=len(items))
    return items[chosen - 1]


def _as_typed(kit: Kit, view: View, words: Words) -> Words:
    return words


def _enter(kit: Kit, view: View, words: Words) -> Words:
    return [word for word in words if vocabulary.is_field(word)] or words


def _steal(kit: Kit, view: View, words: Words) -> Words:
    return [vocabulary.COUNTS.get(word, word) for word in words if word not in ("karte", "karten")]


def _decks(kit: Kit, view: View, words: Words) -> Words:
    return [vocabulary.deck(word) or word for word in words]


def _take(kit: Kit, view: View, words: Words) -> Words:
    """The decks that the words after `nimm` name. '2 pflanzen' names one twice."""
    count = vocabulary.COUNTS.get(words[0], words[0]) if len(words) == 2 else None
    if count in ("1", "2") and (deck := vocabulary.deck(words[1])):
        return [deck] * int(count)
    return _decks(kit, view, words)


def _figures(kit: Kit, view: View, words: Words) -> Words:
    return [vocabulary.figure(kit, view, word) or word for word in words]


def _relocate(kit: Kit, view: View, words: Words) -> Words:
    if view.begun.startswith("versetze") and len(words) == 1 and vocabulary.is_field(words[0]):
        return view.begun.split()[1], words[0]
    return _figures(kit, view, words)


def _reroll(kit: Kit, view: View, words: Words) -> Words:
    """The die to roll again: named by its side or by what it shows, or the only one left."""
    unused = [side for side, die in zip(SIDES, view.dice, strict=True) if not die.used]
    if len(words) != 1:
        return unused if len(unused) == 1 and not words else words
    shown = vocabulary.die(words[0])
    sides = [side for side in unused if str(view.dice[SIDES.index(side)].move) == shown]
    return sides if len(sides) == 1 else [vocabulary.completed(words[0], SIDES) or words[0]]


def _give(kit: Kit, view: View, words: Words) -> Words:
    cards = []
    for word, cult in vocabulary.card_phrases(words):
        if (chosen := number(word)) is not None:
            cards.append(menu.second_card(view, _pick(menu.menu_of(kit, view).lines, chosen)))
            continue
        meant = vocabulary.card(kit, view, word, cult)
        if not meant:
            raise IllegalLine("card_not_held", word=word[:ECHO], count=0)
        if len(meant) > 1 and any(card.id in meant for card in view.hand):
            raise IllegalLine("which_card", card=meant[0])
        cards.append(meant[0])
    if view.begun and len(cards) == 1:
        cards.append(view.begun.split()[1])
    return kit.in_order(cards)


def _cast(kit: Kit, view: View, words: Words) -> Words:
    if not words:
        raise IllegalLine("needs_spell")
    spell = vocabulary.spell(kit, words[0])
    if spell is None:
        plant = vocabulary.card(kit, view, words[0], None)
        return plant[:1] or words
    targets = words[1:]
    if not targets:
        offered = [line.split()[1:] for line in view.choices if line.split()[1:2] == [spell]]
        return offered[0] if len(offered) == 1 and not view.begun else [spell]
    match kit.cards[spell].effect:
        case "wind":
            return spell, *aiming.wind(kit, view, targets)
        case "swap":
            return spell, *_swap(kit, view, targets)
        case "add_vote" | "strike_vote":
            return spell, *_decks(kit, view, targets)
        case "banish":
            return spell, *_figures(kit, view, targets)
    seat = number(targets[0])
    return (spell, druid_of(seat - 1)) if seat else (spell, *targets)


def _swap(kit: Kit, view: View, words: Words) -> Words:
    order = [figure.id for figure in menu.swappable(view)]
    names = [
        _pick(order, chosen) if view.begun and (chosen := number(word)) is not None else word
        for word in _figures(kit, view, words)
    ]
    return sorted(names, key=lambda name: order.index(name) if name in order else -1)


_ARGUMENTS: dict[str, Callable[[Kit, View, Words], Words]] = {
    "ziehe": aiming.move,
    "zaubere": _cast,
    "setze": _enter,
    "stiehl": _steal,
    "nimm": _take,
    "stimme": _decks,
    "versetze": _relocate,
    "beschwoere": _figures,
    "vertreibe": _figures,
    "nochmal": _reroll,
    "gib": _give,
}
