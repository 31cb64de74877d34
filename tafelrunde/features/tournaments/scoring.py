"""A tournament's points and standings."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean

from msgspec import Struct

from tafelrunde.features.tournaments.messages import TournamentStanding
from tafelrunde.features.tournaments.model import FILLER, Games, SeatResult, Tournament
from tafelrunde.game import Result
from tafelrunde.play.match import Match
from tafelrunde.play.record import Ending
from tafelrunde.store.unfinished import GameSetup

_SCALES = {2: (5, 1), 3: (5, 3, 1), 4: (5, 3, 2, 1), 5: (5, 4, 3, 2, 1)}
"""Each place's points, by table size. A win is always worth 5, and the mean is 3 or just below."""


def scale(players: int) -> Sequence[float]:
    return _SCALES.get(players) or [5 - 4 * n / max(1, players - 1) for n in range(players)]


def points(outcome: Sequence[SeatResult]) -> Sequence[float]:
    """The points that each player of a game earns. Tied places share theirs."""
    return _points_for(tuple(result.place for result in outcome))


@lru_cache(maxsize=1024)
def _points_for(places: tuple[int, ...]) -> tuple[float, ...]:
    by_place = scale(len(places))
    return tuple(fmean(by_place[place - 1 : place - 1 + places.count(place)]) for place in places)


def outcome_of(
    setup: GameSetup, match: Match, ending: Ending, result: Result | None
) -> tuple[SeatResult, ...]:
    """Each seat's result in a finished game. One without a result is a tie: nobody is to blame."""
    seats = setup.seats
    if result is None:
        return tied_outcome(len(seats))
    ranks = match.ranks(result, setup.slow, setup.people_seats)
    merits: dict[int, tuple[object, ...]] = {}
    for seat in seats:
        if (score := result.scores[seat]) is None:
            merits[seat] = (0,)
        elif seat in result.winners:
            merits[seat] = (2,)
        else:
            merits[seat] = (1, 0 if ending == "timeout" else score, ranks[seat])
    return tuple(
        SeatResult(
            place=1 + sum(other > merits[seat] for other in merits.values()),
            score=result.scores[seat] or 0,
            won=seat in result.winners,
            missed=result.scores[seat] is None and not match.typed[seat],
        )
        for seat in seats
    )


def tied_outcome(players: int) -> tuple[SeatResult, ...]:
    return (SeatResult(place=1, score=0, won=False, missed=False, played=False),) * players


class _Totals(Struct):
    points: float = 0
    score: int = 0
    wins: int = 0
    games: int = 0
    final: int | None = None

    @property
    def order(self) -> tuple[float, ...]:
        return self.final or math.inf, -round(self.points, 6), -self.score, -self.wins


def standings(tournament: Tournament, games: Games) -> dict[int, TournamentStanding]:
    """The standings by player, the best first. The final's places come before all points."""
    tallies = [_Totals() for _ in tournament.players]
    for index, game in games.items():
        if game.outcome is None or game.voided:
            continue
        pairing = tournament.pairings[index]
        earned = points(game.outcome)
        for player, result, gain in zip(pairing.players, game.outcome, earned, strict=True):
            if player != FILLER:
                tally = tallies[player]
                tally.points += gain
                tally.score += result.score
                tally.wins += result.won
                tally.games += 1
                tally.final = result.place if pairing.round > tournament.rounds else tally.final
    orders = sorted((tally.order, player) for player, tally in enumerate(tallies))
    table = {}
    for order, player in orders:
        tally, who = tallies[player], tournament.players[player]
        table[player] = TournamentStanding(
            rank=1 + bisect_left(orders, (order,)),
            name=who.entrant.name,
            points=round(tally.points, 2),
            games=tally.games,
            score=tally.score,
            wins=tally.wins,
            final=tally.final,
            withdrawn=who.withdrawn,
            bot=who.entrant.level is not None,
        )
    return table


def winners(t: Tournament, games: Games) -> list[int]:
    """The players who have won. Nobody wins by staying away, or by leaving to end it early."""
    if t.phase != "over" or t.aborted:
        return []
    eligible = {
        player
        for index, game in games.items()
        if game.outcome and not game.voided
        for player, result in zip(t.pairings[index].players, game.outcome, strict=True)
        if result.played and not result.missed
    }
    if t.has_rounds_left:
        eligible &= set(t.active)
    return [p for p, row in standings(t, games).items() if row.rank == 1 and p in eligible]


def winner_names(tournament: Tournament, games: Games) -> list[str]:
    return [tournament.players[player].entrant.name for player in winners(tournament, games)]
