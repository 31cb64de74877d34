"""Every admin command, declared once for parsing, help, completion and dispatch.

Handlers are named rather than imported, so that the client does not load the server.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tafelrunde.admin.protocol import Failure

_FREE_TEXT = ("TEXT", "REASON")
"""Parameters that take the rest of the line."""


class Command(NamedTuple):
    name: str
    syntax: str
    handler: str | None
    """`module.function` in this package, or None for what the client does itself."""
    summary: str
    details: str = ""
    logged: bool = True
    warning: str = ""
    """For what cannot be undone: the interactive prompt asks first."""

    @property
    def usage(self) -> str:
        return f"{self.name} {self.syntax}".strip()

    @property
    def parameters(self) -> list[str]:
        return [word.strip("[]") for word in self.syntax.split() if "--" not in word]

    @property
    def flags(self) -> list[str]:
        return [word.strip("[]") for word in self.syntax.split() if "--" in word]

    @property
    def takes_text(self) -> bool:
        return any(parameter in _FREE_TEXT for parameter in self.parameters)


class Call(NamedTuple):
    command: Command
    arguments: list[str]
    flags: list[str]

    @property
    def words(self) -> list[str]:
        return [self.command.name, *self.arguments, *self.flags]


_DURATIONS = "DURATION is like 90s, 30m, 2h, 7d or 1h30m; without one it lasts until it is lifted."

_ALL = (
    Command(
        "status",
        "",
        "reports.status",
        "Show players, tables, commands a second, latency and memory.",
        logged=False,
    ),
    Command(
        "who",
        "[FILTER] [--all]",
        "reports.who",
        "List the players who are connected.",
        "FILTER is the beginning of a name or an address. Without --all the list ends after 100.",
        logged=False,
    ),
    Command(
        "tables",
        "[FILTER] [--all]",
        "reports.tables",
        "List the tables.",
        "FILTER is the beginning of a table's id, game or state. Without --all the list ends "
        "after 100.",
        logged=False,
    ),
    Command(
        "show",
        "TABLE",
        "games.show",
        "Show a table as a spectator sees it.",
        "TABLE is a room's id, name or number.",
        logged=False,
    ),
    Command("announce", "TEXT", "people.announce", "Say something to all players."),
    Command(
        "kick",
        "NAME [REASON]",
        "people.kick",
        "Take a player out of their game and disconnect them.",
        "They lose their seat and their sign-up, read the REASON, and may log in again.",
    ),
    Command(
        "mute",
        "NAME [DURATION]",
        "sanctions.mute",
        "Keep a player from chatting.",
        f"They can still play. {_DURATIONS}",
    ),
    Command("unmute", "NAME", "sanctions.unmute", "Lift a mute."),
    Command(
        "ban",
        "NAME|ADDRESS [DURATION]",
        "sanctions.ban",
        "Keep a name or an IP address out.",
        "A banned name is kicked. A banned address loses its connections, and an IPv6 address "
        f"stands for its /64. {_DURATIONS}",
    ),
    Command("unban", "NAME|ADDRESS", "sanctions.unban", "Lift a ban."),
    Command("sanctions", "", "sanctions.listing", "List the bans and mutes.", logged=False),
    Command(
        "password",
        "NAME",
        "people.set_password",
        "Give an account a new password.",
        "The password is asked for without echo, or read as a line of piped input. If none is "
        "given, one is generated and printed. The player is disconnected and keeps their seat.",
    ),
    Command(
        "delete",
        "NAME",
        "people.delete",
        "Delete an account and its standings.",
        "The player is kicked, and the name is free again. Game records keep the name.",
        warning="This deletes the account and its standings for good.",
    ),
    Command(
        "abort",
        "TABLE",
        "games.abort",
        "End a running game without a result.",
        "Its record is kept, and nobody gets points.",
        warning="This ends the game for good.",
    ),
    Command(
        "points",
        "GAME NAME POINTS [--solo]",
        "games.points",
        "Correct a player's points on a Bestenliste.",
        "+5 adds, -5 takes away, and 5 sets. With --solo it is the solo list.",
    ),
    Command(
        "reset",
        "GAME",
        "games.reset",
        "Empty a game's Bestenliste.",
        "Its solo and monthly lists and its ratings go too. Statistics and records stay.",
        warning="This deletes everyone's standings in that game for good.",
    ),
    Command(
        "reload",
        "",
        "upkeep.reload",
        "Read the config and the TLS certificate again.",
        "If either is bad, nothing changes. Keys that need a restart keep their value.",
    ),
    Command(
        "backup",
        "FILE [--force]",
        "upkeep.backup",
        "Write a consistent copy of the database.",
        "Games go on meanwhile. Only --force replaces a FILE that exists.",
    ),
    Command(
        "shutdown",
        "[SECONDS|cancel]",
        "upkeep.shutdown",
        "Tell the players and stop the server.",
        "With SECONDS, or a duration like 5m, it counts down first; 'shutdown cancel' calls "
        "that off. Running games go on after the next start.",
    ),
    Command("help", "[COMMAND]", None, "List the commands, or explain one."),
    Command("quit", "", None, "Leave the console. The server runs on."),
)
COMMANDS = {command.name: command for command in _ALL}
_ALIASES = {"exit": "quit", "?": "help"}


def lookup(word: str) -> Command | None:
    return COMMANDS.get(_ALIASES.get(word.lower(), word.lower()))


def find(word: str) -> Command:
    """The word is not repeated in the error: it may be a password, typed at the wrong moment."""
    if command := lookup(word):
        return command
    import difflib

    guesses = difflib.get_close_matches(word.lower()[:20], COMMANDS, n=1)
    hint = f"did you mean '{guesses[0]}'?" if guesses else "'help' lists them"
    raise Failure(f"there is no such command; {hint}")


def parse(words: Sequence[str]) -> Call:
    command = find(words[0] if words else "")
    flags = [flag for flag in command.flags if flag in words]
    arguments = [word for word in words[1:] if word not in flags]
    most = len(command.parameters)
    if command.takes_text and len(arguments) > most:
        arguments[most - 1 :] = [" ".join(arguments[most - 1 :])]
    fewest = sum(not word.startswith("[") for word in command.syntax.split())
    stray_flag = not command.takes_text and any(word.startswith("--") for word in arguments)
    if stray_flag or not fewest <= len(arguments) <= most:
        raise Failure(f"usage: {command.usage}")
    return Call(command, arguments, flags)


def overview() -> str:
    width = max(len(command.usage) for command in _ALL)
    return "\n".join(f"{command.usage:<{width}}  {command.summary}" for command in _ALL)


def explanation(command: Command) -> str:
    import textwrap

    return f"{command.usage}\n" + textwrap.fill(
        f"{command.summary} {command.details}", 79, initial_indent="  ", subsequent_indent="  "
    )
