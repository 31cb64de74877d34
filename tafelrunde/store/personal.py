"""All that is stored about one account, for its owner."""

from sqlite3 import Connection

import msgspec

from tafelrunde.features.email import queries as mail
from tafelrunde.features.friends import queries as friends
from tafelrunde.features.records.messages import CharData, ListEntry
from tafelrunde.store import accounts, careers, keys, parking, post, vacations
from tafelrunde.store.unfinished import identity_of


def data_of(db: Connection, key: str) -> CharData | None:
    account = accounts.find(db, key)
    if account is None:
        return None
    own = (account.id,)
    (created,) = db.execute("SELECT created FROM accounts WHERE id = ?", own).fetchone()
    lists = db.execute(
        "SELECT game, list, score, games, wins FROM standings WHERE account = ?", own
    )
    games = db.execute("SELECT game_id FROM participations WHERE account = ? ORDER BY ended", own)
    email, email_unconfirmed = mail.addresses_of(db, account.id)
    return CharData(
        name=account.name,
        created=created,
        settings=msgspec.to_builtins(msgspec.structs.asdict(account.settings)),
        statistics=msgspec.to_builtins(careers.of(db, account.id)),
        lists=[ListEntry(*row) for row in lists],
        games=[game_id for (game_id,) in games],
        running=parking.ids_of(db, identity_of(account.id, None)),
        friends=friends.of(db, account.id),
        post=msgspec.to_builtins(post.everything(db, account.id)),
        vacation_days=vacations.days_taken(db, account.id),
        email=email,
        email_unconfirmed=email_unconfirmed,
        keys=msgspec.to_builtins(keys.of(db, account.id)),
    )
