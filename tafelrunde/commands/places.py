"""Finding rooms, and walking to them."""

from tafelrunde.commands import actions
from tafelrunde.commands.grammar import bare, tidy, without_leading_fillers
from tafelrunde.commands.pager import show_long
from tafelrunde.commands.registry import Call, command
from tafelrunde.game import fold
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import GameRoom, Room
from tafelrunde.house.rooms.rooms import Rooms, game_id_of
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.movement import Movement
from tafelrunde.house.sessions.room_lists import rooms_to_list
from tafelrunde.house.sessions.session import Work
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.views.rooms import activity, listed, room_list
from tafelrunde.output.hints import hint, hinted
from tafelrunde.store.name_keys import name_key

_SHORTEST_BARE_NAME = 5


@command("raeume", "[spiel]", "Räume", "Zeigt die Räume; die mit freien Plätzen zuerst.")
def list_rooms(call: Call, *, rooms: Rooms, following: Following) -> None:
    shown, is_selection = rooms_to_list(rooms, rooms.edition(call.text).game if call.text else None)
    shown = [room for room in shown if room.is_listed_for(call.player)]
    lines = ["Diese Räume gibt es:", *map(_listed, shown)]
    if is_selection:
        lines.append(
            hinted(
                f"  Das ist eine Auswahl aus {len(rooms)} Räumen.",
                "; 'wer <name>' findet jeden Spieler.",
            )
        )
    lines.append(
        hint("Mit 'gehe <raum>' trittst du ein, mit 'eroeffne <spiel>' machst du einen neuen auf.")
    )
    show_long(call.session, lines)
    if call.session.screen.wants_data:
        call.send(room_list([(room, listed(room)) for room in shown], call.player).message())
        if call.text:  # a follower is not left with the rooms of one game
            following.refresh(call.player)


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
    movement: Movement,
) -> Work:
    if not call.text:
        raise call.misused("Sag, wohin" + hint(" ('raeume' zeigt alle)"))

    async def go_to_game(game_id: int) -> None:
        table = await tables.wake(game_id)
        target = locations.of_table(table) if table else rooms.find(call.text)
        if work := walk(call, movement, target):
            await work

    if game_id := game_id_of(call.text):
        return go_to_game(game_id)
    room = rooms.named(call.text)
    # To someone who is to move, 'gehe c1' is a move, even if a player has called a room so.
    is_mere_name = room and room.opened and not call.text.isdigit()
    may_be_move = room is None or (is_mere_name and room.seat_of(call.player) is None)
    if may_be_move and (move := actions.answer(call, call.text)):
        return move
    return walk(call, movement, destination(call.text, rooms, roster, locations))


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


def walk_by_name(call: Call, line: str, *, rooms: Rooms, movement: Movement) -> Work:
    """Walk to the room or game that a whole line names. None if it names none.

    Names that players chose do not count, so that nobody can make a trap of a common typo.
    """
    words = fold(tidy(line))
    room = rooms.named(words) if words and not words.isdigit() else None
    if room and (words == room.id or (len(words) >= _SHORTEST_BARE_NAME and not room.opened)):
        return walk(call, movement, room)
    return None


@command("halle", "", "Räume", "Bringt dich zurück in die Halle.")
def go_to_hall(call: Call, *, rooms: Rooms, movement: Movement) -> Work:
    return walk(call, movement, rooms.hall)


def walk(call: Call, movement: Movement, room: Room) -> Work:
    if room is call.room:
        raise Refused(Code.ALREADY_THERE, "Da bist du schon.")
    if not room.admits(call.player):
        raise Refused(Code.ROOM_PRIVATE, "Dieser Raum ist privat, du brauchst eine Einladung.")
    return movement.walk(call.player, room)
