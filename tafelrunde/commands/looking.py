"""Looking at the room, at its table, and at the things that its description names."""

from collections.abc import Mapping

from tafelrunde.commands.grammar import stem
from tafelrunde.commands.people import whereabouts
from tafelrunde.commands.places import destination, walk
from tafelrunde.commands.playing import show_position
from tafelrunde.commands.registry import Call, Names, command, wrong_room
from tafelrunde.game import fold
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import GameRoom, Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.movement import Movement
from tafelrunde.house.sessions.session import Work
from tafelrunde.house.views.rooms import surroundings, table_of
from tafelrunde.output.hints import hinted
from tafelrunde.store.name_keys import name_key

_THE_TABLE = ("brett", "spielbrett", "spiel", "stand", "spielstand", "tisch")
_HALL_DETAILS = {
    "balken decke russ": "Der Ruß vieler Winter hat die Balken geschwärzt, aber sie tragen noch.",
    "tafel tisch": hinted(
        "Die Tafel ist rund, damit niemand oben sitzt.", "Wer da ist, zeigt 'wer'."
    ),
    "wand waende": "Die Wände sind aus grobem Stein und bis unter die Balken voller Wappen.",
    "wappen": hinted(
        "Jedes Wappen erinnert an einen alten Sieg.", "Die neuen stehen in der 'bestenliste'."
    ),
    "stube": hinted(
        "Aus den Stuben hörst du Würfel klappern.", "'raeume' zeigt, wo gespielt wird."
    ),
}


@command(
    "schau[e] l b betrachte", "[ding]", "Räume", "Zeigt den Raum, in dem du bist.", names=Names.HERE
)
def look(call: Call, *, rooms: Rooms, roster: Roster, locations: Locations) -> None:
    room, screen, thing = call.room, call.session.screen, " ".join(call.words)
    if thing in ("", "raum"):
        table = table_of(room, call.player, screen.looks, screen.explained)
        call.send(*surroundings(rooms, room, call.player), *table)
    elif thing in _THE_TABLE and isinstance(room, GameRoom):
        show_position(call)
    elif line := _detail(room, call.words):
        call.tell(line)
    elif (player := roster.online.get(name_key(thing))) and player in room.present:
        call.tell(whereabouts(player, locations))
    elif thing in _THE_TABLE:
        raise wrong_room(rooms)
    else:
        raise Refused(
            Code.BAD_ARGUMENT, hinted("So etwas siehst du hier nicht.", "; 'schau' zeigt den Raum.")
        )


@command(
    "unt[ersuche]",
    "<ding>",
    "Räume",
    "Zeigt etwas aus der Nähe, das im Raum zu sehen ist.",
    names=Names.HERE,
)
def examine(call: Call, *, rooms: Rooms, roster: Roster, locations: Locations) -> None:
    if not call.text:
        raise call.misused("Sag, was")
    line = _detail(call.room, call.words)
    if line:
        call.tell(line)
    if not line or (call.room.running and " ".join(call.words) in _THE_TABLE):
        look(call, rooms=rooms, roster=roster, locations=locations)


def _detail(room: Room, words: list[str]) -> str | None:
    """The line about the first thing named. Other words must be the description's: 'alte'."""
    details: Mapping[str, str | tuple[str, str]] = _HALL_DETAILS
    if isinstance(room, GameRoom):
        game = room.edition.game
        details = game.room_details if room.description == game.room_description else {}
    lines = {stem(name): line for names, line in details.items() for name in names.split()}
    stems, description = [stem(word) for word in words], fold(room.description)
    if all(word in lines or word in description for word in stems):
        found = next((lines[word] for word in stems if word in lines), None)
        return hinted(*found) if isinstance(found, tuple) else found
    return None


@command(
    "zuschauen zusehen",
    "[raum|name]",
    "Tisch",
    "Zeigt den Tisch hier, oder bringt dich zu einem anderen.",
    free_text=True,
)
def watch(
    call: Call, *, rooms: Rooms, roster: Roster, locations: Locations, movement: Movement
) -> Work:
    if call.text and (room := destination(call.text, rooms, roster, locations)) is not call.room:
        return walk(call, movement, room)
    if not isinstance(call.room, GameRoom):
        raise wrong_room(rooms)
    show_position(call)
    return None
