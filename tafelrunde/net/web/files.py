"""The page's files and the games' drawings, compressed once and then served from memory."""

import asyncio
import gzip
import hashlib
import re
from collections.abc import Sequence
from functools import lru_cache
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from aiohttp import hdrs, web

from tafelrunde.house.rooms.rooms import Rooms

PAGE = Path(__file__).parents[2] / "page"

_NAME = re.compile(r"\w[\w.-]{0,99}", re.ASCII)
_MOST_FOLDERS = 8
_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))")
# Not from `mimetypes`, which depends on the machine. A folder may hold Python, which is not served.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ico": "image/x-icon",
}


class _File(NamedTuple):
    plain: bytes
    packed: bytes
    tag: str


class Files:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms

    async def serve(self, request: web.BaseRequest, parts: Sequence[str]) -> web.Response | None:
        """The file that these parts of the request's path name, or None."""
        path = self._path(parts)
        if path is None or not (file := await asyncio.to_thread(_current, path)):
            return None
        # A browser asks each time, so it never mixes the modules of two releases.
        headers = {
            "ETag": f'W/"{file.tag}"',
            "Cache-Control": "no-cache",
            "Vary": "Accept-Encoding",
        }
        if any(known.value == file.tag for known in request.if_none_match or ()):
            return web.Response(status=HTTPStatus.NOT_MODIFIED, headers=headers)
        headers["Content-Type"] = TYPES[path.suffix]
        if _GZIP.search(request.headers.get(hdrs.ACCEPT_ENCODING, "")):
            return web.Response(body=file.packed, headers=headers | {"Content-Encoding": "gzip"})
        return web.Response(body=file.plain, headers=headers)

    def _path(self, parts: Sequence[str]) -> Path | None:
        match parts:
            case [""]:
                return PAGE / "index.html"
            case ["page", *rest]:
                return _within(PAGE, rest)
            case ["games", name, *rest]:
                for edition in self._rooms.editions.values():
                    if edition.game.name == name and edition.game.drawing:
                        return _within(edition.game.drawing, rest)
        return None


def _within(folder: Path, names: Sequence[str]) -> Path | None:
    if not (0 < len(names) <= _MOST_FOLDERS and all(map(_NAME.fullmatch, names))):
        return None
    path = folder.joinpath(*names)
    return path if path.suffix in TYPES else None


def _current(path: Path) -> _File | None:
    return _read(path, path.stat().st_mtime_ns) if path.is_file() else None


@lru_cache(maxsize=512)
def _read(path: Path, changed: int) -> _File:
    plain = path.read_bytes()
    return _File(plain, gzip.compress(plain), hashlib.sha256(plain).hexdigest()[:20])
