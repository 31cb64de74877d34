"""The list of tournaments, as each player sees it."""

from collections.abc import Iterable

from tafelrunde.features.tournaments import views
from tafelrunde.features.tournaments.messages import GameTournaments, ListedTournament
from tafelrunde.features.tournaments.model import Tournament
from tafelrunde.features.tournaments.service import Tournaments
from tafelrunde.house.people.player import Player

_MOST_LISTED = 30


def tournaments_for(player: Player, tournaments: Tournaments) -> list[Tournament]:
    """The open ones, the player's own first, and then the latest finished ones."""
    open_ = [t for t in tournaments.open.values() if _is_listed_for(player, t)]
    open_.sort(key=lambda t: (not t.concerns(player.identity), not t.recurring, -t.id))
    return open_[:_MOST_LISTED] + [t for t in tournaments.latest_over if _is_listed_for(player, t)]


def list_package(tournaments: Iterable[Tournament], player: Player) -> GameTournaments:
    return GameTournaments([_listed(t, player) for t in tournaments])


def _is_listed_for(player: Player, t: Tournament) -> bool:
    if t.concerns(player.identity):
        return True
    if t.audience is not None and player.identity not in t.audience:
        return False
    authors = t.named_by, t.organiser.name if t.organiser else None
    return not any(map(player.ignores, filter(None, authors)))


def _listed(t: Tournament, player: Player) -> ListedTournament:
    yours, players = t.concerns(player.identity), len(t.players)
    return ListedTournament(t.id, t.name, t.game, t.phase, players, yours, t.fern, views.starts(t))
