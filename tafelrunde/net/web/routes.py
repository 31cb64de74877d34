"""From a request to its answer, with the checks and headers that all of them get."""

import asyncio
import inspect
import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from ipaddress import ip_address
from time import monotonic

import msgspec
from aiohttp import hdrs, web

from tafelrunde.house.people.privacy import require_may_open
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.throttle import Allowances
from tafelrunde.house.sessions.addresses import address_group
from tafelrunde.house.sessions.hooks import Document, Form, Hooks
from tafelrunde.house.sessions.web_logins import WebLogins
from tafelrunde.house.views.refusals import refusal_for
from tafelrunde.net.gateway import Gateway
from tafelrunde.net.web import qr_codes
from tafelrunde.net.web.files import Files
from tafelrunde.net.web.forms import Forms, fields_of
from tafelrunde.net.web.manifest import manifest
from tafelrunde.net.web.replies import as_json, refusal
from tafelrunde.net.web.source import Source
from tafelrunde.net.web.websockets import WebSockets
from tafelrunde.net.web.wire import WebWire
from tafelrunde.output.packages import Package
from tafelrunde.store import archive
from tafelrunde.store.database import Database

REQUESTS_IN_TEN_SECONDS = 1000
"""For each address; further ones wait."""
_REQUESTS_FOR_A_RECORD = 20
_REQUESTS_FOR_A_QR_CODE = 100
_RECORD = re.compile(r"([0-9]{1,12})\.json")

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Server": "Tafelrunde",
}


@dataclass(eq=False)
class Routes:
    _config: LiveConfig
    _database: Database
    _hooks: Hooks
    _gateway: Gateway
    _files: Files
    _forms: Forms
    _logins: WebLogins
    _sockets: WebSockets

    def __post_init__(self) -> None:
        self._requests = Allowances(seconds=10)

    async def answer(self, request: web.BaseRequest) -> web.StreamResponse:
        try:
            response = await self._checked(request)
        except ConnectionError as error:
            error.__traceback__ = None  # aiohttp keeps the error, and its frames keep the request
            response = web.Response(status=HTTPStatus.BAD_REQUEST)
        except Exception as error:
            response = refusal(request, refusal_for(error))
        if not response.prepared:
            response.headers.update(_HEADERS)
            response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")
        return response

    async def _checked(self, request: web.BaseRequest) -> web.StreamResponse:
        if (wire := WebWire.of(request)) is None:
            raise ConnectionResetError
        wire.renew_patience()
        if not wire.peer.is_proxy:  # first, so that a refused request counts too
            await self._wait_for_turn(wire, wire.peer.address)
        source = Source(request, wire, self._config.current.web, self._gateway.admission)
        if wire.peer.is_proxy and not source.visitor.is_proxy:
            await self._wait_for_turn(wire, source.address)
        if self._gateway.tls and not (wire.encrypted or _is_near(wire)):
            secure = f"https://{request.host}{request.rel_url}"
            return web.Response(status=HTTPStatus.TEMPORARY_REDIRECT, headers={"Location": secure})
        if source.secrets[1:]:
            in_force = [secret for secret in source.secrets if await self._logins.find(secret)]
            source.secret = next(iter(in_force), None)
        return await self._route(request, source)

    async def _route(self, request: web.BaseRequest, source: Source) -> web.StreamResponse:
        match request.method, request.path.split("/")[1:]:
            case "GET", ["ws"]:
                return await self._sockets.serve(request, source)
            case "POST", ["login" | "signup" | "guest" | "logout" as form]:
                return await self._forms.submit(request, source, form)
            case "GET" | "HEAD", ["me"]:
                return await self._forms.me(source)
            case "GET" | "HEAD", ["records", name] if found := _RECORD.fullmatch(name):
                return await self._record(source, int(found[1]), request.query.get("code", ""))
            case "GET" | "HEAD", ["manifest.webmanifest"]:
                return manifest(self._config.current.name)
            case "POST", ["qr"]:
                await self._wait_for_turn(source.wire, source.address, _REQUESTS_FOR_A_QR_CODE)
                return await qr_codes.answer(request)
        return await self._feature_or_file(request, source)

    async def _feature_or_file(self, request: web.BaseRequest, source: Source) -> web.Response:
        match request.method, request.path.split("/")[1:]:
            case "GET" | "HEAD", ["public", name, *rest] if name in self._hooks.public:
                return await self._look_up(source, self._hooks.public[name], rest)
            case "GET" | "HEAD", [name] if name in self._hooks.open_pages:
                return _served(self._hooks.open_pages[name]())
            case "GET" | "HEAD", [name, file] if name in self._hooks.downloads:
                await self._wait_for_turn(source.wire, source.address, _REQUESTS_FOR_A_RECORD)
                await self._require_admitted(source)
                return _served(await self._hooks.downloads[name](file))
            case "POST", [name] if name in self._hooks.forms:
                return await self._form(request, source, self._hooks.forms[name])
            case "GET" | "HEAD", parts if response := await self._files.serve(request, parts):
                return response
        raise _no_such_page()

    async def _look_up(
        self, source: Source, find: Callable[..., Awaitable[Sequence[Package]]], parts: list[str]
    ) -> web.Response:
        await self._wait_for_turn(source.wire, source.address, _REQUESTS_FOR_A_RECORD)
        await self._require_admitted(source)
        try:
            inspect.signature(find).bind(*parts)
        except TypeError:
            raise _no_such_page() from None
        return as_json([{"package": found.package, "data": found} for found in await find(*parts)])

    async def _form(
        self, request: web.BaseRequest, source: Source, take: Callable[[Form], Awaitable[object]]
    ) -> web.Response:
        await self._wait_for_turn(source.wire, source.address, _REQUESTS_FOR_A_RECORD)
        token = await self._logins.find(source.secret) if source.secret else None
        if token is None:
            raise Refused(Code.NOT_LOGGED_IN, "Dafür musst du dich erst anmelden.")
        return as_json(await take(Form(token, await fields_of(request), source.host)))

    async def _require_admitted(self, source: Source) -> None:
        """Where guests are not let in, only members may look at games and lists."""
        if not self._config.current.access.guests:
            token = await self._logins.find(source.secret) if source.secret else None
            if token is None or token.account is None:
                raise Refused(Code.ACCOUNT_NEEDED, "Dafür musst du dich hier anmelden.")

    async def _record(self, source: Source, game_id: int, code: str) -> web.Response:
        await self._wait_for_turn(source.wire, source.address, _REQUESTS_FOR_A_RECORD)
        await self._require_admitted(source)
        setup = await self._database.read(archive.setup_of, game_id)
        if setup is None:
            raise Refused(Code.NO_GAME, "Eine beendete Partie mit dieser Nummer gibt es nicht.")
        if setup.audience is not None:
            require_may_open(setup, await self._logins.identity(source.secret or ""), code)
        # Encoded on the reading thread, since a long game would hold up the loop.
        body = await self._database.read(
            lambda db: msgspec.json.encode(archive.record(db, game_id))
        )
        return _served(Document("application/json", body, f"partie-{game_id}.json"))

    async def _wait_for_turn(self, wire: WebWire, address: str, cost: int = 1) -> None:
        limits = self._config.current.limits
        most = limits.for_address(limits.rate(REQUESTS_IN_TEN_SECONDS))
        while self._requests.take(address_group(address), most, monotonic(), cost):
            await asyncio.sleep(1)
            if wire.closed:
                raise ConnectionResetError


def _served(document: Document) -> web.Response:
    headers = {hdrs.CONTENT_TYPE: document.content_type}
    if document.filename:
        headers[hdrs.CONTENT_DISPOSITION] = f'attachment; filename="{document.filename}"'
    return web.Response(body=document.body, headers=headers)


def _no_such_page() -> Refused:
    return Refused(Code.UNKNOWN_COMMAND, "Diese Seite gibt es nicht.")


def _is_near(wire: WebWire) -> bool:
    """Whether plain HTTP crosses no network that is not the operator's."""
    return wire.peer.is_proxy or ip_address(wire.peer.address).is_loopback
