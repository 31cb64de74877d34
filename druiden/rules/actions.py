"""Playing a line. Every line that comes here is whole and legal."""

from collections.abc import Callable, Sequence
from typing import cast

from msgspec.structs import replace

from druiden.rules.choices import SIDES, stocked
from druiden.rules.components import Cult, Deck
from druiden.rules.events import Cast, Entered, HandSeen, Passed, Relocated, Rolled, Swapped
from druiden.rules.flow import end_turn, lapse, proceed
from druiden.rules.landing import banish, draw_from, land, play_field, steal, summon
from druiden.rules.moves import dice_that_reach, reaches
from druiden.rules.state import Die, Glimpse, Question, druid_of, seat_of
from druiden.rules.table import Table, with_item
from druiden.rules.vote import cast_vote, change_votes, offer_spells, seats_from

Words = Sequence[str]


def _enter(table: Table, seat: int, question: Question, words: Words) -> None:
    table.tell(Entered(seat, words[0]))
    table.change(druid_of(seat), at=words[0])
    proceed(table)


def _roll(table: Table, seat: int, question: Question, words: Words) -> None:
    faces = tuple([table.chance.pick(die) for die in table.kit.components.dice])
    table.tell(Rolled(seat, faces))
    table.update(dice=tuple([Die(face.move, face.circle) for face in faces]))
    proceed(table)


def _reroll(table: Table, seat: int, question: Question, words: Words) -> None:
    index = SIDES.index(words[0])
    face = table.chance.pick(table.kit.components.dice[index])
    table.tell(Rolled(seat, (face,), again=True))
    table.update(dice=with_item(table.state.dice, index, Die(face.move, face.circle)))
    table.update_turn(rerolled=True)
    proceed(table)


def _move(table: Table, seat: int, question: Question, words: Words) -> None:
    figure, target, *named = words
    die = (named or dice_that_reach(reaches(table.kit, table.state), figure, target))[0]
    dice = table.state.dice
    index = next(i for i, shown in enumerate(dice) if not shown.used and str(shown.move) == die)
    table.update(dice=with_item(dice, index, replace(dice[index], used=True)))
    table.spend(figure)
    land(table, figure, target, die)


def _take(table: Table, seat: int, question: Question, words: Words) -> None:
    decks = cast(Sequence[Deck], words)
    if question.kind == "deck":
        draw_from(table, decks)
        return
    table.update(dice=tuple(replace(die, used=True) for die in table.state.dice))
    table.draw(decks[0])
    draw_from(table, decks[1:] or stocked(table.state))


def _relocate(table: Table, seat: int, question: Question, words: Words) -> None:
    ghost, target = words
    table.tell(Relocated(seat, ghost, table.figure(ghost).at, target))
    table.change(ghost, at=target)
    end_turn(table)


def _met(question: Question) -> int:
    assert question.other is not None
    return question.other


def _exchange(table: Table, seat: int, question: Question, words: Words) -> None:
    taken = table.take_at_random(_met(question), question.count, "exchange")
    table.update(taken=taken, question=replace(question, kind="give"))


def _give(table: Table, seat: int, question: Question, words: Words) -> None:
    table.hand_over(seat, _met(question), words, "return")
    table.update(taken=())
    play_field(table, question.figure)


def _steal(table: Table, seat: int, question: Question, words: Words) -> None:
    steal(table, table.figure(question.figure).id, _met(question), int(words[0]))
    play_field(table, question.figure)


def _summon(table: Table, seat: int, question: Question, words: Words) -> None:
    summon(table, words[0], table.figure(question.figure).at)
    proceed(table)


def _banish(table: Table, seat: int, question: Question, words: Words) -> None:
    banish(table, words[0])
    proceed(table)


def _pass(table: Table, seat: int, question: Question, words: Words) -> None:
    if question.kind == "move":
        lapse(table)
        return
    table.tell(Passed(seat, question.kind))
    if question.kind == "exchange":
        play_field(table, question.figure)
    elif question.kind == "vote_spell":
        offer_spells(table, seats_from(table, seat)[1:])
    else:
        proceed(table)


def _vote(table: Table, seat: int, question: Question, words: Words) -> None:
    cast_vote(table, seat, question, cast(Sequence[Cult], words))


def _cast(table: Table, seat: int, question: Question, words: Words) -> None:
    spell, *targets = words
    effect = table.kit.cards[spell].effect
    other = seat_of(targets[0]) if targets and effect in ("harvest", "rob", "peek") else None
    table.tell(Cast(seat, spell, other))
    table.discard(seat, spell)
    if question.kind == "vote_spell":
        change_votes(table, seat, cast(Cult, targets[0]), 1 if effect == "add_vote" else -1)
        offer_spells(table, seats_from(table, seat))
        return
    table.update_turn(cast=True)
    if effect == "wind":
        land(table, targets[0], targets[1], None)
        return
    if effect == "banish":
        banish(table, targets[0])
    elif effect == "swap":
        _swap(table, *targets)
    elif other is None:
        table.draw("pflanze")
    elif effect == "peek":
        table.tell(HandSeen(seat, other, table.hand(other)))
        table.note(Glimpse(seat, other, table.hand(other), True))
    else:
        table.take_at_random(other, 1, "spell")
    proceed(table)


def _swap(table: Table, one: str, other: str) -> None:
    fields = table.figure(other).at, table.figure(one).at
    table.tell(Swapped(table.seat, (one, other), fields))
    table.change(one, at=fields[0])
    table.change(other, at=fields[1])


ACTIONS: dict[str, Callable[[Table, int, Question, Words], None]] = {
    "setze": _enter,
    "wuerfel": _roll,
    "nochmal": _reroll,
    "ziehe": _move,
    "nimm": _take,
    "versetze": _relocate,
    "tausche": _exchange,
    "gib": _give,
    "stiehl": _steal,
    "beschwoere": _summon,
    "vertreibe": _banish,
    "passe": _pass,
    "stimme": _vote,
    "zaubere": _cast,
}
