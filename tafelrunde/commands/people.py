"""Who is here, and talking to them."""

from functools import partial
from itertools import islice

from tafelrunde.commands.grammar import bare, without_leading_fillers
from tafelrunde.commands.pager import show_long
from tafelrunde.commands.registry import Call, command
from tafelrunde.commands.settings import change
from tafelrunde.game import counted, fold, listing
from tafelrunde.house.meeting.post import Post
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.names import check_name, name_key
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.offers import offer_if_idle
from tafelrunde.house.sessions.session import Work
from tafelrunde.house.tables.vacations import Vacations
from tafelrunde.house.views import seeks
from tafelrunde.house.views.rooms import some_names
from tafelrunde.house.views.times import moment
from tafelrunde.store import accounts
from tafelrunde.store.database import Database

_MOST_PLAYERS_LISTED = 40
_MOST_IGNORED = 100

_speaking = partial(command, free_text=True)


def online_player(roster: Roster, name: str) -> Player:
    player = roster.online.get(name_key(name))
    if player is None:
        raise nobody_of_that_name()
    return player


def nobody_of_that_name() -> Refused:
    return Refused(Code.UNKNOWN_PLAYER, "Niemand mit diesem Namen ist da; 'wer' zeigt alle.")


@command("wer", "[name]", "Leute", "Zeigt, wer da ist und wo.")
def who(call: Call, *, roster: Roster, rooms: Rooms, locations: Locations) -> None:
    online = roster.online
    if call.text:
        call.tell(whereabouts(online_player(roster, call.text), locations))
        return
    # In a crowd, those in the same room come first.
    shown = dict.fromkeys(islice(call.room.present, _MOST_PLAYERS_LISTED))
    shown |= dict.fromkeys(islice(online.values(), _MOST_PLAYERS_LISTED))
    players = sorted(islice(shown, _MOST_PLAYERS_LISTED), key=lambda player: player.key)
    lines = [
        f"{counted(len(online), 'Person ist', 'Personen sind')} da:",
        *(whereabouts(player, locations) for player in players),
    ]
    if len(online) > len(players):
        lines.append(f"  Dazu {len(online) - len(players)} weitere; 'wer <name>' findet jeden.")
    show_long(call.session, [*lines, *seeks.board(rooms, call.player)])


@command("kwer", "", "Leute", "Nennt nur die Namen derer, die da sind.")
def who_in_short(call: Call, *, roster: Roster) -> None:
    count = len(roster.online)
    names = some_names((player.name for player in roster.online.values()), count)
    call.tell(f"{counted(count, 'Person ist', 'Personen sind')} da: {names}.")


@command("finger", "<name>", "Leute", "Sagt, ob es jemanden gibt und wo er gerade ist.")
async def finger(
    call: Call, *, roster: Roster, locations: Locations, database: Database, vacations: Vacations
) -> None:
    if not call.text:
        raise call.misused("Da fehlt der Name")
    account = await database.read(accounts.find, name_key(call.text))
    if player := roster.online.get(name_key(call.text)):
        call.tell(f"{player.name} ist gerade da:", whereabouts(player, locations))
    elif account:
        call.tell(f"{account.name} hat ein Konto, ist aber gerade nicht da.")
    else:
        raise Refused(Code.UNKNOWN_PLAYER, "Diesen Namen trägt hier niemand.")
    if account and (until := vacations.until(account.id)):
        call.tell(f"{account.name} ist bis zum {moment(until)} im Urlaub.")
    if account:
        call.tell(f"Partien und Siege zeigt 'statistik {account.name}'.")


def whereabouts(player: Player, locations: Locations) -> str:
    room = locations.of(player)
    assert room is not None
    notes = [room.name if room.opened is None else f"{room.name} ({room.id})"]
    if room.seat_of(player) is not None:
        notes.append("spielt")
    if player.account is None:
        notes.append("Gast")
    return f"  {player.name:<16}  {', '.join(notes)}"


def _speech(call: Call, text: str) -> str:
    if not text:
        raise call.misused("Da fehlt der Text")
    return text


@_speaking("sag[e] '", "<text>", "Leute", "Sagt etwas zu allen im Raum.")
def say(call: Call, *, chat: Chat) -> Work:
    return chat.say(call.player, call.room, _speech(call, call.text))


@_speaking(": emote", "<text>", "Leute", "Zeigt, was du tust: ':lacht' wird zu '* Name lacht'.")
def emote(call: Call, *, chat: Chat) -> Work:
    return chat.emote(call.player, call.room, _speech(call, call.text))


@_speaking("ruf[e]", "<text>", "Leute", "Ruft etwas in alle Räume.")
def shout(call: Call, *, chat: Chat) -> Work:
    return chat.shout(call.player, _speech(call, call.text))


@_speaking("teil[e]", "<name> mit <text>", "Leute", "Sagt etwas nur zu einer Person.")
def tell(call: Call, *, roster: Roster, directory: Directory, chat: Chat, post: Post) -> Work:
    name, rest = _addressed(call.text, roster)
    filler, _, text = rest.lstrip().partition(" ")
    text = text if fold(filler).rstrip(":") == "mit" else rest
    return _whisper(call, roster, directory, chat, post, name, text)


@_speaking("red[e] tm", "<name> <text>", "Leute", "Wie 'teile', nur kürzer.")
def talk(call: Call, *, roster: Roster, directory: Directory, chat: Chat, post: Post) -> Work:
    return _whisper(call, roster, directory, chat, post, *_addressed(call.text, roster))


def _addressed(text: str, roster: Roster) -> tuple[str, str]:
    """The name and the rest, also of 'mit anna: hallo'."""
    for words in without_leading_fillers(text):
        name, _, rest = words.partition(" ")
        if name_key(bare(name)) in roster.online:
            break
    return bare(name), rest


@_speaking(
    "erwider[e] antworte", "<text>", "Leute", "Antwortet dem, der dir zuletzt etwas mitgeteilt hat."
)
def reply(call: Call, *, roster: Roster, directory: Directory, chat: Chat, post: Post) -> Work:
    if call.player.reply_to is None:
        raise Refused(Code.UNKNOWN_PLAYER, "Dir hat noch niemand etwas mitgeteilt.")
    key, identity = call.player.reply_to
    talker = roster.online.get(key)
    if talker and talker.identity != identity:
        raise Refused(
            Code.UNKNOWN_PLAYER,
            "Wer dir zuletzt etwas mitteilte, ist fort, und der Name ist neu vergeben; "
            f"die neue Person erreichst du mit 'rede {talker.name} <text>'.",
        )
    return _whisper(call, roster, directory, chat, post, key, call.text)


def _whisper(
    call: Call, roster: Roster, directory: Directory, chat: Chat, post: Post, name: str, text: str
) -> Work:
    text = _speech(call, text.strip())
    if listener := roster.online.get(name_key(name)):
        chat.tell(call.player, listener, text)
        return None
    return _offer_post(call, directory, post, name, text)


async def _offer_post(call: Call, directory: Directory, post: Post, name: str, text: str) -> None:
    absent = await directory.find(name)
    if absent is None or absent.account is None or call.player.account is None:
        raise nobody_of_that_name()
    way = f"mit 'post {absent.name} <text>' schreibst du einen Brief"
    send = partial(send_letter, call, post, absent, text)
    if offer_if_idle(call.session, send, f"Als Post an {absent.name} schicken?"):
        way = "mit 'ja' schickst du es als Post"
    raise Refused(Code.UNKNOWN_PLAYER, f"{absent.name} ist nicht da; {way}.")


async def send_letter(call: Call, post: Post, recipient: Player, text: str) -> None:
    await post.send(call.player, recipient, text)
    call.tell(f"Dein Brief an {recipient.name} ist zugestellt.")


@command("ignorier[e]", "[name]", "Leute", "Blendet aus, was jemand sagt, oder wieder ein.")
async def ignore(call: Call, *, database: Database) -> None:
    ignored, key = call.player.settings.ignored, name_key(call.text)
    if not key:
        call.tell(
            f"Du ignorierst {listing([name.capitalize() for name in ignored]) or 'niemanden'}."
        )
    elif key in ignored:
        await change(call, database, ignored=tuple(other for other in ignored if other != key))
        call.tell(f"Du hörst {call.text} wieder zu.")
    else:
        check_name(call.text)
        if key == call.player.key:
            raise Refused(Code.BAD_ARGUMENT, "Dich selbst kannst du nicht ignorieren.")
        if len(ignored) >= _MOST_IGNORED:
            raise Refused(
                Code.LIMIT_REACHED, f"Mehr als {_MOST_IGNORED} kannst du nicht ignorieren."
            )
        await change(call, database, ignored=(*ignored, key))
        call.tell(f"Du ignorierst {call.text}. Dasselbe Kommando hebt das wieder auf.")
