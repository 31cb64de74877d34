"""Each player's chance to win, by the network: in whole states, and after the lines of a view."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from druiden.bots.board_inputs import Board, BoardInputs, Floats
from druiden.bots.cards import Unseen
from druiden.bots.deals import DEALS, Deals
from druiden.bots.hand_inputs import HandInputs
from druiden.bots.network import shipped_network, winners
from druiden.bots.odds import Odds
from druiden.rules.choices import ROLL, voters
from druiden.rules.components import DECKS
from druiden.rules.engine import DruidRules
from druiden.rules.state import Question, State, View
from tafelrunde.game import Chance, Chances, Refusal, Step, every_way

_BATCH = 1024


class Estimator:
    def __init__(self, rules: DruidRules, odds: Odds) -> None:
        self._rules, self._kit = rules, rules.kit
        self._boards, self._hands = BoardInputs(rules.kit, odds), HandInputs(rules.kit)

    def chances(self, states: Sequence[State]) -> list[Chances]:
        """The chances by seat in each state, with all hands known."""
        found = [[0.0] * len(state.hands) for state in states]
        tables: defaultdict[tuple[int, ...], list[tuple[int, Board]]] = defaultdict(list)
        for index, state in enumerate(states):
            if state.outcome:
                for seat in state.outcome.winners:
                    found[index][seat] = 1 / len(state.outcome.winners)
            else:
                board = self._boards.of(state)
                tables[board.seats].append((index, board))
        for seats, table in tables.items():
            for start in range(0, len(table), _BATCH):
                indices, boards = zip(*table[start : start + _BATCH], strict=True)
                held = [[self._hands.counts(states[i].hands[s]) for i in indices] for s in seats]
                rated = self._rate(boards, np.array(held, np.float32))
                for seat, chances in zip(seats, rated.tolist(), strict=True):
                    for index, chance in zip(indices, chances, strict=True):
                        found[index][seat] = chance
        return list(map(tuple, found))

    def after(self, view: View, unseen: Unseen, lines: Sequence[str]) -> Floats:
        """The seat's chance after each line, as (line, deal), over the deals that fit its view."""
        assert view.seat is not None
        deals, state = Deals(self._kit, view, unseen), self._stand_in(view)
        steps = [self._steps(state, view.seat, line) for line in lines]
        boards = [self._boards.of(step.state) for each in steps for step in each]
        hands = np.concatenate([deals.after(step.events) for each in steps for step in each], 1)
        rated = self._rate(boards, hands)[boards[0].seats.index(view.seat)].reshape(-1, DEALS)
        counts = np.array(list(map(len, steps)))
        means: Floats = np.add.reduceat(rated, counts.cumsum() - counts) / counts[:, None]
        return means

    def _rate(self, boards: Sequence[Board], hands: Floats) -> Floats:
        """The chances as (player, position). The boards share the positions of `hands` evenly."""
        run = hands.shape[1] // len(boards)
        rows = np.stack([board.rows for board in boards], axis=1).repeat(run, axis=1)
        inputs, scores = self._hands.joined(rows, hands)
        by_cult = shipped_network().signals(inputs).chances
        chances: Floats = by_cult[..., 0] + by_cult[..., 1]
        for index, board in enumerate(boards):
            if board.sun_won is not None:
                positions = slice(index * run, (index + 1) * run)
                sun, moon = winners(scores[:, :, positions])
                chances[:, positions] = board.sun_won * sun + (1 - board.sun_won) * moon
        return chances

    def _steps(self, state: State, seat: int, line: str) -> list[Step[State]]:
        """What a line leads to for all to see, in each of its equally likely ways."""
        if line == ROLL:
            return [Step(state, ())]

        def act(chance: Chance) -> Step[State]:
            step = self._rules.act(state, seat, line, chance)
            assert not isinstance(step, Refusal)
            return step

        ways = (step for _, step in every_way(act))
        # Which cards are taken does not show, and is left to the deals.
        return list(ways) if line.startswith("nochmal") else [next(ways)]

    def _stand_in(self, view: View) -> State:
        """A state with this view, in which all cards that the seat cannot see are one plant."""
        blank = (next(iter(self._kit.cards)),)
        hands = [None if size is None else blank * size for size in view.hand_sizes]
        hands[view.seat or 0] = tuple(card.id for card in view.hand)
        question = view.question
        if question and question.kind in ("vote", "runoff"):
            # A sealed vote is as unknown as one that is still to come.
            seats = [seat for seat, hand in enumerate(hands) if hand is not None]
            runoff = question.kind == "runoff"
            voting = (seat for seat in seats if voters(self._kit, view.figures, seat, runoff))
            question = Question(question.kind, tuple(voting))
        return State(
            view.figures,
            tuple(hands),
            tuple(blank * getattr(view.decks, deck) for deck in DECKS),
            view.most_spells,
            view.first,
            view.turn,
            question,
            dice=view.dice,
            shown=view.shown,
            votes=view.votes,
        )
