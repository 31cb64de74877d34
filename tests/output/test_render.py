import json
import random

import msgspec
import pyte
import pytest
from wcwidth import wcswidth

from tafelrunde.game import ALERT, BOLD, SEAT_COLOURS, Picture, paint, plain
from tafelrunde.output.message import UNWRAPPED, Message, Profile, Speech
from tafelrunde.output.render import render, render_prompt

RED = SEAT_COLOURS[0]
RESET = "\x1b[0m"


class Roll(msgspec.Struct):
    name: str


def rows(text, width=80, mode="text", charset="utf-8"):
    data = render([Message([text])], Profile(mode, charset, width))
    assert data.endswith(b"\r\n")
    return data.decode(charset).split("\r\n")[:-1]


def test_colour_is_for_ansi_alone_and_every_line_ends_in_cr_lf():
    messages = [Message([paint(RED, "a"), ""]), Message(), Message(["b\nc"], "Game.Event", {})]
    assert render(messages, Profile("ansi")) == b"\x1b[31ma\x1b[0m\r\n\r\nb\r\nc\r\n"
    assert render(messages, Profile("text")) == b"a\r\n\r\nb\r\nc\r\n"


def test_json_lines_are_utf8_and_hold_no_colour_or_gmcp():
    messages = [
        Message(["unseen"], "Game.Event", Roll("Jürgen")),
        Message((), "Game.State", msgspec.Raw(b'{"seq":1}')),
        Message(),
        Message([paint(RED, "lang " * 30), Picture("a\nb")]),
    ]
    data = render(messages, Profile("json", "ascii", 20, gmcp=True))
    assert data.startswith('{"package":"Game.Event","data":{"name":"Jürgen"}}\r\n'.encode())
    assert [json.loads(line) for line in data.splitlines()[1:]] == [
        {"package": "Game.State", "data": {"seq": 1}},
        {"package": "Text", "data": {"text": "lang " * 30 + "\na\nb"}},
    ]
    assert render([Message()], Profile("json")) == b""


def test_gmcp_follows_the_text_in_utf8():
    data = render([Message(["ü"], "Game.Event", Roll("ÿ"))], Profile("text", "latin-1", gmcp=True))
    assert data == b'\xfc\r\n\xff\xfa\xc9Game.Event {"name":"\xc3\xbf"}\xff\xf0'


@pytest.mark.parametrize(
    ("module", "sent"),
    [("comm", False), ("comm.channel.text", False), ("com", True), ("comm.channel.list", True)],
)
def test_a_declined_module_covers_its_packages(module, sent):
    profile = Profile(gmcp=True, gmcp_declined=frozenset({module}))
    assert bool(render([Message((), "Comm.Channel.Text", {})], profile)) == sent


def test_prompts_keep_their_blank_and_have_no_line_end():
    assert render_prompt(paint(BOLD, "Wähle: "), Profile()) == b"Waehle: "
    assert render_prompt("Wie ist dein Name? ", Profile(width=14)) == b"Wie ist dein\r\nName? "
    assert render_prompt("> ", Profile("json")) == b""


@pytest.mark.parametrize(
    ("text", "in_ascii", "in_latin1"),
    [
        ("Grüße, Ärger, ÄRGER, MENÜ", "Gruesse, Aerger, AERGER, MENUE", None),
        ("„so“ \u2013 \u201aja\u2019 … 5 €", "\"so\" - 'ja' ... 5 EUR", "\"so\" - 'ja' ... 5 EUR"),
        ("José Dvořák Łukasz Søren", "Jose Dvorak Lukasz Soren", "José Dvorák Lukasz Søren"),
        ("ÿ 日 🎲 x\u0316", "y ? ? x", "y ? ? x"),
    ],
)
def test_transliteration(text, in_ascii, in_latin1):
    assert rows(text) == [text]
    assert rows(text, charset="ascii") == [in_ascii]
    assert rows(text, charset="latin-1") == [in_latin1 or text]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("genau zwanzig Zeich.", ["genau zwanzig Zeich."]),
        ("ü" * 20, ["ü" * 20]),
        ("eins zwei drei viere  fünf", ["eins zwei drei viere", "fünf"]),
        ("a " + "x" * 45, ["a", "x" * 20, "x" * 20, "xxxxx"]),
        ("日" * 11, ["日" * 10, "日"]),
        ("x\u0316" * 21, ["x\u0316" * 20, "x\u0316"]),
        ("  eins zwei drei vier fünf", ["  eins zwei drei", "  vier fünf"]),
        ("  wer   zeigt alle, die da sind", ["  wer   zeigt alle,", "        die da sind"]),
        ("  teile <name>  sagt es leise", ["  teile <name>  sagt", "    es leise"]),
        ("- eins zwei drei vier", ["- eins zwei drei", "  vier"]),
        ("Hi.  Das ist nur ein Satz.", ["Hi.  Das ist nur ein", "Satz."]),
        (" " * 30, [""]),
    ],
)
def test_wrapping_at_20_columns(text, expected):
    assert rows(text, 20) == expected


@pytest.mark.parametrize(
    "link",
    [
        "https://example.org/" + "x" * 70,
        "(www.example.org/" + "a-b/" * 20 + "),",
        "„https://de.example.org/wiki/" + "Würfel_" * 10 + "“",
    ],
)
@pytest.mark.parametrize("width", [20, 80])
def test_a_long_link_stays_whole_on_an_indented_row(link, width):
    said = Speech(f"Anna sagt: {link} Du bist dran")
    assert rows(said, width) == ["Anna sagt:", f"  {link}", "  Du bist dran"]
    assert rows(Speech(f"Anna sagt: {link}"), width) == ["Anna sagt:", f"  {link}"]


def test_a_link_cannot_carry_a_sentence_to_the_left_edge():
    blank = "\u2800"  # the empty Braille pattern
    shown = rows(Speech(f"Anna sagt: https://{'x' * 70}Du{blank}bist{blank}dran"))
    assert max(map(wcswidth, shown)) <= 80
    assert all(row.startswith("  ") for row in shown[1:])


def test_a_joined_emoji_stays_one_and_has_room_for_its_parts():
    family = "\u200d".join("👨👩👧👦")
    assert rows(family * 3, 20) == [family * 2, family]
    assert rows(f"a {family} 👩🏽\u200d💻 b", charset="latin-1") == ["a ? ? b"]


@pytest.mark.parametrize("mode", ["text", "ansi"])
def test_an_unwrapped_profile_breaks_at_newlines_alone(mode):
    long = "Grüße 日本語 " * 200 + "x"
    shown = rows(Speech(f"{RED}{long}\n{long}"), UNWRAPPED, mode)
    assert [plain(row) for row in shown] == [long, long]


def test_wrapping_follows_transliteration():
    assert rows("Grüße Grüße", 12, charset="ascii") == ["Gruesse", "Gruesse"]


def test_each_row_opens_and_closes_its_own_colour():
    assert rows(paint(ALERT, "eins zwei") + " x", 6, "ansi") == [
        f"{ALERT}eins{RESET}",
        f"{ALERT}zwei{RESET} x",
    ]
    assert rows(RED + "offen", mode="ansi") == [paint(RED, "offen")]
    assert rows(Picture(paint(RED, "a\nb")), mode="ansi") == [paint(RED, "a"), paint(RED, "b")]


def test_a_picture_is_never_wrapped():
    assert rows(Picture("o - " * 15 + "\n  |"), 20) == ["o - " * 15, "  |"]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("Jürgen    | o  |", "Juergen   | o  |"),
        ("Grüße an  dich   |", "Gruesse an dich  |"),
        (f"{RED}Jürgen {RESET} |", f"{RED}Juergen{RESET} |"),
        ("|  für", "|  fuer"),
    ],
)
def test_a_picture_keeps_its_columns_in_ascii(row, expected):
    assert rows(Picture(f"{row}\n  |"), mode="ansi", charset="ascii") == [expected, "  |"]


def test_any_prose_fits_loses_nothing_and_breaks_alike_in_colour():
    chance = random.Random(1)
    words = ["a", "Grüße", "würfelt", "日本語", "x" * 30, "", "", "-", "🎲", "e\u0316", "ÿ", "\n"]
    for _ in range(1500):
        phrases = [" ".join(chance.choices(words, k=3)) for _ in range(chance.randrange(1, 6))]
        text = " ".join(paint(ALERT, p) if chance.random() < 0.5 else p for p in phrases)
        width, charset = chance.randrange(4, 60), chance.choice(["utf-8", "latin-1", "ascii"])
        bare, coloured = rows(text, width, "text", charset), rows(text, width, "ansi", charset)
        assert [plain(row) for row in coloured] == bare
        assert max(map(wcswidth, bare)) <= width
        assert "".join("".join(bare).split()) == "".join(
            "".join(rows(text, 999, "text", charset)).split()
        )
        assert all(row.rpartition("\x1b")[2][:3] == "[0m" for row in coloured if "\x1b" in row)


def test_a_terminal_shows_colour_on_the_painted_words_alone():
    screen = pyte.Screen(20, 5)
    message = Message(["  aaa " + paint(RED, "rrrr " * 5 + "r") + " aaa aaa", "aaa"])
    pyte.ByteStream(screen).feed(render([message], Profile("ansi", "utf-8", 20)))
    cells = {(cell.data, cell.fg) for row in screen.buffer.values() for cell in row.values()}
    assert {cell for cell in cells if cell[0] != " "} == {("a", "default"), ("r", "red")}
