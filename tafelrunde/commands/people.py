"""Who is here, and where."""

from itertools import islice

from tafelrunde.commands.listings import show_list
from tafelrunde.commands.registry import Call, Names, command
from tafelrunde.game import counted
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.presence import MOST_LISTED, Presence
from tafelrunde.house.tables.vacations import Vacations
from tafelrunde.house.views.rooms import some_names
from tafelrunde.output.hints import hint, hinted
from tafelrunde.output.message import Speech
from tafelrunde.output.times import last_seen_words, moment
from tafelrunde.store import accounts
from tafelrunde.store.database import Database
from tafelrunde.store.name_keys import name_key


def online_player(roster: Roster, name: str) -> Player:
    player = roster.online.get(name_key(name))
    if player is None:
        raise nobody_of_that_name()
    return player


def nobody_of_that_name() -> Refused:
    return Refused(
        Code.UNKNOWN_PLAYER, hinted("Niemand mit diesem Namen ist da.", "; 'wer' zeigt alle.")
    )


@command("wer", "[name]", "Leute", "Zeigt, wer da ist und wo.", names=Names.HERE)
def who(
    call: Call, *, roster: Roster, rooms: Rooms, locations: Locations, presence: Presence
) -> None:
    online = roster.online
    if call.text:
        call.tell(whereabouts(online_player(roster, call.text), locations))
        return
    # In a crowd, those in the same room come first.
    shown = dict.fromkeys(islice(call.room.present, MOST_LISTED))
    shown |= dict.fromkeys(islice(online.values(), MOST_LISTED))
    players = sorted(islice(shown, MOST_LISTED), key=lambda player: player.key)
    lines = [
        f"{counted(len(online), 'Person ist', 'Personen sind')} da:",
        *(whereabouts(player, locations) for player in players),
    ]
    if len(online) > len(players):
        lines.append(
            hinted(f"  Dazu {len(online) - len(players)} weitere.", "; 'wer <name>' findet jeden.")
        )
    show_list(call, [*lines, *rooms.hall.pinned(call.player)], presence.package(call.room))


@command("kwer", "", "Leute", "Nennt nur die Namen derer, die da sind.")
def who_in_short(call: Call, *, roster: Roster) -> None:
    count = len(roster.online)
    names = some_names((player.name for player in roster.online.values()), count)
    call.tell(f"{counted(count, 'Person ist', 'Personen sind')} da: {names}.")


@command(
    "finger",
    "<name>",
    "Leute",
    "Sagt, ob es jemanden gibt und wo er gerade ist.",
    names=Names.KNOWN,
)
async def finger(
    call: Call,
    *,
    roster: Roster,
    directory: Directory,
    locations: Locations,
    database: Database,
    vacations: Vacations,
) -> None:
    if not call.text:
        raise call.misused("Da fehlt der Name")
    account = await database.read(accounts.find, name_key(call.text))
    if player := roster.online.get(name_key(call.text)):
        call.tell(f"{player.name} ist gerade da:", whereabouts(player, locations))
    elif account:
        player, seen = Player.from_account(account), directory.last_seen(account, call.player)
        marks = f" ({', '.join(player.marks)})" * bool(player.marks)
        visit = f" Zuletzt da: {last_seen_words(seen)}." if seen else ""
        call.tell(f"{account.name}{marks} hat ein Konto, ist aber gerade nicht da.{visit}")
    else:
        raise Refused(Code.UNKNOWN_PLAYER, "Diesen Namen trägt hier niemand.")
    if motto := directory.motto(player, call.player):
        call.tell(Speech(f"Über sich: {motto}"))
    if account and (until := vacations.until(account.id)):
        call.tell(f"{account.name} ist bis zum {moment(until, call.timezone)} im Urlaub.")
    if account:
        call.tell(hint(f"Partien und Siege zeigt 'statistik {account.name}'."))


def whereabouts(player: Player, locations: Locations) -> str:
    room = locations.of(player)
    assert room is not None
    notes = [room.name if room.opened is None else f"{room.name} ({room.id})"]
    if room.seat_of(player) is not None:
        notes.append("spielt")
    notes += player.marks
    return f"  {player.name:<16}  {', '.join(notes)}"
