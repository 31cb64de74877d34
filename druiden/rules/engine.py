"""The rules as the server sees them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from druiden.rules.actions import ACTIONS
from druiden.rules.choices import PASS, ROLL, choices, is_plain_action, move_menu
from druiden.rules.components import CULTS, DECKS, Components
from druiden.rules.events import FirstChosen, Rolled, Scored, Summoned
from druiden.rules.flow import begin_turn
from druiden.rules.kit import Kit
from druiden.rules.leaving import leave, unscored
from druiden.rules.moves import reaches
from druiden.rules.refusals import diagnose, out_of_turn
from druiden.rules.state import (
    OUTSIDE,
    WAITING,
    DeckSizes,
    Figure,
    Outcome,
    Reach,
    State,
    Turn,
    View,
    druid_of,
)
from druiden.rules.step_builder import StepBuilder
from druiden.rules.vote import score
from tafelrunde.game import Chance, Event, Refusal, Rules, Step

RULES_VERSION = 3
"""The version of these rules.

In version 1, the last player left is never scored. Up to version 2, all positions tie.
"""


class DruidRules(Rules[State, View]):
    def __init__(self, components: Components, version: int = RULES_VERSION) -> None:
        self.kit = Kit(components)
        self._version = version
        self._latest: tuple[State, View] | None = None

    def start(self, roles: Sequence[str | None], chance: Chance) -> Step[State]:
        seats = [seat for seat, role in enumerate(roles) if role is not None]
        decks = tuple(tuple(chance.shuffled(self.kit.deck(deck))) for deck in DECKS)
        first = chance.pick(seats)
        druids = [Figure(druid_of(seat), "druid", seat, WAITING) for seat in seats]
        ghosts = [Figure(ghost, "ghost", None, OUTSIDE) for ghost in self.kit.ghosts]
        hands = tuple(None if role is None else () for role in roles)
        state = State((*druids, *ghosts), hands, decks, (0,) * len(roles), first, Turn(first, 0))
        step = StepBuilder(self.kit, state, chance)
        step.tell(FirstChosen(first))
        begin_turn(step, first, 1)
        return step.finish()

    def turn(self, state: State) -> tuple[int, ...]:
        return state.question.seats if state.question else ()

    def legal(self, state: State, seat: int) -> Sequence[str]:
        return choices(self.kit, state, seat).whole()

    def act(self, state: State, seat: int, line: str, chance: Chance) -> Step[State] | Refusal:
        question = state.question
        if refusal := out_of_turn(question, seat):
            return refusal
        assert question is not None
        if not is_plain_action(self.kit, state, question, line):
            offered = choices(self.kit, state, seat)
            if line in offered.openers:
                if state.begun:
                    return Refusal("finish_line", {"line": offered.openers[line][0]})
                return Step(replace(state, begun=line), (), draft=True)
            if line not in offered.menu and line not in offered.others:
                return diagnose(self.kit, state, seat, question, line)
        step = StepBuilder(self.kit, replace(state, begun="") if state.begun else state, chance)
        verb, *words = line.split(" ")
        ACTIONS[verb](step, seat, question, words)
        return step.finish()

    def remove(self, state: State, seat: int, chance: Chance) -> Step[State]:
        step = StepBuilder(self.kit, state, chance)
        if state.question and state.hands[seat] is not None:
            leave(step, seat, state.question)
        return step.finish()

    def concede(self, state: State, seat: int, chance: Chance) -> Step[State]:
        if self._version > 1 and state.question and state.hands[seat] is not None:
            state = replace(state, conceded=True)
        return self.remove(state, seat, chance)

    def result(self, state: State) -> Outcome | None:
        return state.outcome

    def abandoned(self, state: State) -> Outcome:
        return unscored(state, ())

    def standing(self, state: State, seat: int) -> tuple[int, ...]:
        """The points that the seat would score now, if the cult that suits it better won."""
        if self._version < 3:
            return ()
        hand = state.hands[seat] or ()
        return (max(score(self.kit, state.figures, seat, hand, cult).total for cult in CULTS),)

    def reseed(self, state: State, chance: Chance) -> Step[State]:
        decks = tuple(tuple(chance.shuffled(deck)) for deck in state.decks)
        return Step(replace(state, decks=decks), ())

    def view(self, state: State, seat: int | None) -> View:
        public = self._public_view(state)
        if seat is None:
            return public
        asked, cards = state.question is not None and seat in state.question.seats, self.kit.cards
        return replace(
            public,
            seat=seat,
            hand=tuple([cards[card] for card in state.hands[seat] or ()]),
            glimpses=state.glimpses and tuple([g for g in state.glimpses if g.seat == seat]),
            begun=state.begun if asked else "",
            choices=tuple(self._menu(state, seat, public.moves)) if asked else (),
            sealed=state.sealed and tuple([vote for vote in state.sealed if vote.seat == seat]),
        )

    def _public_view(self, state: State) -> View:
        """A spectator's view. The latest is kept, since all seats ask about one state in a row."""
        if (latest := self._latest) and latest[0] is state:
            return latest[1]
        question = state.question
        view = View(
            seat=None,
            figures=state.figures,
            dice=state.dice,
            hand=(),
            hand_sizes=tuple([None if held is None else len(held) for held in state.hands]),
            most_spells=state.most_spells,
            decks=DeckSizes(*map(len, state.decks)),
            played=state.played,
            glimpses=(),
            first=state.first,
            turn=state.turn,
            question=question,
            moves=reaches(self.kit, state) if question and question.kind == "move" else (),
            begun="",
            choices=(),
            sealed=(),
            shown=state.shown,
            votes=state.votes,
            scores=state.scores,
            cult=state.outcome.cult if state.outcome else None,
            vote_spells=state.vote_spells,
            tie=state.tie,
        )
        self._latest = state, view
        return view

    def _menu(self, state: State, seat: int, moves: Sequence[Reach]) -> Sequence[str]:
        if moves and not state.begun:
            return move_menu(self.kit, state, moves)
        offered = choices(self.kit, state, seat)
        return offered.openers[state.begun] if state.begun else offered.menu

    def automatic(self, state: State, seat: int) -> str | None:
        question = state.question
        if question is None or seat not in question.seats:
            return None
        # Whether the hand really holds a spell is secret, so only the public bound may decide.
        if question.kind == "roll":
            return ROLL if state.turn.cast or not state.most_spells[seat] else None
        if question.kind == "vote_spell":
            return None if state.most_spells[seat] else PASS
        if question.kind == "move" and len(legal := self.legal(state, seat)) == 1:
            return legal[0]
        return None

    def tally(self, event: Event) -> Iterable[tuple[int, str, int]]:
        if isinstance(event, Rolled):
            return [(event.seat, f"rolled_{face.move}", 1) for face in event.dice]
        if isinstance(event, Summoned):
            return [(event.seat, "ghosts_summoned", 1)]
        if isinstance(event, Scored):
            return [(score.seat, "potions", score.brewed) for score in event.scores if score.brewed]
        return ()
