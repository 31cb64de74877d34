"""Cut a stream of bytes into lines, holding no more than one line's worth."""

import sys
from collections.abc import Sequence

_NUL, _LF, _CR = b"\0\n\r"
_KILL_LINE = 0x15  # Ctrl-U
_BYTES_PER_CHARACTER = 4
_ROOM_FOR_EDITS = 256


class LineSplitter:
    """Lines end in CR LF, LF, CR or CR NUL. `None` stands for a line that was too long to hold."""

    __slots__ = ("_after_cr", "_begun", "_most_bytes", "_too_long")

    def __init__(self, line_length: int) -> None:
        self._begun = bytearray()
        self._too_long = False
        self._after_cr = False
        self.limit_to(line_length)

    def limit_to(self, line_length: int) -> None:
        """Hold enough bytes for so many characters; with 0, any number."""
        enough = line_length * _BYTES_PER_CHARACTER + _ROOM_FOR_EDITS
        self._most_bytes = enough if line_length else sys.maxsize

    def feed(self, data: bytes) -> Sequence[bytes | None]:
        """The lines that this data, which is not empty, completes."""
        if self._after_cr and data[0] in b"\n\0":
            data = data[1:]
            if not data:
                self._after_cr = False
                return []
        if _NUL in data:
            data = data.replace(b"\r\0", b"\r\n")
        self._after_cr = data[-1] == _CR
        parts = data.splitlines()
        rest = b"" if self._after_cr or data[-1] == _LF else parts.pop()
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
