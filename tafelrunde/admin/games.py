"""Showing and aborting tables."""

from tafelrunde.admin.protocol import Failure, Reply
from tafelrunde.admin.status import table_row
from tafelrunde.game import Viewer, plain
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms, game_id_of
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.tables.tables import Tables, Unloadable
from tafelrunde.house.views import games, signups

_LATEST_EVENTS = 8


async def show(
    name: str, *, roster: Roster, rooms: Rooms, tables: Tables, locations: Locations
) -> Reply:
    """Show a table from the spectators' view alone, which holds no seed and no hand."""
    room = await _game_room(name, rooms, tables, locations)
    table, row = room.shown, table_row(room)
    lines = [f"{room.name} ({room.id}): {row['game']}, {row['state']}, {row['present']} present"]
    if room.entrants:
        names = (signups.describe(room.edition.game, entrant) for entrant in room.entrants)
        lines.append(f"Signed up: {', '.join(names)}")
    if table:
        lines += _game_text(table.game, roster)
    text = plain("\n".join(lines))
    state = games.state_of(table.game, room.id, None) if table else signups.state(room, None)
    return Reply(text, row | {"text": text, "game_state": state})


def _game_text(game: RunningGame, roster: Roster) -> list[str]:
    edition, viewer = game.edition, Viewer(None, game.names, dice="aus")
    lines = [f"Game {game.id}" + (f" is over ({game.ending}):" if game.ending else ":")]
    for seat in game.seats.values():
        notes = [signups.describe(edition.game, seat.entrant)]
        if seat.number in game.turn:
            notes.append("to act")
        if roster.is_away(seat.entrant):
            notes.append("not connected")
        lines.append(f"  {', '.join(notes)}")
    lines += ("", *edition.presenter.board(game.view(None), viewer))
    if told := games.retold(game, viewer, games.history(game, None, 0, _LATEST_EVENTS)):
        lines += ("", "Latest:", *told)
    return lines


async def abort(
    name: str, *, rooms: Rooms, tables: Tables, locations: Locations, signups: SignUps
) -> Reply:
    room = await _game_room(name, rooms, tables, locations)
    table = room.running
    if table is None and (setup := room.next_game):
        await signups.clear(room)
        return Reply(f"Cleared the sign-up at {room.id}.", {"table": room.id, "id": setup.id})
    if table is None:
        raise Failure(f"no game is running at {room.id}, and nobody is signed up")
    await table.stop("aborted")
    game = table.game
    if game.ending != "aborted":
        raise Failure(f"game {game.id} has just ended by itself")
    return Reply(f"Aborted game {game.id} at {room.id}.", {"table": room.id, "id": game.id})


async def _game_room(name: str, rooms: Rooms, tables: Tables, locations: Locations) -> GameRoom:
    try:
        if (game_id := game_id_of(name)) and (table := await tables.wake(game_id)):
            return locations.of_table(table)
    except Unloadable:
        raise Failure(f"game {game_id} cannot be loaded; the log says why") from None
    room = rooms.get(name)
    if not isinstance(room, GameRoom):
        raise Failure(f"there is no table {name!r}; 'tables' lists them")
    return room
