"""The line editor, as a terminal shows it."""

import random

import pyte
import pytest

from tafelrunde.net.ssh.editor import HISTORY_LINES, Editor

UP, DOWN, RIGHT, LEFT, DELETE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[3~"


class Terminal:
    def __init__(self, columns=30):
        self.screen = pyte.Screen(columns, 12)
        self.draw = pyte.ByteStream(self.screen).feed
        self.editor = Editor()
        self.editor.resize(columns)
        self.lines = []
        self.show("")

    def show(self, text, prompt="> ", hidden=False):
        self.draw(self.editor.show(text.encode(), prompt.encode(), hidden))

    def press(self, *packets, now=0):
        for packet in packets:
            echo, lines, self.ended, _ = self.editor.feed(
                packet.encode(errors="surrogateescape"), now
            )
            self.draw(echo)
            self.lines += [line.decode() for line in lines]

    @property
    def rows(self):
        return "\n".join(row.rstrip() for row in self.screen.display).rstrip().split("\n")


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("grüße\x7f\x7fn", "grün"),
        (f"sge{LEFT}{LEFT}a{RIGHT}{RIGHT}{RIGHT}!", "sage!"),
        (f"xwer\x01{DELETE}\x05?", "wer?"),
        ("sage eins zwei \x17drei", "sage eins drei"),
        (f"abcd{LEFT}{LEFT}\x0b", "ab"),
        (f"abcd{LEFT}\x15", "d"),
        ("falsch\x03wer", "wer"),
        ("a\x1b[1;5Cb\x1b[5~c\x00\x1bOPd\u009b", "abcd"),
        ("e\u0301🎲\x7f\x7fx", "x"),
        (f"{DELETE}a", "a"),
    ],
)
@pytest.mark.parametrize("bytewise", [False, True])
def test_editing(keys, line, bytewise):
    terminal = Terminal()
    data = f"{keys}\r\n".encode().decode("ascii", "surrogateescape")
    terminal.press(*data if bytewise else [data])
    assert (terminal.lines, terminal.rows, terminal.ended) == ([line], [f"> {line}"], False)


def test_output_goes_above_the_half_typed_line():
    terminal = Terminal()
    terminal.press(f"sage hllo{LEFT * 3}")
    terminal.show("Bert würfelt eine 6.\r\n", prompt="")
    terminal.press("a")
    assert terminal.rows == ["Bert würfelt eine 6.", "> sage hallo"]
    assert terminal.screen.cursor.x == len("> sage ha")


def test_a_long_line_scrolls_sideways_and_is_shown_whole_at_its_end():
    terminal, line = Terminal(20), "sage " + "abcdefghij" * 3
    terminal.press(*line)
    assert terminal.rows == [line[-19:]]
    terminal.screen.resize(columns=40)
    terminal.draw(terminal.editor.resize(40))
    assert terminal.rows == [f"> {line}"]
    terminal.screen.resize(columns=20)
    terminal.draw(terminal.editor.resize(20))
    terminal.press("\x01", "\r")
    assert "".join(terminal.rows) == f"> {line}"


def test_history_keeps_the_draft_and_is_bounded():
    terminal = Terminal()
    terminal.press("eins\rzwei\rzwei\r", f"dr{UP}{UP}{UP}\r", f"dr{UP}{DOWN}{DOWN}ei\r")
    assert terminal.lines[3:] == ["eins", "drei"]
    terminal.press(*(f"{n}\r" for n in range(HISTORY_LINES)), UP * 500 + "\r")
    assert terminal.lines[-1] == "0"


def test_a_password_is_neither_shown_nor_remembered():
    terminal = Terminal()
    terminal.show("", "Passwort: ", hidden=True)
    terminal.press("geheim\r", "noch einmal geheim")
    terminal.show("Falsch.\r\n", "Name: ")
    terminal.press(UP)
    assert (terminal.lines, terminal.rows) == (["geheim"], ["Passwort:", "Falsch.", "Name:"])


def test_tab_completes_what_is_certain_and_then_lists():
    terminal = Terminal()
    terminal.editor.complete = lambda line: [w for w in ("partie", "partien") if w.startswith(line)]
    terminal.press("pa\t", "\t", "n\t")
    assert terminal.rows == ["partie  partien", "> partien"]
    assert terminal.screen.cursor.x == len("> partien ")


def test_ctrl_d_ends_only_an_empty_line_and_latin_1_passes():
    editor = Editor()
    editor.most_characters = 5
    assert editor.feed(b"Gr\xfc\xdfe!\x04\r")[1:3] == ([b"Gr\xfc\xdfe"], False)
    assert editor.feed(b"\x04").ended


def test_whatever_is_typed_stays_in_its_row():
    chance, terminal = random.Random(1), Terminal(20)
    keys = [*"ab ü漢\x7f\x17\x01\x05", "x" * 15, UP, LEFT, LEFT, RIGHT, DELETE]
    for _ in range(1000):
        terminal.press(chance.choice(keys))
        assert terminal.screen.cursor.y == 0
        assert terminal.screen.cursor.x < 20


@pytest.mark.parametrize("left", ["\x1b[1;3D", "\x1b[1;5D", "\x1bb", "\x1b\x1b[D"])
@pytest.mark.parametrize("right", ["\x1b[1;3C", "\x1b[1;5C", "\x1bf"])
def test_the_cursor_moves_by_words(left, right):
    terminal = Terminal()
    terminal.press("sage du da", left, left, "hallo ", right, ",", "\r\r\n")
    assert terminal.lines == ["sage hallo du, da"]


@pytest.mark.parametrize("letter", "sbfdO[")
def test_a_lone_escape_swallows_no_letter(letter):
    terminal = Terminal()
    terminal.press("sage ", "\x1b")
    terminal.press(letter, "a\x1bs\r", now=1)
    assert terminal.lines == [f"sage {letter}as"]


@pytest.mark.parametrize(("column", "rows"), [(8, ["oben"]), (20, ["oben", "darunter"])])
def test_narrowing_removes_rows_only_if_the_terminal_has_wrapped_the_line(column, rows):
    terminal = Terminal()
    terminal.show("oben\r\ndarunter\r\n")  # its second row stands for the piece that has wrapped
    terminal.press("x" * 25)
    terminal.draw(terminal.editor.resize(20))
    terminal.press(f"\x1b[3;{column}R")
    assert terminal.rows == [*rows, "x" * 19]
