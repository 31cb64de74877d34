"""Every admin command, declared once for parsing, help, completion and dispatch.

Handlers are named rather than imported, so that the client does not load the server.
"""

from collections.abc import Sequence

from tafelrunde.admin.protocol import Failure
from tafelrunde.admin.syntax import AdminCall, AdminCommand, Flag, Positional

_DURATIONS = "DURATION is like 90s, 30m, 2h, 7d or 1h30m; without one it lasts until it is lifted."

_ALL = (
    AdminCommand(
        "status",
        [],
        "status.status",
        "Show players, tables, commands a second, latency and memory.",
        logged=False,
    ),
    AdminCommand(
        "who",
        [Positional("FILTER", optional=True)],
        "status.who",
        "List the players who are connected.",
        "FILTER is the beginning of a name or an address. Without --all the list ends after 100.",
        flags=[Flag("--all")],
        logged=False,
    ),
    AdminCommand(
        "tables",
        [Positional("FILTER", optional=True)],
        "status.tables",
        "List the tables.",
        "FILTER is the beginning of a table's id, game or state. Without --all the list ends "
        "after 100.",
        flags=[Flag("--all")],
        logged=False,
    ),
    AdminCommand(
        "show",
        [Positional("TABLE")],
        "games.show",
        "Show a table as a spectator sees it.",
        "TABLE is a room's id, name or number.",
        logged=False,
    ),
    AdminCommand(
        "announce",
        [Positional("TEXT", free_text=True)],
        "people.announce",
        "Say something to all players.",
    ),
    AdminCommand(
        "kick",
        [Positional("NAME"), Positional("REASON", optional=True, free_text=True)],
        "people.kick",
        "Take a player out of their game and disconnect them.",
        "They lose their seat and their sign-up, read the REASON, and may log in again.",
    ),
    AdminCommand(
        "mute",
        [Positional("NAME"), Positional("DURATION", optional=True)],
        "sanctions.mute",
        "Keep a player from chatting.",
        f"They can still play. {_DURATIONS}",
    ),
    AdminCommand("unmute", [Positional("NAME")], "sanctions.unmute", "Lift a mute."),
    AdminCommand(
        "ban",
        [
            Positional("NAME|ADDRESS"),
            Positional("DURATION", optional=True),
            Positional("REASON", optional=True, free_text=True),
        ],
        "sanctions.ban",
        "Keep a name, an IP address or a range out.",
        "A banned name is kicked. A banned address loses its connections, and an IPv6 address "
        f"stands for its /64. A range is like 192.0.2.0/24. They read the REASON. {_DURATIONS}",
    ),
    AdminCommand("unban", [Positional("NAME|ADDRESS")], "sanctions.unban", "Lift a ban."),
    AdminCommand("sanctions", [], "sanctions.listing", "List the bans and mutes.", logged=False),
    AdminCommand(
        "password",
        [Positional("NAME")],
        "people.set_password",
        "Give an account a new password.",
        "The password is asked for without echo, or read as a line of piped input. If none is "
        "given, one is generated and printed. The player is disconnected and keeps their seat.",
    ),
    AdminCommand(
        "delete",
        [Positional("NAME")],
        "people.delete",
        "Delete an account and its standings.",
        "The player is kicked, and the name is free again. Game records keep the name.",
        warning="This deletes the account and its standings for good.",
    ),
    AdminCommand(
        "erase",
        [Positional("NAME")],
        "people.erase",
        "Remove a name and its account from all that is stored.",
        "It works for guests and deleted accounts too. Games keep their moves under a neutral "
        "name. Sanctions in force and open reports stay.",
        warning="This erases the account and the name for good.",
    ),
    AdminCommand(
        "reports",
        [Positional("NUMBER", optional=True)],
        "moderation.reports",
        "Show what players have reported.",
        "--done deletes the report with that NUMBER.",
        flags=[Flag("--done")],
    ),
    AdminCommand(
        "close",
        [Positional("ROOM")],
        "moderation.close",
        "Close a room that a player has opened.",
        "Its game is aborted, and everyone in it goes to the hall.",
        warning="This ends the room and its game for good.",
    ),
    AdminCommand(
        "void",
        [Positional("GAME")],
        "records.void",
        "Take back a finished game's points, and correct the ratings.",
        "GAME is its number. Its record stays, marked as void.",
        warning="This takes the game off the lists for good.",
    ),
    AdminCommand(
        "prune",
        [Positional("AGE")],
        "records.prune",
        "Remove finished games that had no account in them.",
        "Only those older than AGE, a duration like 30d.",
        warning="This deletes those games for good.",
    ),
    AdminCommand(
        "abort",
        [Positional("TABLE")],
        "games.abort",
        "End a running game without a result, or clear a sign-up.",
        "Its record is kept, and nobody gets points.",
        warning="This ends the game for good.",
    ),
    AdminCommand(
        "tournaments",
        [Positional("NUMBER", optional=True)],
        "tournaments.tournaments",
        "List the tournaments that are not over.",
        "--abort ends the one with that NUMBER without a winner. Its running games go on.",
        flags=[Flag("--abort")],
    ),
    AdminCommand(
        "points",
        [Positional("GAME"), Positional("NAME"), Positional("POINTS")],
        "games.points",
        "Correct a player's points on a Bestenliste.",
        "+5 adds, -5 takes away, and 5 sets. With --solo it is the solo list.",
        flags=[Flag("--solo")],
    ),
    AdminCommand(
        "reset",
        [Positional("GAME")],
        "games.reset",
        "Empty a game's Bestenliste.",
        "Its solo and monthly lists and its ratings go too. Statistics and records stay.",
        warning="This deletes everyone's standings in that game for good.",
    ),
    AdminCommand(
        "reload",
        [],
        "upkeep.reload",
        "Read the config and the TLS certificate again.",
        "If either is bad, nothing changes. Keys that need a restart keep their value.",
    ),
    AdminCommand(
        "backup",
        [Positional("FILE")],
        "upkeep.backup",
        "Write a consistent copy of the database.",
        "Games go on meanwhile. Only --force replaces a FILE that exists.",
        flags=[Flag("--force")],
    ),
    AdminCommand(
        "health",
        [],
        "upkeep.health",
        "Say what is wrong, and fail if anything is.",
        "It covers saving, known damage, automatic backups, free disk, the bots' worker, file "
        "descriptors and the log. It does not read the database; 'check' does.",
        logged=False,
    ),
    AdminCommand(
        "check",
        [],
        "upkeep.check",
        "Read the whole database, and fail if it is damaged.",
        "Games go on meanwhile. Every backup gets the same check.",
        logged=False,
    ),
    AdminCommand(
        "shutdown",
        [Positional("SECONDS|cancel", optional=True)],
        "upkeep.shutdown",
        "Tell the players and stop the server.",
        "With SECONDS, or a duration like 5m, it counts down first; 'shutdown cancel' calls "
        "that off. Running games go on after the next start.",
    ),
    AdminCommand(
        "help", [Positional("COMMAND", optional=True)], None, "List the commands, or explain one."
    ),
    AdminCommand("quit", [], None, "Leave the console. The server runs on."),
)
COMMANDS = {command.name: command for command in _ALL}
_ALIASES = {"exit": "quit", "?": "help"}


def lookup(word: str) -> AdminCommand | None:
    return COMMANDS.get(_ALIASES.get(word.lower(), word.lower()))


def find(word: str) -> AdminCommand:
    """The command of that name, or a `Failure` that suggests a similar one.

    The error does not repeat the word, which may be a password typed at the wrong moment.
    """
    if command := lookup(word):
        return command
    import difflib

    guesses = difflib.get_close_matches(word.lower()[:20], COMMANDS, n=1)
    hint = f"did you mean '{guesses[0]}'?" if guesses else "'help' lists them"
    raise Failure(f"there is no such command; {hint}")


def parse(words: Sequence[str]) -> AdminCall:
    command = find(words[0] if words else "")
    flags = [flag.name for flag in command.flags if flag.name in words]
    arguments = [word for word in words[1:] if word not in flags]
    most = len(command.positionals)
    if command.takes_text and len(arguments) > most:
        arguments[most - 1 :] = [" ".join(arguments[most - 1 :])]
    fewest = sum(not positional.optional for positional in command.positionals)
    stray_flag = not command.takes_text and any(word.startswith("--") for word in arguments)
    if stray_flag or not fewest <= len(arguments) <= most:
        raise Failure(f"usage: {command.usage}")
    return AdminCall(command, arguments, flags)


def overview() -> str:
    width = max(len(command.usage) for command in _ALL)
    return "\n".join(f"{command.usage:<{width}}  {command.summary}" for command in _ALL)


def explanation(command: AdminCommand) -> str:
    import textwrap

    return f"{command.usage}\n" + textwrap.fill(
        f"{command.summary} {command.details}", 79, initial_indent="  ", subsequent_indent="  "
    )
