"""The page of one release: its mark, and the first document that names its files."""

import hashlib
import posixpath
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from tafelrunde import __version__

_IMPORT = re.compile(r'^(?:import|\}) .*?from "(\.[^"]+)";$', re.MULTILINE)
_ADDRESS = re.compile(r'(?<=(?:href|.src)=")page/')
_MAIN = "main.js"


def mark_of(tags: Iterable[str]) -> str:
    """A name for the page that changes with the server's version and with any file's tag."""
    return hashlib.sha256(" ".join((__version__, *tags)).encode()).hexdigest()[:12]


def first_document(folder: Path, mark: str, read: Callable[[Path], bytes]) -> bytes:
    """index.html with the addresses of this release, and with all that `main.js` needs at once.

    A browser would otherwise learn of each layer of imports one round trip after the last.
    """
    modules = [_MAIN]
    for name in modules:  # which grows on the way
        found = _IMPORT.findall(read(folder / name).decode())
        paths = (posixpath.normpath(posixpath.join(posixpath.dirname(name), f)) for f in found)
        modules += [path for path in dict.fromkeys(paths) if path not in modules]
    preloads = "".join(f'<link rel="modulepreload" href="page/{name}">' for name in modules[1:])
    document = read(folder / "index.html").decode().replace("</head>", f"{preloads}</head>")
    return _ADDRESS.sub(f"v/{mark}/page/", document).encode()
