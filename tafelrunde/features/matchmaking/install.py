"""What seeks and challenges add to the server."""

from tafelrunde.features.matchmaking import commands, queries  # noqa: F401 - registers the commands
from tafelrunde.features.matchmaking.board import SeekBoard
from tafelrunde.features.matchmaking.challenges import Challenges
from tafelrunde.features.matchmaking.seeks import Seeks
from tafelrunde.features.matchmaking.sequels import Sequels
from tafelrunde.house.runtime.wiring import Parts
from tafelrunde.house.sessions.hooks import Hooks


def install(parts: Parts, hooks: Hooks) -> None:
    parts.add(SeekBoard)
    seeks, challenges = parts.add(Seeks), parts.add(Challenges)
    parts.add(Sequels)
    hooks.alerts.append(challenges.alerts)
    hooks.standing_offers.append(challenges.standing_offer)
    hooks.load += seeks.load, challenges.load
    hooks.login += challenges.on_login, seeks.on_login
    hooks.logout.append(seeks.on_logout)
    hooks.ignore.append(challenges.end_ignored)
    hooks.ban += seeks.withdraw, challenges.withdraw
    hooks.export.append(queries.export)
