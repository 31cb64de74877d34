"""Positions set up by hand, with dice that fall as a test says.

The tests have a components file of their own, so that tuning the shipped one breaks none of them.
"""

from pathlib import Path
from random import Random

from msgspec.structs import replace

from druiden import GAME
from druiden.rules.choices import choices
from druiden.rules.components import DECKS
from druiden.rules.kit import find
from druiden.rules.state import Die, Question, Turn
from druiden.rules.step_builder import without
from tafelrunde.game import Chance, Refusal
from tests.druiden import terminal

FOLDER = Path(__file__).parent
SETTINGS = GAME.settings({"components": "components.yaml"}, FOLDER)
RULES = GAME.rules(SETTINGS, GAME.rules_version)
PRESENTER = GAME.presenter(SETTINGS)
KIT = RULES.kit

SUN_POTION = "mistel-sonne klee-sonne farn-sonne efeu-sonne"
MOON_POTION = "mistel-mond klee-mond farn-mond efeu-mond"
FOUR_ON_THE_PLATZ = {
    "lugh": "centre 2",
    "brigid": "centre 2",
    "epona": "centre 2",
    "arianrhod": "centre 2",
}
"""Two votes for each cult, and the next figure ends the game."""


class Loaded(Chance):
    """Gives the numbers that a test has queued, and then always 1."""

    def __init__(self):
        super().__init__(b"")
        self.queue = []

    def roll(self, sides):
        return self.queue.pop(0) if self.queue else 1


def die(word):
    """'3', '(3)' or 'knick'."""
    move = word.strip("()")
    return Die(int(move) if move.isdigit() else move, word.startswith("("))


class Scene:
    """Three players in round 2, with seat 0 to act. A ghost's place is 'FIELD OWNER'."""

    def __init__(self, dice="", hands=(), decks=None, players=3, round=2, **places):
        self.chance = Loaded()
        roles = [""] * players + [None] * (5 - players)
        state = RULES.start(roles, self.chance).state
        places = {"d1": "a3", "d2": "c18", "d3": "c20", "d4": "c22", "d5": "c14", **places}
        held = [KIT.in_order(hand.split()) for hand in hands]
        held += [()] * (players - len(held))
        dealt = [card for hand in held for card in hand]
        piles = {deck: without(KIT.deck(deck), dealt) for deck in DECKS}
        piles |= {deck: tuple(cards.split()) for deck, cards in (decks or {}).items()}
        self.state = replace(
            state,
            figures=tuple(self._placed(f, places.get(f.id)) for f in state.figures),
            hands=(*held, *[None] * (5 - players)),
            most_spells=(*map(len, held), *[0] * (5 - players)),
            decks=tuple(piles.values()),
            first=0,
            turn=Turn(0, round),
            dice=tuple(map(die, dice.split())),
            question=Question("move" if dice else "roll", (0,)),
        )
        self.events = []

    @staticmethod
    def _placed(figure, place):
        if place is None:
            return figure
        at, *owner = place.split()
        return replace(figure, at=at, owner=int(owner[0]) if owner else figure.owner)

    @property
    def seat(self):
        return RULES.turn(self.state)[0]

    @property
    def asked(self):
        question = self.state.question
        return question and (question.kind, *question.seats)

    @property
    def legal(self):
        return RULES.legal(self.state, self.seat)

    @property
    def openers(self):
        return list(choices(KIT, self.state, self.seat).openers)

    @property
    def result(self):
        return RULES.result(self.state)

    def _take(self, step):
        assert not isinstance(step, Refusal), step
        self.step, self.state = step, step.state
        self.events += step.events
        return self

    def play(self, *lines, seat=None):
        for line in lines:
            actor = self.seat if seat is None else seat
            self._take(RULES.act(self.state, actor, line, self.chance))
        return self

    def draws(self, *numbers):
        self.chance.queue += numbers
        return self

    def roll(self, faces):
        for word, sides in zip(faces.split(), SETTINGS.components.dice, strict=True):
            self.draws([Die(face.move, face.circle) for face in sides].index(die(word)) + 1)
        return self.play("wuerfel")

    def remove(self, seat):
        return self._take(RULES.remove(self.state, seat, self.chance))

    def concede(self, seat):
        return self._take(RULES.concede(self.state, seat, self.chance))

    def refusal(self, line, seat=None):
        return RULES.act(self.state, self.seat if seat is None else seat, line, self.chance).code

    def targets(self, figure="d1"):
        return {line.split()[2] for line in self.legal if line.startswith(f"ziehe {figure} ")}

    def at(self, figure):
        return find(self.state.figures, figure).at

    def owner(self, figure):
        return find(self.state.figures, figure).owner

    def hand(self, seat=0):
        return " ".join(self.state.hands[seat])

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def view(self, seat=0):
        return RULES.view(self.state, seat)

    def meant(self, typed):
        reader = terminal.viewer(self.seat)
        return terminal.meant(GAME, PRESENTER, self.view(self.seat), typed, reader)

    def type(self, typed, **options):
        """Type a line as the seat to act, and give what that player reads in reply."""
        reader = terminal.viewer(self.seat, **options)
        outcome = terminal.meant(GAME, PRESENTER, self.view(self.seat), typed, reader)
        if isinstance(outcome, str):
            outcome = RULES.act(self.state, self.seat, outcome, self.chance)
            if not isinstance(outcome, Refusal):
                self._take(outcome)
        elif not isinstance(outcome, Refusal):
            return terminal.prose(outcome)
        return terminal.prose(terminal.told(PRESENTER, outcome, reader))

    def told(self, seat, **options):
        """What a seat reads about the last step."""
        return terminal.prose(terminal.told(PRESENTER, self.step, terminal.viewer(seat, **options)))

    def question(self, **options):
        reader = terminal.viewer(self.seat, **options)
        return terminal.prose(PRESENTER.ask(self.view(self.seat), reader))

    def board(self, seat=0, **options):
        return terminal.prose(PRESENTER.board(self.view(seat), terminal.viewer(seat, **options)))


def at_vote(hands=(), **places):
    """Seat 0 has just ended the game by entering the Platz with its druid."""
    return Scene("1 1", hands, **(places or FOUR_ON_THE_PLATZ)).play("ziehe d1 a2")


def tied():
    places = {"d2": "centre", "lugh": "centre 2", "epona": "centre 2", "morrigan": "centre 1"}
    return at_vote(**places).play("stimme sonne", "stimme mond", "stimme mond")


def whole_lines(legal):
    """The lines without those that only open longer ones."""
    beginnings = set()
    for line in legal:
        verb, *words = line.split(" ")
        if verb == "gib" and len(words) == 2:
            beginnings.update(f"gib {card}" for card in words)
        elif verb in ("ziehe", "versetze", "zaubere") and len(words) > 1:
            beginnings.add(" ".join((verb, *words[: 2 if verb == "ziehe" and words[2:] else 1])))
    return [line for line in legal if line not in beginnings]


def accepted(offered, begun):
    """All lines that the rules take: the whole ones and, until one is `begun`, the openers."""
    return offered.whole() if begun else [*offered.menu, *offered.others]


def random_game(seed, players, removals=0.0, rules=RULES):
    """Every step of a game whose players pick a verb first, and shun the stars for a while."""
    random, chance = Random(seed), Chance(str(seed).encode())
    steps = [rules.start([""] * players + [None] * (5 - players), chance)]
    while turn := rules.turn(state := steps[-1].state):
        if random.random() < removals:
            seats = [seat for seat, hand in enumerate(state.hands) if hand is not None]
            leave = rules.concede if state.turn.round > 2 else rules.remove
            steps.append(leave(state, random.choice(seats), chance))
            continue
        seat = random.choice(turn)
        lines = accepted(choices(rules.kit, state, seat), state.begun)
        line = _eventful(rules, state, lines, random)
        steps.append(rules.act(state, seat, line, chance))
    return steps


def _eventful(rules, state, legal, random):
    verb = random.choice(sorted({line.split()[0] for line in legal}))
    lines = [line for line in legal if line.split()[0] == verb]
    if verb == "ziehe" and state.turn.round < 7:
        busy = {figure.at for figure in state.figures}
        busy |= {field for field, symbol in rules.kit.symbols.items() if symbol != "star"}
        lines = [line for line in lines if line.split()[2] in busy] or lines
    return random.choice(lines)
