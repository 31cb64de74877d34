"""Cut a stream of bytes into lines, holding no more than one line's worth."""

import re
import sys
from collections.abc import Sequence

_LINE_END = re.compile(rb"(\r\0?(?:(?:\r\0?)?\n)?|\n(?:\r\0?)?)")
"""CR, LF, or both in either order. Telnet puts a NUL after a CR that it takes for a lone one.

CR CR LF is what becomes of CR LF when a program turns each LF into CR LF.
"""
_KILL_LINE = 0x15  # Ctrl-U
_BYTES_PER_CHARACTER = 4
_ROOM_FOR_EDITS = 256


class LineSplitter:
    """Cuts input into lines, each as soon as its end begins. `None` is one too long to hold."""

    __slots__ = ("_begun", "_last_end", "_most_bytes", "_too_long")

    def __init__(self, line_length: int) -> None:
        self._begun = bytearray()
        self._too_long = False
        self._last_end = b""
        """The line end with which the input so far stops. The next packet may continue it."""
        self.limit_to(line_length)

    def limit_to(self, line_length: int) -> None:
        """Hold enough bytes for so many characters; with 0, any number."""
        enough = line_length * _BYTES_PER_CHARACTER + _ROOM_FOR_EDITS
        self._most_bytes = enough if line_length else sys.maxsize

    def feed(self, data: bytes) -> Sequence[bytes | None]:
        """The lines that this data, which is not empty, completes."""
        pieces = _LINE_END.split(self._last_end + data)  # text and line ends in turn
        parts, rest = pieces[2 if self._last_end else 0 : -1 : 2], pieces[-1]
        self._last_end = b"" if rest else pieces[-2]
        if self._begun or self._too_long or _KILL_LINE in data or len(data) > self._most_bytes:
            lines: Sequence[bytes | None] = [self._complete(part) for part in parts]
        else:
            lines = parts
        if rest:
            self._add(rest)
        return lines

    @property
    def inside_line(self) -> bool:
        """Whether a line has begun and not yet ended."""
        return bool(self._begun) or self._too_long

    def _complete(self, part: bytes) -> bytes | None:
        self._add(part)
        line = None if self._too_long else bytes(self._begun)
        self._start_over()
        return line

    def _add(self, part: bytes) -> None:
        if _KILL_LINE in part:
            self._start_over()
            part = part[part.rindex(_KILL_LINE) + 1 :]
        if len(self._begun) + len(part) > self._most_bytes:
            self._too_long = True
        else:
            self._begun += part

    def _start_over(self) -> None:
        self._begun.clear()
        self._too_long = False
