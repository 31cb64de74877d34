"""Opening a room of one's own, and choosing who may come in."""

import hmac
import re
import secrets
from functools import partial

from msgspec.structs import replace

from tafelrunde.commands.grammar import FILLERS, bare, split_list, without_leading_fillers
from tafelrunde.commands.offers import offer
from tafelrunde.commands.people import nobody_of_that_name
from tafelrunde.commands.places import walk
from tafelrunde.commands.registry import Call, command
from tafelrunde.game import fold, listing
from tafelrunde.house.people.names import name_key
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.reception import Reception
from tafelrunde.house.sessions.session import Session, Work
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.views.rooms import info
from tafelrunde.output.lobby_packages import RoomInvitation
from tafelrunde.store.rooms import OpenedRoom

_MOST_INVITED = 100
_MOST_INVITED_AT_ONCE = 10
_LONGEST_ROOM_NAME = 30
_KEY_BYTES = 8
_RESERVED_ROOM_NAME = re.compile(r"(tisch)?\d+")
_BETWEEN_NAMES = FILLERS | {"ein"}


@command(
    "eroeffne",
    "<spiel> [name]",
    "Räume",
    "Macht einen eigenen Raum auf und führt dich hinein.",
    free_text=True,
)
async def open_room(call: Call, *, rooms: Rooms, reception: Reception, chat: Chat) -> None:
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
    opened, player = _own_room(call), call.player
    choice = call.choice("an", "aus")
    private = opened.private if choice is None else choice == "an"
    if private != opened.private:
        await rooms.amend(call.room, private, opened.invited)
        call.session.screen.send(info(rooms, call.room, player).message())
    if private:
        call.tell("Der Raum ist privat. Mit 'einladen <name>' lässt du jemanden herein.")
    else:
        call.tell("Der Raum steht allen offen.")


@command("einladen lade", "<name> [name]", "Räume", "Lädt einen oder mehrere in deinen Raum ein.")
async def invite(
    call: Call,
    *,
    roster: Roster,
    rooms: Rooms,
    sessions: Sessions,
    chat: Chat,
    reception: Reception,
) -> None:
    _own_room(call)
    room, host = call.room, call.player
    if not call.text:
        raise call.misused()
    guests, missing = _people_named(call.text, roster)
    if not guests:
        raise nobody_of_that_name()
    if len(guests) > _MOST_INVITED_AT_ONCE:
        raise Refused(Code.LIMIT_REACHED, f"Lade höchstens {_MOST_INVITED_AT_ONCE} auf einmal ein.")
    for _ in guests:
        chat.allow(host)
    await rooms.revise(room, partial(_admitting, guests))
    for guest in guests:
        if (session := sessions.of.get(guest)) and host.key not in guest.settings.ignored:
            _deliver(session, host, room, rooms, reception)
    call.tell(f"Du hast {listing([guest.name for guest in guests])} eingeladen.")
    if missing:
        call.tell(f"Nicht da und deshalb nicht eingeladen: {listing(missing)}.")


def _admitting(guests: list[Player], opened: OpenedRoom) -> OpenedRoom:
    identities = [guest.identity for guest in guests]
    invited = (*(i for i in opened.invited if i not in identities), *identities)
    return replace(opened, invited=invited[-_MOST_INVITED:])


@command(
    "einladung",
    "[neu|<raum> <code>]",
    "Räume",
    "Nennt einen Code, mit dem jeder in deinen Raum kommt, oder löst einen ein.",
)
async def invitation(call: Call, *, rooms: Rooms, reception: Reception) -> None:
    if len(call.words) == 2:
        await _redeem(call, rooms, reception)
        return
    room, renew = call.room, call.choice("neu")
    key = _own_room(call).key
    if key is None or renew:
        key = secrets.token_hex(_KEY_BYTES)
        await rooms.revise(room, partial(replace, key=key))
    call.tell(f"Wer 'einladung {room.id} {key}' tippt, kommt herein.")
    call.session.screen.send(RoomInvitation(room.id, key).message())


async def _redeem(call: Call, rooms: Rooms, reception: Reception) -> None:
    (name, key), player = call.words, call.player
    room = rooms.get(name)
    if room is None:
        raise Refused(Code.UNKNOWN_ROOM, "Den Raum dieser Einladung gibt es nicht mehr.")
    opened = room.opened
    if not (opened and opened.key and hmac.compare_digest(key.encode(), opened.key.encode())):
        raise Refused(Code.ROOM_PRIVATE, "Diese Einladung gilt nicht oder nicht mehr.")
    if player.identity not in opened.invited:
        await rooms.revise(room, partial(_admitting, [player]))
    if not call.session.closed and (walking := walk(call, reception, room)):
        await walking


def _people_named(text: str, roster: Roster) -> tuple[list[Player], list[str]]:
    """Those who are here, and the words that name nobody.

    In 'anna und bert' no player called Und is meant, but in 'einladen und' there is.
    """
    words = split_list(text)
    if words and name_key(words[0]) in roster.online:
        names = [words[0], *(word for word in words[1:] if fold(word) not in _BETWEEN_NAMES)]
    else:
        names = [word for word in words if fold(word) not in _BETWEEN_NAMES]
    found = {name: roster.online.get(name_key(name)) for name in names}
    people = dict.fromkeys(filter(None, found.values()))
    return list(people), [name for name, player in found.items() if player is None]


def _deliver(
    session: Session, host: Player, room: Room, rooms: Rooms, reception: Reception
) -> None:
    guest = Call(session, "", "")
    lines = [f"{host.name} lädt dich ein: Mit 'gehe {room.id}' kommst du dazu."]
    # For someone who is playing, 'ja' belongs to their game.
    if guest.room is not room and guest.room.seat_of(guest.player) is None:
        offer(
            session,
            partial(_follow, guest, room.number, rooms, reception),
            f"{host.name} lädt dich ein.",
        )
        lines.append("Es genügt auch ein 'ja'.")
    guest.tell(*lines)


def _follow(call: Call, room_number: int, rooms: Rooms, reception: Reception) -> Work:
    room = rooms.get(str(room_number))
    if room is None:
        raise Refused(Code.UNKNOWN_ROOM, "Der Raum, in den du eingeladen warst, ist geschlossen.")
    return walk(call, reception, room)
