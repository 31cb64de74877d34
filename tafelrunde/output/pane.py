"""Rows that stand still at the top of a terminal, while all other output scrolls below them.

It needs only what a VT100 has. The prompt keeps the last row, and the cursor is saved and put back
around every write, so a line that the client edits by itself is never touched. Between writes the
scrolling region includes that row, so the client's own echo of Enter scrolls it as usual.
"""

from collections.abc import Sequence

_SAVE, _RESTORE = b"\x1b7", b"\x1b8"
_CLEAR_SCREEN = b"\x1b[2J"
_WHOLE_WINDOW = b"\x1b[r"
_LINE_END = b"\r\n"
CLEAR_TO_END = b"\x1b[K"


def move_to(row: int, column: int = 1) -> bytes:
    return b"\x1b[%d;%dH" % (row, column)


def _region(first: int, last: int) -> bytes:
    return b"\x1b[%d;%dr" % (first, last)


class Pane:
    """The pinned rows as a terminal of this size shows them. Its methods give bytes to send."""

    def __init__(self, width: int, height: int, count: int) -> None:
        self.size = width, height
        self._height = height
        self._shown = [b""] * count

    def __len__(self) -> int:
        return len(self._shown)

    def open(self, earlier: bytes, is_over_a_board: bool) -> bytes:
        """Empty the window, and put the end of the `earlier` output below the pinned rows.

        What the window holds goes to the terminal's history, unless it is only an old board.
        """
        lines = earlier.split(_LINE_END)[:-1]
        room = self._height - len(self) - 1
        kept = earlier if len(lines) > room else b""  # the history is the only place for the rest
        if is_over_a_board:
            emptied = _WHOLE_WINDOW + _CLEAR_SCREEN + move_to(1) + (kept and kept + self._blank())
        else:
            emptied = _LINE_END + kept + self._blank()
        tail = b"".join(line + _LINE_END for line in lines[-room:])
        return emptied + self._resting_region() + move_to(self._height) + tail

    def update(self, rows: Sequence[bytes], output: bytes) -> bytes:
        """Redraw the rows that have changed, and add whole lines of output above the prompt."""
        changed = enumerate(zip(rows, self._shown, strict=True), 1)
        data = b"".join(move_to(n) + CLEAR_TO_END + new for n, (new, old) in changed if new != old)
        self._shown = list(rows)
        lines, line_end, rest = output.rpartition(_LINE_END)
        if line_end:
            above = self._height - 1
            data += _region(len(self) + 1, above) + move_to(above) + _LINE_END + lines
            data += self._resting_region()
        return (data and _SAVE + data + _RESTORE) + rest

    def close(self) -> bytes:
        """Let the whole window scroll again."""
        return _SAVE + _WHOLE_WINDOW + _RESTORE

    def _blank(self) -> bytes:
        return b"\n" * (self._height - 1)

    def _resting_region(self) -> bytes:
        return _region(len(self) + 1, self._height)
