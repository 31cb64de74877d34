"""Gathering all that is stored about one account, for its owner."""

from collections.abc import Callable
from sqlite3 import Connection
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from tafelrunde.output.hints import worded
from tafelrunde.output.packages import AccountExport, ExportPart
from tafelrunde.store import accounts, keys, parking, post, rooms, vacations
from tafelrunde.store.accounts import Account

Export = Callable[[Connection, Account], ExportPart]

_UNFINISHED = """
SELECT rounds.id FROM rounds, json_each(round, '$.entrants')
WHERE instr(round, :mention) AND json_extract(value, '$.account') = :account
    OR instr(round, :guest) AND json_extract(value, '$.guest_code_hash') = :guest
"""


def export(db: Connection, key: str, *parts: Export) -> dict[str, Any] | None:
    """Gather the core's fields and those of `parts`. It reads whole tables: use `Database.scan`."""
    account = accounts.find(db, key)
    if account is None:
        return None
    found = (msgspec.to_builtins(part(db, account)) for part in (_core_part, *parts))
    return {name: value for fields in found for name, value in fields.items()}


def _core_part(db: Connection, account: Account) -> AccountExport:
    own, identity = (account.id,), account.identity
    mention = {
        "account": account.id,
        "mention": f'"account":{account.id}',
        "guest": account.guest_code_hash,
    }
    running = {*parking.ids_of(db, identity), *(id_ for (id_,) in db.execute(_UNFINISHED, mention))}
    logins = db.execute("SELECT expires FROM tokens WHERE account = ? ORDER BY expires", own)
    items = post.everything(db, account.id)
    return AccountExport(
        name=account.name,
        created=account.created,
        settings=asdict(account.settings),
        running=sorted(running),
        post=[replace(item, text=worded(item.text, hints=True)) for item in items],
        vacation_days=vacations.days_taken(db, account.id),
        keys=[asdict(key) for key in keys.of(db, account.id)],
        logins=[expires for (expires,) in logins],
        rooms=[r.name for r in rooms.load(db) if identity in (r.opener, r.host, *r.invited)],
        seen=account.seen,
        moderator=account.moderator,
        script=account.script,
    )
