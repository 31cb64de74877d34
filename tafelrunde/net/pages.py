"""A few fixed pages over HTTP, for monitoring. Each connection carries one GET or HEAD."""

import re
from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import NamedTuple

from tafelrunde.net.requests import RequestLimits, RequestServer
from tafelrunde.net.sockets import listen

MOST_REQUEST_BYTES = 8192
MOST_CONNECTIONS = 16
PATIENCE_SECONDS = 5.0

_REQUEST_LINE = re.compile(rb"([A-Z]+) (/[^ ?]*)\S* HTTP/1\.[01]\r?$")


class Page(NamedTuple):
    body: bytes
    status: HTTPStatus = HTTPStatus.OK
    content_type: str = "text/plain; charset=utf-8"


class PageServer:
    def __init__(self, host: str, port: int, pages: Mapping[bytes, Callable[[], Page]]) -> None:
        """Listens at once, or raises `CannotListen`. `pages` go by their path."""
        self._pages = pages
        listeners = listen(host, port)
        self.port: int = listeners[0].getsockname()[1]
        limits = RequestLimits(
            request_ends=(b"\n\r\n", b"\n\n"),
            most_request_bytes=MOST_REQUEST_BYTES,
            most_connections=MOST_CONNECTIONS,
            patience_seconds=PATIENCE_SECONDS,
            too_long=_response(_error(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)),
            busy=_response(_error(HTTPStatus.SERVICE_UNAVAILABLE)),
        )
        self._server = RequestServer(listeners, limits, self._answer)

    async def close(self) -> None:
        await self._server.close(finish_seconds=0)

    async def _answer(self, request: bytes) -> bytes:
        found = _REQUEST_LINE.match(request.partition(b"\n")[0])
        if found is None:
            return _response(_error(HTTPStatus.BAD_REQUEST))
        method, path = found.groups()
        if method not in (b"GET", b"HEAD"):
            return _response(_error(HTTPStatus.METHOD_NOT_ALLOWED))
        page = self._pages[path]() if path in self._pages else _error(HTTPStatus.NOT_FOUND)
        return _response(page, with_body=method == b"GET")


def _error(status: HTTPStatus) -> Page:
    return Page(f"{status.phrase}\n".encode(), status)


def _response(page: Page, with_body: bool = True) -> bytes:
    head = (
        f"HTTP/1.1 {page.status.value} {page.status.phrase}\r\n"
        f"Content-Type: {page.content_type}\r\nContent-Length: {len(page.body)}\r\n"
        "Allow: GET, HEAD\r\nConnection: close\r\n\r\n"
    )
    return head.encode() + (page.body if with_body else b"")
