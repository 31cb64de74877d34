"""A tournament's next round: who sits where."""

from itertools import chain, groupby
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from tafelrunde.game import AnyGame
from tafelrunde.house.tournaments.planning import Seating, plan, table_sizes
from tafelrunde.store import scoring
from tafelrunde.store.tournament import FILLER, Games, Pairing, Tournament


def can_go_on(tournament: Tournament) -> bool:
    """Whether a round is left, with two players of whom one is a person."""
    active = [tournament.players[number].entrant for number in tournament.active]
    has_players = len(active) > 1 and any(entrant.level is None for entrant in active)
    return has_players and has_rounds_left(tournament)


def has_rounds_left(tournament: Tournament) -> bool:
    return tournament.round < tournament.rounds + tournament.final


def missed(tournament: Tournament, games: Games) -> list[int]:
    """The people who have taken no part in the games since the last settled round."""
    took_part: dict[int, bool] = {}
    for index, pairing in enumerate(tournament.pairings):
        outcome = games[index].outcome if pairing.round > tournament.settled else None
        for player, showing in zip(pairing.players, outcome or (), strict=False):
            took_part[player] = took_part.get(player, False) or not showing.missed
    return [player for player in tournament.active if not took_part.get(player, True)]


async def next_round(
    tournament: Tournament, game: AnyGame, games: Games, seed: bytes
) -> Tournament:
    """Over days, all rounds but the final begin at once."""
    t = tournament
    if t.round >= t.rounds:
        ranked = [player for player in scoring.standings(t, games) if player in t.active]
        seatings = [(tuple(ranked[: t.table_size]),)]
    else:
        seatings = await _planned(t, game, seed)
    begun = len(seatings) if t.fern else 1
    pairings = [
        Pairing(number, (*table, *[FILLER] * (game.min_players - len(table))))
        for number, seating in enumerate(seatings[:begun], t.round + 1)
        for table in seating
    ]
    return replace(
        t,
        phase="running",
        round=t.round + begun,
        pairings=(*t.pairings, *pairings),
        plan=tuple(seatings[begun:]),
    )


async def _planned(tournament: Tournament, game: AnyGame, seed: bytes) -> list[Any]:
    t, active = tournament, tournament.active
    if t.plan and sorted(chain(*t.plan[0])) == active:
        return list(t.plan)
    sizes = table_sizes(len(active), t.table_size, game.min_players, game.max_players)
    for missing in range(sum(sizes) - len(active)):  # fillers take these seats
        sizes[-1 - missing % len(sizes)] -= 1
    past: list[Seating] = [
        tuple(tuple(p for p in pairing.players if p != FILLER) for pairing in pairings)
        for _, pairings in groupby(t.pairings, attrgetter("round"))
    ]
    return await plan(active, sizes, t.rounds - t.round, past, seed)
