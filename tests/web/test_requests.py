import asyncio
import json
import re
import ssl
from ipaddress import IPv4Address

import msgspec
import pytest
from aiohttp import WSServerHandshakeError

from tafelrunde.net.web import door, files, routes, wire
from tests.net.house import eventually
from tests.web.site import PATIENCE_SECONDS, Browser

GET = b"GET /me HTTP/1.1\r\nHost: localhost\r\n"


async def rest_of(reader):
    """All until the server hangs up."""
    try:
        return await asyncio.wait_for(reader.read(), PATIENCE_SECONDS)
    except ConnectionResetError:
        return b""


async def test_the_page_is_compressed_revalidated_and_guarded(site):
    browser = site.browser()
    page = await browser.get("")
    assert (page.content_type, page.headers["Content-Encoding"]) == ("text/html", "br")
    for encodings in ("gzip, deflate", "br;q=0, gzip"):
        zipped = await browser.get("", **{"Accept-Encoding": encodings})
        assert zipped.headers["Content-Encoding"] == "gzip"
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert (await browser.get("", **{"If-None-Match": page.headers["ETag"]})).status == 304
    for encodings in ("identity", "gzip;q=0"):
        plain = await browser.get("", **{"Accept-Encoding": encodings})
        assert "Content-Encoding" not in plain.headers


async def test_a_game_brings_its_drawing(site):
    browser = site.browser()
    assert (await browser.get("games/eladin/cover.svg")).content_type == "image/svg+xml"
    games = json.loads((await browser.get("me")).body)["games"]
    assert [game["drawing"] for game in games] == [True, True, False]
    assert (await browser.get(f"games/{games[-1]['name']}/board.js")).status == 404


async def test_only_the_pages_own_files_are_served(site, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "PAGE", tmp_path / "page")
    files.PAGE.mkdir()
    for name in ("outside.json", "page/code.py", "page/.hidden.json", "page/inside.json"):
        (tmp_path / name).write_text("{}")
    refused = ["../outside.json", "%2e%2e/outside.json", "..%2foutside.json", "code.py", ""]
    refused += [".hidden.json", "%00.json", f"{tmp_path}/outside.json", "inside.json/a.js"]
    for path in ["inside.json", *refused]:
        request = f"GET /page/{path} HTTP/1.0\r\nHost: localhost\r\n\r\n"
        reader, writer = await site.raw(request.encode())
        assert (await rest_of(reader)).split()[1] == (b"404" if path in refused else b"200"), path
        writer.close()


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *[(host, 200) for host in ("localhost:1", "192.0.2.1", "[::1]:80", "Spiel.example")],
        *[(host, 403) for host in ("other.example", "localhost.other.example", "[", "")],
    ],
)
async def test_the_host_must_be_ours(site, host, status):
    await site.open(web={"public_url": "https://spiel.example/runde"})
    assert (await site.browser().get("me", Host=host)).status == status


async def test_a_foreign_origin_is_refused_and_a_listed_one_gets_no_cookies(site):
    await site.open(web={"origins": ["https://client.example/"]})
    anna = await site.member("Anna")
    await anna.play(origin=anna.base().rstrip("/"))
    for origin in ("https://other.example", "null", "http://client.example", "http://127.0.0.1:1"):
        with pytest.raises(WSServerHandshakeError, match="403"):
            await anna.socket(origin=origin)
        assert (await anna.post("logout", {"Origin": origin}))[0] == 403
    listed = await anna.socket(origin="https://client.example")
    await listed.do("gast Gerd")
    assert await anna.name(Origin="https://client.example") is None
    assert (await anna.post("logout", {"Origin": "https://client.example"}))[0] == 403
    assert await anna.name() == "Anna"


@pytest.mark.parametrize(
    ("trusted", "chain", "address"),
    [
        ([], "192.0.2.1", "127.0.0.1"),
        (["127.0.0.1"], "192.0.2.9, 192.0.2.1", "192.0.2.1"),
        (["127.0.0.1", "10.0.0.0/8"], "junk, ::ffff:192.0.2.1, 10.1.1.1", "192.0.2.1"),
        (["127.0.0.1"], "fe80::1%some text", "fe80::1"),
        (["127.0.0.1"], "", "127.0.0.1"),
    ],
)
async def test_only_a_trusted_proxy_names_the_client(site, trusted, chain, address):
    await site.open(proxy={"trusted": trusted})
    browser = site.browser(**{"X-Forwarded-For": chain, "X-Forwarded-Proto": "https"})
    await (await browser.socket()).do("gast")
    assert [session.address for session in site.world.app.sessions.all] == [address]
    await browser.post("guest")
    assert ("Secure" in browser.answer.headers["Set-Cookie"]) == bool(trusted)


async def test_with_a_certificate_it_speaks_https(site, certificates, monkeypatch):
    await site.open(tls=msgspec.to_builtins(certificates[0]))
    url = f"https://127.0.0.1:{site.ports['web']}/"
    browser = Browser(
        lambda: url, ssl=ssl.create_default_context(cafile=certificates[0].certificate)
    )
    site.browsers.append(browser)
    await browser.post("guest")
    assert "Secure" in browser.answer.headers["Set-Cookie"]
    await browser.play("hilfe")
    assert (await site.browser().get("me")).status == 200
    monkeypatch.setattr(IPv4Address, "is_loopback", False)
    assert (await site.browser().get("me?a=1")).headers["Location"] == f"{url}me?a=1"


@pytest.mark.parametrize(
    "request_",
    [
        GET + b"X: " + b"x" * 9000 + b"\r\n\r\n",
        GET + b"".join(b"X%d: x\r\n" % n for n in range(60)) + b"\r\n",
        b"\x00\xff junk\r\n\r\n",
        b"GET /ws HTTP/1.0\r\nHost: localhost\r\n\r\n",
        b"POST /login HTTP/1.0\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{}",
    ],
    ids=["long header", "many headers", "junk", "no upgrade", "no form"],
)
async def test_bad_requests(site, request_):
    reader, writer = await site.raw(request_)
    assert (await rest_of(reader)).split()[1] == b"400"
    writer.close()


async def test_slow_requests_are_cut_off_but_no_socket(site, monkeypatch):
    socket = await (await site.member("Anna")).play()
    monkeypatch.setattr(wire, "PATIENCE_SECONDS", 0.05)
    form = b"POST /login HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n"
    form += b"Content-Type: application/x-www-form-urlencoded\r\n\r\nna"
    for begun in (b"", GET, form):
        reader, writer = await site.raw(begun)
        assert await rest_of(reader) == b""
        writer.close()
    await socket.do("wer")


async def test_plain_connections_are_bounded_for_an_address_and_in_all(site, monkeypatch):
    await site.open(limits={"connections_per_address": 1})
    held = [await site.raw() for _ in range(door.CONNECTIONS_OF_A_BROWSER + 1)]
    assert b" 503 " in await rest_of(held[-1][0])
    await site.open(limits={})
    monkeypatch.setattr(door, "MOST_UNADMITTED", 2)
    held += [await site.raw() for _ in range(2)]
    assert (await site.browser().get("me")).status == 200
    assert await rest_of(held[-2][0]) == b""
    for _, writer in held:
        writer.close()


async def test_requests_beyond_the_rate_wait(site, monkeypatch):
    await site.open(limits={"commands_per_second": 20})
    now, browser = [0], site.browser()
    monkeypatch.setattr(routes, "REQUESTS_IN_TEN_SECONDS", 1)
    monkeypatch.setattr(routes, "monotonic", lambda: now.append(now[-1]) or now[-1])
    await browser.get("me")
    second = asyncio.create_task(browser.get("me"))
    await eventually(lambda: len(now) > 2)
    assert not second.done()
    now.append(10)
    assert (await second).status == 200


async def test_the_first_document_names_files_that_can_be_kept_for_good(site):
    browser = site.browser()
    document = (await browser.get("")).body.decode()
    mark = json.loads((await browser.get("me")).body)["release"]
    named = re.findall(r'(?:href|src)="([^"]*page/[^"]+)"', document)
    assert f"v/{mark}/page/ui/dom.js" in named
    for path in named:
        answer = await browser.get(path)
        assert (answer.status, "immutable" in answer.headers["Cache-Control"]) == (200, True)
    assert (await browser.get("v/older/page/main.js")).status == 404
    assert (await browser.get("page/main.js")).headers["Cache-Control"] == "no-cache"


async def test_a_link_becomes_a_qr_code(site):
    browser = site.browser()
    status, answer = await browser.post("qr", link="https://example.org/#/raum/tisch1/ab12")
    assert (status, answer["image"][:18]) == (200, "data:image/svg+xml")
    for link in ("", "x" * 301):
        assert (await browser.post("qr", link=link))[1]["code"] == "bad_argument"
