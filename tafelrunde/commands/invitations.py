"""Choosing who may come into a room of one's own."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from tafelrunde.commands.grammar import FILLERS, split_list
from tafelrunde.commands.hosting import own_room
from tafelrunde.commands.people import nobody_of_that_name
from tafelrunde.commands.places import walk
from tafelrunde.commands.registry import Call, Names, command, subcommand
from tafelrunde.game import fold, listing
from tafelrunde.house.notices import Invited
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.audiences import Audiences
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.invitations import Invitations
from tafelrunde.house.sessions.movement import Movement
from tafelrunde.house.sessions.offers import offer_if_idle
from tafelrunde.house.sessions.session import PendingOffer, Session, Work
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.views.rooms import info
from tafelrunde.output.hints import hinted
from tafelrunde.store.rooms import OpenedRoom

_MOST_INVITED = 100
_MOST_INVITED_AT_ONCE = 10
_BETWEEN_NAMES = FILLERS | {"ein"}


def _excluding(invitee: Player, opened: OpenedRoom) -> OpenedRoom:
    """The room without someone's invitation, and without its key, which would let them in again."""
    invited = tuple(identity for identity in opened.invited if identity != invitee.identity)
    return replace(opened, invited=invited, key=None)


def admitting(invitees: list[Player], opened: OpenedRoom) -> OpenedRoom:
    identities = [invitee.identity for invitee in invitees]
    invited = (*(i for i in opened.invited if i not in identities), *identities)
    return replace(opened, invited=invited[-_MOST_INVITED:])


@command("privat", "an|aus", "Räume", "Lässt nur Eingeladene in deinen Raum, oder wieder alle.")
async def make_private(
    call: Call, *, rooms: Rooms, sessions: Sessions, audiences: Audiences
) -> None:
    opened, player = own_room(call), call.player
    choice = call.choice("an", "aus")
    private = opened.private if choice is None else choice == "an"
    if private != opened.private:
        stays = [] if opened.opener == player.identity else [player]
        await audiences.revise(
            call.room, player, lambda old: replace(admitting(stays, old), private=private)
        )
        sessions.send(player, info(rooms, call.room, player).message())
    if private:
        call.tell(hinted("Der Raum ist privat.", "Mit 'einladen <name>' lässt du jemanden herein."))
    else:
        call.tell("Der Raum steht allen offen.")


@command(
    "einladen lade",
    "<name> [name]",
    "Räume",
    "Lädt einen oder mehrere in deinen Raum ein.",
    free_text=True,
)
async def invite(
    call: Call,
    *,
    directory: Directory,
    rooms: Rooms,
    sessions: Sessions,
    chat: Chat,
    movement: Movement,
    audiences: Audiences,
    invitations: Invitations,
) -> None:
    own_room(call)
    room, host = call.game_room, call.player
    invitees, missing = await _people_named(call.text, directory)
    if not invitees:
        raise nobody_of_that_name() if missing else call.misused()
    if len(invitees) > _MOST_INVITED_AT_ONCE:
        raise _too_many()
    for _ in invitees:
        chat.allow(host)
    await audiences.revise(room, host, partial(admitting, invitees))
    absent = [invitee for invitee in invitees if not sessions.of(invitee)]
    for invitee in invitees:
        if invitee.ignores(host.name):
            continue
        await invitations.add(room, host, invitee)
        if here := sessions.of(invitee):
            _deliver(here, host, room, partial(_follow, room.number, rooms, movement), invitations)
    call.tell(f"Du hast {listing([invitee.name for invitee in invitees])} eingeladen.")
    if absent:
        call.tell(f"Erst beim nächsten Besuch liest es: {listing([g.name for g in absent])}.")
    if absent and host.account:
        call.tell("Schließt der Raum vorher, wird aus der Einladung eine Forderung.")
    if missing:
        call.tell(f"Nicht da und deshalb nicht eingeladen: {listing(missing)}.")


async def _people_named(text: str, directory: Directory) -> tuple[list[Player], list[str]]:
    """Those who are here or have an account, and the words that name nobody.

    In 'anna und bert' no player called Und is meant, but in 'einladen und' there is.
    """
    words = split_list(text)
    names = [word for word in words if fold(word) not in _BETWEEN_NAMES]
    if words and words[0] not in names and await directory.find(words[0]):
        names.insert(0, words[0])
    if len(names) > 2 * _MOST_INVITED_AT_ONCE:
        raise _too_many()
    found = {name: await directory.find(name) for name in names}
    people = {player.identity: player for player in found.values() if player}
    return list(people.values()), [name for name, player in found.items() if player is None]


def _too_many() -> Refused:
    return Refused(Code.LIMIT_REACHED, f"Lade höchstens {_MOST_INVITED_AT_ONCE} auf einmal ein.")


def _deliver(
    sessions: Sequence[Session],
    host: Player,
    room: Room,
    follow: Callable[[Session], Work],
    invitations: Invitations,
) -> None:
    def decline(session: Session) -> None:
        call = Call(session, "", "")
        with suppress(Refused):  # the room has closed meanwhile, which comes to the same
            invitations.decline(room, call.player)
        call.tell("Gut, dann nicht.")

    offer = PendingOffer(
        f"{host.name} lädt dich ein.",
        follow,
        decline,
        inviter=host.name,
        sender=host.name,
        subject=room,
    )
    offered = sessions[0].player not in room.present and offer_if_idle(sessions[0], offer)
    for session in sessions:
        session.screen.notify(Invited(host.name, room.id, offered))


@subcommand("einladung", r"ablehnen \S+")
def decline_invitation(call: Call, *, rooms: Rooms, invitations: Invitations) -> None:
    invitations.decline(rooms.find(call.words[1]), call.player)
    call.tell("Gut, dann nicht.")


def _follow(room_number: int, rooms: Rooms, movement: Movement, session: Session) -> Work:
    room = rooms.get(str(room_number))
    if room is None:
        raise Refused(Code.UNKNOWN_ROOM, "Der Raum, in den du eingeladen warst, ist geschlossen.")
    return walk(Call(session, "", ""), movement, room)


@command(
    "ausladen",
    "<name>",
    "Optionen",
    "Nimmt eine Einladung in deinen Raum zurück.",
    names=Names.KNOWN,
)
async def uninvite(
    call: Call, *, directory: Directory, locations: Locations, audiences: Audiences, roster: Roster
) -> None:
    opened, room = own_room(call), call.game_room
    if not call.text:
        raise call.misused("Da fehlt der Name")
    invitee = next(iter(roster.named(call.text)), None) or await directory.require(call.text)
    if invitee.identity in (call.player.identity, opened.opener):
        raise Refused(Code.BAD_ARGUMENT, f"{invitee.name} lässt sich hier nicht ausladen.")
    shown_out = opened.private and locations.of(invitee) is room
    if invitee.identity not in opened.invited and not shown_out:
        raise Refused(Code.BAD_ARGUMENT, f"{invitee.name} ist nicht eingeladen.")
    await audiences.revise(room, call.player, partial(_excluding, invitee))
    if shown_out:
        await audiences.show_out(room, invitee, call.player)
    open_door = hinted(" Der Raum steht aber allen offen.", ", bis du 'privat an' tippst.")
    call.tell(f"{invitee.name} ist nicht mehr eingeladen.{open_door * (not opened.private)}")
