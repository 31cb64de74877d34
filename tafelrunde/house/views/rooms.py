"""What a player sees on entering a room or looking around."""

from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from tafelrunde.game import BOLD, counted, fold, listing, paint
from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.room import GameRoom, Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.views import games, signups
from tafelrunde.house.views.looks import Looks
from tafelrunde.output.hints import hint, hinted
from tafelrunde.output.lobby_packages import ListedRoom, RoomList
from tafelrunde.output.message import Message
from tafelrunde.output.packages import RoomInfo

_MOST_NAMES = 12


def surroundings(rooms: Rooms, room: Room, player: Player, described: bool = True) -> list[Message]:
    # A name that a player chose never begins a line, where it could pass for the server's words.
    title = f"Raum {room.id}: {room.name}" if room.opened else room.name
    lines = [paint(BOLD, title), *[room.description] * described]
    if others := len(room.present) - 1:
        names = some_names((p.name for p in room.present if p is not player), others)
        lines.append(f"Hier {'ist' if others == 1 else 'sind'} außer dir: {names}.")
    if not isinstance(room, GameRoom):
        titles = [edition.game.title for edition in rooms.editions.values()][:_MOST_NAMES]
        lines.append(hint("Zum Spielen tippst du:", "Gespielt wird hier:"))
        lines += (
            hint(f"  {'spiele ' + fold(title):<20}  Sofort gegen Computergegner")
            for title in titles
        )
        lines += (_signpost(rooms, each) for each in rooms.configured[:_MOST_NAMES])
        lines += (line for news in rooms.hall.news for line in news(player))
        lines += rooms.hall.pinned(player)
    return [Message(lines), info(rooms, room, player).message()]


def info(rooms: Rooms, room: Room, player: Player) -> RoomInfo:
    game, opened = _game_of(room), room.opened
    return RoomInfo(
        room.number,
        room.id,
        room.name,
        {to.id: to.number for to in ([rooms.hall] if game else rooms.configured)},
        game,
        room.description,
        private=room.invited is not None,
        own=bool(opened and opened.opener == player.identity),
        opened=opened is not None,
    )


def room_list(entries: Iterable[tuple[Room, ListedRoom]], reader: Player) -> RoomList:
    """The rooms' entries, without the players of those that the reader may not enter."""
    return RoomList(
        [
            e if not e.private or room.admits(reader) else replace(e, players=())
            for room, e in entries
            if room.is_listed_for(reader)
        ]
    )


def listed(room: Room) -> ListedRoom:
    table = room.running
    entrants = [seat.entrant for seat in table.game.seats.values()] if table else room.entrants
    return ListedRoom(
        room.id,
        room.name,
        _game_of(room),
        people=len(room.present),
        running=table is not None,
        players=[entrant.name for entrant in entrants],
        private=room.invited is not None,
        permanent=not (isinstance(room, GameRoom) and room.temporary),
    )


def _game_of(room: Room) -> str | None:
    return room.edition.game.name if isinstance(room, GameRoom) else None


def table_of(room: Room, player: Player, looks: Looks, explained: set[str]) -> list[Message]:
    """The messages that show the room's running game, or else its sign-up."""
    if not isinstance(room, GameRoom):
        return []
    if (table := room.running) is None:
        return signups.overview(room, player)
    messages = games.position(
        table.game, room.id, games.viewer_of(table.game, player, looks, explained)
    )
    if room.seat_of(player) is None and not room.signed_up(player):
        watching = hinted(
            "Du schaust zu.",
            "Mit 'mitspielen' meldest du dich für die nächste Runde an; 'nebentisch' oder "
            "'spiele' bringt dich sofort an einen freien Tisch.",
        )
        messages.insert(1, Message((watching,)))
    return messages


def activity(room: Room) -> str:
    """A few words on what goes on in a room."""
    notes = [counted(len(room.present), "Person", "Personen") if room.present else "leer"]
    if room.running:
        notes.append("Spiel läuft" if room.live else "Spiel ruht")
    elif room.entrants:
        notes.append(f"{len(room.entrants)} angemeldet")
    if room.invited is not None:
        notes.append("privat")
    return ", ".join(notes)


def some_names(names: Iterable[str], count: int) -> str:
    """The first few of `count` names, without reading the rest."""
    shown = list(islice(names, _MOST_NAMES if count > _MOST_NAMES + 1 else count))
    return listing([*shown, f"{count - len(shown)} weitere"] if count > len(shown) else shown)


def _signpost(rooms: Rooms, room: GameRoom) -> str:
    title = room.edition.game.title
    way = hint(f"{'gehe ' + rooms.word_for(room):<20}  ")
    return f"  {way}{room.name}: {title} ({activity(room)})"
