"""The forms for signing up, logging in and out and entering as a guest, and their cookie."""

from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import parse_qsl

from aiohttp import hdrs, web
from msgspec.structs import asdict

from tafelrunde.game import counted
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.sessions.web_logins import LIFETIME_SECONDS, WebLogins
from tafelrunde.house.tables.tables import Tables
from tafelrunde.net.typed import clean
from tafelrunde.net.web.files import Files
from tafelrunde.net.web.replies import as_json, wants_json
from tafelrunde.net.web.source import COOKIE, Source
from tafelrunde.play.edition import Edition

MOST_FORM_BYTES = 16384


@dataclass(eq=False)
class Forms:
    _config: LiveConfig
    _clock: Clock
    _rooms: Rooms
    _tables: Tables
    _files: Files
    _logins: WebLogins

    async def me(self, source: Source) -> web.Response:
        """Who is logged in, and what the page must know before a login."""
        return await self._describe(source, source.secret)

    async def submit(self, request: web.BaseRequest, source: Source, form: str) -> web.Response:
        if source.foreign:
            raise Refused(
                Code.NOT_ALLOWED, "Anmelden kannst du dich nur auf der Seite des Servers."
            )
        if "careful" in request.query and source.secret:
            await self._protect_guest(source.secret)
        secret = None if form == "logout" else await self._enter(request, source, form)
        if source.secret:
            await self._logins.log_out(source.secret)
        if wants_json(request):
            response = await self._describe(source, secret)
        else:
            response = web.Response(status=HTTPStatus.SEE_OTHER, headers={hdrs.LOCATION: "./"})
        _set_cookie(response, source, secret)
        return response

    async def _protect_guest(self, secret: str) -> None:
        """Refuse to end the login of a guest who has games: it is their only way back to them."""
        token, identity = await self._logins.find(secret), await self._logins.identity(secret)
        if token is None or identity is None or token.account is not None:
            return
        games = {table.game.id for table in self._tables.of(identity)}
        games.update(await self._tables.parked_ids(identity))
        if games:
            raise Refused(
                Code.STILL_PLAYING,
                f"In diesem Browser hat der Gast {token.name} noch "
                f"{counted(len(games), 'offene Partie', 'offene Partien')}. "
                "Ohne Konto führt danach kein Weg dorthin zurück.",
            )

    async def _enter(self, request: web.BaseRequest, source: Source, form: str) -> str:
        fields = await fields_of(request)
        name, password = (self._as_typed(fields.get(key, "")) for key in ("name", "password"))
        if form == "guest":
            return await self._logins.visit(source, name)
        if not (name and password):
            raise Refused(Code.BAD_ARGUMENT, "Gib deinen Namen und dein Passwort an.")
        if form == "signup":
            code = self._as_typed(fields.get("code", ""))
            return await self._logins.sign_up(source, name, password, code)
        return await self._logins.log_in(source, name, password)

    def _as_typed(self, text: str) -> str:
        """Clean a field as telnet input is cleaned, so that one password opens every door."""
        limit = self._config.current.limits.line_length
        if 0 < limit < len(text):
            raise Refused(
                Code.LINE_TOO_LONG, f"Die Eingabe ist zu lang: erlaubt sind {limit} Zeichen."
            )
        return clean(text).strip()

    async def _describe(self, source: Source, secret: str | None) -> web.Response:
        token, config = await self._logins.find(secret) if secret else None, self._config.current
        release = await self._files.mark()
        response = as_json(
            {
                "name": token and token.name,
                "guest": token is not None and token.account is None,
                "server": config.name,
                "guests": config.access.guests,
                "new_accounts": config.access.new_accounts,
                "public_url": config.web.address,
                "standard_seconds": config.idle.kick_seconds,
                "contact": config.contact,
                "texts": [kind for kind, file in asdict(config.texts).items() if file],
                "release": release,
                "now": self._clock.unix_time(),
                "games": [_about(edition) for edition in self._rooms.editions.values()],
            }
        )
        if token:  # it lasts from the latest visit
            _set_cookie(response, source, secret)
        return response


def _about(edition: Edition) -> dict[str, object]:
    game = edition.game
    return {
        "name": game.name,
        "title": game.title,
        "description": game.room_description,
        "min_players": game.min_players,
        "max_players": game.max_players,
        "roles": dict(game.roles),
        "analysis": edition.judge is not None,
        "drawing": game.drawing is not None,
    }


async def fields_of(request: web.BaseRequest) -> dict[str, str]:
    if not request.body_exists:
        return {}
    size = request.content_length
    if size is None or request.content_type != "application/x-www-form-urlencoded":
        raise Refused(
            Code.BAD_ARGUMENT,
            "Ein Formular kommt als application/x-www-form-urlencoded und mit Content-Length.",
        )
    if size > MOST_FORM_BYTES:
        raise Refused(
            Code.LINE_TOO_LONG, f"Das Formular ist zu groß: erlaubt sind {MOST_FORM_BYTES} Bytes."
        )
    return dict(parse_qsl((await request.read()).decode(errors="replace")))


def _set_cookie(response: web.Response, source: Source, secret: str | None) -> None:
    """Set or clear the login cookie, for the route's folder, which may be a proxy's sub-path."""
    response.set_cookie(
        COOKIE,
        secret or "",
        max_age=LIFETIME_SECONDS if secret else 0,
        path="",
        secure=source.https,
        httponly=True,
        samesite="Strict",
    )
