"""Looking around, walking, and opening rooms."""

import re

from tafelrunde.commands.pager import show_long
from tafelrunde.commands.people import online_player
from tafelrunde.commands.registry import Call, command
from tafelrunde.game import fold
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom, Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.reception import Reception
from tafelrunde.house.sessions.session import Work
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.views.rooms import activity, surroundings, table_of
from tafelrunde.store.rooms import OpenedRoom

_MOST_ROOMS_LISTED = 20
_ROOMS_CONSIDERED = 200
_MOST_INVITED = 100
_LONGEST_ROOM_NAME = 30
_RESERVED_ROOM_NAME = re.compile(r"(tisch)?\d+")


@command("schau[e] l", "", "Räume", "Zeigt den Raum, in dem du bist.")
def look(call: Call, *, rooms: Rooms) -> None:
    screen = call.session.screen
    screen.send(
        *surroundings(rooms, call.room, call.player),
        *table_of(call.room, call.player, screen.looks),
    )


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


def _appeal(room: Room) -> tuple[bool, bool]:
    return bool(room.opened and room.opened.private), bool(room.running)


def _listed(room: Room) -> str:
    game = f": {room.edition.game.title}" if isinstance(room, GameRoom) else ""
    return f"  {room.id:<10}  {room.name}{game} ({activity(room)})"


@command("geh[e]", "<raum>", "Räume", "Bringt dich in einen anderen Raum.")
def go(call: Call, *, rooms: Rooms, reception: Reception) -> Work:
    if not call.text:
        raise call.misused("Sag, wohin ('raeume' zeigt alle)")
    return _walk(call, reception, rooms.find(call.text))


@command("halle", "", "Räume", "Bringt dich zurück in die Halle.")
def go_to_hall(call: Call, *, rooms: Rooms, reception: Reception) -> Work:
    return _walk(call, reception, rooms.hall)


def _walk(call: Call, reception: Reception, destination: Room) -> Work:
    if destination is call.room:
        raise Refused(Code.ALREADY_THERE, "Da bist du schon.")
    if not destination.admits(call.player):
        raise Refused(Code.ROOM_PRIVATE, "Dieser Raum ist privat, du brauchst eine Einladung.")
    return reception.walk(call.player, destination)


@command(
    "eroeffne", "<spiel> [name]", "Räume", "Macht einen eigenen Raum auf und führt dich hinein."
)
async def open_room(call: Call, *, rooms: Rooms, reception: Reception, chat: Chat) -> None:
    player, typed = call.player, call.text.split()
    if not typed:
        raise call.misused(f"Nenne das Spiel ({', '.join(rooms.editions)})")
    edition = rooms.edition(typed[0])
    title = fold(edition.game.title).split()
    name = " ".join(typed[len(title) if call.words[: len(title)] == title else 1 :])
    if len(name) > _LONGEST_ROOM_NAME:
        raise Refused(Code.BAD_NAME, f"Ein Raumname hat höchstens {_LONGEST_ROOM_NAME} Zeichen.")
    if _RESERVED_ROOM_NAME.fullmatch(fold(name)):
        raise Refused(Code.BAD_NAME, "Dieser Raumname ließe sich mit einer Raumnummer verwechseln.")
    reception.require_free(player)
    if name:
        chat.allow(player)  # everyone can read a room's name
    room = await rooms.open(player, edition, name)
    await reception.walk(player, room)
    call.tell(f"Andere finden deinen Raum mit 'gehe {room.id}'.")


def _own_room(call: Call) -> OpenedRoom:
    opened = call.room.opened
    if opened is None or opened.opener != call.player.identity:
        raise Refused(Code.NOT_OPENER, "Das geht nur in einem Raum, den du selbst eröffnet hast.")
    return opened


@command("privat", "an|aus", "Räume", "Lässt nur Eingeladene in deinen Raum, oder wieder alle.")
async def make_private(call: Call, *, rooms: Rooms) -> None:
    opened = _own_room(call)
    choice = call.choice("an", "aus")
    private = opened.private if choice is None else choice == "an"
    if private != opened.private:
        await rooms.amend(call.room, private, opened.invited)
    if private:
        call.tell("Der Raum ist privat. Mit 'einladen <name>' lässt du jemanden herein.")
    else:
        call.tell("Der Raum steht allen offen.")


@command("einladen lade", "<name>", "Räume", "Lädt jemanden in deinen Raum ein.")
async def invite(
    call: Call, *, roster: Roster, rooms: Rooms, sessions: Sessions, chat: Chat
) -> None:
    opened, room, host = _own_room(call), call.room, call.player
    if not call.text:
        raise call.misused()
    guest = online_player(roster, call.words[0])
    chat.allow(host)
    invited = (*(i for i in opened.invited if i != guest.identity), guest.identity)
    await rooms.amend(room, opened.private, invited[-_MOST_INVITED:])
    if host.key not in guest.settings.ignored:
        sessions.tell(guest, f"{host.name} lädt dich ein: Mit 'gehe {room.id}' kommst du dazu.")
    call.tell(f"Du hast {guest.name} eingeladen.")
