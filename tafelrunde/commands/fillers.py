"""Reading a command's words without the fillers and punctuation around them."""

from collections.abc import Collection

from msgspec.structs import replace

from tafelrunde.commands.grammar import split_list, tidy
from tafelrunde.commands.registry import Call, Command, Names
from tafelrunde.game import fold
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.roster import Roster

_SHORTEST_NAME = 3
_BESIDE_A_NAME = ("weg", "gegen")


def tidied(call: Call, fillers: Collection[str]) -> Call:
    return replace(call, text=tidy(call.text, fillers))


def possible_name(call: Call, entry: Command) -> str | None:
    """The filler that stands where the command wants a name, as 'mal' in 'freund weg mal'."""
    if entry.names is Names.NOBODY:
        return None
    words = [word for word in split_list(fold(call.text)) if word not in _BESIDE_A_NAME]
    fits = len(words) == 1 and words[0] in entry.fillers and len(words[0]) >= _SHORTEST_NAME
    return words[0] if fits else None


async def is_name(word: str, names: Names, *, roster: Roster, directory: Directory) -> bool:
    """Whether someone whom the command may name is called so."""
    if names is Names.HERE:
        return word in roster.online
    return names is Names.ANY or bool(roster.named(word) or await directory.find(word))
