"""Opening a room of one's own, and choosing its game."""

from tafelrunde.commands.grammar import bare, without_leading_fillers
from tafelrunde.commands.registry import Call, command
from tafelrunde.game import fold
from tafelrunde.house.notices import GameChanged
from tafelrunde.house.pairing.hosts import Hosts
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.movement import Movement
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.views.rooms import surroundings, table_of
from tafelrunde.output.hints import hint
from tafelrunde.store.rooms import OpenedRoom

_LONGEST_ROOM_NAME = 30


@command(
    "eroeffne",
    "<spiel> [name]",
    "Räume",
    "Macht einen eigenen Raum auf und führt dich hinein.",
    free_text=True,
)
async def open_room(call: Call, *, rooms: Rooms, movement: Movement, chat: Chat) -> None:
    if not call.text:
        raise call.misused(f"Nenne das Spiel ({', '.join(rooms.editions)})")
    texts = list(without_leading_fillers(call.text))
    player = call.player
    typed = next((t for t in texts if rooms.edition_named(bare(t.split()[0]))), call.text).split()
    edition = rooms.edition(bare(typed[0]))
    title = fold(edition.game.title).split()
    has_title = [fold(word) for word in typed[: len(title)]] == title
    name = " ".join(typed[len(title) if has_title else 1 :])
    if len(name) > _LONGEST_ROOM_NAME:
        raise Refused(Code.BAD_NAME, f"Ein Raumname hat höchstens {_LONGEST_ROOM_NAME} Zeichen.")
    rooms.check_not_reserved(name, player)
    movement.require_free(player)
    if name:
        chat.allow(player)  # everyone can read a room's name
    room = await rooms.open(player, edition, name)
    await movement.walk(player, room)
    call.tell(hint(f"Andere finden deinen Raum mit 'gehe {room.id}'."))


def own_room(call: Call) -> OpenedRoom:
    opened = call.room.opened
    host = call.room.host if isinstance(call.room, GameRoom) else None
    if opened is None or call.player.identity not in (opened.opener, host and host.identity):
        raise Refused(Code.NOT_OPENER, "Das geht nur als Gastgeber eines eröffneten Raums.")
    return opened


@command("spielart", "<spiel>", "Optionen", "Wechselt das Spiel deines Raums; Einladungen bleiben.")
async def change_game(call: Call, *, rooms: Rooms, hosts: Hosts, sessions: Sessions) -> None:
    own_room(call)
    room = call.game_room
    if not call.text:
        raise call.misused(f"Nenne das Spiel ({', '.join(rooms.editions)})")
    edition = rooms.edition(call.text)
    if edition.game is room.edition.game:
        call.tell(f"Hier wird schon {edition.game.title} gespielt.")
        return
    await hosts.change_game(room, call.player, edition)
    room.notify(GameChanged(edition.game.name, edition.game.title))
    for player in room.present:
        for screen in sessions.screens([player]):
            table = table_of(room, player, screen.looks, screen.explained)
            screen.send(*surroundings(rooms, room, player), *table)
