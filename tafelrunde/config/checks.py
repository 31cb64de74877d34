"""The checks that a configuration must pass beyond the types of its keys."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from ipaddress import IPv6Network, ip_interface
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from msgspec.structs import asdict

from tafelrunde.config.schema import Config, Mail, Recurring, RoomConfig
from tafelrunde.config.sender import parse_sender
from tafelrunde.game import fold
from tafelrunde.game.fitting import KeyPath, Misfit

_HALL = "halle"
_ROOM_ID = re.compile(r"\w[\w-]*")
_TIME = re.compile(r"([01]?[0-9]|2[0-3]):[0-5][0-9]")
_HOST = re.compile(r"[\w.:%-]+")
_SERVICE = re.compile(r"(\*\.)?[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*(:[0-9]{1,5})?")
_ORIGIN = r"https?://(?:[A-Za-z0-9.-]+|\[[0-9A-Fa-f:]+\])(?::[0-9]{1,5})?"
_CONTROL_CATEGORIES = ("Cc", "Cf", "Cs", "Zl", "Zp")
_EMOJI_JOINER = "\u200d"
_IPV4_AS_IPV6 = IPv6Network("::ffff:0:0/96")


def faults(config: Config) -> Iterator[Misfit]:
    yield from text_faults(config.name, ("name",))
    yield from host_faults(config.listen.host, ("listen", "host"))
    yield from text_faults(config.data_dir, ("data_dir",))
    yield from _own_words_faults(config)
    yield from _timezone_faults(config.timezone, ("timezone",))
    yield from _tls_faults(config)
    yield from _proxy_faults(config.proxy.trusted)
    yield from _mail_faults(config.mail)
    yield from _web_faults(config)
    for index, service in enumerate(config.push.services):
        if not _SERVICE.fullmatch(service):
            wanted = "a host such as push.example.org, *.example.org or push.example.org:8443"
            yield Misfit(("push", "services", index), f"expected {wanted}, but found {service!r}")
    if config.ssh.port == config.listen.port != 0:
        yield Misfit(("ssh", "port"), f"{config.ssh.port} is the port of plain telnet too")
    other_door = config.tls.key or config.web.is_public or config.ssh.port is not None
    if not (config.access.plain_telnet or other_door):
        yield Misfit(
            ("access", "plain_telnet"),
            "false would leave no way in; name tls.certificate and tls.key as well, "
            "or ssh.port, or web.public_url",
        )
    idle = config.idle
    if idle.warn_seconds >= idle.kick_seconds:
        yield Misfit(
            ("idle",),
            f"warn_seconds ({idle.warn_seconds:g}) must be less than"
            f" kick_seconds ({idle.kick_seconds:g})",
        )
    yield from _room_faults(config.rooms)
    yield from _tournament_faults(config.tournaments)


def text_faults(text: str, path: KeyPath) -> Iterator[Misfit]:
    if not text.strip():
        yield Misfit(path, "must not be empty")
    for character in text:
        if unicodedata.category(character) in _CONTROL_CATEGORIES and character != _EMOJI_JOINER:
            yield Misfit(path, f"must not contain the control character U+{ord(character):04X}")


def host_faults(host: str, path: KeyPath) -> Iterator[Misfit]:
    # An empty host would open the server on every interface. One colon means a port.
    if not _HOST.fullmatch(host) or host.count(":") == 1:
        wanted = "a host name or an address such as 127.0.0.1 or ::1, without a port"
        yield Misfit(path, f"expected {wanted}, but found {host!r}")


def _own_words_faults(config: Config) -> Iterator[Misfit]:
    if config.contact is not None:
        yield from text_faults(config.contact, ("contact",))
    for key, file in asdict(config.texts).items():
        if file is not None:
            yield from text_faults(file, ("texts", key))


def _timezone_faults(name: str, path: KeyPath) -> Iterator[Misfit]:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        yield Misfit(path, f"expected a time zone such as Europe/Berlin, but found {name!r}")


def _tls_faults(config: Config) -> Iterator[Misfit]:
    tls = config.tls
    for key, file in (("certificate", tls.certificate), ("key", tls.key)):
        if file is not None:
            yield from text_faults(file, ("tls", key))
    if (tls.certificate is None) != (tls.key is None):
        missing = "key" if tls.key is None else "certificate"
        yield Misfit(("tls",), f"certificate and key go together, and '{missing}' is missing")
    if tls.key is not None and tls.port == config.listen.port != 0:
        yield Misfit(("tls", "port"), f"{tls.port} is the port of plain telnet too")


def _web_faults(config: Config) -> Iterator[Misfit]:
    web = config.web
    yield from host_faults(web.host, ("web", "host"))
    if web.port == config.listen.port != 0:
        yield Misfit(("web", "port"), f"{web.port} is the port of plain telnet too")
    url = web.public_url
    if url is not None and not re.fullmatch(rf"{_ORIGIN}(/[\w.~%/-]*)?", url, re.ASCII):
        wanted = "an address in ASCII such as https://example.org/ or https://example.org/spiel/"
        yield Misfit(("web", "public_url"), f"expected {wanted}, but found {url!r}")
    for index, origin in enumerate(web.origins):
        if not re.fullmatch(f"{_ORIGIN}/?", origin):
            wanted = "a site in ASCII such as https://example.org, without a path"
            yield Misfit(("web", "origins", index), f"expected {wanted}, but found {origin!r}")


def _proxy_faults(trusted: Sequence[str]) -> Iterator[Misfit]:
    for index, entry in enumerate(trusted):
        here = ("proxy", "trusted", index)
        try:
            found = ip_interface(entry)
        except ValueError:
            wanted = "an address or a network such as 127.0.0.1 or 10.0.0.0/8"
            yield Misfit(here, f"expected {wanted}, but found {entry!r}")
            continue
        # Trust is not widened by a guess.
        if found.ip != found.network.network_address:
            yield Misfit(
                here, f"write {found.ip} for the one address, or {found.network} for its network"
            )
        elif found.ip in _IPV4_AS_IPV6:
            yield Misfit(here, f"write {entry!r} as IPv4, which is how such a peer is seen")


def _mail_faults(mail: Mail) -> Iterator[Misfit]:
    if mail.host is None:
        return
    yield from host_faults(mail.host, ("mail", "host"))
    for key in ("user", "password_file", "sender"):
        if (text := getattr(mail, key)) is not None:
            yield from text_faults(text, ("mail", key))
    if (mail.user is None) != (mail.password_file is None):
        missing = "user" if mail.user is None else "password_file"
        yield Misfit(("mail",), f"user and password_file go together, and '{missing}' is missing")
    if mail.sender is None:
        yield Misfit(("mail",), "'sender' is missing: the address that mail comes from")
        return
    try:
        parse_sender(mail.sender)
    except ValueError:
        wanted = "one ASCII address such as spiel@example.org or Name <spiel@example.org>"
        yield Misfit(("mail", "sender"), f"expected {wanted}, but found {mail.sender!r}")


def _room_faults(rooms: Sequence[RoomConfig]) -> Iterator[Misfit]:
    if not rooms:
        yield Misfit(("rooms",), "name at least one room, or leave the key out for the usual ones")
    taken = {_HALL: "the hall"}
    for index, room in enumerate(rooms):
        here = ("rooms", index)
        if not _ROOM_ID.fullmatch(room.id):
            yield Misfit((*here, "id"), f"must be one word, as players type it, not {room.id!r}")
        if room.id.isdigit():
            yield Misfit((*here, "id"), "must not be a number, since rooms are numbered too")
        if owner := taken.get(fold(room.id)):
            yield Misfit((*here, "id"), f"{room.id!r} is already the id of {owner}")
        taken[fold(room.id)] = f"the room {room.name!r}"
        yield from text_faults(room.name, (*here, "name"))
        if room.description is not None:
            yield from text_faults(room.description, (*here, "description"))


def _tournament_faults(entries: Sequence[Recurring]) -> Iterator[Misfit]:
    for index, entry in enumerate(entries):
        here = ("tournaments", index)
        yield from text_faults(entry.name, (*here, "name"))
        if any(other.name == entry.name for other in entries[:index]):
            yield Misfit((*here, "name"), f"{entry.name!r} is already another tournament's name")
        if not _TIME.fullmatch(entry.time):
            yield Misfit(
                (*here, "time"), f"expected a time such as 19:30, but found {entry.time!r}"
            )
        yield from _timezone_faults(entry.timezone, (*here, "timezone"))
