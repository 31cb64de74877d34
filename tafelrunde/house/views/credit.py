"""`Game.Credit`, for a game that has just ended and for one from the archive."""

from collections.abc import Mapping

from tafelrunde.game import Result
from tafelrunde.output.credit_package import GameCredit, PlayerCredit, Reason
from tafelrunde.play.record import Ending
from tafelrunde.store.credits import Award
from tafelrunde.store.placings import placing_of
from tafelrunde.store.unfinished import Entrant, GameSetup


def package(
    game: str,
    setup: GameSetup,
    ending: Ending,
    result: Result | None,
    awards: Mapping[int, Award],
    room: str | None,
    otherwise: Reason = "not_played",
) -> GameCredit:
    """`awards` go by seat. `otherwise` is the reason for an account that has none."""
    players = []
    for seat, entrant in sorted(zip(setup.seats, setup.entrants, strict=True)):
        placing, award = result and placing_of(result, seat), awards.get(seat)
        reason: Reason | None = "daily_limit" if award and award.capped else None
        players.append(
            PlayerCredit(
                seat=seat,
                name=entrant.name,
                place=placing.place if placing else None,
                won=bool(placing and placing.won),
                left=bool(placing and placing.left),
                score=result.scores[seat] if result else None,
                points=placing.points if placing else None,
                list=award.list if award else None,
                rating=award.rating if award else None,
                rating_change=award.rating_change if award else None,
                reason=reason if award else _reason(setup, entrant, result) or otherwise,
            )
        )
    return GameCredit(setup.id, game, ending, room, setup.tournament, players)


def _reason(setup: GameSetup, entrant: Entrant, result: Result | None) -> Reason | None:
    if entrant.level:
        return "bot"
    if result is None:
        return "no_result"
    if entrant.account is None:
        return "guest"
    return "unrated" if setup.unrated else None
