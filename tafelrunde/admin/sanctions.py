"""Imposing, lifting and listing bans and mutes."""

from datetime import UTC, datetime
from ipaddress import ip_address

from tafelrunde.admin.controls import Controls
from tafelrunde.admin.durations import format_duration, parse_duration
from tafelrunde.admin.people import evict
from tafelrunde.admin.protocol import Failure, Reply
from tafelrunde.game import counted
from tafelrunde.house.people.names import check_name, name_key
from tafelrunde.house.refusals import Refused
from tafelrunde.house.sessions.addresses import address_group
from tafelrunde.store import accounts
from tafelrunde.store.sanctions import Kind, Sanction


async def mute(controls: Controls, name: str, duration: str | None = None) -> Reply:
    key = _key(name)
    reply = await _impose(controls, "mute", key, duration)
    if player := controls.services.roster.online.get(key):
        player.tell("Die Spielleitung hat dich stummgeschaltet. Spielen kannst du weiter.")
    return reply


async def unmute(controls: Controls, name: str) -> Reply:
    key = _key(name)
    reply = await _lift(controls, "mute", key)
    if player := controls.services.roster.online.get(key):
        player.tell("Du darfst wieder reden.")
    return reply


async def ban(controls: Controls, who: str, duration: str | None = None) -> Reply:
    kind, target = _ban_target(who)
    text, data = await _impose(controls, kind, target, duration)
    dropped = 0
    if kind == "ban_address":
        for session in [s for s in controls.house.sessions if s.address_group == target]:
            session.close("Die Spielleitung hat deine Adresse gesperrt.")
            dropped += 1
    elif player := controls.services.roster.known.get(target):
        dropped += player.session is not None
        await evict(controls, player, "Die Spielleitung hat dich gesperrt.")
    if dropped:
        text += f" Dropped {counted(dropped, 'connection', 'connections')}."
    return Reply(text, data | {"dropped": dropped})


async def unban(controls: Controls, who: str) -> Reply:
    return await _lift(controls, *_ban_target(who))


async def listing(controls: Controls) -> Reply:
    in_force = sorted(controls.house.sanctions.in_force(), key=lambda s: (s.kind, s.target))
    text = counted(len(in_force), "sanction is", "sanctions are")
    return Reply(f"{text} in force.", {"total": len(in_force), "rows": list(map(_row, in_force))})


async def _impose(controls: Controls, kind: Kind, target: str, duration: str | None) -> Reply:
    services = controls.services
    seconds = None if duration is None else parse_duration(duration)
    account = await services.database.read(accounts.find, target)
    known = account or kind == "ban_address" or target in services.roster.known
    sanction = Sanction(kind, target, seconds and services.clock.unix_time() + seconds)
    await controls.house.sanctions.impose(sanction)
    span = f"for {format_duration(seconds)}" if seconds else "until that is lifted"
    hint = "" if known else " Nobody has this name at present."
    return Reply(f"{target} is {_state(kind)} {span}.{hint}", _row(sanction))


async def _lift(controls: Controls, kind: Kind, target: str) -> Reply:
    if not controls.house.sanctions.applies(kind, target):
        raise Failure(f"{target} is not {_state(kind)}; 'sanctions' lists who is")
    await controls.house.sanctions.lift(kind, target)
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
