"""The commands that examine the server, for the registry. None takes an argument."""

EXAMINATIONS = (
    (
        "health",
        "upkeep.health",
        "Say what is wrong, and fail if anything is.",
        "It covers saving, known damage, automatic backups, free disk, the bots' worker, file "
        "descriptors and the log. It does not read the database; 'check' does.",
    ),
    (
        "check",
        "upkeep.check",
        "Read the whole database, and fail if it is damaged.",
        "Games go on meanwhile. Every backup gets the same check.",
    ),
)
"""Each with its name, handler, summary and details."""
