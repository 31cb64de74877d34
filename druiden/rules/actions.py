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
from druiden.rules.step_builder import StepBuilder, with_item
from druiden.rules.vote import cast_on_votes, cast_vote, offer_spells, seats_from

Words = Sequence[str]


def _enter(step: StepBuilder, seat: int, question: Question, words: Words) -> None:
    step.tell(Entered(seat, words[0]))
    step.change(druid_of(seat), at=words[0])
    proceed(step)


def _roll(step: StepBuilder, seat: int, question: Question, words: Words) -> None:
    faces = tuple([step.chance.pick(die) for die in step.kit.components.dice])
    step.tell(Rolled(seat, faces))
    step.update(dice=tuple([Die(face.move, face.circle) for face in faces]))
    proceed(step)


def _reroll(step: StepBuilder, seat: int, question: Question, words: Words) -> None:
    index = SIDES.index(words[0])
    face = step.chance.pick(step.kit.components.dice[index])
    step.tell(Rolled(seat, (face,), again=True))
    step.update(dice=with_item(step.state.dice, index, Die(face.move, face.circle)))
    step.update_turn(rerolled=True)
    proceed(step)


def _move(step: StepBuilder, seat: int, question: Question, words: Words) -> None:
    figure, target, *named = words
    die = (named or dice_that_reach(reaches(step.kit, step.state), figure, target))[0]
    dice = step.state.dice
    index = next(i for i, shown in enumerate(dice) if not shown.used and str(shown.move) == die)
    step.update(dice=with_item(dice, index, replace(dice[index], used=True)))
    step.spend(figure)
    land(step, figure, target, die)


def _take(step: StepBuilder, seat: int, question: Question, words: Words) -> None:
    decks = cast(Sequence[Deck], words)
    if question.kind == "deck":
        draw_from(step, decks)
        return
    step.update(dice=tuple(replace(die, used=True) for die in step.state.dice))
    step.draw(decks[0])
    draw_from(step, decks[1:] or stocked(step.state))


def _relocate(step: StepBuilder, seat: int, question: Question, words: Words) -> None:
    ghost, target = words
    step.tell(Relocated(seat, ghost, step.figure(ghost).at, target))
    step.change(ghost, at=target)
    end_turn(step)


def _met(question: Question) -> int:
    assert question.other is not None
    return question.other


def _exchange(step: StepBuilder, seat: int, question: Question, words: Words) -> None:
    taken = step.take_at_random(_met(question), question.count, "exchange")
    step.update(taken=taken, question=replace(question, kind="give"))


def _give(step: StepBuilder, seat: int, question: Question, words: Words) -> None:
    step.hand_over(seat, _met(question), words, "return")
    step.update(taken=())
    play_field(step, question.figure)


def _steal(step: StepBuilder, seat: int, question: Question, words: Words) -> None:
    steal(step, step.figure(question.figure).id, _met(question), int(words[0]))
    play_field(step, question.figure)


def _summon(step: StepBuilder, seat: int, question: Question, words: Words) -> None:
    summon(step, words[0], step.figure(question.figure).at)
    proceed(step)


def _banish(step: StepBuilder, seat: int, question: Question, words: Words) -> None:
    banish(step, words[0])
    proceed(step)


def _pass(step: StepBuilder, seat: int, question: Question, words: Words) -> None:
    if question.kind == "move":
        lapse(step)
        return
    step.tell(Passed(seat, question.kind))
    if question.kind == "exchange":
        play_field(step, question.figure)
    elif question.kind == "vote_spell":
        offer_spells(step, seats_from(step, seat)[1:])
    else:
        proceed(step)


def _vote(step: StepBuilder, seat: int, question: Question, words: Words) -> None:
    cast_vote(step, seat, question, cast(Sequence[Cult], words))


def _cast(step: StepBuilder, seat: int, question: Question, words: Words) -> None:
    spell, *targets = words
    effect = step.kit.cards[spell].effect
    other = seat_of(targets[0]) if targets and effect in ("harvest", "rob", "peek") else None
    step.tell(Cast(seat, spell, other))
    step.discard(seat, spell)
    if question.kind == "vote_spell":
        change = 1 if effect == "add_vote" else -1
        cast_on_votes(step, seat, spell, cast(Cult, targets[0]), change)
        offer_spells(step, seats_from(step, seat))
        return
    step.update_turn(cast=True)
    if effect == "wind":
        land(step, targets[0], targets[1], None)
        return
    if effect == "banish":
        banish(step, targets[0])
    elif effect == "swap":
        _swap(step, *targets)
    elif other is None:
        step.draw("pflanze")
    elif effect == "peek":
        step.tell(HandSeen(seat, other, step.hand(other)))
        step.note(Glimpse(seat, other, step.hand(other), True))
    else:
        step.take_at_random(other, 1, "spell")
    proceed(step)


def _swap(step: StepBuilder, one: str, other: str) -> None:
    fields = step.figure(other).at, step.figure(one).at
    step.tell(Swapped(step.seat, (one, other), fields))
    step.change(one, at=fields[0])
    step.change(other, at=fields[1])


ACTIONS: dict[str, Callable[[StepBuilder, int, Question, Words], None]] = {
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
