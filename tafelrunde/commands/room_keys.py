"""Tables for friends, and the codes, links and QR codes that let people into a room."""

import hmac
import io
import secrets
from functools import partial

from tafelrunde.commands.hosting import own_room
from tafelrunde.commands.invitations import admitting
from tafelrunde.commands.places import walk
from tafelrunde.commands.registry import Call, command
from tafelrunde.game import Picture
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom, Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.sessions.audiences import Audiences
from tafelrunde.house.sessions.movement import Movement
from tafelrunde.output.hints import hint
from tafelrunde.output.lobby_packages import RoomInvitation
from tafelrunde.play.edition import Edition

_KEY_BYTES = 8


@command(
    "privattisch",
    "<spiel>",
    "Optionen",
    "Macht einen privaten Tisch für Freunde auf, an dem du den Start bestimmst.",
)
async def open_private_table(
    call: Call, *, config: LiveConfig, rooms: Rooms, movement: Movement, signups: SignUps
) -> None:
    if not call.text:
        raise call.misused(f"Nenne das Spiel ({', '.join(rooms.editions)})")
    player, room, edition = call.player, call.room, rooms.edition(call.text)
    if not (isinstance(room, GameRoom) and _is_private_table(room, player, edition)):
        movement.require_free(player)
        room = await rooms.open(player, edition, "", invited=())
        await rooms.amend(room, host_starts=True)
        await movement.walk(player, room)
    if not room.signed_up(player):
        await signups.join(room, player, "")
    await _show_key(call, room, rooms, config)


def _is_private_table(room: GameRoom, player: Player, edition: Edition) -> bool:
    """Whether the player has one here already that is waiting for its game."""
    opened = room.opened
    is_own = opened and opened.opener == player.identity and opened.private and opened.host_starts
    return bool(is_own) and room.edition.game is edition.game and not room.running


@command(
    "einladung",
    "[neu|qr|<raum> <code>|ablehnen <raum>]",
    "Räume",
    "Nennt einen Code, mit dem jeder in deinen Raum kommt, oder löst einen ein.",
)
async def use_key(
    call: Call, *, config: LiveConfig, rooms: Rooms, movement: Movement, audiences: Audiences
) -> None:
    if len(call.words) == 2:
        await _redeem(call, rooms, movement, audiences)
        return
    choice, room = call.choice("neu", "qr"), call.room
    own_room(call)
    if choice == "qr" and config.current.web.public_url is None:
        raise Refused(
            Code.NOT_ALLOWED, "Für einen QR-Code fehlt dem Server eine öffentliche Web-Adresse."
        )
    link = await _show_key(call, room, rooms, config, renew=choice == "neu")
    if choice == "qr":
        call.tell(_qr_code(call, link))


async def _show_key(
    call: Call, room: Room, rooms: Rooms, config: LiveConfig, renew: bool = False
) -> str:
    """Show the room's key, which is made if need be. Gives its link, if the page has an address."""
    key = room.opened.key if room.opened else None
    if key is None or renew:
        key = secrets.token_hex(_KEY_BYTES)
        await rooms.amend(room, key=key)
    way = f"Wer 'einladung {room.id} {key}' tippt, kommt herein."
    call.tell(hint(way, f"Der Code für den Raum {room.id} ist {key}."))
    page = config.current.web.address
    link = f"{page}#/raum/{room.id}/{key}" if page else ""
    if link:
        # As a picture, since a link that is wrapped cannot be copied.
        call.tell("Im Browser führt dieser Link herein:", Picture(link))
    call.send(RoomInvitation(room.id, key).message())
    return link


def _qr_code(call: Call, link: str) -> str:
    import segno  # loaded on first use, to keep the start quick

    screen, code, drawn = call.session.screen, segno.make_qr(link), io.StringIO()
    code.terminal(drawn, border=2, compact=True)
    rows = drawn.getvalue().splitlines()
    fits = screen.profile.charset == "utf-8" and len(rows[0]) < screen.profile.width
    if screen.looks.graphics and fits:
        return Picture("\n".join(rows))
    return f"Der QR-Code braucht Grafik, UTF-8 und {len(rows[0]) + 1} Spalten."


async def _redeem(call: Call, rooms: Rooms, movement: Movement, audiences: Audiences) -> None:
    (name, key), player = call.words, call.player
    room = rooms.get(name)
    if room is None:
        raise Refused(Code.UNKNOWN_ROOM, "Den Raum dieser Einladung gibt es nicht mehr.")
    opened = room.opened
    if not (opened and opened.key and hmac.compare_digest(key.encode(), opened.key.encode())):
        raise Refused(Code.ROOM_PRIVATE, "Diese Einladung gilt nicht oder nicht mehr.")
    if player.identity not in opened.invited:
        await audiences.revise(room, player, partial(admitting, [player]))
    if not call.session.closed and (walking := walk(call, movement, room)):
        await walking
