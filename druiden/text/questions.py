"""Asking a player: what is at stake, the numbered choices, and what to type."""

from collections.abc import Callable, Iterable

from druiden.rules.choices import PASS, ROLL, voters
from druiden.rules.components import Deck
from druiden.rules.kit import Kit, find, standing_at
from druiden.rules.state import Question, View, Votes, seat_of
from druiden.rules.vote import druid_votes
from druiden.text import glossary, grammar, holdings, menu, moving, parting
from druiden.text.glossary import explain_once
from druiden.text.grammar import ACCUSATIVE, DATIVE, NOMINATIVE
from druiden.text.layout import QUESTION_ROWS, flow
from druiden.text.picture import Rings
from druiden.text.pieces import sign
from druiden.text.spoken import star_in_words
from druiden.text.targets import begun_effect
from druiden.text.votes import public_votes
from tafelrunde.game import YOUR_TURN, Viewer, listing

_AIM = "Sammle Pflanzen des Kults, der am Ende siegt."
_KEY = "Auf dem Brett steht jede Nummer in [ ] dort, wohin sie führt."
_FIELD = "Nummer oder Feld"
_NAME = "Nummer oder Namen"
_GHOST_QUESTIONS = {
    (True, True): "Beschwöre oder vertreibe einen Geist.",
    (True, False): "Beschwöre, wenn du willst, einen Geist.",
    (False, True): "Vertreibe, wenn du willst, einen Geist.",
    (False, False): "Es ist kein Geist mehr da, den du vertreiben könntest.",
}
"""The question on a ghost field, by whether a ghost can be summoned, and one banished."""


def _numbered(items: Iterable[str]) -> list[str]:
    return [f"  {number}) {item}" for number, item in enumerate(items, 1)]


def _keep_spell(viewer: Viewer) -> str:
    return viewer.hint("Oder behalte den Zauber: 'wuerfel'.", "Oder behalte den Zauber und würfle.")


def weight(kit: Kit, view: View, druid: str) -> str:
    """How many votes the viewer has, and why."""
    hand = [card.id for card in view.hand]
    own, brewed = druid_votes(kit, find(view.figures, druid), hand)
    potions = len(brewed)
    if not own + potions:
        return "Ohne Druiden auf dem Platz und ohne Trank zählt deine eigene Wahl aber nicht."
    sources = ["Druide"] * bool(own) + [grammar.potions(potions)] * bool(potions)
    return f"Du hast {grammar.votes(own + potions)} ({listing(sources)})."


class QuestionText:
    """Words one question for one viewer. Each kind of question has a method."""

    def __init__(self, kit: Kit, rings: Rings, view: View, viewer: Viewer, asked: Question) -> None:
        self.kit = kit
        self.rings = rings
        self.view = view
        self.viewer = viewer
        self.asked = asked
        self.menu = menu.menu_of(kit, view)

    def text(self) -> list[str]:
        return _BY_KIND[self.asked.kind](self)

    def _picture(self) -> list[str]:
        view, viewer = self.view, self.viewer
        if viewer.pinned or not viewer.graphics:
            return []
        return [self.rings.draw(view, viewer, menu.marks(view, self.menu))]

    def _other(self, case: grammar.Case) -> str:
        return grammar.player(self.viewer, self.asked.other or 0, case)

    def _type(self, what: str) -> str:
        """The hint that ends a question: ' Tippe Nummer oder Feld.'"""
        return self.viewer.hint(f" Tippe {what}.")

    def _choice(self, line: str, text: str) -> str:
        """An item of a menu: with hints the line to type, and what it does."""
        return self.viewer.hint(f"'{line}': ") + text

    def enter(self) -> list[str]:
        view, viewer = self.view, self.viewer
        stars = [line.split()[1] for line in view.choices]
        lines = self._picture()
        if viewer.graphics:
            lines += [_KEY] if viewer.first_time("picture") else []
        elif viewer.first_time("layout"):
            symbols = viewer.hint(" Wo die Symbole liegen, sagt 'hilfe felder'.")
            lines.append(glossary.LAYOUT + symbols)
        if viewer.first_time("aim"):
            lines.append(_AIM + viewer.hint(" Mehr sagen die 'kurzregeln'."))
        lines.append(f"{YOUR_TURN}: Setz deinen Druiden auf einen Stern.{self._type(_FIELD)}")
        if viewer.graphics:
            return lines + flow(viewer, " ", [f"{n}) {s}" for n, s in enumerate(stars, 1)])
        return lines + _numbered(star_in_words(self.kit, view, viewer, star) for star in stars)

    def roll(self) -> list[str]:
        view = self.view
        if view.begun:
            return self._wind() if begun_effect(self.kit, view) == "wind" else self._swap()
        if len(view.choices) == 1:
            roll = self.viewer.hint("Tippe 'wuerfel' oder 'w'.", "Würfle.")
            return [f"{YOUR_TURN} in Runde {view.turn.round}. {roll}"]
        lines = [f"{YOUR_TURN} in Runde {view.turn.round}. Würfle, oder wirke vorher einen Zauber."]
        return lines + _numbered(map(self._roll_choice, self.menu.lines))

    def _roll_choice(self, line: str) -> str:
        if line == ROLL:
            return self.viewer.hint("'wuerfel' oder 'w': ") + "ohne Zauber würfeln"
        _, spell, *target = line.split()
        if not target:
            effect = self.kit.cards[spell].effect
            what = (
                "eine Pflanze ziehen" if effect == "harvest" else glossary.effect(self.kit, spell)
            )
        elif target[0] in self.kit.ghosts:
            ghost = grammar.ghost(self.kit, target[0], ACCUSATIVE)
            what = f"{ghost} vertreiben {self._whose(target[0])}"
        else:
            seat = seat_of(target[0])
            name, held = self.viewer.name(seat), self.view.hand_sizes[seat] or 0
            if self.kit.cards[spell].effect == "peek":
                what = f"{grammar.some_cards(held)} von {name} ansehen"
            else:
                what = f"{name} blind eine Karte wegnehmen (hat {held})"
        return self.viewer.hint(f"'{line}'", self.kit.cards[spell].name) + f": {what}"

    def _whose(self, ghost: str) -> str:
        """Who loses a ghost that is banished."""
        owner = grammar.player(self.viewer, find(self.view.figures, ghost).owner or 0, DATIVE)
        last = f" {parting.NOTE}" if ghost == parting.last_figure(self.kit, self.view) else ""
        return f"(gehört {owner}){last}"

    def _wind(self) -> list[str]:
        keep = _keep_spell(self.viewer)
        return [
            *self._picture(),
            f"{YOUR_TURN}: Wohin ziehst du?{self._type(_FIELD)}",
            *moving.target_lines(self.kit, self.viewer, self.menu, QUESTION_ROWS - 2),
            f"{moving.more_targets(self.viewer)} {keep}" if moving.has_more(self.menu) else keep,
        ]

    def _swap(self) -> list[str]:
        kit, viewer, picture = self.kit, self.viewer, self._picture()
        figures = list(enumerate(menu.swappable(self.view), 1))
        items = [
            f"{number}) {grammar.label(kit, f.id)} ({viewer.names[f.owner or 0]}) auf {f.at}"
            for number, f in figures
        ]
        lines = flow(viewer, " ", items)
        if picture and len(lines) > QUESTION_ROWS - 2:
            lines = flow(viewer, " ", [f"{n}) {sign(kit, f)} auf {f.at}" for n, f in figures])
        question = f"{YOUR_TURN}: Welche Figuren tauschen die Felder?{self._type('zwei Nummern')}"
        return [*picture, question, *lines, _keep_spell(viewer)]

    def move(self) -> list[str]:
        kit, view, viewer = self.kit, self.view, self.viewer
        if view.begun.startswith("ziehe"):
            return self._which_die()
        if not view.begun:
            return self._picture() + moving.ask_move(kit, view, viewer, self.menu)
        rings = self.menu.shown
        ghost = grammar.ghost(kit, rings[0].figure.id, NOMINATIVE)
        items = [f"{n}) {ring.fields[0]} ({ring.result})" for n, ring in enumerate(rings, 1)]
        return [
            *self._picture(),
            f"{YOUR_TURN}: Wohin soll {ghost}?{self._type(_FIELD)}",
            "Erlaubt ist jedes Feld, das weder Stern noch voll ist. Dort geschieht nichts.",
            *flow(viewer, "Zum Beispiel:", items),
            viewer.hint(
                "Oder doch anders: 'ziehe [figur] <feld>' oder 'nimm <stapel>'.",
                "Oder doch anders: Zieh eine Figur, oder nimm zwei Karten.",
            ),
        ]

    def _which_die(self) -> list[str]:
        dice = [line.split()[-1] for line in self.menu.lines]
        field = self.view.begun.split()[-1]
        return [
            f"{YOUR_TURN}: Beide Würfel führen nach {field}. Welchen nimmst du?",
            *_numbered(
                self.viewer.hint(f"'{die}'", f"Mit {grammar.move(die)}")
                + f": Für die nächste Figur bleibt {grammar.move(other)}."
                for die, other in zip(dice, reversed(dice), strict=True)
            ),
        ]

    def deck(self) -> list[str]:
        which = "deinen Zauber" if self.asked.figure else "die zweite Karte"
        return [
            f"{YOUR_TURN}: Von welchem Stapel nimmst du {which}?",
            *_numbered(map(self._deck_choice, self.asked.decks)),
        ]

    def _deck_choice(self, deck: Deck) -> str:
        left = grammar.some_cards(getattr(self.view.decks, deck))
        return self._choice(f"nimm {deck}", f"{grammar.from_deck(deck, 1)} (im Stapel: {left})")

    def exchange(self) -> list[str]:
        count = grammar.some_cards(self.asked.count)
        exchange = f"blind {count} ziehen, dann {count} deiner Wahl zurückgeben"
        return [
            *holdings.summary(self.kit, self.view),
            f"{YOUR_TURN}: Willst du mit {self._other(DATIVE)} tauschen?",
            *_numbered([self._choice("tausche", exchange), self._choice(PASS, "nicht tauschen")]),
            *explain_once(
                self.viewer, "give_back", "Zurückgeben darfst du auch, was du gezogen hast."
            ),
        ]

    def give(self) -> list[str]:
        kit, view, other = self.kit, self.view, self._other(DATIVE)
        cards = [menu.second_card(view, line) for line in self.menu.lines]
        if view.begun:
            first = grammar.card(kit, view.begun.split()[1])
            question = f"Du gibst {other} {first}. Welche Karte noch?"
        elif self.asked.count == 1:
            question = f"Gib {other} eine Karte.{self._type(_NAME)}"
        else:
            question = f"Gib {other} 2 Karten.{self._type('zwei Nummern oder Namen')}"
        held = [card.id for card in view.hand]
        items = [
            f"{number}) {grammar.copies(kit, card, held.count(card))}"
            for number, card in enumerate(cards, 1)
        ]
        return [
            *holdings.cult_lines(kit, view),
            f"{YOUR_TURN}: {question}",
            *flow(self.viewer, " ", items),
        ]

    def steal(self) -> list[str]:
        held = self.view.hand_sizes[self.asked.other or 0]
        thief = grammar.ghost(self.kit, self.asked.figure or "", NOMINATIVE)
        return [
            f"{YOUR_TURN}: Wie viele der {held} Karten von {self._other(DATIVE)} stiehlst du? "
            f"Danach wechselt {thief} den Besitzer.",
            f"  1) {self._choice('stiehl 1', 'eine Karte')}",
            f"  2) {self._choice('stiehl 2', 'zwei Karten')}",
        ]

    def ghost(self) -> list[str]:
        verbs = {line.split()[0] for line in self.view.choices}
        field = find(self.view.figures, self.asked.figure).at
        full = len(standing_at(self.view.figures, field)) > 1
        question = _GHOST_QUESTIONS["beschwoere" in verbs, "vertreibe" in verbs]
        return [
            *explain_once(self.viewer, "ghosts", glossary.ghost_rule(self.kit)),
            *[f"Beschwören kannst du nicht, denn {field} ist voll."] * full,
            f"{YOUR_TURN}: {question}{'' if verbs == {PASS} else self._type(_NAME)}",
            *_numbered(map(self._ghost_choice, self.menu.lines)),
        ]

    def _ghost_choice(self, line: str) -> str:
        if line == PASS:
            return self._choice(PASS, "nichts tun")
        verb, ghost = line.split()
        title = glossary.ghost_title(self.kit, ghost)
        if verb == "beschwoere":
            return f"{title}: {glossary.power(self.kit, ghost)}"
        return f"{title} vertreiben {self._whose(ghost)}"

    def vote(self) -> list[str]:
        kit, view, seat = self.kit, self.view, self.view.seat or 0
        runoff = self.asked.kind == "runoff"
        figures = voters(kit, view.figures, seat, runoff)
        total, _ = public_votes(kit, view)
        lines = [self._prospects()]
        if total != Votes():
            lines.append(f"Die Kultgeister auf dem Platz stimmen so: {grammar.vote_count(total)}.")
        votes = "Jede Figur hat eine Stimme." if runoff else weight(kit, view, figures[0])
        lines.append(f"{YOUR_TURN}: Wähle geheim einen Kult. {votes}")
        return lines + _numbered(self._vote_choice(figures, line) for line in self.menu.lines)

    def _vote_choice(self, figures: list[str], line: str) -> str:
        cults = [cult.capitalize() for cult in line.split()[1:]]
        if len(figures) == 1:
            return self.viewer.hint(f"'{line}'", cults[0])
        names = [self.kit.ghosts[f].name if f in self.kit.ghosts else "du" for f in figures]
        return self._choice(line, ", ".join(map(" für ".join, zip(names, cults, strict=True))))

    def _prospects(self) -> str:
        points = holdings.points_by_cult(self.kit, self.view)
        sun, moon = grammar.points(points["sonne"]), grammar.points(points["mond"])
        return f"Siegt die Sonne, hast du {sun}; siegt der Mond, {moon}."

    def vote_spell(self) -> list[str]:
        total = grammar.vote_count(self.view.votes or Votes())
        if len(self.view.choices) == 1:
            decline = self.viewer.hint(
                "Dir fehlt ein Zauber: Tippe 'passe'.", "Du kannst nur passen."
            )
            return [
                f"{YOUR_TURN}: Es steht {total}. {decline}",
                *explain_once(
                    self.viewer, "asked", "Gefragt wird jeder mit Karten, das verrät nichts."
                ),
            ]
        return [
            self._prospects(),
            f"{YOUR_TURN}: Es steht {total}. Willst du zaubern?",
            *_numbered(map(self._vote_spell_choice, self.menu.lines)),
        ]

    def _vote_spell_choice(self, line: str) -> str:
        if line == PASS:
            return self._choice(PASS, "nicht zaubern")
        _, spell, word = line.split()
        card = self.kit.cards[spell]
        change = "mehr" if card.effect == "add_vote" else "weniger"
        label = self.viewer.hint(f"'{line}'", card.name)
        return f"{label}: eine Stimme {change} für {word.capitalize()}"


_BY_KIND: dict[str, Callable[[QuestionText], list[str]]] = {
    "enter": QuestionText.enter,
    "roll": QuestionText.roll,
    "move": QuestionText.move,
    "deck": QuestionText.deck,
    "exchange": QuestionText.exchange,
    "give": QuestionText.give,
    "steal": QuestionText.steal,
    "ghost": QuestionText.ghost,
    "vote": QuestionText.vote,
    "vote_spell": QuestionText.vote_spell,
    "runoff": QuestionText.vote,
}
