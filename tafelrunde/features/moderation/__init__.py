"""Players' reports, and the kicks, bans and mutes of operators and moderators."""

from tafelrunde.admin.registry import AdminCommand, register

_DURATIONS = "DURATION is like 90s, 30m, 2h, 7d or 1h30m; without one it lasts until it is lifted."

register(
    AdminCommand(
        "kick NAME [REASON]",
        "features.moderation.sanctions.kick",
        "Take a player out of their game and disconnect them.",
        "They lose their seat and their sign-up, read the REASON, and may log in again.",
        free_text=True,
    ),
    AdminCommand(
        "mute NAME [DURATION]",
        "features.moderation.sanctions.mute",
        "Keep a player from chatting.",
        f"They can still play. {_DURATIONS}",
    ),
    AdminCommand("unmute NAME", "features.moderation.sanctions.unmute", "Lift a mute."),
    AdminCommand(
        "ban NAME|ADDRESS [DURATION] [REASON]",
        "features.moderation.sanctions.ban",
        "Keep a name, an IP address or a range out.",
        "A banned name is kicked. A banned address loses its connections, and an IPv6 address "
        f"stands for its /64. A range is like 192.0.2.0/24. They read the REASON. {_DURATIONS}",
        free_text=True,
    ),
    AdminCommand("unban NAME|ADDRESS", "features.moderation.sanctions.unban", "Lift a ban."),
    AdminCommand(
        "sanctions",
        "features.moderation.sanctions.list_sanctions",
        "List the bans and mutes.",
        logged=False,
    ),
    AdminCommand(
        "reports [NUMBER] [--done]",
        "features.moderation.admin.reports",
        "Show what players have reported.",
        "--done deletes the report with that NUMBER.",
    ),
    AdminCommand(
        "moderator NAME on|off",
        "features.moderation.admin.moderator",
        "Make an account a moderator, or end that.",
        "A moderator reads and closes reports, and mutes, kicks and bans by name, with 'aufsicht'.",
    ),
    AdminCommand(
        "close ROOM",
        "features.moderation.admin.close",
        "Close a room that a player has opened.",
        "Its game is aborted, and everyone in it goes to the hall.",
        warning="This ends the room and its game for good.",
    ),
)
