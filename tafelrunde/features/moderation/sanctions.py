"""The console's commands that kick, and that impose, lift and list bans and mutes."""

from ipaddress import ip_network

from tafelrunde.admin.arguments import for_players
from tafelrunde.admin.durations import format_duration, parse_duration, timestamp
from tafelrunde.admin.protocol import Failure, Reply
from tafelrunde.features.moderation.enforcer import Enforcer
from tafelrunde.game import counted
from tafelrunde.house.people.names import check_name
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.people.sanctions import Sanctions
from tafelrunde.house.refusals import Refused
from tafelrunde.house.sessions.addresses import address_group
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.store import accounts
from tafelrunde.store.database import Database, StoreError
from tafelrunde.store.name_keys import name_key
from tafelrunde.store.sanctions import Sanction, SanctionKind


async def kick(name: str, reason: str = "", *, roster: Roster, enforcer: Enforcer) -> Reply:
    reason, players = for_players(reason), roster.named(name)
    if not players:
        raise Failure(f"nobody named {name!r} is connected or has a place at a table")
    name = players[0].name
    try:
        await enforcer.kick(name_key(name), reason)
    except StoreError as error:
        raise Failure(
            f"{name} is disconnected, but keeps their place, as saving fails: {error}"
        ) from error
    return Reply(f"Kicked {name}.", {"name": name})


async def mute(
    name: str,
    duration: str | None = None,
    *,
    database: Database,
    roster: Roster,
    sanctions: Sanctions,
    enforcer: Enforcer,
) -> Reply:
    key, seconds = _key(name), _seconds(duration)
    known = await _is_known(database, roster, key)
    return _imposed(sanctions, await enforcer.mute(key, seconds), seconds, known)


async def unmute(name: str, *, sanctions: Sanctions, enforcer: Enforcer) -> Reply:
    return await _lift(sanctions, enforcer, "mute", _key(name))


async def ban(
    who: str,
    duration: str | None = None,
    reason: str = "",
    *,
    database: Database,
    roster: Roster,
    sanctions: Sanctions,
    sessions: Sessions,
    enforcer: Enforcer,
) -> Reply:
    if duration and not duration[0].isdigit():  # so that a mistyped duration is no ban for good
        duration, reason = None, f"{duration} {reason}"
    (kind, target), reason, seconds = _ban_target(who), for_players(reason), _seconds(duration)
    if kind == "ban_address":
        sanction = await sanctions.impose(kind, target, seconds, reason)
        known = is_freed = True
        dropped = [s for s in sessions.all if sanctions.address_ban(s.address_group)]
        for session in dropped:
            session.close(
                sanctions.explained("Die Spielleitung hat deine Adresse gesperrt", reason)
            )
    else:
        known = await _is_known(database, roster, target)
        dropped = [session for player in roster.named(target) for session in sessions.of(player)]
        sanction, is_freed = await enforcer.ban(target, seconds, reason)
    text, data = _imposed(sanctions, sanction, seconds, known)
    if not is_freed:
        text += " Their place stays until its clock runs out."
    if dropped:
        text += f" Dropped {counted(len(dropped), 'connection', 'connections')}."
    return Reply(text, data | {"dropped": len(dropped)})


async def unban(who: str, *, sanctions: Sanctions, enforcer: Enforcer) -> Reply:
    return await _lift(sanctions, enforcer, *_ban_target(who))


async def list_sanctions(*, sanctions: Sanctions) -> Reply:
    in_force = sorted(sanctions.in_force(), key=lambda s: (s.kind, s.target))
    text = counted(len(in_force), "sanction is", "sanctions are")
    return Reply(f"{text} in force.", {"total": len(in_force), "rows": list(map(_row, in_force))})


async def _is_known(database: Database, roster: Roster, key: str) -> bool:
    return bool(roster.named(key) or await database.read(accounts.find, key))


def _seconds(duration: str | None) -> int | None:
    return None if duration is None else parse_duration(duration)


def _imposed(sanctions: Sanctions, sanction: Sanction, seconds: int | None, known: bool) -> Reply:
    span = f"for {format_duration(seconds)}" if seconds else "until that is lifted"
    note = "" if known else " Nobody has this name at present."
    text = f"{sanction.target} is {_state(sanction.kind)} {span}.{note}{_unsaved(sanctions)}"
    return Reply(text, _row(sanction))


async def _lift(sanctions: Sanctions, enforcer: Enforcer, kind: SanctionKind, target: str) -> Reply:
    if not sanctions.find(kind, target):
        raise Failure(f"{target} is not {_state(kind)}; 'sanctions' lists who is")
    await enforcer.lift(kind, target)
    return Reply(f"{target} is no longer {_state(kind)}.{_unsaved(sanctions)}", {"target": target})


def _unsaved(sanctions: Sanctions) -> str:
    warning = " Saving fails, so a restart before it works again undoes this."
    return warning if sanctions.unsaved else ""


def _state(kind: SanctionKind) -> str:
    return "muted" if kind == "mute" else "banned"


def _row(sanction: Sanction) -> dict[str, str | None]:
    return {
        "kind": "mute" if sanction.kind == "mute" else "ban",
        "target": sanction.target,
        "until": timestamp(sanction.until) if sanction.until else None,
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
