"""Players' reports, and the operator's bans and mutes."""

from tafelrunde.admin.registry import register
from tafelrunde.admin.syntax import AdminCommand, Flag, Positional

_DURATIONS = "DURATION is like 90s, 30m, 2h, 7d or 1h30m; without one it lasts until it is lifted."

register(
    AdminCommand(
        "mute",
        [Positional("NAME"), Positional("DURATION", optional=True)],
        "features.moderation.sanctions.mute",
        "Keep a player from chatting.",
        f"They can still play. {_DURATIONS}",
    ),
    AdminCommand(
        "unmute", [Positional("NAME")], "features.moderation.sanctions.unmute", "Lift a mute."
    ),
    AdminCommand(
        "ban",
        [
            Positional("NAME|ADDRESS"),
            Positional("DURATION", optional=True),
            Positional("REASON", optional=True, free_text=True),
        ],
        "features.moderation.sanctions.ban",
        "Keep a name, an IP address or a range out.",
        "A banned name is kicked. A banned address loses its connections, and an IPv6 address "
        f"stands for its /64. A range is like 192.0.2.0/24. They read the REASON. {_DURATIONS}",
    ),
    AdminCommand(
        "unban", [Positional("NAME|ADDRESS")], "features.moderation.sanctions.unban", "Lift a ban."
    ),
    AdminCommand(
        "sanctions",
        [],
        "features.moderation.sanctions.listing",
        "List the bans and mutes.",
        logged=False,
    ),
    AdminCommand(
        "reports",
        [Positional("NUMBER", optional=True)],
        "features.moderation.admin.reports",
        "Show what players have reported.",
        "--done deletes the report with that NUMBER.",
        flags=[Flag("--done")],
    ),
    AdminCommand(
        "close",
        [Positional("ROOM")],
        "features.moderation.admin.close",
        "Close a room that a player has opened.",
        "Its game is aborted, and everyone in it goes to the hall.",
        warning="This ends the room and its game for good.",
    ),
)
