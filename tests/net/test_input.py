"""What is typed arrives as clean lines, however it is cut into packets."""

import asyncio
import ssl
import struct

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
    data = b"a\r\nb\nc\rd\r\0\r\0\x1b[A\x7f\x08\r\n"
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


@pytest.mark.parametrize("end", [b"\r\n", b"\n\r", b"\n", b"\r", b"\r\0", b"\r\0\n", b"\n\r\0"])
async def test_a_line_end_counts_once_however_it_is_spelt(house, end):
    client, listener = await house.enter()
    data = end.join([b"Anna", b"sesam", b"", b"da", b""])
    client.send(data)
    await trickle(client, data)
    await client.settle()
    assert listener.lines == ["Anna", "sesam", "", "da"] * 2


@pytest.mark.parametrize("doubled", [False, True])
@pytest.mark.parametrize("size", [(255, 50), (80, 255), (255, 255), (255, 240), (511, 300)])
async def test_a_window_size_with_the_byte_255_spoils_no_line(house, size, doubled):
    client, listener = await house.enter()
    as_busybox = b"\xff\xfa\x1f" + struct.pack("!HH", *size) + b"\xff\xf0"
    data = (window_size(*size) if doubled else as_busybox) + b"da\r\n"
    client.send(data)
    await trickle(client, data)
    await client.settle()
    assert listener.lines == ["da", "da"]
    assert (listener.client.width, listener.client.height) == (min(size[0], 500), size[1])


async def test_are_you_there_gets_a_line_and_disturbs_nothing(house):
    client, listener = await house.enter()
    client.send_line("geheim")
    await client.expect("Passwort: ")
    client.send(b"ses" + command(246))
    assert await client.expect("Passwort: ") == "\r\n[Der Server ist da.]\r\nPasswort: "
    assert not client.echo
    client.send_line("am")
    await client.expect("[sesam]\r\n> ")
    listener.say("Ohne Prompt", b"")
    client.send(command(246))
    assert await client.expect("da.]\r\n") == "Ohne Prompt\r\n[Der Server ist da.]\r\n"
