"""A tournament's next round: who sits where."""

from itertools import chain, groupby
from operator import attrgetter

from msgspec.structs import replace

from tafelrunde.features.tournaments import scoring
from tafelrunde.features.tournaments.model import FILLER, Games, Pairing, Tournament
from tafelrunde.features.tournaments.planning import Seating, plan, table_sizes
from tafelrunde.game import AnyGame


def can_go_on(tournament: Tournament) -> bool:
    """Whether a round is left, with two players of whom one is a person."""
    active = [tournament.players[number].entrant for number in tournament.active]
    has_players = len(active) > 1 and any(entrant.level is None for entrant in active)
    return has_players and tournament.has_rounds_left


def absentees(tournament: Tournament, games: Games) -> list[int]:
    """The people who have taken no part in the games since the last settled round."""
    took_part: dict[int, bool] = {}
    for index, pairing in enumerate(tournament.pairings):
        outcome = games[index].outcome if pairing.round > tournament.settled else None
        for player, result in zip(pairing.players, outcome or (), strict=False):
            took_part[player] = took_part.get(player, False) or not result.missed
    return [player for player in tournament.active if not took_part.get(player, True)]


async def next_round(t: Tournament, game: AnyGame, games: Games, seed: bytes) -> Tournament:
    """The tournament with its next round paired. Over days, all but the final begin at once."""
    least = max(2, game.min_players)  # alone, anyone would come first
    if t.round >= t.rounds:
        ranked = [p for p, row in scoring.standings(t, games).items() if not row.withdrawn]
        seatings: list[Seating] = [(tuple(ranked[: t.table_size]),)]
    else:
        seatings = await _planned(t, least, game.max_players, seed)
    begun = len(seatings) if t.fern else 1
    pairings = [
        Pairing(number, (*table, *[FILLER] * (least - len(table))))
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


async def _planned(t: Tournament, least: int, most: int, seed: bytes) -> list[Seating]:
    active = t.active
    if t.plan and sorted(chain(*t.plan[0])) == active:
        return list(t.plan)
    sizes = table_sizes(len(active), t.table_size, least, most)
    for missing in range(sum(sizes) - len(active)):  # fillers take these seats
        sizes[-1 - missing % len(sizes)] -= 1
    past: list[Seating] = [
        tuple(tuple(p for p in pairing.players if p != FILLER) for pairing in pairings)
        for _, pairings in groupby(t.pairings, attrgetter("round"))
    ]
    return await plan(active, sizes, t.rounds - t.round, past, seed)
