"""What is typed arrives as clean lines, however it is cut into packets."""

import asyncio
import ssl

import pytest

from tests.net.client import DO, IAC, TIMING_MARK, TTYPE, WILL, command, subnegotiation, window_size
from tests.net.house import TOO_LONG, eventually


async def trickle(client, data):
    for byte in data:
        client.send(bytes([byte]))
        await asyncio.sleep(0.001)


async def test_a_silent_client_is_greeted_at_once_and_gets_no_more_commands(house):
    client, listener = await house.enter(negotiate=False)
    assert client.raw == b"\xff\xfd\x18\xff\xfb\xc9\xff\xfbFHallo\r\n> "
    client.send(b"geheim\nsesam\n")
    await client.expect("[sesam]\r\n> ")
    assert IAC not in client.raw[9:]
    assert (listener.client.colour, listener.client.charset) == (False, "ascii")
    assert listener.link.address == "127.0.0.1"


@pytest.mark.parametrize(("encoding", "answer"), [("utf-8", "Grüße"), ("latin-1", "Gruesse")])
async def test_umlauts_arrive_and_only_utf8_switches_the_output(house, encoding, answer):
    client, listener = await house.enter(negotiate=False)
    await trickle(client, "sag Grüße\r\n".encode(encoding))
    await client.expect(f"[sag {answer}]")
    assert listener.lines == ["sag Grüße"]


async def test_half_an_umlaut_changes_no_setting(house):
    client, listener = await house.enter(negotiate=False)
    client.send(b"a\xc3\nb\xc3\xbc\x7f\n")
    await client.expect("[b]")
    assert (listener.lines, listener.client.charset) == (["a", "b"], "ascii")


async def test_each_line_end_gives_one_line_in_one_packet_and_in_many(house):
    client, listener = await house.enter()
    data = b"a\r\nb\nc\rd\r\0\r\n\x1b[A\x7f\x08\r\n"
    client.send(data)
    await trickle(client, data)
    await client.settle()
    assert listener.lines == ["a", "b", "c", "d", "", ""] * 2


async def test_option_replies_and_the_login_in_one_packet(house):
    client, listener = await house.enter(negotiate=False)
    terminal = command(WILL, TTYPE) + subnegotiation(TTYPE, b"\0xterm")
    client.send(terminal + b"An" + window_size(255, 10) + b"na\r\nsesam\r\n")
    await client.expect("[sesam]")
    assert listener.lines == ["Anna", "sesam"]
    assert (listener.client.colour, listener.client.width) == (True, 255)


async def test_ctrl_c_is_answered_every_time(house):
    client, _ = await house.enter(negotiate=False)
    client.send(b"\xff\xf4\xff\xfd\x06" * 2 + b"da\r\n")
    await client.expect("[da]")
    assert client.options.count((WILL, TIMING_MARK)) == 2


async def test_telnet_editing_commands_edit_the_line(house):
    client, _ = await house.enter()
    client.send(b"weg" + command(248) + b"dax" + command(247) + b"\r\n")
    await client.expect("[da]")


async def test_byte_255_is_text_and_never_goes_out(house):
    client, listener = await house.enter(negotiate=False)
    client.send(b"a\xff\xffb\xffc\n")
    await client.expect("[aybc]")
    assert listener.lines == ["aÿbc"]
    assert IAC not in client.raw[9:]


async def test_a_long_line_is_reported_once_and_the_connection_goes_on(house):
    await house.open(line_length=10)
    client, listener = await house.enter()
    for line in ("ü" * 10, "x" * 11, "y" * 500_000, "da"):
        client.send_line(line)
    await client.expect("[da]")
    assert listener.lines == ["ü" * 10, TOO_LONG, TOO_LONG, "da"]


async def test_a_half_close_delivers_all_lines_and_still_gets_answers(house):
    client, listener = await house.enter(negotiate=False)
    lines = [f"zeile {number}" for number in range(1000)]
    client.send("\n".join(lines).encode())
    client.writer.write_eof()
    await eventually(lambda: listener.events)
    assert (listener.lines, listener.events) == (lines, ["input_ended"])
    listener.say("Zuletzt", b"")
    listener.link.close()
    assert (await client.until_closed()).endswith("[zeile 999]\r\n> Zuletzt\r\n")
    await eventually(lambda: house.gateway.connections == 0)
    assert listener.events == ["input_ended", "lost"]


async def test_no_line_is_delivered_after_the_close_and_the_last_words_arrive(house):
    client, listener = await house.enter()
    client.send(b"eins\nende\n" + b"zwei\n" * 50_000 + command(DO, TIMING_MARK))
    assert (await client.until_closed()).endswith("Tschuess\r\n")
    client.close()
    await eventually(lambda: house.gateway.connections == 0)
    assert (listener.lines, listener.events) == (["eins", "ende"], ["lost"])


def tls_hello():
    outgoing = ssl.MemoryBIO()
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).wrap_bio(ssl.MemoryBIO(), outgoing, False, "a")
    with pytest.raises(ssl.SSLWantReadError):
        tls.do_handshake()
    return outgoing.read()


@pytest.mark.parametrize(
    "opening",
    [
        pytest.param(b"GET / HTTP/1.1\r\nHost: localhost", id="get"),
        pytest.param(b"POST /" + b"x" * 9000 + b" HTTP/1.1", id="long url"),
        pytest.param(b"PRI * HTTP/2.0", id="http/2"),
        pytest.param(b"SSH-2.0-OpenSSH_9.2", id="ssh"),
        pytest.param(tls_hello(), id="tls"),
    ],
)
async def test_other_protocols_are_closed_with_no_line_delivered(house, opening):
    client, listener = await house.enter(negotiate=False)
    await trickle(client, opening[:5])
    client.send(opening[5:] + b"\r\n\r\ngast\r\n")
    await client.until_closed()
    await eventually(lambda: listener.events)
    assert (listener.lines, listener.events) == ([], ["lost"])


async def test_http_in_a_later_line_is_text(house):
    client, _ = await house.enter(negotiate=False)
    client.send(b"gast\nGET / HTTP/1.1\n")
    await client.expect("[GET / HTTP/1.1]")
