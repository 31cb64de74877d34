"""Who is here, and talking to them."""

from itertools import islice

from tafelrunde.commands.pager import show_long
from tafelrunde.commands.registry import Call, command
from tafelrunde.commands.settings import change
from tafelrunde.game import counted, fold, listing
from tafelrunde.house.people.names import check_name, name_key
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.session import Work

_MOST_PLAYERS_LISTED = 40
_MOST_IGNORED = 100


def online_player(call: Call, name: str) -> Player:
    player = call.house.services.roster.online.get(name_key(name))
    if player is None:
        raise Refused(Code.UNKNOWN_PLAYER, "Niemand mit diesem Namen ist da; 'wer' zeigt alle.")
    return player


@command("wer", "[name]", "Leute", "Zeigt, wer da ist und wo.")
def who(call: Call) -> None:
    online = call.house.services.roster.online
    if call.text:
        call.tell(_whereabouts(online_player(call, call.text)))
        return
    # In a crowd, those in the same room come first.
    shown = dict.fromkeys(islice(call.room.present, _MOST_PLAYERS_LISTED))
    shown |= dict.fromkeys(islice(online.values(), _MOST_PLAYERS_LISTED))
    players = sorted(islice(shown, _MOST_PLAYERS_LISTED), key=lambda player: player.key)
    lines = [
        f"{counted(len(online), 'Person ist', 'Personen sind')} da:",
        *map(_whereabouts, players),
    ]
    if len(online) > len(players):
        lines.append(f"  Dazu {len(online) - len(players)} weitere; 'wer <name>' findet jeden.")
    show_long(call.session, lines)


def _whereabouts(player: Player) -> str:
    room = player.room
    assert room is not None
    notes = [room.name if room.opened is None else f"{room.name} ({room.id})"]
    if player.playing:
        notes.append("spielt")
    if player.account is None:
        notes.append("Gast")
    return f"  {player.name:<16}  {', '.join(notes)}"


def _speech(call: Call, text: str) -> str:
    if not text:
        raise call.misused("Da fehlt der Text")
    return text


@command("sag[e] '", "<text>", "Leute", "Sagt etwas zu allen im Raum.")
def say(call: Call) -> Work:
    return call.house.chat.say(call.player, _speech(call, call.text))


@command(": emote", "<text>", "Leute", "Zeigt, was du tust: ':lacht' wird zu '* Name lacht'.")
def emote(call: Call) -> Work:
    return call.house.chat.emote(call.player, _speech(call, call.text))


@command("ruf[e]", "<text>", "Leute", "Ruft etwas in alle Räume.")
def shout(call: Call) -> Work:
    return call.house.chat.shout(call.player, _speech(call, call.text))


@command("teil[e]", "<name> mit <text>", "Leute", "Sagt etwas nur zu einer Person.")
def tell(call: Call) -> None:
    name, _, rest = call.text.partition(" ")
    filler, _, text = rest.lstrip().partition(" ")
    _whisper(call, name, text if fold(filler).rstrip(":") == "mit" else rest)


@command("red[e]", "<name> <text>", "Leute", "Wie 'teile', nur kürzer.")
def talk(call: Call) -> None:
    name, _, text = call.text.partition(" ")
    _whisper(call, name, text)


@command("erwider[e]", "<text>", "Leute", "Antwortet dem, der dir zuletzt etwas mitgeteilt hat.")
def reply(call: Call) -> None:
    if call.player.reply_to is None:
        raise Refused(Code.UNKNOWN_PLAYER, "Dir hat noch niemand etwas mitgeteilt.")
    talker = call.house.services.roster.online.get(call.player.reply_to)
    if talker and call.player.reply_identity not in (None, talker.identity):
        raise Refused(
            Code.UNKNOWN_PLAYER,
            "Wer dir zuletzt etwas mitteilte, ist fort, und der Name ist neu vergeben; "
            f"die neue Person erreichst du mit 'rede {talker.name} <text>'.",
        )
    _whisper(call, call.player.reply_to, call.text)


def _whisper(call: Call, name: str, text: str) -> None:
    text = _speech(call, text.strip())
    call.house.chat.tell(call.player, online_player(call, name), text)


@command("ignorier[e]", "[name]", "Leute", "Blendet aus, was jemand sagt, oder wieder ein.")
async def ignore(call: Call) -> None:
    ignored, key = call.player.settings.ignored, name_key(call.text)
    if not key:
        call.tell(
            f"Du ignorierst {listing([name.capitalize() for name in ignored]) or 'niemanden'}."
        )
    elif key in ignored:
        await change(call, ignored=tuple(other for other in ignored if other != key))
        call.tell(f"Du hörst {call.text} wieder zu.")
    else:
        check_name(call.text)
        if key == call.player.key:
            raise Refused(Code.BAD_ARGUMENT, "Dich selbst kannst du nicht ignorieren.")
        if len(ignored) >= _MOST_IGNORED:
            raise Refused(
                Code.LIMIT_REACHED, f"Mehr als {_MOST_IGNORED} kannst du nicht ignorieren."
            )
        await change(call, ignored=(*ignored, key))
        call.tell(f"Du ignorierst {call.text}. Dasselbe Kommando hebt das wieder auf.")
