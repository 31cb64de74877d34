"""The operator's commands on members."""

from tafelrunde.admin.arguments import for_players
from tafelrunde.admin.durations import timestamp
from tafelrunde.admin.people import new_password
from tafelrunde.admin.protocol import Failure, Reply
from tafelrunde.admin.status import MOST_ROWS, table_reply
from tafelrunde.commands.entrance import check_new_name
from tafelrunde.features.members import queries
from tafelrunde.game import counted, number
from tafelrunde.house.people.authenticator import Authenticator, new_code
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.passwords import Passwords
from tafelrunde.house.refusals import Refused
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.uptime import DAY
from tafelrunde.house.runtime.wiring import RandomBytes
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.inbox import Inbox
from tafelrunde.store import invites
from tafelrunde.store.database import Database
from tafelrunde.store.name_keys import name_key

INVITE_DAYS = 30
_MOST_INVITES_AT_ONCE = 200


async def list_accounts(
    beginning: str = "", *, with_all: bool = False, database: Database
) -> Reply:
    most = None if with_all else MOST_ROWS
    total, found = await database.scan(queries.listed, name_key(beginning), most)
    rows = [
        {
            "name": account.name,
            "created": timestamp(account.created),
            "seen": account.seen and timestamp(account.seen),
            "moderator": account.moderator,
            "script": account.script,
        }
        for account in found
    ]
    return table_reply(rows, total, "account", was_cut=len(rows) < total)


async def create(
    name: str,
    *,
    password: str | None = None,
    config: LiveConfig,
    database: Database,
    clock: Clock,
    passwords: Passwords,
    auth: Authenticator,
) -> Reply:
    try:
        check_new_name(name)
    except Refused:
        raise Failure(
            "a name has 3 to 16 letters or digits, begins with a letter, and is no command"
        ) from None
    chosen, hashed = await new_password(password, config, passwords)
    try:
        with auth.claim(name):
            now = int(clock.unix_time())
            account = await database.write(queries.create_if_free, name, hashed, now)
    except Refused:
        account = None
    if account is None:
        raise Failure("an account or a guest has this name")
    if password is not None:
        return Reply(f"Made the account {name}.", {"name": name})
    return Reply(
        f"Made the account {name}. Its password is: {chosen}", {"name": name, "password": chosen}
    )


async def invite(
    count: str = "1", *, config: LiveConfig, database: Database, clock: Clock, random: RandomBytes
) -> Reply:
    if count == "cancel":
        withdrawn = await database.write(invites.withdraw_all)
        return Reply(f"Withdrew {counted(withdrawn, 'code', 'codes')}.", {"withdrawn": withdrawn})
    if not 0 < (wanted := number(count) or 0) <= _MOST_INVITES_AT_ONCE:
        raise Failure(f"COUNT is a number from 1 to {_MOST_INVITES_AT_ONCE}")
    codes, now = [new_code(random) for _ in range(wanted)], int(clock.unix_time())
    expires = now + INVITE_DAYS * DAY
    if not await database.write(invites.add, [*map(invites.digest, codes)], now, expires):
        raise Failure(f"at most {invites.MOST_OPEN} codes are open; 'invite cancel' withdraws them")
    page = config.current.web.address
    links = [f"{page}#/einlass/{code}" for code in codes] if page else []
    lines = (
        [f"{code}  {link}" for code, link in zip(codes, links, strict=True)] if page else [*codes]
    )
    way = "opens its link" if page else "adds #/einlass/CODE to the page's address"
    lines.append(f"For {INVITE_DAYS} days, one new member types 'einlass CODE' or {way}.")
    return Reply("\n".join(lines), {"codes": codes, "links": links, "expires": timestamp(expires)})


async def tell(name: str, text: str, *, directory: Directory, chat: Chat, inbox: Inbox) -> Reply:
    if not (text := for_players(text)):
        raise Failure("there is no text to tell")
    if (player := await directory.find(name)) is None:
        raise Failure(f"nobody named {name!r} is connected or has an account")
    if is_here := directory.is_online(player):
        chat.tell_for_operator(player, text)
    else:
        await inbox.keep_surely(player.entrant(), f"Die Spielleitung teilt dir mit: {text}")
    reply = f"Told {player.name}." if is_here else f"{player.name} reads it at the next login."
    return Reply(reply, {"name": player.name, "delivered": is_here})
