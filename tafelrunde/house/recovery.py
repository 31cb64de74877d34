"""Bringing back every room, sign-up and running game after a start."""

import logging
from collections.abc import Iterable

from tafelrunde.house.people.player import Player
from tafelrunde.house.places.room import Room
from tafelrunde.house.places.rooms import Rooms
from tafelrunde.house.services import Services
from tafelrunde.house.tables import checkpoint
from tafelrunde.play.edition import edition_of
from tafelrunde.store import rooms as stored_rooms
from tafelrunde.store import rounds
from tafelrunde.store.rounds import Entrant, StoredRound

log = logging.getLogger(__name__)


async def recover(services: Services, rooms: Rooms) -> None:
    database = services.database
    services.last_round_id = await database.read(rounds.last_id)
    unfinished = await database.read(rounds.load)
    editions = {edition.module: edition for edition in rooms.editions.values()}
    for opened in await database.read(stored_rooms.load):
        if opened.module in editions:
            rooms.restore(opened, editions[opened.module])
        else:
            database.write_behind(stored_rooms.delete, opened.number)

    homes: dict[tuple[str, str], Room] = {
        (room.id, room.table.edition.module): room for room in rooms if room.table
    }
    # Running games first, so that a sign-up can follow its players to their table.
    for stored in sorted(unfinished, key=lambda stored: stored.round.started is None):
        try:
            _recover_round(services, rooms, homes, stored)
        except Exception:
            log.exception("game %d cannot be resumed; it stays stored as it is", stored.round.id)
            note = (
                f"Partie {stored.round.id} kann der Server wegen eines Fehlers nicht "
                "fortsetzen. Sie bleibt gespeichert, und du kannst eine neue beginnen."
            )
            for entrant in stored.round.entrants:
                services.roster.leave_note(_player_of(entrant), note)

    grace = services.config.idle.grace_seconds
    for player in services.roster.known.values():
        player.grace_until = services.clock.now() + grace
    for room in list(rooms):
        if room.table:
            room.table.resume()
        room.close_when_idle(grace)


def _recover_round(
    services: Services, rooms: Rooms, homes: dict[tuple[str, str], Room], stored: StoredRound
) -> None:
    sitting = checkpoint.restore(stored) if stored.round.started is not None else None
    home = (stored.round.room, stored.edition.module)
    room = homes.get(home)
    if sitting is None:
        room = _where_seated(services, stored.round.entrants) or room
    table = room.table if room else None
    if table is None or (table.running if sitting else table.signup.round):
        homes[home] = rooms.annex(edition_of(*stored.edition))
        table = homes[home].table
        assert table is not None
    for entrant in sitting.entrants.values() if sitting else stored.round.entrants:
        if entrant.level is None:
            player = _absent_player(services, entrant)
            player.room = player.room or table.room
    if sitting:
        table.take_up(sitting)
    else:
        table.signup.round = stored.round


def _where_seated(services: Services, entrants: Iterable[Entrant]) -> Room | None:
    """The room of the first of these entrants who has been given one already."""
    players = filter(None, map(services.roster.of, entrants))
    return next((player.room for player in players if player.room), None)


def _absent_player(services: Services, entrant: Entrant) -> Player:
    player = services.roster.of(entrant)
    if player is None:
        player = _player_of(entrant)
        services.roster.known[player.key] = player
    return player


def _player_of(entrant: Entrant) -> Player:
    return Player(entrant.name, entrant.account, entrant.guest_code_hash)
