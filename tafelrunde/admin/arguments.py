"""Reading the arguments that several commands take."""

from tafelrunde.admin.protocol import Failure
from tafelrunde.net.typed import clean
from tafelrunde.store import accounts
from tafelrunde.store.accounts import Account
from tafelrunde.store.database import Database
from tafelrunde.store.name_keys import name_key

LONGEST_TEXT = 1000


async def account_named(database: Database, name: str) -> Account:
    account = await database.read(accounts.find, name_key(name))
    if account is None:
        raise Failure(f"there is no account named {name!r}")
    return account


def for_players(text: str) -> str:
    """An operator's text as one line, free of control characters like a player's own."""
    line = " ".join(clean(" ".join(text.split())).split())
    if len(line) > LONGEST_TEXT:
        raise Failure(f"the text is longer than {LONGEST_TEXT} characters")
    return line
