"""Importing this registers the basic admin commands."""

from tafelrunde.admin.registry import register
from tafelrunde.admin.syntax import AdminCommand, Flag, Positional

register(
    AdminCommand(
        "status",
        [],
        "admin.status.status",
        "Show players, tables, commands a second, latency and memory.",
        logged=False,
    ),
    AdminCommand(
        "who",
        [Positional("FILTER", optional=True)],
        "admin.status.who",
        "List the players who are connected.",
        "FILTER is the beginning of a name or an address. Without --all the list ends after 100.",
        flags=[Flag("--all")],
        logged=False,
    ),
    AdminCommand(
        "tables",
        [Positional("FILTER", optional=True)],
        "admin.status.tables",
        "List the tables.",
        "FILTER is the beginning of a table's id, game or state. Without --all the list ends "
        "after 100.",
        flags=[Flag("--all")],
        logged=False,
    ),
    AdminCommand(
        "show",
        [Positional("TABLE")],
        "admin.games.show",
        "Show a table as a spectator sees it.",
        "TABLE is a room's id, name or number.",
        logged=False,
    ),
    AdminCommand(
        "announce",
        [Positional("TEXT", free_text=True)],
        "admin.people.announce",
        "Say something to all players.",
    ),
    AdminCommand(
        "kick",
        [Positional("NAME"), Positional("REASON", optional=True, free_text=True)],
        "admin.people.kick",
        "Take a player out of their game and disconnect them.",
        "They lose their seat and their sign-up, read the REASON, and may log in again.",
    ),
    AdminCommand(
        "password",
        [Positional("NAME")],
        "admin.people.set_password",
        "Give an account a new password.",
        "The password is asked for without echo, or read as a line of piped input. If none is "
        "given, one is generated and printed. The player is disconnected and keeps their seat.",
    ),
    AdminCommand(
        "delete",
        [Positional("NAME")],
        "admin.people.delete",
        "Delete an account and its standings.",
        "The player is kicked, and the name is free again. Game records keep the name.",
        warning="This deletes the account and its standings for good.",
    ),
    AdminCommand(
        "erase",
        [Positional("NAME")],
        "admin.people.erase",
        "Remove a name and its account from all that is stored.",
        "It works for guests and deleted accounts too. Games keep their moves under a neutral "
        "name. Sanctions in force and open reports stay.",
        warning="This erases the account and the name for good.",
    ),
    AdminCommand(
        "abort",
        [Positional("TABLE")],
        "admin.games.abort",
        "End a running game without a result, or clear a sign-up.",
        "Its record is kept, and nobody gets points.",
        warning="This ends the game for good.",
    ),
    AdminCommand(
        "reload",
        [],
        "admin.upkeep.reload",
        "Read the config and the TLS certificate again.",
        "If either is bad, nothing changes. Keys that need a restart keep their value.",
    ),
    AdminCommand(
        "backup",
        [Positional("FILE")],
        "admin.upkeep.backup",
        "Write a consistent copy of the database.",
        "Games go on meanwhile. Only --force replaces a FILE that exists.",
        flags=[Flag("--force")],
    ),
    AdminCommand(
        "health",
        [],
        "admin.upkeep.health",
        "Say what is wrong, and fail if anything is.",
        "It covers saving, known damage, automatic backups, free disk, the bots' worker, file "
        "descriptors and the log. It does not read the database; 'check' does.",
        logged=False,
    ),
    AdminCommand(
        "check",
        [],
        "admin.upkeep.check",
        "Read the whole database, and fail if it is damaged.",
        "Games go on meanwhile. Every backup gets the same check.",
        logged=False,
    ),
    AdminCommand(
        "shutdown",
        [Positional("SECONDS|cancel", optional=True)],
        "admin.upkeep.shutdown",
        "Tell the players and stop the server.",
        "With SECONDS, or a duration like 5m, it counts down first; 'shutdown cancel' calls "
        "that off. Running games go on after the next start.",
    ),
    AdminCommand(
        "help", [Positional("COMMAND", optional=True)], None, "List the commands, or explain one."
    ),
    AdminCommand("quit", [], None, "Leave the console. The server runs on."),
)
