"""Answers as JSON for the page, and as plain text for whoever has not asked for JSON."""

from http import HTTPStatus

import msgspec
from aiohttp import hdrs, web

from tafelrunde.house.refusals import Code, Refused

_STATUS: dict[str, HTTPStatus] = {
    Code.UNKNOWN_COMMAND: HTTPStatus.NOT_FOUND,
    Code.NO_GAME: HTTPStatus.NOT_FOUND,
    Code.NO_TOURNAMENT: HTTPStatus.NOT_FOUND,
    Code.UNKNOWN_TOPIC: HTTPStatus.NOT_FOUND,
    Code.UNKNOWN_PLAYER: HTTPStatus.FORBIDDEN,
    Code.WRONG_PASSWORD: HTTPStatus.FORBIDDEN,
    Code.ROOM_PRIVATE: HTTPStatus.FORBIDDEN,
    Code.BANNED: HTTPStatus.FORBIDDEN,
    Code.NOT_ALLOWED: HTTPStatus.FORBIDDEN,
    Code.ACCOUNT_NEEDED: HTTPStatus.FORBIDDEN,
    Code.NAME_TAKEN: HTTPStatus.CONFLICT,
    Code.LINE_TOO_LONG: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    Code.LIMIT_REACHED: HTTPStatus.TOO_MANY_REQUESTS,
    Code.INTERNAL_ERROR: HTTPStatus.INTERNAL_SERVER_ERROR,
    Code.BUSY: HTTPStatus.SERVICE_UNAVAILABLE,
    Code.NOT_SAVED: HTTPStatus.SERVICE_UNAVAILABLE,
}


def wants_json(request: web.BaseRequest) -> bool:
    return "application/json" in request.headers.get(hdrs.ACCEPT, "")


def as_json(data: object, status: HTTPStatus = HTTPStatus.OK) -> web.Response:
    body = msgspec.json.encode(data)
    return web.Response(status=status, body=body, content_type="application/json")


def refusal(request: web.BaseRequest, refused: Refused) -> web.Response:
    status = _STATUS.get(refused.code, HTTPStatus.BAD_REQUEST)
    if wants_json(request):
        return as_json({"code": refused.code, "text": refused.text(hints=False)}, status)
    return web.Response(status=status, text=f"{refused.text(hints=False)}\n")
