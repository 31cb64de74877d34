"""Listing and aborting tournaments."""

from tafelrunde.admin.protocol import Failure, Reply
from tafelrunde.features.tournaments.calendar import Calendar
from tafelrunde.features.tournaments.service import Tournaments
from tafelrunde.game import counted, number
from tafelrunde.house.refusals import Refused


async def tournaments(
    which: str = "", *, with_abort: bool = False, tournaments: Tournaments, calendar: Calendar
) -> Reply:
    id_ = number(which)
    if which and id_ not in tournaments.open:
        raise Failure(f"there is no open tournament {which!r}; 'tournaments' lists them")
    if with_abort:
        if id_ is None:
            raise Failure("name the tournament: tournaments NUMBER --abort")
        try:
            await calendar.abort(id_)
        except Refused:
            raise Failure(f"tournament {id_} has just ended by itself") from None
        return Reply(f"Aborted tournament {id_}. Its running games go on.", {"id": id_})
    rows = [
        {
            "id": each.id,
            "name": each.name,
            "game": each.game,
            "phase": each.phase,
            "round": each.round,
            "rounds": each.rounds,
            "players": len(each.active),
            "organiser": each.organiser.name if each.organiser else None,
        }
        for each in tournaments.open.values()
        if id_ in (None, each.id)
    ]
    return Reply(
        f"{counted(len(rows), 'tournament', 'tournaments')}.", {"total": len(rows), "rows": rows}
    )
