"""What finished games leave: leaderboards, statistics, lists of games and replays."""

from tafelrunde.admin.registry import AdminCommand, register

register(
    AdminCommand(
        "void GAME",
        "features.records.admin.void",
        "Take back a finished game's points, and correct the ratings.",
        "GAME is its number. Its record stays, marked as void.",
        warning="This takes the game off the lists for good.",
    ),
    AdminCommand(
        "prune AGE",
        "features.records.admin.prune",
        "Remove finished games that had no account in them.",
        "Only those older than AGE, a duration like 30d.",
        warning="This deletes those games for good.",
    ),
    AdminCommand(
        "points GAME NAME POINTS [--solo]",
        "features.records.admin.points",
        "Correct a player's points on a Bestenliste.",
        "+5 adds, -5 takes away, and 5 sets. With --solo it is the solo list.",
    ),
    AdminCommand(
        "reset GAME",
        "features.records.admin.reset",
        "Empty a game's Bestenliste.",
        "Its solo and monthly lists and its ratings go too. Statistics and records stay.",
        warning="This deletes everyone's standings in that game for good.",
    ),
)
