"""Where a request comes from: its client's address, and the site whose page has sent it."""

from ipaddress import IPv6Address, ip_address
from typing import NamedTuple

from aiohttp import hdrs, web
from yarl import URL

from tafelrunde.config.schema import Web
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.addresses import address_group
from tafelrunde.net.admission import Admission, Visitor
from tafelrunde.net.web.wire import WebWire

COOKIE = "tafelrunde"
_MOST_COOKIES = 4


class _Site(NamedTuple):
    scheme: str
    host: str
    port: int | None

    @classmethod
    def of(cls, url: str) -> "_Site":
        try:
            parsed = URL(url)
            return cls(parsed.scheme, (parsed.raw_host or "").lower(), parsed.port)
        except ValueError:
            return cls("", "", None)


class Source:
    """A request's client, site and login cookie. A bad Host or Origin is `Refused`."""

    def __init__(
        self, request: web.BaseRequest, wire: WebWire, config: Web, admission: Admission
    ) -> None:
        headers, host = request.headers, request.headers.get(hdrs.HOST, "")
        self.wire = wire
        self.visitor = _visitor(request, wire.peer, admission)
        self.address = self.visitor.address
        self.address_group = address_group(self.address)
        public = _Site.of(config.public_url) if config.public_url else None
        self.host = _Site.of(f"http://{host}").host
        _check_host(self.host, config, public)
        origin = _Site.of(headers[hdrs.ORIGIN]) if hdrs.ORIGIN in headers else None
        self.https = (
            wire.encrypted
            or (wire.peer.is_proxy and headers.get(hdrs.X_FORWARDED_PROTO) == "https")
            or _Site.of(f"https://{host}") == public
        )
        own = [None, public, _Site.of(f"https://{host}")]
        if not self.https:
            own.append(_Site.of(f"http://{host}"))
        self.foreign = origin not in own
        if self.foreign and origin not in [_Site.of(site) for site in config.origins]:
            raise Refused(
                Code.NOT_ALLOWED,
                "Diese Anfrage kommt von einer fremden Seite, die nicht in web.origins steht.",
            )
        self.secrets = [] if self.foreign else _cookies(request)
        """A browser also sends a cookie of this name that another path or domain has set."""
        self.secret = next(iter(self.secrets), None)
        """Of the login token."""

    @property
    def closed(self) -> bool:
        return self.wire.closed


def _cookies(request: web.BaseRequest) -> list[str]:
    """The values of the login cookie. `request.cookies` keeps only the last, which fits least."""
    pairs = ";".join(request.headers.getall(hdrs.COOKIE, ())).split(";")
    named = (pair.strip().partition("=") for pair in pairs)
    return [value for name, _, value in named if name == COOKIE and value][:_MOST_COOKIES]


def _check_host(name: str, config: Web, public: _Site | None) -> None:
    """Refuse a host name that is not ours: any site can point its own name at this server."""
    if name in ("localhost", config.host.lower(), public and public.host):
        return
    try:
        ip_address(name)
    except ValueError:
        raise Refused(
            Code.NOT_ALLOWED,
            "Unter diesem Namen antwortet der Server erst, wenn er in web.public_url steht.",
        ) from None


def _visitor(request: web.BaseRequest, peer: Visitor, admission: Admission) -> Visitor:
    """The client: the last untrusted address in X-Forwarded-For. Earlier ones may be made up."""
    if not peer.is_proxy:
        return peer
    chain = ",".join(request.headers.getall(hdrs.X_FORWARDED_FOR, ()))
    for entry in reversed(chain.split(",") if chain else ()):
        try:
            # Through its bytes, which drops a zone: that may be any text, and would reach the log.
            address = ip_address(ip_address(entry.strip()).packed)
        except ValueError:
            raise Refused(Code.BAD_ARGUMENT, "X-Forwarded-For nennt keine Adresse.") from None
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        if not admission.trusts(str(address)):
            return Visitor(str(address))
    return peer
