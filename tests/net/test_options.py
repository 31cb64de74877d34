"""Telnet options and GMCP, over real sockets."""

import logging
import zlib

import pytest

from tafelrunde.house.sessions.link import Client
from tafelrunde.net.gmcp import MOST_DECLINED
from tests.net.client import (
    CHARSET,
    DO,
    DONT,
    ECHO,
    EOR,
    EOR_MARK,
    GA,
    GMCP,
    MSSP,
    NAWS,
    SB,
    SE,
    SGA,
    TTYPE,
    WILL,
    WONT,
    command,
    subnegotiation,
    window_size,
)
from tests.net.house import STATUS

BINARY, NEW_ENVIRON, MCCP2, MCCP3, MXP = 0, 39, 86, 87, 91


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["XTERM-256COLOR"], Client(colour=True, moves_cursor=True)),
        (["dumb"], Client()),
        (["vt100"], Client(moves_cursor=True)),
        (["xterm-mono"], Client(moves_cursor=True)),
        (
            ["TINTIN++", "xterm", "MTTS 271"],
            Client(colour=True, charset="utf-8", gmcp_most_bytes=20_000, moves_cursor=False),
        ),
        (
            ["TINTIN++", "xterm", "MTTS 335"],
            Client(True, "utf-8", screen_reader=True, gmcp_most_bytes=20_000, moves_cursor=False),
        ),
        (["MUDLET", "ANSI", "MTTS 4"], Client(charset="utf-8", moves_cursor=False)),
        ([f"t{number}" for number in range(50)] + ["xterm"], Client()),
    ],
)
async def test_terminal_types(house, names, expected):
    client, listener = await house.enter(terminal_types=names)
    assert listener.client == expected
    assert client.raw.count(command(SB, TTYPE)) <= 4


async def test_windows_telnet_is_left_in_ansi(house):
    client, listener = await house.enter(terminal_types=["ANSI", "VT100", "VT52", "VTNT"])
    assert (client.raw.count(command(SB, TTYPE)), listener.client) == (1, Client(colour=True))


async def test_window_sizes_are_clamped_and_zero_is_unknown(house):
    client, listener = await house.enter(window=(40, 24))
    assert listener.client == Client(width=40, height=24)
    for size, known in [((0, 0), (None, None)), ((1, 1), (20, 5)), ((65535, 65535), (500, 500))]:
        client.send(window_size(*size))
        await client.settle()
        assert (listener.client.width, listener.client.height) == known


@pytest.mark.parametrize(
    ("charsets", "before", "after"),
    [
        (["ISO-8859-1", "UTF-8"], "utf-8", "utf-8"),
        (["ISO-8859-1"], "latin-1", "latin-1"),
        (["US-ASCII"], "ascii", "ascii"),
        (["KOI8-R"], "ascii", "utf-8"),
    ],
)
async def test_an_agreed_charset_beats_what_is_typed(house, charsets, before, after):
    client, listener = await house.enter(charsets=charsets)
    assert listener.client.charset == before
    client.send_line("Grüße")
    await client.settle()
    assert (listener.lines, listener.client.charset) == (["Grüße"], after)


async def test_an_agreed_charset_beats_mtts(house):
    _, listener = await house.enter(charsets=["ISO-8859-1"], terminal_types=["a", "b", "MTTS 5"])
    assert listener.client == Client(colour=True, charset="latin-1", moves_cursor=False)


async def test_the_client_may_request_a_charset(house):
    client, listener = await house.enter()
    client.send(command(WILL, CHARSET) + subnegotiation(CHARSET, b"\x01;KOI8-R"))
    await client.until(lambda: subnegotiation(CHARSET, b"\x03") in client.raw)
    client.send(subnegotiation(CHARSET, b"\x01;latin1;utf-8"))
    await client.until(lambda: subnegotiation(CHARSET, b"\x02utf-8") in client.raw)
    assert listener.client.charset == "utf-8"


async def test_a_charset_request_that_crosses_the_servers_is_rejected(house):
    client, listener = await house.enter(negotiate=False)
    request, rejected = subnegotiation(CHARSET, b"\x01;cp1252"), subnegotiation(CHARSET, b"\x03")
    client.send(command(DO, CHARSET) + command(WILL, CHARSET) + request * 2)
    await client.settle()
    assert (client.raw.count(rejected), listener.client.charset) == (2, "ascii")
    client.send(subnegotiation(CHARSET, b"\x02UTF-8"))
    await client.settle()
    assert listener.client.charset == "utf-8"
    client.send(request)
    await client.until(lambda: subnegotiation(CHARSET, b"\x02cp1252") in client.raw)
    assert listener.client.charset == "latin-1"


@pytest.mark.parametrize(("accepts", "mark"), [([EOR], EOR_MARK), ([], GA)])
async def test_every_prompt_is_marked_and_nothing_else(house, accepts, mark):
    client, _ = await house.enter(accepts=accepts)
    client.send(b"eins\r\nende\r\n")
    await client.until_closed()
    assert client.marks == [(GA, "> "), (mark, "> ")]


@pytest.mark.parametrize("acknowledges_wont", [True, False])
async def test_echo_is_off_for_each_password_and_on_afterwards(house, acknowledges_wont):
    client, _ = await house.enter()
    for _ in range(3):
        client.send_line("geheim")
        await client.expect("Passwort: ")
        assert not client.echo
        client.negotiate = acknowledges_wont
        client.send_line("sesam")
        assert await client.expect("[sesam]") == "[sesam]"
        client.negotiate = True
    await client.settle()
    assert [verb for verb, option in client.options if option == ECHO] == [WILL, WONT] * 3


async def test_echo_is_given_back_when_the_link_closes_at_a_password(house):
    client, listener = await house.enter()
    client.send_line("geheim")
    await client.expect("Passwort: ")
    listener.link.close()
    await client.until_closed()
    assert client.echo


async def test_nothing_that_was_sent_is_logged(house, caplog):
    caplog.set_level(1)
    client, _ = await house.enter(accepts=[GMCP])
    client.send(b"geheim\r\nsesam\r\n")
    client.send_gmcp("Char.Login.Credentials", {"account": "Anna", "password": "sesam"})
    client.send(subnegotiation(GMCP, b'Char.Login.Credentials {"password": "sesam'))
    await client.settle()
    assert "sesam" not in caplog.text


async def test_other_options_are_refused_and_their_data_is_ignored(house):
    client, listener = await house.enter()
    client.negotiate = False
    client.options.clear()
    others = [BINARY, ECHO, SGA, NEW_ENVIRON, MCCP2, MCCP3, MXP]
    for option in others:
        client.send(command(DO, option) + command(WILL, option) + subnegotiation(option, b""))
    client.send(b"da\r\n" + zlib.compress(b"gepackt\r\n") + b"\r\n")
    await client.settle()
    assert client.options[:14] == [(verb, option) for option in others for verb in (WONT, DONT)]
    assert listener.lines[0] == "da"
    assert "gepackt" not in listener.lines


async def test_agreeing_again_gets_no_answer(house):
    client, _ = await house.enter(accepts=[GMCP, EOR], window=(80, 24))
    client.options.clear()
    client.send(command(DO, GMCP) + command(DO, EOR) + command(WILL, NAWS) + command(DONT, SGA))
    await client.settle()
    assert len(client.options) == 1


async def test_malformed_subnegotiations_are_ignored_in_silence(house, caplog):
    caplog.set_level(logging.INFO)
    client, listener = await house.enter(accepts=[GMCP])
    for option in (NAWS, TTYPE, CHARSET, GMCP):
        for payload in (b"", b"\x00\xfe", b"\x01", b"\x02\xfe", b"\x04", b"\x09" * 7):
            client.send(subnegotiation(option, payload))
    client.send(command(SB) + command(SE) + command(SE) + command(SB, NAWS) + command(GA))
    client.send(subnegotiation(GMCP, b"Core.Ping " + b" " * 1_000_000) + b"da\r\n")
    await client.expect("[da]")
    assert (listener.client, client.gmcp, caplog.records) == (Client(gmcp=True), [], [])


async def test_mssp(house):
    client, _ = await house.enter(accepts=[MSSP])
    assert client.mssp == STATUS


async def test_gmcp_goes_on_and_off(house):
    client, listener = await house.enter(accepts=[GMCP])
    assert listener.client.gmcp
    client.send_gmcp("Core.Hello", {"client": "Mudlet", "version": "4.17"})
    client.send_gmcp("core.PING", 20)
    assert await client.expect_gmcp("Core.Ping") is None
    client.send(command(DONT, GMCP))
    client.send_gmcp("Core.Ping")
    await client.settle()
    assert (listener.client.gmcp, client.gmcp) == (False, [])


async def test_only_removed_modules_are_declined(house):
    client, listener = await house.enter(accepts=[GMCP])
    many = [f"m{number}" for number in range(100)]
    for verb, modules, declined in [
        ("Set", ["Char 1", "Room 1"], []),
        ("Remove", ["Game", "Comm.Channel 1", "Room"], ["game", "comm.channel", "room"]),
        ("Add", ["Comm 1", "Game.State 1", "Roo 1"], ["room"]),
        ("Set", "no list", ["room"]),
        ("Set", [], []),
        ("Remove", many, many[:MOST_DECLINED]),
    ]:
        client.send_gmcp(f"Core.Supports.{verb}", modules)
        await client.settle()
        assert listener.client.gmcp_declined == set(declined)
    assert client.gmcp == []


async def test_login_as_mudlet_does_it(house):
    client, listener = await house.enter(accepts=[GMCP], charsets=["ISO-8859-1"])
    client.send_gmcp("Core.Supports.Set", ["Char 1", "Char.Login 1"])
    assert await client.expect_gmcp("Char.Login.Default") == {"type": ["password-credentials"]}
    client.send_gmcp("Char.Login.Credentials", {})
    client.send_gmcp("Char.Login.Credentials", {"account": "", "password": ""})
    client.send_gmcp("Char.Login.Credentials", {"account": "Ju\u0308rgen\n", "password": "ß\x1b[m"})
    await client.settle()
    assert listener.credentials == [("Jürgen", "ß")]


async def test_malformed_gmcp_is_ignored(house):
    client, listener = await house.enter(accepts=[GMCP])
    bodies = [b"", b"{", b"[" * 500, b"7", b"null", b'[1, null, [], ""]', b"\xff", b'{"account":1}']
    for package in (b"Core.Hello", b"Core.Supports.Remove", b"Char.Login.Credentials", b"X", b""):
        for body in bodies:
            client.send(subnegotiation(GMCP, package + b" " + body))
    client.send_line("da")
    await client.expect("[da]")
    assert (listener.client, listener.credentials) == (Client(gmcp=True), [])
