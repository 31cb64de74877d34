"""Gestures that have a word of their own. They are chat, like any emote."""

from tafelrunde.commands.grammar import stem
from tafelrunde.commands.people import online_player
from tafelrunde.commands.registry import Call, command
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.session import Work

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
"""What is shown without a name, and with one."""
_BY_STEM = {stem(word): texts for word, texts in _GESTURES.items()}


@command(" ".join(_GESTURES), "[name]", "Leute", "Eine Geste, wie auch 'nicke' oder 'winke'.")
def gesture(call: Call, *, roster: Roster, chat: Chat) -> Work:
    alone, towards = _BY_STEM[stem(call.word)]
    if not call.text:
        return chat.emote(call.player, call.room, alone)
    other = online_player(roster, call.text)
    if other not in call.room.present:
        raise Refused(Code.UNKNOWN_PLAYER, f"{other.name} ist nicht in diesem Raum.")
    return chat.emote(call.player, call.room, towards.format(other.name))
