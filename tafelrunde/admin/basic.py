"""Importing this registers the basic admin commands."""

from tafelrunde.admin.registry import AdminCommand, register

register(
    AdminCommand(
        "status",
        "admin.status.status",
        "Show players, tables, commands a second, latency and memory.",
        logged=False,
    ),
    AdminCommand(
        "who [FILTER] [--all]",
        "admin.status.who",
        "List the players who are connected.",
        "FILTER is the beginning of a name or an address. Without --all the list ends after 100.",
        logged=False,
    ),
    AdminCommand(
        "tables [FILTER] [--all]",
        "admin.status.tables",
        "List the tables.",
        "FILTER is the beginning of a table's id, game or state. Without --all the list ends "
        "after 100.",
        logged=False,
    ),
    AdminCommand(
        "show TABLE",
        "admin.games.show",
        "Show a table as a spectator sees it.",
        "TABLE is a room's id, name or number.",
        logged=False,
    ),
    AdminCommand(
        "announce TEXT", "admin.people.announce", "Say something to all players.", free_text=True
    ),
    AdminCommand(
        "password NAME",
        "admin.people.set_password",
        "Give an account a new password.",
        "The password is asked for without echo, or read as a line of piped input. If none is "
        "given, one is generated and printed. The player is disconnected and keeps their seat.",
        takes_password=True,
    ),
    AdminCommand(
        "delete NAME",
        "admin.people.delete",
        "Delete an account and its standings.",
        "The player is kicked, and the name is free again. Game records keep the name.",
        warning="This deletes the account and its standings for good.",
    ),
    AdminCommand(
        "erase NAME",
        "admin.people.erase",
        "Remove a name and its account from all that is stored.",
        "It works for guests and deleted accounts too. Games keep their moves under a neutral "
        "name. Sanctions in force and open reports stay.",
        warning="This erases the account and the name for good.",
    ),
    AdminCommand(
        "abort TABLE",
        "admin.games.abort",
        "End a running game without a result, or clear a sign-up.",
        "Its record is kept, and nobody gets points.",
        warning="This ends the game for good.",
    ),
    AdminCommand(
        "reload",
        "admin.upkeep.reload",
        "Read the config, its texts and the TLS certificate again.",
        "If any is bad, nothing changes. Keys that need a restart keep their value.",
    ),
    AdminCommand(
        "backup FILE [--force]",
        "admin.upkeep.backup",
        "Write a consistent copy of the database.",
        "Games go on meanwhile. Only --force replaces a FILE that exists.",
    ),
    AdminCommand(
        "health",
        "admin.upkeep.health",
        "Say what is wrong, and fail if anything is.",
        "It covers saving, known damage, automatic backups, free disk, the bots' worker, file "
        "descriptors and the log. It does not read the database; 'check' does.",
        logged=False,
    ),
    AdminCommand(
        "check",
        "admin.upkeep.check",
        "Read the whole database, and fail if it is damaged.",
        "Games go on meanwhile. Every backup gets the same check.",
        logged=False,
    ),
    AdminCommand(
        "shutdown [SECONDS|cancel] [REASON]",
        "admin.upkeep.shutdown",
        "Tell the players and stop the server.",
        "With SECONDS, or a duration like 5m, it counts down first; 'shutdown cancel' calls "
        "that off. The players read the REASON. Running games go on after the next start.",
        free_text=True,
    ),
    AdminCommand("help [COMMAND]", None, "List the commands, or explain one."),
    AdminCommand("quit", None, "Leave the console. The server runs on."),
)
