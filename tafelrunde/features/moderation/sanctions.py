"""Imposing, lifting and listing bans and mutes."""

from datetime import UTC, datetime
from ipaddress import ip_network

from tafelrunde.admin.arguments import for_players
from tafelrunde.admin.durations import format_duration, parse_duration
from tafelrunde.admin.protocol import Failure, Reply
from tafelrunde.features.moderation.messages import Muted
from tafelrunde.game import counted
from tafelrunde.house.people.names import check_name
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.people.sanctions import Sanctions, with_reason
from tafelrunde.house.refusals import Refused
from tafelrunde.house.sessions.addresses import address_group
from tafelrunde.house.sessions.eviction import Eviction
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.store import accounts
from tafelrunde.store.database import Database, StoreError
from tafelrunde.store.name_keys import name_key
from tafelrunde.store.sanctions import Sanction, SanctionKind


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
        sessions.notify(player, Muted())
    return reply


async def unmute(name: str, *, roster: Roster, sanctions: Sanctions, sessions: Sessions) -> Reply:
    key = _key(name)
    reply = await _lift(sanctions, "mute", key)
    if player := roster.online.get(key):
        sessions.notify(player, Muted(lifted=True))
    return reply


async def ban(
    who: str,
    duration: str | None = None,
    reason: str = "",
    *,
    database: Database,
    roster: Roster,
    sanctions: Sanctions,
    sessions: Sessions,
    eviction: Eviction,
) -> Reply:
    if duration and not duration[0].isdigit():  # so that a mistyped duration is no ban for good
        duration, reason = None, f"{duration} {reason}"
    (kind, target), reason = _ban_target(who), for_players(reason)
    known = kind == "ban_address" or await _is_known(database, roster, target)
    text, data = await _impose(sanctions, kind, target, duration, known, reason)
    dropped = 0
    if kind == "ban_address":
        for session in [s for s in sessions.all if sanctions.address_ban(s.address_group)]:
            session.close(with_reason("Die Spielleitung hat deine Adresse gesperrt", reason))
            dropped += 1
    else:
        farewell = with_reason("Die Spielleitung hat dich gesperrt", reason)
        for player in roster.named(target):
            dropped += len(sessions.of(player))
            try:
                await eviction.evict(player, farewell)
            except StoreError:
                text += " Their place stays until its clock runs out."
    if dropped:
        text += f" Dropped {counted(dropped, 'connection', 'connections')}."
    return Reply(text, data | {"dropped": dropped})


async def unban(who: str, *, sanctions: Sanctions) -> Reply:
    return await _lift(sanctions, *_ban_target(who))


async def list_sanctions(*, sanctions: Sanctions) -> Reply:
    in_force = sorted(sanctions.in_force(), key=lambda s: (s.kind, s.target))
    text = counted(len(in_force), "sanction is", "sanctions are")
    return Reply(f"{text} in force.", {"total": len(in_force), "rows": list(map(_row, in_force))})


async def _is_known(database: Database, roster: Roster, key: str) -> bool:
    return bool(roster.named(key) or await database.read(accounts.find, key))


async def _impose(
    sanctions: Sanctions,
    kind: SanctionKind,
    target: str,
    duration: str | None,
    known: bool,
    reason: str = "",
) -> Reply:
    seconds = None if duration is None else parse_duration(duration)
    sanction = await sanctions.impose(kind, target, seconds, reason)
    span = f"for {format_duration(seconds)}" if seconds else "until that is lifted"
    note = "" if known else " Nobody has this name at present."
    return Reply(f"{target} is {_state(kind)} {span}.{note}{_unsaved(sanctions)}", _row(sanction))


async def _lift(sanctions: Sanctions, kind: SanctionKind, target: str) -> Reply:
    if not sanctions.find(kind, target):
        raise Failure(f"{target} is not {_state(kind)}; 'sanctions' lists who is")
    await sanctions.lift(kind, target)
    return Reply(f"{target} is no longer {_state(kind)}.{_unsaved(sanctions)}", {"target": target})


def _unsaved(sanctions: Sanctions) -> str:
    warning = " Saving fails, so a restart before it works again undoes this."
    return warning if sanctions.unsaved else ""


def _state(kind: SanctionKind) -> str:
    return "muted" if kind == "mute" else "banned"


def _row(sanction: Sanction) -> dict[str, str | None]:
    until = None if sanction.until is None else datetime.fromtimestamp(sanction.until, UTC)
    return {
        "kind": "mute" if sanction.kind == "mute" else "ban",
        "target": sanction.target,
        "until": f"{until:%Y-%m-%dT%H:%M:%SZ}" if until else None,
        "reason": sanction.reason or None,
    }


def _key(name: str) -> str:
    """The key of a valid name. A key may be longer, and passes too, as 'sanctions' shows keys."""
    key = name_key(name)
    try:
        check_name(name[:16] if name == key and name.isalnum() and len(name) <= 32 else name)
    except Refused:
        raise Failure(f"{name!r} is not a player's name") from None
    return key


def _ban_target(word: str) -> tuple[SanctionKind, str]:
    if "." not in word and ":" not in word:
        return "ban", _key(word)
    try:
        network = ip_network(word, strict=False)
    except ValueError:
        raise Failure(f"{word!r} is not an IP address or a range like 192.0.2.0/24") from None
    widest, single = (8, 32) if network.version == 4 else (16, 64)
    if network.prefixlen < widest:
        raise Failure(f"{word!r} is too wide; the widest range is a /{widest}")
    if network.prefixlen < single:
        return "ban_address", str(network)
    return "ban_address", address_group(str(network.network_address))
