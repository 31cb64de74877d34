import asyncio
import json

import pytest
from aiohttp import WSMsgType, WSServerHandshakeError

from tafelrunde.net.web import heartbeat, websockets
from tests.net.house import eventually
from tests.web.site import GMCP, TELNET
from tests.world import PASSWORD, settle


async def test_without_a_subprotocol_each_frame_is_a_line_or_a_message(site):
    socket = await site.browser().socket()
    assert (await socket.wait_for("Prompt"))["kind"] == "name"
    await socket.do("gast Jürgen\r\n", "", "ausgabe text", "sage eins\nende \x1b[31m🎲")
    assert socket.latest["Comm.Channel.Text"]["text"] == "eins ende 🎲"
    assert (await socket.send("x" * 2000))["code"] == "line_too_long"
    assert socket.text == b""


async def test_an_unknown_subprotocol_counts_as_none(site):
    socket = await site.browser().socket("chat")
    await socket.do("gast")


async def test_gmcp_comes_in_text_frames_and_the_terminal_in_binary_ones(site):
    await site.world.account("Anna", "zeichensatz latin-1")
    socket = await site.browser().socket(GMCP)
    await socket.until(b"Dein Name: ")
    for junk in ("", "[" * 3000, "Core.Hello " + "[" * 3000, 'Client.Settings {"grafik": []}'):
        await socket.ws.send_str(junk)
    await socket.ws.send_str("Core.Ping")
    await socket.wait_for("Core.Ping")
    credentials = json.dumps({"account": "Anna", "password": PASSWORD})
    await socket.ws.send_str(f"Char.Login.Credentials {credentials}")
    assert await socket.wait_for("Char.Login.Result") == {"success": True}
    await socket.ws.send_bytes("sage Grü".encode()[:-1])
    await socket.ws.send_bytes("üße ÿ\r\n".encode()[1:])
    assert (await socket.wait_for("Comm.Channel.Text"))["text"] == "Grüße ÿ"
    assert "Grüße ÿ" in socket.text.decode()


async def test_the_telnet_form_negotiates(site):
    socket = await site.browser().socket(TELNET)
    await socket.until(b"\xff\xfb\xc9")  # IAC WILL GMCP
    await socket.ws.send_bytes(b"\xff\xfd\xc9gast Anna\r\n")
    await socket.until(b'\xff\xfa\xc9Char.Name {"name":"Anna"}\xff\xf0')


async def test_settings_for_the_connection_are_never_stored(site):
    query = "?grafik=aus&breite=aus&farbe=aus&prompt=aus"
    socket = await site.browser().socket(GMCP, query)
    await socket.do(f"erstelle Anna {PASSWORD}", "gehe eladin", "grafik", "konto export")
    assert b"Die Grafik ist aus" in socket.text
    assert b"\x1b" not in socket.text
    assert b"\n> " not in socket.text
    assert max(map(len, socket.text.splitlines())) > 150
    settings = socket.latest["Char.Data"]["settings"]
    assert (settings["graphics"], settings["width"], settings["output"]) == (None, None, None)
    await socket.ws.send_str('Client.Settings {"grafik": "an"}')
    await socket.do("grafik", "breite 40")
    assert b"Die Grafik ist an" in socket.text
    assert b"nach 40 Spalten" in socket.text
    with pytest.raises(WSServerHandshakeError, match="400"):
        await site.browser().socket(GMCP, "?breite=3")


async def test_a_browser_and_a_script_share_a_table_and_the_record_comes_after_it(site):
    browser = await site.member("Anna", "guest")
    anna = await browser.play("gehe druiden", "mitspielen", protocol=GMCP)
    bert = await site.world.account("Bert", "gehe druiden", "mitspielen", "starten")
    path = f"records/{bert.state['id']}.json"
    assert (await browser.get(path)).status == 404
    while bert.state["phase"] == "running":
        while anna.state["seq"] < bert.state["seq"]:
            await anna.step()
        assert anna.state["view"]["seat"] == anna.state["you"]
        mover = anna if anna.state["legal"] else bert
        await mover.do(site.world.random.choice(mover.state["legal"]))
        await settle()
    download = await site.browser().get(path)
    assert download.headers["Content-Disposition"] == 'attachment; filename="partie-1.json"'
    await bert.do("partie 1 export")
    assert json.loads(download.body) == bert.last("Game.Record")


async def test_sockets_and_telnet_count_together(site):
    await site.open(limits={"connections_per_address": 2})
    _, writer = await asyncio.open_connection("127.0.0.1", site.telnet_port)
    first = await site.browser().socket()
    await eventually(lambda: site.gateway.connections == 2)
    refused = await site.browser().socket()
    assert await refused.end() == 1013
    assert "Erlaubt sind 2" in refused.reason
    await first.ws.close()
    writer.close()
    await eventually(lambda: site.gateway.connections == 0)


async def test_a_frame_that_is_too_large_ends_the_socket(site):
    socket = await site.browser().socket()
    await socket.ws.send_str("x" * (websockets.MOST_MESSAGE_BYTES + 1))
    assert await socket.end() == 1009
    await eventually(lambda: not site.world.app.sessions.all)


@pytest.mark.parametrize("kind", [WSMsgType.BINARY, WSMsgType.TEXT, WSMsgType.PING])
async def test_any_kind_of_frame_counts_as_input(site, kind):
    await site.open(limits={"bytes_per_second": 10})
    socket = await site.browser().socket(GMCP)
    for _ in range(4):
        await socket.ws.send_frame(b"x" * 100, kind)
    assert await socket.end() == 1000
    assert b"mehr Daten" in socket.text


async def test_a_client_that_does_not_read_is_dropped(site):
    await site.open(limits={"output_bytes": 10_000})
    await (await site.member("Anna", "guest")).play()
    (session,) = site.world.app.sessions.all
    for _ in range(300):
        session.screen.tell("x" * 100_000)
        await asyncio.sleep(0)
    await eventually(lambda: session.closed)


async def test_a_socket_is_pinged_and_must_answer(site, monkeypatch):
    monkeypatch.setattr(heartbeat, "PING_SECONDS", 0.05)
    socket = await site.browser().socket(autoping=False)
    await socket.ws.ping(b"da?")
    heard = {
        (message.type, bytes(message.data))
        async for message in socket.ws
        if message.type in (WSMsgType.PING, WSMsgType.PONG)
    }
    assert heard == {(WSMsgType.PONG, b"da?"), (WSMsgType.PING, b"")}
    await eventually(lambda: site.gateway.connections == 0)


async def test_a_private_record_needs_a_login_that_was_admitted_or_the_code(site):
    browser = await site.member("Anna", "guest")
    anna = await browser.play(
        "eroeffne kessel", "privat an", "mitspielen", "bot", "starten", protocol=GMCP
    )
    await anna.do("aussteigen")
    await anna.do("partie 1")
    code = anna.latest["Game.Replay"]["summary"]["code"]
    assert (await browser.get("records/1.json")).status == 200
    for other in (site.browser(), await site.member("Bert", "guest")):
        assert (await other.get("records/1.json")).status == 403
        assert (await other.get("records/1.json?code=%C3%A4")).status == 403
        assert (await other.get(f"records/1.json?code={code}")).status == 200
