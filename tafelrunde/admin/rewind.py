"""The start from data that has gone back in time: a backup, or a log that has lost its end.

A game that runs in such data may have ended since. Its seed is public then, and with it every hand
and every future roll.
"""

import logging
import secrets
from functools import partial

from tafelrunde.game import counted
from tafelrunde.game.chance import SEED_BYTES
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.tables import checkpoint
from tafelrunde.house.tables.journal import Journal
from tafelrunde.store import parking, rewinds, unfinished
from tafelrunde.store.database import Database
from tafelrunde.store.unfinished import StoredGame

log = logging.getLogger(__name__)


async def abort_exposed_games(
    database: Database, journal: Journal, roster: Roster, seeds_are_secret: bool
) -> None:
    """Abort the games whose seeds may be known, if the data has gone back in time.

    Call it at every start, before games resume: it also finishes what an earlier start began.
    """
    origin = await database.read(rewinds.origin)
    if origin and seeds_are_secret:
        await database.write(rewinds.unmark)
        log.warning("starting from %s; its games go on, since you vouch for their seeds", origin)
    elif origin:
        await database.write(rewinds.distrust_seeds, partial(secrets.token_bytes, SEED_BYTES))
        log.warning(
            "starting from %s, whose seeds may have been published since: sign-ups get new ones, "
            "and running games end as aborted (--seeds-are-secret at this start would have kept "
            "them)",
            origin,
        )
    elif seeds_are_secret:
        log.warning("--seeds-are-secret has no effect, since this is no start from a backup")

    exposed = await database.read(rewinds.exposed)
    if exposed:
        aborted = 0
        for stored in await database.read(unfinished.load):
            if stored.setup.id in exposed:
                aborted += await _abort(stored, journal, roster)
        for game_id in exposed:
            if parked := await database.read(parking.load, game_id):
                aborted += await _abort(parked.stored, journal, roster)
        log.warning("aborted %s whose seed may be known", counted(aborted, "game", "games"))
    if origin or exposed:
        await database.write(rewinds.forget_ended)


async def _abort(stored: StoredGame, journal: Journal, roster: Roster) -> bool:
    try:
        game = checkpoint.restore(stored)
    except Exception:  # its record needs the game's code; the recovery logs what is wrong with it
        log.warning("game %d will be aborted by the first start that can load it", stored.setup.id)
        return False
    await journal.finish(game, "aborted", None)
    note = (
        f"Der Server musste auf einen älteren Stand zurück. Partie {game.id} ist deshalb "
        "abgebrochen und wird nicht gewertet."
    )
    for seat in game.people.values():
        roster.leave_note(Player.from_entrant(seat.entrant), note)
    return True
