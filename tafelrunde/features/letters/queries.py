"""Storing letters. They lie in the `post` table, beside the core's notices and chat."""

from collections.abc import Sequence
from sqlite3 import Connection

from tafelrunde.features.letters.messages import LettersExport, SentLetter
from tafelrunde.store import post
from tafelrunde.store.accounts import Account
from tafelrunde.store.post import Item
from tafelrunde.store.rows import marks

MOST_UNREAD = 100
MOST_FROM_ONE_SENDER = 10


def send(db: Connection, account: int, letter: Item) -> bool:
    """Store a letter. False if the account's box is full, or holds too many from this sender."""
    unread, own = db.execute(
        "SELECT count(*), total(sender = ?) FROM post"
        " WHERE account = ? AND kind = 'letter' AND NOT read",
        (letter.sender, account),
    ).fetchone()
    if unread >= MOST_UNREAD or own >= MOST_FROM_ONE_SENDER:
        return False
    post.keep(db, [account], letter)
    return True


def letters(db: Connection, account: int) -> list[Item]:
    return post.select(db, "account = ? AND kind = 'letter'", account)


def mark_read(db: Connection, ids: Sequence[int]) -> None:
    db.execute(f"UPDATE post SET read = 1 WHERE id IN ({marks(len(ids))})", ids)


def unread(db: Connection, account: int) -> list[Item]:
    return post.select(db, "account = ? AND kind = 'letter' AND NOT read", account)


def export(db: Connection, account: Account) -> LettersExport:
    rows = db.execute(
        "SELECT name, sent, text FROM post JOIN accounts ON accounts.id = account"
        " WHERE kind = 'letter' AND sender = ? ORDER BY post.id",
        (account.name,),
    )
    return LettersExport([SentLetter(*row) for row in rows])
