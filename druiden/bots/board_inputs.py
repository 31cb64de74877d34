"""What everyone can see of a position, as one row of the network's inputs for each player.

The weights depend on the order of the inputs, so any change here needs new training.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from druiden.bots.odds import SYMBOLS, Odds
from druiden.rules.board import BIT, FIELDS, mask_of
from druiden.rules.components import Power
from druiden.rules.kit import Kit, occupancy
from druiden.rules.moves import die_reach, is_magic, may_reroll, movable, obstacles
from druiden.rules.state import CENTRE, OUTSIDE, WAITING, Figure, QuestionKind, State

Floats = NDArray[np.float32]

POWERS: tuple[Power, ...] = get_args(Power)
KINDS: tuple[QuestionKind, ...] = get_args(QuestionKind)
POINTS_PER_UNIT = 50
VOTES_PER_UNIT = 4

_END = 0


def _columns(count: int = 1) -> int:
    """Reserve so many columns of a row, and give the first."""
    global _END
    _END += count
    return _END - count


# The player's figures.
SUN_POINTS, MOON_POINTS, VOTES, DRUID_WAITS, DRUID_RUNS = (_columns() for _ in range(5))
ON_PLATZ, ON_RINGS, RESTING, THIEF_RUNS, SUN_GHOSTS, MOON_GHOSTS = (_columns() for _ in range(6))
OWNED = _columns(len(POWERS))
DRUID_ODDS, GHOST_ODDS = _columns(len(SYMBOLS)), _columns(len(SYMBOLS))
MEETINGS = LURE, LURE_GATHERER, EXCHANGE, THEFT = range(4)
ATTACKS, THREATS = _columns(2 * len(MEETINGS)), _columns(2 * len(MEETINGS))
ORDER = _columns(3)
# The whole table, alike in every row.
PLAYERS, FREE_PLACES, UNSUMMONED = _columns(4), _columns(5), _columns(len(POWERS))
SUN_LEAD, IN_PLAY, ROUND, LATE = (_columns() for _ in range(4))
DECK_SIZES, FEW_PLANTS, VOTING, COUNTED = _columns(3), _columns(), _columns(), _columns()
# The open question.
ASKED, MET, SEALED, MAY_CAST = _columns(len(KINDS)), _columns(), _columns(), _columns()
DICE_LEFT, MAGIC, REROLL, TWO_PLANTS, TWO_GAINS, DRUID_TO_PLATZ = (_columns() for _ in range(6))
OFFERED = _columns(len(SYMBOLS) + len(MEETINGS))
WIDTH = _END

_PLANT = 1 << SYMBOLS.index("plant")
_STAR = 1 << SYMBOLS.index("star")


class Board(NamedTuple):
    seats: tuple[int, ...]
    """The seats that are still in the game."""
    rows: Floats
    sun_won: float | None
    """Once the game is over: 1 or 0, or a half where a lot has chosen the cult."""


class BoardInputs:
    def __init__(self, kit: Kit, odds: Odds) -> None:
        self._kit, self._odds = kit, odds
        self._masks = [mask_of(getattr(kit.components.board, symbol)) for symbol in SYMBOLS]
        self._powers = {g.id: POWERS.index(g.power) for g in kit.ghosts.values() if g.power}

    def of(self, state: State) -> Board:
        seats = tuple([seat for seat, hand in enumerate(state.hands) if hand is not None])
        question, turn = state.question, state.turn
        first = next((row for row, seat in enumerate(seats) if seat >= turn.seat), 0)
        rows = _figure_rows(self, state.figures, seats, first, bool(state.dice), turn.round).copy()
        plants, sun, moon = map(len, state.decks)
        rows[:, DECK_SIZES : FEW_PLANTS + 1] = plants / 20, sun / 6, moon / 6, min(plants, 3) / 3
        if question is None or question.kind in ("vote", "vote_spell", "runoff"):
            return Board(seats, rows, _add_vote(rows, state, seats))
        rows[first, ASKED + KINDS.index(question.kind)] = 1
        if question.other is not None:
            rows[seats.index(question.other), MET] = 1
        if state.dice:
            rows[first, DICE_LEFT:] = self._dice(state)
        return Board(seats, rows, None)

    @cached_property
    def _symbol_odds(self) -> dict[str, list[float]]:
        """For each field, the chance that a roll offers each symbol from there."""
        offers, places = self._odds.offers, range(len(SYMBOLS))
        return {
            field: [sum(p for offer, p in offers[field] if offer >> place & 1) for place in places]
            for field in FIELDS
        }

    def figure_rows(
        self, figures: Sequence[Figure], seats: Sequence[int], first: int, rolled: bool, round_: int
    ) -> Floats:
        """The inputs that follow from the figures, in the turn of the player in row `first`."""
        rows = {seat: [0.0] * WIDTH for seat in seats}
        order = {seat: (row - first - rolled) % len(seats) for row, seat in enumerate(seats)}
        for seat, row in rows.items():
            row[ORDER], row[ORDER + 1] = order[seat] == 0, order[seat] == 1
            row[ORDER + 2] = order[seat] / len(seats)
        for figure in figures:
            if figure.owner is not None:
                self._add_figure(rows[figure.owner], figure, round_)
        runners = [figure for figure in figures if figure.at in BIT]
        full = occupancy(figures)[1]
        for mover in runners:
            if mover.kind == "druid" or mover.id == self._kit.thief:
                hits = self._odds.hits[mover.at]
                for met, meeting in self._meetings(figures, mover, runners):
                    assert mover.owner is not None and met.owner is not None
                    # A figure whose owner moves first can still run away.
                    column = 2 * meeting + (order[met.owner] < order[mover.owner])
                    chance = 0 if BIT[met.at] & full else hits[met.at]
                    rows[mover.owner][ATTACKS + column] += chance
                    rows[met.owner][THREATS + column] += chance
        table = np.array(list(rows.values()), np.float32)
        table[:, PLAYERS:DECK_SIZES] = self._table(figures, len(seats), round_)
        return table

    def _add_figure(self, row: list[float], figure: Figure, round_: int) -> None:
        kit, ghost = self._kit, self._kit.ghosts.get(figure.id)
        points = -kit.points.thief if figure.id == kit.thief else 0
        if figure.id in self._powers:
            row[OWNED + self._powers[figure.id]] = 1
        if figure.at == CENTRE:
            points += kit.points.figure
            row[ON_PLATZ] += 0.5
            votes = ghost.power == "free_vote" if ghost else kit.numbers.druid_votes
            row[VOTES] += votes / VOTES_PER_UNIT
        elif figure.at == WAITING:
            row[DRUID_WAITS] = 1
        elif ghost is None:
            row[DRUID_RUNS] = 1
            row[DRUID_ODDS:GHOST_ODDS] = self._symbol_odds[figure.at]
        else:
            row[ON_RINGS] += 0.5
            row[THIEF_RUNS] += figure.id == kit.thief
            if ghost.cult:
                moon = ghost.cult == "mond"
                row[SUN_GHOSTS + moon] += 0.5
                row[SUN_POINTS + moon] += kit.points.ghost / POINTS_PER_UNIT
            if figure.wakes > round_ + 1:
                row[RESTING] += 1
            else:
                for column, odds in enumerate(self._symbol_odds[figure.at], GHOST_ODDS):
                    row[column] += odds * (1 - row[column])
        row[SUN_POINTS] += points / POINTS_PER_UNIT
        row[MOON_POINTS] += points / POINTS_PER_UNIT

    def _meetings(
        self, figures: Sequence[Figure], mover: Figure, runners: Sequence[Figure]
    ) -> list[tuple[Figure, int]]:
        """The rivals' figures that a druid or the thief would gain by meeting, and how."""
        kit, found = self._kit, []
        for met in runners:
            if met.owner == mover.owner:
                continue
            if met.kind == "druid":
                found.append((met, EXCHANGE if mover.kind == "druid" else THEFT))
            elif mover.kind == "druid" and met.id != kit.thief and not kit.protected(figures, met):
                gathers = kit.ghosts[met.id].power == "two_plants"
                found.append((met, LURE_GATHERER if gathers else LURE))
        return found

    def _table(self, figures: Sequence[Figure], players: int, round_: int) -> list[float]:
        kit, row = self._kit, [0.0] * DECK_SIZES
        free = kit.numbers.figures_to_end
        for figure in figures:
            if figure.at == CENTRE:
                free -= 1
                if figure.kind == "ghost" and (cult := kit.ghosts[figure.id].cult):
                    row[SUN_LEAD] += (1 if cult == "sonne" else -1) / VOTES_PER_UNIT
            elif figure.at != OUTSIDE:
                row[IN_PLAY] += 0.125
            elif figure.id in self._powers:
                row[UNSUMMONED + self._powers[figure.id]] = 1
        row[PLAYERS + max(0, players - 2)] = 1
        for place in range(min(free, UNSUMMONED - FREE_PLACES)):
            row[FREE_PLACES + place] = 1
        row[ROUND] = min(round_, 20) / 10
        row[LATE] = 1 / (1 + kit.numbers.last_round - round_)
        return row[PLAYERS:]

    def _dice(self, state: State) -> list[float]:
        """What the unused dice offer to the player whose turn it is."""
        kit, figures, seat = self._kit, state.figures, state.turn.seat
        moves = [die.move for die in state.dice if not die.used]
        if not moves:
            return [0.0] * (WIDTH - DICE_LEFT)
        blockers, full = obstacles(kit, figures, seat)
        one_less = kit.has(figures, seat, "one_less")
        runners = [figure for figure in figures if figure.at in BIT]
        offers, offered, druid_offered = [], 0, 0
        for figure in movable(state):
            masks = [*self._masks, *[0] * len(MEETINGS)]
            if figure.kind == "druid" or figure.id == kit.thief:
                for met, meeting in self._meetings(figures, figure, runners):
                    masks[len(SYMBOLS) + meeting] |= BIT[met.at]
            for die, move in enumerate(moves):
                reach = die_reach(figure.at, move, blockers, one_less) & ~full
                offer = sum([1 << place for place, mask in enumerate(masks) if mask & reach])
                offers.append((figure.id, die, offer))
                offered |= offer
                druid_offered |= offer if figure.kind == "druid" else 0
        pairs = [(a, b) for one, i, a in offers for other, j, b in offers if one != other and i < j]
        return [
            len(moves) / 2,
            is_magic(state.dice),
            may_reroll(kit, state),
            any(a & b & _PLANT for a, b in pairs),
            any(a & ~_STAR and b & ~_STAR for a, b in pairs),
            bool(druid_offered & _STAR),
            *[offered >> place & 1 for place in range(WIDTH - OFFERED)],
        ]


# All the rolls and all the cards that chance could have given share their figures.
_figure_rows = lru_cache(maxsize=64)(BoardInputs.figure_rows)


def _add_vote(rows: Floats, state: State, seats: Sequence[int]) -> float | None:
    """Put the state of the vote in place of what the figures could do. Gives `Board.sun_won`."""
    question, votes = state.question, state.votes
    rows[:, DRUID_ODDS:PLAYERS] = 0
    rows[:, VOTING] = 1
    if question is None:
        return 0.5 if votes is None else (1 + float(np.sign(votes.sonne - votes.mond))) / 2
    for seat in question.seats:
        rows[seats.index(seat), ASKED + KINDS.index(question.kind)] = 1
    if question.kind == "vote_spell" and votes:
        rows[:, COUNTED], rows[:, SUN_LEAD] = 1, (votes.sonne - votes.mond) / VOTES_PER_UNIT
        places = [(seat - state.first) % len(state.hands) for seat in (*question.seats, *seats)]
        rows[:, MAY_CAST] = [place >= places[0] for place in places[1:]]
    for vote in state.sealed:
        sign, row = 1 if vote.cult == "sonne" else -1, seats.index(vote.seat or 0)
        rows[:, SUN_LEAD] += sign * vote.count / VOTES_PER_UNIT
        rows[row, SEALED] = 1
    return None
