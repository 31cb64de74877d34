"""All that the commands act on in a running server, and the reading of their arguments."""

import asyncio
from collections.abc import Callable

from tafelrunde.admin.countdown import Countdown
from tafelrunde.admin.protocol import Failure
from tafelrunde.admin.reloader import Reloader
from tafelrunde.house.house import House
from tafelrunde.house.people.names import name_key
from tafelrunde.net.typed import clean
from tafelrunde.store import accounts
from tafelrunde.store.accounts import Account

LONGEST_TEXT = 1000


class Controls:
    def __init__(self, house: House, reloader: Reloader, stop: Callable[[], None]) -> None:
        self.house = house
        self.services = house.services
        self.reloader = reloader
        self.countdown = Countdown(house, stop)
        self.backup_lock = asyncio.Lock()

    async def account(self, name: str) -> Account:
        account = await self.services.database.read(accounts.find, name_key(name))
        if account is None:
            raise Failure(f"there is no account named {name!r}")
        return account


def for_players(text: str) -> str:
    """An operator's text as one line, free of control characters like a player's own."""
    line = " ".join(clean(" ".join(text.split())).split())
    if len(line) > LONGEST_TEXT:
        raise Failure(f"the text is longer than {LONGEST_TEXT} characters")
    return line
