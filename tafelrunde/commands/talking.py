"""Talking: to the room, to all and to one, with gestures, and not listening."""

from contextlib import suppress
from functools import partial

from tafelrunde.commands.grammar import bare, stem, without_leading_fillers
from tafelrunde.commands.listings import show_list
from tafelrunde.commands.people import nobody_of_that_name, online_player
from tafelrunde.commands.registry import Call, Names, command
from tafelrunde.game import fold, listing
from tafelrunde.house.people.names import check_name
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.house.sessions.offers import withdraw_offer
from tafelrunde.house.sessions.preferences import Preferences
from tafelrunde.house.sessions.session import Work
from tafelrunde.output.hints import hinted
from tafelrunde.output.message import Speech
from tafelrunde.output.packages import CharTells
from tafelrunde.output.times import ago
from tafelrunde.store.database import StoreError
from tafelrunde.store.name_keys import name_key

_MOST_IGNORED = 100
_GESTURES = {
    "lache": ("lacht.", "lacht mit {}."),
    "laechle": ("lächelt.", "lächelt {} an."),
    "grinse": ("grinst.", "grinst {} an."),
    "nicke": ("nickt.", "nickt {} zu."),
    "winke": ("winkt.", "winkt {} zu."),
    "zwinkere": ("zwinkert.", "zwinkert {} zu."),
    "seufze": ("seufzt.", "sieht {} an und seufzt."),
    "juble": ("jubelt.", "jubelt {} zu."),
    "klatsche": ("klatscht Beifall.", "klatscht {} Beifall."),
    "gratuliere": ("gratuliert.", "gratuliert {}."),
}
"""What each gesture shows without a name, and with one."""
_BY_STEM = {stem(word): texts for word, texts in _GESTURES.items()}

_speaking = partial(command, free_text=True)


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


@command(
    " ".join(_GESTURES),
    "[name]",
    "Leute",
    "Eine Geste, wie auch 'nicke' oder 'winke'.",
    names=Names.HERE,
)
def gesture(call: Call, *, roster: Roster, chat: Chat) -> Work:
    alone, towards = _BY_STEM[stem(call.word)]
    if not call.text:
        return chat.emote(call.player, call.room, alone)
    other = online_player(roster, call.text)
    if other not in call.room.present:
        raise Refused(Code.UNKNOWN_PLAYER, f"{other.name} ist nicht in diesem Raum.")
    return chat.emote(call.player, call.room, towards.format(other.name))


@_speaking("ruf[e]", "<text>", "Leute", "Ruft etwas in alle Räume.")
def shout(call: Call, *, chat: Chat) -> Work:
    return chat.shout(call.player, _speech(call, call.text))


@_speaking("teil[e]", "<name> mit <text>", "Leute", "Sagt etwas nur zu einer Person.")
def tell(call: Call, *, roster: Roster, chat: Chat) -> Work:
    name, rest = _addressed(call.text, roster)
    filler, _, text = rest.lstrip().partition(" ")
    text = text if fold(filler).rstrip(":") == "mit" else rest
    return _whisper(call, roster, chat, name, text)


@_speaking("red[e] tm", "<name> <text>", "Leute", "Wie 'teile', nur kürzer.")
def talk(call: Call, *, roster: Roster, chat: Chat) -> Work:
    return _whisper(call, roster, chat, *_addressed(call.text, roster))


def _addressed(text: str, roster: Roster) -> tuple[str, str]:
    """Split a text into the name and the rest, also if it is like 'mit anna: hallo'."""
    for words in without_leading_fillers(text):
        name, _, rest = words.partition(" ")
        if name_key(bare(name)) in roster.online:
            break
    return bare(name), rest


@_speaking(
    "erwider[e] antworte", "<text>", "Leute", "Antwortet dem, der dir zuletzt etwas mitgeteilt hat."
)
def reply(call: Call, *, roster: Roster, chat: Chat) -> Work:
    if call.player.reply_to is None:
        raise Refused(Code.UNKNOWN_PLAYER, "Dir hat noch niemand etwas mitgeteilt.")
    key, identity = call.player.reply_to
    talker = roster.online.get(key)
    if talker and talker.identity != identity:
        raise Refused(
            Code.UNKNOWN_PLAYER,
            hinted(
                "Wer dir zuletzt etwas mitteilte, ist fort, und der Name ist neu vergeben.",
                f"; die neue Person erreichst du mit 'rede {talker.name} <text>'.",
            ),
        )
    return _whisper(call, roster, chat, key, call.text)


def _whisper(call: Call, roster: Roster, chat: Chat, name: str, text: str) -> Work:
    text = _speech(call, text.strip())
    if listener := roster.online.get(name_key(name)):
        chat.tell(call.player, listener, text)
        return None
    if chat.for_the_absent is None:
        raise nobody_of_that_name()
    return chat.for_the_absent(call.session, name, text)


@command("mitteilungen", "", "Leute", "Zeigt noch einmal, was dir zuletzt mitgeteilt wurde.")
def show_tells(call: Call, *, clock: Clock) -> None:
    player, text = call.player, []
    tells = [said for said in player.tells if not player.ignores(said.talker)]
    for said in tells:
        who = f"Du an {said.listener}" if said.talker == player.name else said.talker
        text.append(Speech(f"{who}, {ago(clock.unix_time() - (said.sent or 0))}: {said.text}"))
    nothing = "Seit deiner Anmeldung hat dir niemand etwas mitgeteilt."
    show_list(call, text or [nothing], CharTells(tells))


@command(
    "ignorier[e]",
    "[name]",
    "Leute",
    "Blendet aus, was jemand sagt, oder wieder ein.",
    names=Names.ANY,
)
async def ignore(call: Call, *, preferences: Preferences, hooks: Hooks) -> None:
    ignored, key = call.player.settings.ignored, name_key(call.text)
    if not key:
        call.tell(
            f"Du ignorierst {listing([name.capitalize() for name in ignored]) or 'niemanden'}."
        )
    elif key in ignored:
        others = tuple(other for other in ignored if other != key)
        await preferences.change(call.session, ignored=others)
        call.tell(f"Du hörst {call.text} wieder zu.")
    else:
        check_name(call.text)
        if key == call.player.key:
            raise Refused(Code.BAD_ARGUMENT, "Dich selbst kannst du nicht ignorieren.")
        if len(ignored) >= _MOST_IGNORED:
            raise Refused(
                Code.LIMIT_REACHED, f"Mehr als {_MOST_IGNORED} kannst du nicht ignorieren."
            )
        player, sessions = call.player, call.session.siblings
        await preferences.change(call.session, ignored=(*ignored, key))
        if any(each.offer and player.ignores(each.offer.sender) for each in sessions):
            withdraw_offer(sessions)
        for end_pending in hooks.ignore:
            with suppress(StoreError):  # whatever is left is refused when it would take effect
                await end_pending(player)
        call.tell(hinted(f"Du ignorierst {call.text}.", "Dasselbe Kommando hebt das wieder auf."))
