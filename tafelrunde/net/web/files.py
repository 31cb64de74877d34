"""The page's files and the games' drawings, compressed once and then served from memory."""

import asyncio
import gzip
import hashlib
import re
from collections.abc import Sequence
from functools import lru_cache
from http import HTTPStatus
from pathlib import Path
from time import monotonic
from typing import NamedTuple

import brotli
from aiohttp import hdrs, web

from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.net.web import release

PAGE = Path(__file__).parents[2] / "page"

_NAME = re.compile(r"\w[\w.-]{0,99}", re.ASCII)
_MOST_FOLDERS = 8
_ASK, _KEEP = "no-cache", "public, max-age=31536000, immutable"
_TRUSTED_SECONDS = 5
"""For how long the files on the disk are taken to be the same."""
_ACCEPTED = re.compile(r"\b(br|gzip)\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))")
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
    tag: str
    content_type: str


class _Release(NamedTuple):
    mark: str
    first_document: _File
    checked: float


class Files:
    """Serves each file under its plain path, and under `v/MARK/` for browsers to keep for good."""

    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._release: _Release | None = None
        self._checking = asyncio.Lock()

    async def mark(self) -> str:
        """What tells this release's page from any other."""
        return (await self._current_release()).mark

    async def serve(self, request: web.BaseRequest, parts: Sequence[str]) -> web.Response | None:
        """The file that these parts of the request's path name, or None."""
        match parts:
            case [""]:
                current = await self._current_release()
                return await _response(request, current.first_document, _ASK)
            case ["v", mark, *rest]:
                # Another release's file is refused, so a page never mixes the modules of two.
                path, caching = self._path(rest) if mark == await self.mark() else None, _KEEP
            case _:
                path, caching = self._path(parts), _ASK
        file = await asyncio.to_thread(_current, path) if path else None
        return await _response(request, file, caching) if file else None

    async def _current_release(self) -> _Release:
        """The release that is on the disk, which an upgrade or an author may have changed."""
        async with self._checking:
            if self._release is None or monotonic() - self._release.checked > _TRUSTED_SECONDS:
                self._release = await asyncio.to_thread(_release, list(self._drawings().values()))
            return self._release

    def _drawings(self) -> dict[str, Path]:
        games = (edition.game for edition in self._rooms.editions.values())
        return {game.name: game.drawing for game in games if game.drawing}

    def _path(self, parts: Sequence[str]) -> Path | None:
        match parts:
            case ["worker.js"]:  # a service worker controls only what lies below its own path
                return PAGE / "worker.js"
            case ["page", *rest]:
                return _within(PAGE, rest)
            case ["games", name, *rest] if folder := self._drawings().get(name):
                return _within(folder, rest)
        return None


async def _response(request: web.BaseRequest, file: _File, caching: str) -> web.Response:
    headers = {"ETag": f'W/"{file.tag}"', "Cache-Control": caching, "Vary": "Accept-Encoding"}
    if any(known.value == file.tag for known in request.if_none_match or ()):
        return web.Response(status=HTTPStatus.NOT_MODIFIED, headers=headers)
    headers["Content-Type"] = file.content_type
    accepted = _ACCEPTED.findall(request.headers.get(hdrs.ACCEPT_ENCODING, ""))
    if not accepted:
        return web.Response(body=file.plain, headers=headers)
    # Brotli is an eighth smaller, but browsers do not ask for it over plain HTTP.
    encoding = "br" if "br" in accepted else "gzip"
    body = await asyncio.to_thread(_compressed, file.plain, encoding)
    return web.Response(body=body, headers=headers | {"Content-Encoding": encoding})


@lru_cache(maxsize=1024)
def _compressed(plain: bytes, encoding: str) -> bytes:
    return bytes(brotli.compress(plain)) if encoding == "br" else gzip.compress(plain)


def _release(drawings: Sequence[Path]) -> _Release:
    paths = sorted(
        p for folder in (PAGE, *drawings) for p in folder.rglob("*") if p.suffix in TYPES
    )
    files = {path: file for path in paths if (file := _current(path))}
    mark = release.mark_of(file.tag for file in files.values())
    document = release.first_document(PAGE, mark, lambda path: files[path].plain)
    return _Release(mark, _file_of(document, ".html"), monotonic())


def _within(folder: Path, names: Sequence[str]) -> Path | None:
    if not (0 < len(names) <= _MOST_FOLDERS and all(map(_NAME.fullmatch, names))):
        return None
    path = folder.joinpath(*names)
    return path if path.suffix in TYPES else None


def _current(path: Path) -> _File | None:
    return _read(path, path.stat().st_mtime_ns) if path.is_file() else None


@lru_cache(maxsize=512)
def _read(path: Path, changed: int) -> _File:
    return _file_of(path.read_bytes(), path.suffix)


def _file_of(plain: bytes, suffix: str) -> _File:
    tag = hashlib.sha256(plain).hexdigest()[:20]
    return _File(plain, tag, TYPES[suffix])
