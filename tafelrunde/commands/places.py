"""Finding rooms, and walking to them."""

from tafelrunde.commands import actions
from tafelrunde.commands.grammar import bare, tidy, without_leading_fillers
from tafelrunde.commands.pager import show_long
from tafelrunde.commands.registry import Call, command
from tafelrunde.game import fold
from tafelrunde.house.people.names import name_key
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import GameRoom, Room
from tafelrunde.house.rooms.rooms import Rooms, game_behind
from tafelrunde.house.sessions.reception import Reception
from tafelrunde.house.sessions.session import Work
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.views.rooms import activity, listed
from tafelrunde.output.lobby_packages import RoomList

_MOST_ROOMS_LISTED = 20
_ROOMS_CONSIDERED = 200
_SHORTEST_BARE_NAME = 5


@command("raeume", "[spiel]", "Räume", "Zeigt die Räume; die mit freien Plätzen zuerst.")
def list_rooms(call: Call, *, rooms: Rooms) -> None:
    game = rooms.edition(call.text).game if call.text else None

    def wanted(room: GameRoom) -> bool:
        return game in (None, room.edition.game)

    opened = sorted(filter(wanted, rooms.newest(_ROOMS_CONSIDERED)), key=_appeal)
    shown = [rooms.hall, *filter(wanted, rooms.configured), *opened[:_MOST_ROOMS_LISTED]]
    lines = ["Diese Räume gibt es:", *map(_listed, shown)]
    if len(opened) > _MOST_ROOMS_LISTED or len(rooms) > _ROOMS_CONSIDERED:
        lines.append(
            f"  Das ist eine Auswahl aus {len(rooms)} Räumen; 'wer <name>' findet jeden Spieler."
        )
    lines.append(
        "Mit 'gehe <raum>' trittst du ein, mit 'eroeffne <spiel>' machst du einen neuen auf."
    )
    show_long(call.session, lines)
    if call.session.screen.wants_data:
        call.session.screen.send(RoomList([listed(room, call.player) for room in shown]).message())


def _appeal(room: Room) -> tuple[bool, bool]:
    return room.invited is not None, bool(room.running)


def _listed(room: Room) -> str:
    game = f": {room.edition.game.title}" if isinstance(room, GameRoom) else ""
    return f"  {room.id:<10}  {room.name}{game} ({activity(room)})"


@command(
    "geh[e] betritt betrete",
    "<raum>",
    "Räume",
    "Bringt dich in einen anderen Raum, oder zu jemandem.",
    free_text=True,
)
def go(
    call: Call,
    *,
    tables: Tables,
    rooms: Rooms,
    roster: Roster,
    locations: Locations,
    reception: Reception,
) -> Work:
    if not call.text:
        raise call.misused("Sag, wohin ('raeume' zeigt alle)")
    room = rooms.named(call.text)
    if (game_id := game_behind(call.text)) and not (room and room.opened):
        return _go_to_game(call, game_id, tables, rooms, locations, reception)
    # To someone who is to move, 'gehe c1' is a move, even if a player has called a room so.
    is_mere_name = room and room.opened and not call.text.isdigit()
    may_be_move = room is None or (is_mere_name and room.seat_of(call.player) is None)
    if may_be_move and (move := actions.answer(call, call.text)):
        return move
    return walk(call, reception, destination(call.text, rooms, roster, locations))


async def _go_to_game(
    call: Call,
    game_id: int,
    tables: Tables,
    rooms: Rooms,
    locations: Locations,
    reception: Reception,
) -> None:
    table = await tables.wake(game_id)
    if work := walk(call, reception, locations.of_table(table) if table else rooms.find(call.text)):
        await work


def destination(text: str, rooms: Rooms, roster: Roster, locations: Locations) -> Room:
    """The room in 'zum steinkreis' or 'zu anna'. Its own name may hold fillers and signs."""
    if room := rooms.named(text):
        return room
    for words in without_leading_fillers(text):
        if room := rooms.get(words) or rooms.get(bare(words)):
            return room
        player = roster.online.get(name_key(bare(words)))
        if player and (room := locations.of(player)):
            return room
    return rooms.find(tidy(text) or text)


def walk_by_name(call: Call, line: str, *, rooms: Rooms, reception: Reception) -> Work:
    """A line that is only the name of a room or a game. None if it is none.

    Names that players chose do not count, so that nobody can make a trap of a common typo.
    """
    words = fold(tidy(line))
    room = rooms.named(words) if words and not words.isdigit() else None
    if room and (words == room.id or (len(words) >= _SHORTEST_BARE_NAME and not room.opened)):
        return walk(call, reception, room)
    return None


@command("halle", "", "Räume", "Bringt dich zurück in die Halle.")
def go_to_hall(call: Call, *, rooms: Rooms, reception: Reception) -> Work:
    return walk(call, reception, rooms.hall)


def walk(call: Call, reception: Reception, room: Room) -> Work:
    if room is call.room:
        raise Refused(Code.ALREADY_THERE, "Da bist du schon.")
    if not room.admits(call.player):
        raise Refused(Code.ROOM_PRIVATE, "Dieser Raum ist privat, du brauchst eine Einladung.")
    return reception.walk(call.player, room)
