"""Analysing a finished game from its record."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from tafelrunde.game import Chances, Viewer, plain
from tafelrunde.play.analysis.luck import Outcomes, chances_and_luck, set_ups
from tafelrunde.play.analysis.position import DIGITS, explained, is_choice, judge_of, weigh
from tafelrunde.play.analysis.results import (
    Analysis,
    Mistake,
    PlayerAnalysis,
    TurningPoint,
    placeholders,
)
from tafelrunde.play.match import Match
from tafelrunde.play.record import REMOVALS, SERVER_LINES, STAND_INS, Action, Record
from tafelrunde.play.replay import replay

_CERTAIN = 0.995
TURNING_POINTS = 3
LEAST_TURN = 0.1
"""By how much a step must change someone's chance to be a turning point."""

_STEPS_AT_ONCE = 32


def analyse(record: Record, progress: Callable[[int, int], None] | None = None) -> Analysis:
    """Analyse a game. Raises `NoJudge`, `UnknownGame` or `Mismatch`.

    `progress` is told now and then how many steps are done, and how many there are.
    """
    matches = list(replay(record))
    edition = matches[0].edition
    judge, choices = judge_of(edition), _Choices(edition.game.max_players)
    rated: list[tuple[Chances, Chances]] = []
    for start in range(0, len(matches), _STEPS_AT_ONCE):
        batch = []
        for step, match in enumerate(matches[start : start + _STEPS_AT_ONCE], start):
            outcomes: Outcomes = ()
            if step == 0:
                outcomes = set_ups(edition, match.state)
            elif _is_move(action := record.actions[step - 1], match):
                before = matches[step - 1]
                outcomes = judge.outcomes(edition.rules, before.state, action.seat, action.line)
                choices.add(step - 1, before, action)
            batch.append((match.state, outcomes))
        rated += chances_and_luck(edition, batch)
        if progress:
            progress(len(rated), len(matches))
    chances = [tuple(round(chance, DIGITS) for chance in each) for each, _ in rated]
    players = [
        PlayerAnalysis(
            seat,
            luck=round(sum(luck[seat] for _, luck in rated), DIGITS),
            lost=round(choices.lost[seat], DIGITS),
            choices=choices.counts[seat],
            left=_left(record, matches[-1], seat),
        )
        for seat in sorted(player.seat for player in record.players)
    ]
    turns = _turning_points(record, matches, chances)
    return Analysis(
        record.id, chances, players, choices.mistakes, turns, record.ending, judge.rough
    )


def _is_move(action: Action, after: Match) -> bool:
    return action.line not in SERVER_LINES and not after.draft


class _Choices:
    """Sums up what the players' own choices have cost."""

    def __init__(self, seats: int) -> None:
        self.lost, self.counts = [0.0] * seats, [0] * seats
        self.mistakes: list[Mistake] = []

    def add(self, step: int, before: Match, action: Action) -> None:
        edition, seat = before.edition, action.seat
        if action.by or not is_choice(edition, before.state, seat):
            return
        view = edition.rules.view(before.state, seat)
        options = weigh(edition, view, edition.rules.legal(before.state, seat))
        self.counts[seat] += 1
        self.lost[seat] += options[action.line].cost
        if options[action.line].mistake:
            viewer = Viewer(seat, placeholders(len(self.lost)))
            said = explained(edition, view, options, action.line, viewer)
            texts = said.why, said.played_text, said.better_text
            self.mistakes.append(Mistake(step, seat, said.played, said.better, said.cost, *texts))


def _left(record: Record, last: Match, seat: int) -> int | None:
    """The step with which a player left. One who idled out and came back has not left."""
    lines = (*REMOVALS, *STAND_INS) if seat in last.absent else tuple(REMOVALS)
    steps = enumerate(record.actions, 1)
    return max((n for n, act in steps if act.seat == seat and act.line in lines), default=None)


def _turning_points(
    record: Record, matches: Sequence[Match], chances: Sequence[Chances]
) -> list[TurningPoint]:
    """The moves and rolls that changed a chance most, apart from the favourite's final step."""
    swings = {
        step: max(abs(new - old) for old, new in zip(before, after, strict=True))
        for step, (before, after) in enumerate(pairwise(chances), 1)
        if _is_move(record.actions[step - 1], matches[step])
        and after[before.index(max(before))] < _CERTAIN
    }
    greatest: list[int] = []
    for step in sorted(swings, key=lambda step: -swings[step]):
        # A roll and its move would be told in the same words.
        if swings[step] >= LEAST_TURN and all(abs(step - other) > 1 for other in greatest):
            greatest.append(step)
    return [_told(matches, step) for step in sorted(greatest[:TURNING_POINTS])]


def _told(matches: Sequence[Match], step: int) -> TurningPoint:
    edition = matches[step].edition
    names = placeholders(edition.game.max_players)
    later = matches[step + 1].events if step + 1 < len(matches) else ()

    def text(seat: int | None) -> str:
        return plain(judge_of(edition).recount(matches[step].events, later, Viewer(seat, names)))

    common = text(None)
    own = {seat: told for seat in range(len(names)) if (told := text(seat)) != common}
    return TurningPoint(step, common, own)
