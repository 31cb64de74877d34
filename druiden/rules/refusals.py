"""Which rule forbids a line. Only public facts and the seat's own hand are consulted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from druiden.rules.board import BIT, Move
from druiden.rules.choices import SIDES, stocked, voters
from druiden.rules.components import CULTS, DECKS
from druiden.rules.kit import Kit, standing_at
from druiden.rules.moves import die_reach, is_magic, obstacles, open_moves
from druiden.rules.state import CENTRE, OUTSIDE, Figure, Question, State, druid_of
from tafelrunde.game import Refusal

_VERBS_AT = {
    "enter": ("setze",),
    "roll": ("wuerfel", "zaubere"),
    "move": ("ziehe", "nimm", "versetze", "nochmal", "passe", "zaubere"),
    "deck": ("nimm",),
    "exchange": ("tausche", "passe"),
    "give": ("gib",),
    "steal": ("stiehl",),
    "ghost": ("beschwoere", "vertreibe", "passe"),
    "vote": ("stimme",),
    "vote_spell": ("zaubere", "passe"),
    "runoff": ("stimme",),
}
ECHO = 24
"""How much of a mistyped word a refusal repeats."""

Words = Sequence[str]


class IllegalLine(Exception):
    """A line breaks a rule or cannot be understood. Carries its refusal out of nested checks."""

    def __init__(self, code: str, **details: int | str) -> None:
        self.refusal = Refusal(code, details)


def out_of_turn(question: Question | None, seat: int | None) -> Refusal | None:
    """The refusal for a seat that is not to act."""
    if question is None:
        return Refusal("game_over")
    if seat in question.seats:
        return None
    return Refusal("not_your_turn", {"seats": " ".join(map(str, question.seats))})


def out_of_place(question: Question, verb: str) -> Refusal | None:
    """The refusal for a verb that does not answer the open question."""
    if verb in _VERBS_AT[question.kind]:
        return None
    return Refusal("wrong_moment", {"question": question.kind})


def diagnose(kit: Kit, state: State, seat: int, question: Question, line: str) -> Refusal:
    """Why a line from a seat that is to act is not legal."""
    verb, *words = line.split(" ")
    if refusal := out_of_place(question, verb):
        return refusal
    try:
        if verb in _CHECKS:
            _CHECKS[verb](_Checker(kit, state, seat, question), words)
    except IllegalLine as illegal:
        return illegal.refusal
    return Refusal("not_a_choice", {"question": question.kind})


@dataclass(eq=False)
class _Checker:
    """Finds the first rule that a line breaks. Each verb's method raises it as `IllegalLine`."""

    kit: Kit
    state: State
    seat: int
    question: Question

    def enter(self, words: Words) -> None:
        if words:
            if self.kit.symbols.get(self._field(words[0])) != "star":
                raise IllegalLine("not_a_star", field=words[0])
            self._room(words[0])

    def move(self, words: Words) -> None:
        if len(words) < 2:
            return
        figure = self._own(words[0])
        if figure.wakes > self.state.turn.round:
            raise IllegalLine("figure_spent", figure=figure.id, wakes=figure.wakes)
        if figure.id in self.state.turn.spent:
            raise IllegalLine("figure_spent", figure=figure.id)
        moves = open_moves(self.state.dice)
        if words[2:]:
            moves = [move for move in moves if str(move) == words[2]]
            if not moves:
                raise IllegalLine("no_such_die", word=words[2][:ECHO])
        one_less = self.kit.has(self.state.figures, self.seat, "one_less")
        self._path(figure, words[1], moves, one_less)
        if len(words) == 3:
            raise IllegalLine("die_not_needed", figure=figure.id, field=words[1])

    def pass_(self, words: Words) -> None:
        if self.question.kind == "move" and not words:
            raise IllegalLine("must_move")

    def take(self, words: Words) -> None:
        if self.question.kind == "move":
            self._magic()
        for deck, cards in zip(DECKS, self.state.decks, strict=True):
            if deck in words and self.question.figure and deck not in CULTS:
                raise IllegalLine("wrong_deck")
            if words.count(deck) > len(cards) and (deck not in stocked(self.state) or words[1:]):
                raise IllegalLine("deck_empty", deck=deck, count=len(cards))

    def relocate(self, words: Words) -> None:
        self._magic()
        ghost = self._placed(self._ghost(words[0])) if words else None
        if ghost and words[1:]:
            if self._field(words[1]) == ghost.at:
                raise IllegalLine("must_leave_field")
            if self.kit.symbols.get(words[1]) == "star":
                raise IllegalLine("no_ghost_on_star")
            self._room(words[1])

    def reroll(self, words: Words) -> None:
        if not self.kit.has(self.state.figures, self.seat, "reroll"):
            raise IllegalLine("no_reroll")
        if self.state.turn.rerolled:
            raise IllegalLine("already_rerolled")
        if words and words[0] in SIDES and self.state.dice[SIDES.index(words[0])].used:
            raise IllegalLine("die_used")

    def summon(self, words: Words) -> None:
        if words:
            if self._ghost(words[0]).at != OUTSIDE:
                raise IllegalLine("ghost_not_outside", figure=words[0])
            self._room(self._figure(self.question.figure or "").at)

    def banish(self, words: Words) -> None:
        if words and self.kit.protected(self.state.figures, self._placed(self._ghost(words[0]))):
            raise IllegalLine("ghost_protected", figure=words[0])

    def give(self, words: Words) -> None:
        if not 0 < len(words) <= self.question.count:
            raise IllegalLine("wrong_card_count", count=self.question.count)
        for card in words:
            self._held(card, words.count(card))

    def steal(self, words: Words) -> None:
        raise IllegalLine("steal_one_or_two")

    def vote(self, words: Words) -> None:
        figures = voters(self.kit, self.state.figures, self.seat, self.question.kind == "runoff")
        raise IllegalLine("wrong_vote", count=len(figures))

    def cast(self, words: Words) -> None:
        if not words:
            return
        self._held(words[0], 1)
        effect = self.kit.cards[words[0]].effect
        if effect is None:
            raise IllegalLine("not_a_spell")
        if effect == "curse":
            raise IllegalLine("curse_unplayable", card=words[0])
        if effect in ("add_vote", "strike_vote"):
            if self.question.kind != "vote_spell":
                raise IllegalLine("spell_for_vote", card=words[0])
            if len(words) == 2 and words[1] in CULTS:
                raise IllegalLine("no_vote_to_strike")
        elif self.question.kind != "roll":
            raise IllegalLine("spell_before_roll", card=words[0])
        elif self.state.turn.cast:
            raise IllegalLine("one_spell_a_turn")
        else:
            self._spell_target(words[0], effect, words[1:])
        raise IllegalLine("spell_needs_target", card=words[0])

    def _spell_target(self, card: str, effect: str, words: Words) -> None:
        if effect == "banish":
            self.banish(words)
        elif effect == "wind":
            if len(words) == 2:
                steps = range(1, self.kit.numbers.wind_steps + 1)
                self._path(self._own(words[0]), words[1], steps, False)
        elif effect == "swap":
            fields = [self._placed(self._figure(word)).at for word in words]
            if len(fields) == 2 and fields[0] == fields[1]:
                raise IllegalLine("same_field")
        elif effect == "harvest" and self.state.decks[0]:
            raise IllegalLine("harvest_from_deck")
        elif words:
            for other, hand in enumerate(self.state.hands):
                if words[0] == druid_of(other) and hand == ():
                    raise IllegalLine("empty_hand", seat=other)
            raise IllegalLine("needs_player", card=card, word=words[0][:ECHO])

    def _path(self, figure: Figure, target: str, moves: Sequence[Move], one_less: bool) -> None:
        if self._field(target) == figure.at:
            raise IllegalLine("must_leave_field")

        def gets_there(blockers: int) -> bool:
            return any(die_reach(figure.at, m, blockers, one_less) & BIT[target] for m in moves)

        if not gets_there(0):
            dice = " ".join(map(str, moves))
            raise IllegalLine("out_of_reach", figure=figure.id, field=target, dice=dice)
        self._room(target)
        if not gets_there(obstacles(self.kit, self.state.figures, self.seat)[0]):
            raise IllegalLine("druid_in_the_way", field=target)

    def _magic(self) -> None:
        if not is_magic(self.state.dice):
            raise IllegalLine("no_magic")

    def _held(self, card: str, copies: int) -> None:
        held = (self.state.hands[self.seat] or ()).count(card)
        if held < copies:
            raise IllegalLine("card_not_held", word=card[:ECHO], count=held)

    def _field(self, word: str) -> str:
        if word not in BIT:
            raise IllegalLine("unknown_field", word=word[:ECHO])
        return word

    def _room(self, field: str) -> None:
        if len(standing_at(self.state.figures, field)) > 1:
            raise IllegalLine("field_full", field=field)

    def _figure(self, word: str) -> Figure:
        for figure in self.state.figures:
            if figure.id == word:
                return figure
        raise IllegalLine("unknown_figure", word=word[:ECHO])

    def _ghost(self, word: str) -> Figure:
        figure = self._figure(word)
        if figure.kind != "ghost":
            raise IllegalLine("not_a_ghost")
        return figure

    def _placed(self, figure: Figure) -> Figure:
        if figure.at not in BIT:
            raise IllegalLine(
                "on_the_platz" if figure.at == CENTRE else "not_on_rings", figure=figure.id
            )
        return figure

    def _own(self, word: str) -> Figure:
        figure = self._placed(self._figure(word))
        if figure.owner != self.seat:
            raise IllegalLine("not_your_figure", figure=figure.id)
        return figure


_CHECKS: dict[str, Callable[[_Checker, Words], None]] = {
    "setze": _Checker.enter,
    "ziehe": _Checker.move,
    "passe": _Checker.pass_,
    "nimm": _Checker.take,
    "versetze": _Checker.relocate,
    "nochmal": _Checker.reroll,
    "beschwoere": _Checker.summon,
    "vertreibe": _Checker.banish,
    "gib": _Checker.give,
    "stiehl": _Checker.steal,
    "stimme": _Checker.vote,
    "zaubere": _Checker.cast,
}
