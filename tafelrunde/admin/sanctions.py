"""Imposing, lifting and listing bans and mutes."""

from datetime import UTC, datetime
from ipaddress import ip_address

from tafelrunde.admin.durations import format_duration, parse_duration
from tafelrunde.admin.eviction import Eviction
from tafelrunde.admin.protocol import Failure, Reply
from tafelrunde.game import counted
from tafelrunde.house.people.names import check_name, name_key
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.people.sanctions import Sanctions
from tafelrunde.house.refusals import Refused
from tafelrunde.house.sessions.addresses import address_group
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.store import accounts
from tafelrunde.store.database import Database
from tafelrunde.store.sanctions import Kind, Sanction


async def mute(
    name: str,
    duration: str | None = None,
    *,
    database: Database,
    roster: Roster,
    sanctions: Sanctions,
    sessions: Sessions,
) -> Reply:
    key = _key(name)
    known = await _is_known(database, roster, key)
    reply = await _impose(sanctions, "mute", key, duration, known)
    if player := roster.online.get(key):
        sessions.tell(
            player, "Die Spielleitung hat dich stummgeschaltet. Spielen kannst du weiter."
        )
    return reply


async def unmute(name: str, *, roster: Roster, sanctions: Sanctions, sessions: Sessions) -> Reply:
    key = _key(name)
    reply = await _lift(sanctions, "mute", key)
    if player := roster.online.get(key):
        sessions.tell(player, "Du darfst wieder reden.")
    return reply


async def ban(
    who: str,
    duration: str | None = None,
    *,
    database: Database,
    roster: Roster,
    sanctions: Sanctions,
    sessions: Sessions,
    eviction: Eviction,
) -> Reply:
    kind, target = _ban_target(who)
    known = kind == "ban_address" or await _is_known(database, roster, target)
    text, data = await _impose(sanctions, kind, target, duration, known)
    dropped = 0
    if kind == "ban_address":
        for session in [s for s in sessions.all if s.address_group == target]:
            session.close("Die Spielleitung hat deine Adresse gesperrt.")
            dropped += 1
    else:
        for player in roster.named(target):
            dropped += roster.is_online(player)
            await eviction.evict(player, "Die Spielleitung hat dich gesperrt.")
    if dropped:
        text += f" Dropped {counted(dropped, 'connection', 'connections')}."
    return Reply(text, data | {"dropped": dropped})


async def unban(who: str, *, sanctions: Sanctions) -> Reply:
    return await _lift(sanctions, *_ban_target(who))


async def listing(*, sanctions: Sanctions) -> Reply:
    in_force = sorted(sanctions.in_force(), key=lambda s: (s.kind, s.target))
    text = counted(len(in_force), "sanction is", "sanctions are")
    return Reply(f"{text} in force.", {"total": len(in_force), "rows": list(map(_row, in_force))})


async def _is_known(database: Database, roster: Roster, key: str) -> bool:
    return bool(roster.named(key) or await database.read(accounts.find, key))


async def _impose(
    sanctions: Sanctions, kind: Kind, target: str, duration: str | None, known: bool
) -> Reply:
    seconds = None if duration is None else parse_duration(duration)
    sanction = await sanctions.impose(kind, target, seconds)
    span = f"for {format_duration(seconds)}" if seconds else "until that is lifted"
    hint = "" if known else " Nobody has this name at present."
    return Reply(f"{target} is {_state(kind)} {span}.{hint}", _row(sanction))


async def _lift(sanctions: Sanctions, kind: Kind, target: str) -> Reply:
    if not sanctions.applies(kind, target):
        raise Failure(f"{target} is not {_state(kind)}; 'sanctions' lists who is")
    await sanctions.lift(kind, target)
    return Reply(f"{target} is no longer {_state(kind)}.", {"target": target})


def _state(kind: Kind) -> str:
    return "muted" if kind == "mute" else "banned"


def _row(sanction: Sanction) -> dict[str, str | None]:
    until = None if sanction.until is None else datetime.fromtimestamp(sanction.until, UTC)
    return {
        "kind": "mute" if sanction.kind == "mute" else "ban",
        "target": sanction.target,
        "until": f"{until:%Y-%m-%dT%H:%M:%SZ}" if until else None,
    }


def _key(name: str) -> str:
    """A key may be longer than a name, and 'sanctions' shows keys, so those pass as well."""
    key = name_key(name)
    try:
        check_name(name[:16] if name == key and name.isalnum() and len(name) <= 32 else name)
    except Refused:
        raise Failure(f"{name!r} is not a player's name") from None
    return key


def _ban_target(word: str) -> tuple[Kind, str]:
    if "." not in word and ":" not in word:
        return "ban", _key(word)
    try:
        address = ip_address(word.removesuffix("/64") if ":" in word else word)
    except ValueError:
        raise Failure(f"{word!r} is not an IP address or an IPv6 /64") from None
    return "ban_address", address_group(str(address))
