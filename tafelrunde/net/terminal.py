"""What terminal types, MTTS bits, window sizes and charset names say about a client."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from tafelrunde.house.sessions.link import Client
from tafelrunde.output.message import Charset

WIDTHS = range(20, 501)
HEIGHTS = range(5, 501)
OFFERED_CHARSETS = ("UTF-8", "ISO-8859-1", "US-ASCII")
"""Best first, since Mudlet takes the first that it knows."""

_MTTS = re.compile(r"MTTS (\d{1,9})")
_MTTS_COLOUR = 1 | 8 | 256  # ANSI, 256 colours, true colour
_MTTS_UTF8 = 4
_MTTS_SCREEN_READER = 64
_MOST_TYPES = 4
_TINTIN_GMCP_BYTES = 20_000  # 2.02.20 overruns its stack on the record of a long game

_EMULATORS = (
    "XTERM|LINUX|SCREEN|TMUX|RXVT|PUTTY|KONSOLE|GNOME|VTE|KITTY|ALACRITTY|FOOT|WEZTERM|GHOSTTY"
    "|ITERM|MINTTY|CYGWIN"
)
_TERMINAL = re.compile(f"{_EMULATORS}|^(DEC-)?VT[1-5][0-9][0-9]")
_COLOUR_TERMINAL = re.compile(f"{_EMULATORS}|ANSI|COLOR")
_MUD_CLIENT = re.compile("MUDLET|TINTIN|TINYFUGUE|MUSHCLIENT|[CZ]MUD|BLIGHTMUD|BEIP")
_MONOCHROME = re.compile(r"-(M|MONO)$")
_CHARSETS: dict[str, Charset] = {
    "UTF8": "utf-8",
    "ISO88591": "latin-1",
    "LATIN1": "latin-1",
    "WINDOWS1252": "latin-1",
    "CP1252": "latin-1",
    "USASCII": "ascii",
    "ASCII": "ascii",
}


def with_terminal_type(client: Client, name: str) -> Client:
    """The client after one more upper-case TTYPE reply. MTTS comes last and has the last word."""
    if mtts := _MTTS.fullmatch(name):
        bits = int(mtts[1])
        return replace(
            client,
            colour=bool(bits & _MTTS_COLOUR),
            charset="utf-8" if bits & _MTTS_UTF8 else client.charset,
            screen_reader=bool(bits & _MTTS_SCREEN_READER),
            moves_cursor=False,
        )
    if _MUD_CLIENT.search(name):
        client = replace(client, colour=True, moves_cursor=False)
    elif client.moves_cursor is None and _TERMINAL.search(name):
        client = replace(client, moves_cursor=True)
    if name.startswith("TINTIN"):
        client = replace(client, gmcp_most_bytes=_TINTIN_GMCP_BYTES)
    if _COLOUR_TERMINAL.search(name) and not _MONOCHROME.search(name):
        return replace(client, colour=True)
    return client


def may_have_more_types(names: tuple[str, ...]) -> bool:
    """Whether to ask for another terminal type. A repeated name or MTTS ends a client's list."""
    if names == ("ANSI",):
        # Windows' telnet.exe becomes each type that it names, and its list ends in VTNT.
        return False
    *earlier, last = names
    return len(names) < _MOST_TYPES and last not in earlier and not _MTTS.fullmatch(last)


def with_window(client: Client, columns: int, rows: int) -> Client:
    return replace(client, width=_clamped(columns, WIDTHS), height=_clamped(rows, HEIGHTS))


def _clamped(size: int, allowed: range) -> int | None:
    return min(max(size, allowed[0]), allowed[-1]) if size else None


def charset_named(name: str) -> Charset | None:
    return _CHARSETS.get(re.sub(r"[-_ ]", "", name.upper()))


def best_charset(names: Iterable[str]) -> str | None:
    """The best of the charsets that a client offers, in its own spelling."""
    offered = {charset_named(name): name for name in names}
    return offered.get("utf-8") or offered.get("latin-1") or offered.get("ascii")
