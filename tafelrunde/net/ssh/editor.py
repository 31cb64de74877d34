"""A line editor that keeps the half-typed line in the terminal's last row, below all output.

A long line scrolls sideways within that row, so drawing never depends on how a terminal wraps.
"""

import codecs
import re
import sys
from collections import deque
from collections.abc import Callable, Sequence
from os.path import commonprefix
from typing import NamedTuple

from wcwidth import wcwidth

from tafelrunde.output.message import DEFAULT_WIDTH

HISTORY_LINES = 100
_MOST_SUGGESTIONS = 40
_COMPLETIONS_AT_ONCE = 2
"""Further tabs in one packet are pasted, and count as blanks."""
_NARROWEST, _WIDEST = 20, 500
_CLEAR_ROW = "\r\x1b[K"
_CLEAR_BELOW = "\r\x1b[J"
_ASK_POSITION = "\x1b[6n"
_CLEAR_SCREEN = "\x1b[H\x1b[2J"
_KEY = re.compile(
    r"[^\x00-\x1f\x7f-\x9f]+"
    r"|\x1b(?:\x1b?\[[0-?]*[ -/]*[@-~]|O[ -~]|[bdf\x7f])"  # any other Esc is a key of its own
    r"|\r(?:\r?\n|\0)?|.",
    re.S,
)
_UNFINISHED_KEY = re.compile(r"\x1b(?:\[[0-?]{0,16}|O)?\Z")
_ESCAPE_SECONDS = 0.25
"""After this long, an Esc was pressed by itself, and begins no other key."""
_POSITION_REPORT = re.compile(r"\x1b\[[0-9]{1,4};([0-9]{1,4})R")
_WORD_LEFT, _WORD_RIGHT = "\x1bb", "\x1bf"
# Bytes that are no UTF-8 pass through as they came, for terminals with another charset.
_RAW = "surrogateescape"
_SAME_KEYS = {
    **dict.fromkeys(("\x1b[A", "\x1bOA"), "\x10"),
    **dict.fromkeys(("\x1b[B", "\x1bOB"), "\x0e"),
    **dict.fromkeys(("\x1b[C", "\x1bOC"), "\x06"),
    **dict.fromkeys(("\x1b[D", "\x1bOD"), "\x02"),
    **dict.fromkeys(("\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~"), "\x01"),
    **dict.fromkeys(("\x1b[F", "\x1bOF", "\x1b[4~", "\x1b[8~"), "\x05"),
    **dict.fromkeys(("\n", "\r\n", "\r\r\n", "\r\0", "\x1bOM"), "\r"),
    **dict.fromkeys(("\x1b[1;3D", "\x1b[1;5D", "\x1b[1;9D", "\x1b\x1b[D", "\x1bOd"), _WORD_LEFT),
    **dict.fromkeys(("\x1b[1;3C", "\x1b[1;5C", "\x1b[1;9C", "\x1b\x1b[C", "\x1bOc"), _WORD_RIGHT),
    "\x1b\x7f": "\x17",
    "\x1b[3~": "\x04",
    "\x7f": "\x08",
}
"""Each stands for the key that does the same in readline."""


class Typed(NamedTuple):
    echo: bytes
    lines: list[bytes]
    ended: bool
    """Ctrl-D on an empty line."""
    cleared: bool
    """Ctrl-L, which has emptied the window."""


class Editor:
    """Edits a line on a terminal. Each method gives the bytes that the terminal must get."""

    def __init__(self) -> None:
        self.complete: Callable[[str], Sequence[str]] | None = None
        self.most_characters = sys.maxsize
        self._columns = DEFAULT_WIDTH
        self._prompt = ""
        self._hidden = False
        self._before = self._after = ""
        """The line, on either side of the cursor."""
        self._drawn = ""
        """What `_draw` last put into the row."""
        self._history: deque[str] = deque(maxlen=HISTORY_LINES)
        self._steps_back = 0
        self._draft = ""
        """The line that was being typed when the history was entered."""
        self._decoder = codecs.getincrementaldecoder("utf-8")(_RAW)
        self._unfinished = ""
        self._unfinished_at = 0.0
        self._after_return = False
        self._rewrapped: deque[tuple[int, int]] = deque(maxlen=20)
        """For each narrowing whose report is due: the rows and the column that rewrapping gives."""

    def show(self, output: bytes, prompt: bytes, hide_input: bool) -> bytes:
        """Put output above the line. Without a new prompt, the one that stands stays."""
        if self._hidden and not hide_input:
            self._replace("")  # it may be a password
        self._hidden = hide_input
        if output:
            self._rewrapped.clear()  # any stale rows are no longer right above the line
        if prompt:
            rows, line_end, last_row = prompt.rpartition(b"\n")
            output, self._prompt = output + rows + line_end, last_row.decode(errors=_RAW)
        return (self.clear() + output if output else b"") + _encode(self._draw())

    def clear(self) -> bytes:
        return _encode(self._clear())

    def resize(self, columns: int) -> bytes:
        """Draw the line anew.

        A narrowed terminal either cuts the old row off or wraps it, and then leaves pieces above
        the cursor. Where it says that its cursor is tells which.
        """
        self._columns = min(max(columns or DEFAULT_WIDTH, _NARROWEST), _WIDEST)
        shown = self._drawn.rstrip("\b")
        cursor = _width(shown) - (len(self._drawn) - len(shown))
        rows, column = divmod(cursor, columns or DEFAULT_WIDTH)
        if rows:
            self._rewrapped.append((rows, column + 1))
        self._drawn = ""
        return _encode(_ASK_POSITION * bool(rows) + _CLEAR_BELOW * bool(shown) + self._draw())

    def _remove_stale_rows(self, reported_column: int) -> str:
        rows, column = self._rewrapped.popleft() if self._rewrapped else (0, 0)
        if not rows or column != reported_column or column == self._columns:
            return ""
        self._drawn = ""
        return f"\x1b[{rows}A{_CLEAR_BELOW}"

    def feed(self, data: bytes, now: float = 0) -> Typed:
        echo, lines, tabs, ended = [], [], 0, False
        keys = self._keys(data, now)
        for pressed in keys:
            key = _SAME_KEYS.get(pressed, pressed)
            if key == "\r":
                lines.append(_encode(self._before + self._after))
                echo.append(self._enter())
            elif pressed == "\x04" and not (self._before or self._after):
                ended = True
                break
            elif key == "\t" and not self._hidden and (tabs := tabs + 1) <= _COMPLETIONS_AT_ONCE:
                echo.append(self._complete())
            elif key == "\x0c":
                echo.append(self._clear() + _CLEAR_SCREEN)
            elif report := _POSITION_REPORT.fullmatch(key):
                echo.append(self._remove_stale_rows(int(report[1])))
            else:
                self._edit(key)
        return Typed(_encode("".join(echo) + self._draw()), lines, ended, "\x0c" in keys)

    def _keys(self, data: bytes, now: float) -> list[str]:
        """Cut input into keys, which may span packets. A run of printable characters is one."""
        text = self._decoder.decode(data)
        is_late = now - self._unfinished_at > _ESCAPE_SECONDS or not text.startswith(("[", "O"))
        if not (self._unfinished == "\x1b" and is_late):
            text = self._unfinished + text
        self._unfinished_at = now
        if self._after_return:
            text = text.removeprefix("\n")
        self._after_return = text.endswith("\r")
        unfinished = _UNFINISHED_KEY.search(text)
        self._unfinished = unfinished[0] if unfinished else ""
        return _KEY.findall(text.removesuffix(self._unfinished))

    def _edit(self, key: str) -> None:
        if edited := _edited(key, self._before, self._after):
            self._before, self._after = edited
        elif key in ("\x10", "\x0e") and not self._hidden:
            self._recall(self._steps_back + (1 if key == "\x10" else -1))
        elif key == "\t" or not (key < " " or "\x7f" <= key < "\xa0"):
            self._insert(" " if key == "\t" else key)

    def _insert(self, text: str) -> None:
        self._before += text[: max(self.most_characters - len(self._before + self._after), 0)]

    def _replace(self, line: str) -> None:
        self._before, self._after = line, ""

    def _recall(self, steps_back: int) -> None:
        if 0 <= steps_back <= len(self._history):
            if not self._steps_back:
                self._draft = self._before + self._after
            self._steps_back = steps_back
            self._replace(self._history[-steps_back] if steps_back else self._draft)

    def _enter(self) -> str:
        line = "" if self._hidden else self._before + self._after
        if line.strip() and not (self._history and self._history[-1] == line):
            self._history.append(line)
        whole = self._prompt + line
        echo = "" if self._drawn == whole else self._clear() + whole
        self._replace("")
        self._prompt = self._drawn = ""
        self._steps_back = 0
        return f"{echo}\r\n"

    def _complete(self) -> str:
        words = self.complete(self._before) if self.complete else ()
        head, blank, begun = self._before.rpartition(" ")
        shared = f"{words[0]} " if len(words) == 1 else commonprefix(list(words))  # noqa: RUF071
        if len(shared) > len(begun):
            self._before = head + blank
            self._insert(shared)
            return ""
        if not words:
            return "\a"
        more = " ..." * (len(words) > _MOST_SUGGESTIONS)
        return f"{self._clear()}{'  '.join(words[:_MOST_SUGGESTIONS])}{more}\r\n"

    def _clear(self) -> str:
        drawn, self._drawn = self._drawn, ""
        return _CLEAR_ROW if drawn else ""

    def _draw(self) -> str:
        """Draw the line. The last column stays free, since terminals differ in its use."""
        room = self._columns - 1
        before, after = ("", "") if self._hidden else (self._before, self._after)
        ahead = min(_width(after[:room]), room // 4)
        left = _fitting((self._prompt + before)[::-1], room - ahead)[::-1]
        right = _fitting(after, room - _width(left))
        row = left + right + "\b" * _width(right)
        old, self._drawn = self._drawn, row
        if row == old or (row.startswith(old) and "\b" not in old):
            return row.removeprefix(old)
        return _CLEAR_ROW + row


def _edited(key: str, before: str, after: str) -> tuple[str, str] | None:
    """The line on either side of the cursor after a key that moves or deletes."""
    if key == "\x03":  # Ctrl-C
        return "", ""
    if key in _LEFTWARDS:
        reach, deletes = _LEFTWARDS[key]
        passed = reach(before)
        return before.removesuffix(passed), after if deletes else passed + after
    if key in _RIGHTWARDS:
        reach, deletes = _RIGHTWARDS[key]
        passed = reach(after)
        return before if deletes else before + passed, after.removeprefix(passed)
    return None


def _encode(text: str) -> bytes:
    return text.encode(errors=_RAW)


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(max(wcwidth(char), 0) for char in text)


def _fitting(text: str, columns: int) -> str:
    """The longest beginning that is no wider, with at most twice as many characters."""
    if text.isascii():
        return text[:columns]
    text = text[: 2 * columns]
    for index, char in enumerate(text):
        columns -= max(wcwidth(char), 0)
        if columns < 0:
            return text[:index]
    return text


def _last_character(text: str) -> str:
    """The last character, with its accent or emoji selector."""
    return text[-2:] if text and not wcwidth(text[-1]) else text[-1:]


def _first_word(text: str) -> str:
    """The first word, with the blanks before it."""
    rest = text.lstrip().partition(" ")
    return text.removesuffix(rest[1] + rest[2])


def _first_character(text: str) -> str:
    return text[:2] if len(text) > 1 and not wcwidth(text[1]) else text[:1]


def _last_word(text: str) -> str:
    """The last word, with the blanks after it."""
    return text[text.rstrip().rfind(" ") + 1 :]


_Reach = dict[str, tuple[Callable[[str], str], bool]]
"""By key: the piece of the line that it passes, and whether it deletes that."""
_LEFTWARDS: _Reach = {
    "\x02": (_last_character, False),  # Ctrl-B
    "\x08": (_last_character, True),  # Backspace
    _WORD_LEFT: (_last_word, False),
    "\x17": (_last_word, True),  # Ctrl-W
    "\x01": (str, False),  # Ctrl-A
    "\x15": (str, True),  # Ctrl-U
}
_RIGHTWARDS: _Reach = {
    "\x06": (_first_character, False),  # Ctrl-F
    "\x04": (_first_character, True),  # Ctrl-D
    _WORD_RIGHT: (_first_word, False),
    "\x1bd": (_first_word, True),  # Alt-D
    "\x05": (str, False),  # Ctrl-E
    "\x0b": (str, True),  # Ctrl-K
}
