"""Each legal line as a few taps on the drawing, with what it would do.

A tap is `KIND:NAME`. The kinds are `field`, `figure`, `die`, `card`, `ghost`, `deck`, `cult`,
`player` and `word`. The drawing offers the taps that continue some line, and so needs no rules.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import permutations
from typing import Literal, cast

from msgspec import Struct
from msgspec.structs import replace

from druiden.rules.choices import PASS, SIDES, voters
from druiden.rules.components import CULTS, Cult, Deck
from druiden.rules.kit import Kit, find
from druiden.rules.state import Question, View, Votes, seat_of
from druiden.text import advice, glossary, grammar, holdings, menu, parting, targets
from druiden.text.details import PartialChoice, details, sentence
from druiden.text.grammar import ACCUSATIVE, CULT, CULT_NAME, DATIVE, NOMINATIVE
from druiden.text.targets import Target
from tafelrunde.game import Choice, Confirm, Preview, Viewer, listing, plain

Tone = Literal["gain", "plain", "risk"]
Words = Sequence[str]

_PASSING = {
    "move": "Würfel verfallen lassen",
    "exchange": "Nicht tauschen",
    "ghost": "Nichts tun",
    "vote_spell": "Weiter, ohne zu zaubern",
}
_TAGS = {
    "Pflanze": "Pflanze",
    "Sonnenzauber": "Zauber",
    "Mondzauber": "Zauber",
    "Geisterfeld": "Geist",
    targets.PLATZ: "Platz",
    targets.END: "Ende",
    "exchange": "Tausch",
    "steal": "Stehlen",
    "lure": "Abwerben",
    "burden": "Minus",
}
"""A target's tag, by its meeting or result. It must fit between two fields on a phone."""
_DECKS: dict[Deck, str] = {"pflanze": "Pflanze", "sonne": "Sonnenzauber", "mond": "Mondzauber"}


class Taps(Struct, frozen=True, omit_defaults=True):
    """How a line is chosen on the drawing."""

    ways: Sequence[Words]
    """Each sequence of taps that means this line. Empty if shorter lines do the same in turn."""
    figure: str = ""
    """The figure that it moves."""
    die: str = ""
    tag: str = ""
    """A word or two for the target's field. Empty where nothing happens."""
    tone: Tone = "plain"


def preview(kit: Kit, view: View, legal: Sequence[str], viewer: Viewer) -> Preview:
    asked = view.question
    if not legal or asked is None:
        return Preview("", (), details(kit, view, (), {}))
    # Every whole line stays legal after a half-typed choice, so the drawing ignores that.
    view = replace(view, begun="")
    writer = _ChoiceWriter(kit, view, asked, viewer)
    lines = menu.ordered_lines(kit, replace(view, choices=tuple(legal)))
    choices = sorted(map(writer.choice, lines), key=writer.rank)
    question, *notes = map(plain, advice.question(kit, view, asked, viewer, len(legal)))
    return Preview(question, choices, details(kit, view, notes, writer.steps))


class _ChoiceWriter:
    """Words each legal line of one question, and collects the partial choices on the way."""

    def __init__(self, kit: Kit, view: View, asked: Question, viewer: Viewer) -> None:
        self.kit = kit
        self.view = view
        self.asked = asked
        self.viewer = viewer
        self.steps: dict[str, PartialChoice] = {}
        self._ranks: dict[str, int] = {}
        self._targets: dict[str, dict[tuple[str, str], Target]] = {}

    def choice(self, line: str) -> Choice:
        verb, *words = line.split()
        choice = _BY_VERB[verb](self, line, words)
        if parting.banished(self.kit, line):
            choice = self._warned(choice, line)
        return replace(choice, label=plain(choice.label), hint=plain(choice.hint))

    def rank(self, choice: Choice) -> int:
        """Where a choice is offered: targets from the soundest on, after all other choices."""
        return self._ranks.get(choice.line, -1)

    def _warned(self, choice: Choice, entry: Target | str) -> Choice:
        action = menu.action_of(self.kit, self.view, self.viewer, entry)
        if isinstance(action, Confirm):
            return replace(choice, warning=plain(action.consequence))
        return choice

    def _step(self, taps: Words, label: str, hint: str, question: str) -> Words:
        self.steps[" ".join(taps)] = PartialChoice(plain(label), plain(hint), plain(question))
        return taps

    def _name(self, figure: str, case: grammar.Case = NOMINATIVE) -> str:
        return grammar.figure(self.kit, self.viewer, figure, case)

    def _mover(self, before: Words, figure: str, question: str) -> Words:
        label, at = grammar.capital(self._name(figure)), find(self.view.figures, figure).at
        return self._step([*before, f"figure:{figure}"], label, f"Steht auf {at}.", question)

    def enter(self, line: str, words: Words) -> Choice:
        hint = "Von hier aus ziehst du gleich los."
        return Choice(line, "Stern", hint, effect=Taps([[f"field:{words[0]}"]]))

    def roll(self, line: str, words: Words) -> Choice:
        return Choice(line, "Würfeln", effect=Taps([["word:wuerfel"]]))

    def reroll(self, line: str, words: Words) -> Choice:
        die = grammar.face(self.view.dice[SIDES.index(words[0])])
        label = f"Würfel {words[0]} ({die}) neu werfen"
        return Choice(line, label, effect=Taps([[f"word:{words[0]}"]]))

    @cached_property
    def _movers(self) -> int:
        return len({move.figure for move in self.view.moves})

    def move(self, line: str, words: Words) -> Choice:
        figure, field, *named = words
        taps: Words = ()
        if self._movers > 1:
            taps = self._mover((), figure, f"Wohin zieht {self._name(figure)}?")
        choice = self._landing(line, taps, "", figure, field)
        if not named:
            return choice
        [way] = choice.effect.ways
        self._step(way, choice.label, choice.hint, f"Beide Würfel führen nach {field}. Welcher?")
        left = next(die.move for die in self.view.dice if str(die.move) != named[0])
        return replace(
            choice,
            label=f"Mit {grammar.move(named[0])}",
            hint=f"Für die nächste Figur bleibt {grammar.move(left)}.",
            effect=replace(choice.effect, ways=[[*way, f"die:{named[0]}"]], die=named[0]),
        )

    def _landing(self, line: str, before: Words, opener: str, figure: str, field: str) -> Choice:
        """A move by a die or, with the spell's `opener`, by the wind."""
        if opener not in self._targets:
            ranked = targets.ranked_targets(self.kit, replace(self.view, begun=opener))
            self._targets[opener] = {(t.figure.id, f): t for t in ranked for f in t.fields}
        target = self._targets[opener][figure, field]
        self._ranks[line] = target.rank
        tag = _TAGS.get(target.result if target.on_star else target.meeting or target.result, "")
        tone: Tone = "risk" if target.is_risky else "gain" if tag else "plain"
        choice = Choice(
            line,
            grammar.capital(targets.title(self.kit, self.viewer, target)),
            targets.explanation(self.kit, self.view, target),
            effect=Taps([[*before, f"field:{field}"]], figure, target.die, tag, tone),
        )
        return self._warned(choice, target)

    def take(self, line: str, words: Words) -> Choice:
        decks = cast(Sequence[Deck], words)
        label = listing([_DECKS[deck] for deck in decks])
        if len(decks) > 1:  # who takes one is asked for the other, and has seen the first by then
            return Choice(line, label, effect=Taps(()))
        before: Words = ()
        if self.asked.kind == "move":
            before = self._step(
                ["word:nimm"],
                "Zwei Karten nehmen",
                "Statt zu ziehen; die Stapel wählst du.",
                "Von welchem Stapel nimmst du die erste Karte?",
            )
        hint = f"Im Stapel: {grammar.some_cards(getattr(self.view.decks, decks[0]))}."
        return Choice(line, label, hint, effect=Taps([[*before, f"deck:{decks[0]}"]]))

    def relocate(self, line: str, words: Words) -> Choice:
        ghost, field = words
        taps = self._step(
            ["word:versetze"],
            "Einen Geist versetzen",
            "Statt zu ziehen; auf dem neuen Feld geschieht nichts.",
            "Welchen Geist versetzt du?",
        )
        taps = self._mover(taps, ghost, f"Wohin soll {self._name(ghost)}?")
        return Choice(line, "Versetzen", effect=Taps([[*taps, f"field:{field}"]], ghost))

    def exchange(self, line: str, words: Words) -> Choice:
        cards = grammar.some_cards(self.asked.count)
        hint = f"Du ziehst blind {cards} und gibst dann {cards} deiner Wahl zurück."
        return Choice(line, "Tauschen", hint, effect=Taps([["word:tausche"]]))

    def give(self, line: str, words: Words) -> Choice:
        orders = list(dict.fromkeys(permutations(words)))
        if len(words) > 1:
            for first, _ in orders:
                card = grammar.card(self.kit, first)
                self._step([f"card:{first}"], card, "", f"Du gibst {card}. Welche Karte noch?")
        ways = [[f"card:{card}" for card in order] for order in orders]
        return Choice(line, f"{grammar.cards(self.kit, words)} geben", effect=Taps(ways))

    def steal(self, line: str, words: Words) -> Choice:
        label = f"{grammar.capital(grammar.some_cards(int(words[0])))} stehlen"
        return Choice(line, label, effect=Taps([[f"word:{words[0]}"]]))

    def summon(self, line: str, words: Words) -> Choice:
        label = f"{glossary.ghost_title(self.kit, words[0])} beschwören"
        hint = sentence(glossary.power(self.kit, words[0]))
        return Choice(line, label, hint, effect=Taps([[f"ghost:{words[0]}"]]))

    def banish(self, line: str, words: Words) -> Choice:
        hint = "Er verlässt die Ringe, und sein Besitzer verliert ihn."
        taps = self._step(["word:vertreibe"], "Einen Geist vertreiben", hint, "Welchen Geist?")
        return self._banishing(line, taps, words[0])

    def _banishing(self, line: str, before: Words, ghost: str) -> Choice:
        owner = grammar.player(self.viewer, find(self.view.figures, ghost).owner or 0, DATIVE)
        label = f"{grammar.capital(self._name(ghost, ACCUSATIVE))} vertreiben"
        return Choice(line, label, f"Gehört {owner}.", effect=Taps([[*before, f"figure:{ghost}"]]))

    def decline(self, line: str, words: Words) -> Choice:
        return Choice(line, _PASSING[self.asked.kind], effect=Taps([[f"word:{PASS}"]]))

    def vote(self, line: str, words: Words) -> Choice:
        kit, view, cults = self.kit, self.view, cast(Sequence[Cult], words)
        figures = voters(kit, view.figures, view.seat or 0, self.asked.kind == "runoff")
        taps = [f"cult:{cult}" for cult in cults]
        for count, (cult, figure) in enumerate(zip(cults, figures[1:], strict=False), 1):
            question = f"Und für welchen Kult stimmt {self._name(figure)}?"
            self._step(taps[:count], CULT_NAME[cult], self._prospect(cult), question)
        return Choice(line, CULT_NAME[cults[-1]], self._prospect(cults[-1]), effect=Taps([taps]))

    def _prospect(self, cult: Cult) -> str:
        total = holdings.points_by_cult(self.kit, self.view)[cult]
        return f"Siegt er, hast du {grammar.points(total)}."

    def _after_spell(self, cult: Cult, change: int) -> str:
        """How the vote would stand, and what the cult that would then lead is worth."""
        votes = (self.view.votes or Votes()).plus(cult, change)
        standing = f"Dann steht es {grammar.vote_count(votes)}"
        if votes.sonne == votes.mond:
            return f"{standing}, und es käme zur Stichwahl."
        total = holdings.points_by_cult(self.kit, self.view)[max(CULTS, key=votes.of)]
        return f"{standing}. Bleibt es dabei, hast du {grammar.points(total)}."

    def spell(self, line: str, words: Words) -> Choice:
        kit, (spell, *aims) = self.kit, words
        card, does = kit.cards[spell], sentence(glossary.effect(kit, spell))
        if not aims:
            return Choice(line, card.name, does, effect=Taps([[f"card:{spell}"]]))

        def chosen(question: str) -> Words:
            return self._step([f"card:{spell}"], card.name, does, f"{card.name}: {question}")

        match card.effect:
            case "wind":
                taps = self._mover(
                    chosen("Welche Figur zieht?"), aims[0], f"Wohin zieht {self._name(aims[0])}?"
                )
                return self._landing(line, taps, f"zaubere {spell}", *aims)
            case "swap":
                return self._swap(line, chosen("Welche Figur tauscht ihr Feld?"), aims)
            case "banish":
                return self._banishing(line, chosen("Welchen Geist vertreibst du?"), aims[0])
            case "add_vote" | "strike_vote":
                cult = cast(Cult, aims[0])
                change, word = (1, "mehr") if card.effect == "add_vote" else (-1, "weniger")
                way = [*chosen("Welchen Kult trifft der Zauber?"), f"cult:{cult}"]
                label = f"{CULT[cult]}: eine Stimme {word}"
                return Choice(line, label, self._after_spell(cult, change), effect=Taps([way]))
        seat = seat_of(aims[0])
        way = [*chosen("Wen trifft der Zauber?"), f"player:{aims[0]}"]
        hint = f"Hat {grammar.some_cards(self.view.hand_sizes[seat] or 0)}."
        return Choice(line, self.viewer.name(seat), hint, effect=Taps([way]))

    def _swap(self, line: str, before: Words, figures: Words) -> Choice:
        ways = [
            [*self._mover(before, one, f"Mit wem tauscht {self._name(one)}?"), f"figure:{other}"]
            for one, other in permutations(figures)
        ]
        both = listing([self._name(figure, ACCUSATIVE) for figure in figures])
        return Choice(line, f"{grammar.capital(both)} vertauschen", effect=Taps(ways))


_BY_VERB: dict[str, Callable[[_ChoiceWriter, str, Words], Choice]] = {
    "setze": _ChoiceWriter.enter,
    "wuerfel": _ChoiceWriter.roll,
    "nochmal": _ChoiceWriter.reroll,
    "ziehe": _ChoiceWriter.move,
    "nimm": _ChoiceWriter.take,
    "versetze": _ChoiceWriter.relocate,
    "tausche": _ChoiceWriter.exchange,
    "gib": _ChoiceWriter.give,
    "stiehl": _ChoiceWriter.steal,
    "beschwoere": _ChoiceWriter.summon,
    "vertreibe": _ChoiceWriter.banish,
    "passe": _ChoiceWriter.decline,
    "stimme": _ChoiceWriter.vote,
    "zaubere": _ChoiceWriter.spell,
}
