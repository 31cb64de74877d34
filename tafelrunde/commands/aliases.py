"""A player's own abbreviations.

An alias stands for a line of ordinary commands and never for another alias. It hides no word of
the server or of a game, so nothing that a player sets can lock them out.
"""

import re

from tafelrunde.commands.pager import show_long
from tafelrunde.commands.registry import BY_WORD, Call, Names, command, command_for, verbs_of
from tafelrunde.game import fold
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.preferences import Preferences
from tafelrunde.output.hints import hinted

MOST_ALIASES = 50
LONGEST_LINE = 200
_NAME = re.compile(r"[a-z][a-z0-9]{0,15}")


@command(
    "alias",
    "[wort] [kommando]",
    "Einstellungen",
    "Merkt sich ein Kürzel: 'alias k kurzregeln'. '!' wiederholt dein letztes Kommando.",
    free_text=True,
)
async def set_alias(call: Call, *, preferences: Preferences, rooms: Rooms) -> None:
    aliases = dict(call.player.settings.aliases)
    typed, _, line = call.text.partition(" ")
    name, line = fold(typed), line.strip()
    if not name:
        rows = [f"  {name} steht für: {line}" for name, line in aliases.items()]
        show_long(call.session, ["Deine Kürzel:", *rows] if rows else ["Du hast keine Kürzel."])
        return
    if line:
        _check_name(name, rooms)
        _check_line(line, name, aliases)
        if name not in aliases and len(aliases) >= MOST_ALIASES:
            raise Refused(
                Code.LIMIT_REACHED,
                hinted(
                    f"Mehr als {MOST_ALIASES} Kürzel gehen nicht.",
                    "; 'unalias <wort>' löscht eines.",
                ),
            )
        aliases[name] = line
        await preferences.change(call.session, aliases=tuple(sorted(aliases.items())))
    elif name not in aliases:
        raise _no_such_alias()
    call.tell(f"Dein Kürzel {name} steht für: {aliases[name]}")


@command("unalias", "<wort>", "Einstellungen", "Löscht ein Kürzel.", names=Names.ANY)
async def remove_alias(call: Call, *, preferences: Preferences) -> None:
    aliases, name = dict(call.player.settings.aliases), fold(call.text)
    if not name:
        raise call.misused()
    if aliases.pop(name, None) is None:
        raise _no_such_alias()
    await preferences.change(call.session, aliases=tuple(aliases.items()))
    call.tell(f"Dein Kürzel {name} ist gelöscht.")


def _no_such_alias() -> Refused:
    return Refused(
        Code.BAD_ARGUMENT, hinted("Dieses Kürzel hast du nicht.", "; 'alias' zeigt deine.")
    )


def _check_name(name: str, rooms: Rooms) -> None:
    if not _NAME.fullmatch(name):
        raise Refused(
            Code.BAD_NAME,
            "Ein Kürzel hat bis zu 16 Buchstaben oder Ziffern und beginnt mit einem Buchstaben.",
        )
    if name in BY_WORD or any(name in verbs_of(e.game) for e in rooms.editions.values()):
        raise Refused(Code.BAD_NAME, "Dieses Wort ist schon ein Kommando; nimm ein anderes Kürzel.")


def _check_line(line: str, name: str, aliases: dict[str, str]) -> None:
    if len(line) > LONGEST_LINE:
        raise Refused(Code.BAD_ARGUMENT, f"Ein Kürzel steht für höchstens {LONGEST_LINE} Zeichen.")
    first = fold(line.split()[0])
    if first in ("!", name) or first in aliases:
        raise Refused(Code.BAD_ARGUMENT, "Ein Kürzel steht für ein Kommando, nie für ein Kürzel.")
    if (entry := command_for(first)) and entry.secret:
        raise Refused(Code.BAD_ARGUMENT, "Für Anmeldung und Passwort gibt es keine Kürzel.")
