"""The line splitter, the cleaning of text and the parser, without sockets."""

import random
import re
import tracemalloc
import unicodedata
from unittest.mock import Mock

import pytest

from tafelrunde.config.schema import Limits
from tafelrunde.house.sessions.addresses import address_group
from tafelrunde.net.connection import Connection
from tafelrunde.net.lines import LineSplitter
from tafelrunde.net.typed import decode
from tests.net import client as telnet
from tests.net.house import TOO_LONG, Echo


def packets(data, chance):
    while data:
        size = chance.choice([1, 1, 2, 3, 20, 500])
        yield data[:size]
        data = data[size:]


def is_safe(text):
    return not {"Cc", "Cf", "Cs", "Zl", "Zp"} & set(map(unicodedata.category, text))


@pytest.mark.parametrize(
    ("raw", "text", "is_utf8"),
    [
        (b"sag {0} %s 100%", "sag {0} %s 100%", False),
        ("Grüße 🎲".encode(), "Grüße 🎲", True),
        ("»Gruß« aus Köln".encode("latin-1"), "»Gruß« aus Köln", False),
        ("Gru\u0308n".encode(), "Grün", True),
        ("Grü\x7fau\u0308\x08".encode(), "Gra", False),
        (b"Gr\xc3un", "Grun", False),
        (b"Gr\xc3\x7fun", "Grun", False),
        (b"K\xc3\xb6l\xc3n", "Köln", True),
        (b"\x08\x7f\x08a", "a", False),
        (b"a\x1b[A\x7fb", "b", False),
        (b"\x1b[A\x1bOB\x1b[3~\x1b[1;5C\x1b[[A\x1b\x1b[D\x1b(0\x1bc\x1b", "", False),
        (b"\x1b[31mrot\x1b[0m \x1b]0;Titel\x07da\x1b[", "rot da", False),
        (b"a\xc2\x9b31mb\xc2\x85c\x00\x03\x04\x07", "abc", False),
        ("Grüße ".encode() + b"\xc2x", "Grüße x", True),
        ("Grüße ".encode() + b"\xc2\x7fx", "Grüße x", True),
        ("schön ".encode() + "🎲".encode()[:3] + b"x", "schön x", True),
        ("да".encode() + b"\xd0", "да", True),
        (b"\xbc" + "5 €".encode(), "5 €", True),
        (b"J\x81rgen", "J\ufffdrgen", False),
        (b"\x81\x8d\x8f\x90\x9d", "\ufffd" * 5, False),
        ("a\x9b2Jb\u202ec\u2066\u200b\u200d\ufeff\xad\u2028\u2029".encode(), "abc", False),
        ("a\u3164\U000e0041\U000e0100".encode(), "a", False),
        ("a\tb\xa0c".encode(), "a b c", False),
        (("x" + "\u0316" * 500).encode(), "x" + "\u0316" * 8, True),
    ],
)
def test_decoding(raw, text, is_utf8):
    assert decode(raw) == (text, is_utf8)


@pytest.mark.parametrize(
    "text", ["3\u20135 €", "„Spaß“", "»Gruß«", "Spaß… wäre Œuvre", "ÄÖÜ§$%", "\u203a31m"]
)
def test_what_is_not_utf8_is_windows_1252(text):
    assert decode(text.encode("cp1252")) == (text, False)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        *((emoji, emoji) for emoji in ("👩+💻", "👩🏽+💻", "🏳\ufe0f+🌈", "🙂+↔\ufe0f")),
        ("👨+👩+👧+👦" * 2, "👨+👩+👧+👦" * 2),
        ("👨+👩+👧+👦+👦+👦", "👨+👩+👧+👦👦+👦"),
        ("+👩++💻+", "👩+💻"),
        ("An+na 👩+x x+💻 👩+ +💻", "Anna 👩x x💻 👩 💻"),
        ("u+\u0308", "ü"),
        ("👩+💻\x7f", "👩"),
    ],
)
def test_a_joiner_stays_only_inside_an_emoji(typed, kept):
    assert decode(typed.replace("+", "\u200d").encode())[0] == kept.replace("+", "\u200d")


def finish(splitter):
    """The last line, as a connection gets it when its input ends."""
    return splitter.feed(b"\n") if splitter.inside_line else []


def test_ctrl_u_starts_the_line_again_even_after_too_much():
    splitter = LineSplitter(10)
    assert splitter.feed(b"weg\x15da\n" + b"x" * 1000) == [b"da"]
    assert splitter.feed(b"\x15hier\r") == [b"hier"]
    assert (splitter.feed(b"\0"), finish(splitter)) == ([], [])


def test_an_endless_line_takes_no_memory():
    splitter = LineSplitter(1024)
    tracemalloc.start()
    for _ in range(1000):
        splitter.feed(b"x" * 1000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000
    assert finish(splitter) == [None]


TWO_RETURNS = re.compile(rb"\r\0?\r\0?\n")
"""The one line end for which packets matter. Its second CR alone may be another press of Enter."""


@pytest.mark.parametrize("end", [b"\r\r\n", b"\r\0\r\n", b"\r|\r\n", b"\r\0|\r\n"])
def test_cr_cr_lf_is_one_line_end(end):
    splitter = LineSplitter(100)
    packets = (b"Anna" + end + b"geheim" + end).split(b"|")
    assert [line for packet in packets for line in splitter.feed(packet)] == [b"Anna", b"geheim"]


def test_the_splitter_agrees_with_a_simple_one_however_the_bytes_are_cut():
    chance = random.Random(1)
    pieces = [b"\r", b"\n", b"\0", b"\r\n", b"\x15", b"a", b"\x0b\x0c\x85", b"x" * 200]
    ends = rb"\r\0\n|\n\r\0|\r\n|\n\r|\r\0|\r|\n"
    for _ in range(2000):
        data = b"".join(chance.choices(pieces, k=chance.randrange(20)))
        if TWO_RETURNS.search(data):
            continue
        *lines, last = (line.rpartition(b"\x15")[2] for line in re.split(ends, data))
        expected = [line if len(line) < 300 else None for line in lines + [last] * bool(last)]
        splitter = LineSplitter(10)
        found = [line for packet in packets(data, chance) for line in splitter.feed(packet)]
        assert [*found, *finish(splitter)] == expected, data


def test_any_bytes_decode_to_safe_text():
    chance = random.Random(2)
    for _ in range(3000):
        codes = [chance.randrange(chance.choice([32, 256, 0x2100, 0x110000])) for _ in range(12)]
        for raw in (chance.randbytes(12), "".join(map(chr, codes)).encode(errors="ignore")):
            text, _ = decode(raw)
            assert is_safe(text), raw
            assert unicodedata.is_normalized("NFC", text), raw


class Wire:
    def __init__(self):
        self.sent = b""

    def write(self, data):
        self.sent += data

    def is_closing(self):
        return False

    def set_write_buffer_limits(self, high, low):
        pass


def fed(data):
    owner = Mock(limits=Limits(line_length=30), status=dict)
    owner.opened = Mock(side_effect=lambda link: setattr(owner, "echo", Echo(link)) or owner.echo)
    connection = Connection(owner, "127.0.0.1")
    connection.connection_made(Wire())
    for packet in data:
        connection.data_received(packet)
    return owner.echo


async def test_the_parser_takes_any_bytes_and_packets_make_no_difference(caplog):
    caplog.set_level(1)
    chance = random.Random(3)
    options = [telnet.ECHO, telnet.TTYPE, telnet.EOR, telnet.NAWS, telnet.CHARSET, telnet.GMCP, 87]
    bodies = [b"\0MTTS 271", b"\x01 UTF-8", b"\x02latin1", b"\0(\0\x18", b"Core.Supports.Add [1]"]
    pieces = [
        lambda: chance.randbytes(chance.randrange(8)),
        lambda: chance.choice([b"\r\n", b"wer\n", "ü".encode(), b"\xff", b"geheim\r"]),
        lambda: telnet.command(chance.randrange(235, 256)),
        lambda: telnet.command(chance.randrange(251, 255), chance.choice(options)),
        lambda: telnet.subnegotiation(chance.choice(options), chance.choice(bodies)),
        lambda: telnet.subnegotiation(chance.choice(options), chance.randbytes(4)),
    ]
    lines = 0
    for _ in range(300):
        data = b"\n" + b"".join(chance.choice(pieces)() for _ in range(60))
        data = data.replace(b"geheim\r", b"geheim\r ")  # see `TWO_RETURNS`
        whole, cut = fed([data]), fed(packets(data, chance))
        assert (whole.lines, whole.client) == (cut.lines, cut.client), data
        assert all(line is TOO_LONG or is_safe(line) for line in whole.lines)
        lines += len(whole.lines)
    assert lines > 1000
    assert caplog.records == []


@pytest.mark.parametrize(
    ("address", "group"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:DB8:1:2:3:4:5:6", "2001:db8:1:2::/64"),
        ("2001:db8:1:2::/64", "2001:db8:1:2::/64"),
        ("fe80::1%eth0", "fe80::/64"),
    ],
)
def test_address_groups(address, group):
    assert address_group(address) == group
