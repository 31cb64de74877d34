"""The SSH door in the test world, with asyncssh as its client."""

import asyncio
import gc
import socket
import subprocess
from collections import Counter

import asyncssh
import pytest

from tafelrunde.admin import people
from tafelrunde.commands.completion import completions
from tafelrunde.commands.ssh_keys import MOST_KEYS
from tafelrunde.features.moderation import sanctions
from tafelrunde.house.runtime.wiring import bind
from tafelrunde.net.sockets import CannotListen
from tafelrunde.net.ssh import door
from tafelrunde.net.ssh.hostkey import host_key
from tafelrunde.store.host_key import HOST_KEY_FILE
from tests.clients.programs import OPENSSH, installed
from tests.net.house import eventually
from tests.web.site import Site
from tests.world import PASSWORD, World

SSH = {"ssh": {"port": 0}, "web": {"port": None}}
KEY, OTHER_KEY = (asyncssh.generate_private_key("ssh-ed25519", comment="anna@{0}") for _ in "ab")


def public(key):
    return key.export_public_key().decode().strip()


@pytest.fixture
async def site(world):
    site = await Site(world).open(**SSH)
    yield site
    await site.close()


def connect(site, name="gast", **options):
    usual = {"known_hosts": None, "client_keys": None, "config": None, "gss_host": None}
    return asyncssh.connect("127.0.0.1", site.ports["ssh"], username=name, **usual | options)


async def answer(site, lines, name="gast", **options):
    async with connect(site, name, **options) as connection:
        return (await connection.run(input=f"{lines}\n", check=True)).stdout


def admin(site, handler, *arguments):
    return bind(handler, site.world.app.parts)(*arguments)


def test_the_host_key_is_made_once_for_its_owner_and_never_replaced(tmp_path):
    first, path = host_key(tmp_path), tmp_path / HOST_KEY_FILE
    assert path.stat().st_mode & 0o777 == 0o600
    path.chmod(0o644)
    assert host_key(tmp_path) == first
    assert path.stat().st_mode & 0o777 == 0o600
    path.write_text("kaputt")
    with pytest.raises(CannotListen, match="is damaged"):
        host_key(tmp_path)
    assert path.read_text() == "kaputt"


async def test_keys_are_added_listed_exported_and_removed(site):
    anna = await site.world.account(
        "Anna", *[f"schluessel {public(KEY)}", PASSWORD] * 2, "schluessel"
    )
    assert anna.received.count(f"1  ssh-ed25519 {KEY.get_fingerprint()} anna@{{0}}".encode()) == 1
    await anna.do("konto export")
    assert [key["fingerprint"] for key in anna.last("Char.Data")["keys"]] == [KEY.get_fingerprint()]
    assert await anna.refusal("schluessel weg 2") == "bad_argument"
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(site, "Anna", client_keys=[OTHER_KEY])
    said = await answer(site, "schluessel weg 1", "anna", client_keys=[OTHER_KEY, KEY])
    assert "Willkommen, Anna!" in said
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(site, "Anna", client_keys=[KEY])


async def test_what_is_no_key_is_refused(site):
    anna = await site.world.account("Anna")
    weak = asyncssh.generate_private_key("ssh-rsa", key_size=1024)
    for text in (public(KEY)[:50], "ssh-ed25519", "ssh-rsa ü", "hallo", public(weak)):
        assert await anna.refusal(f"schluessel {text}") == "bad_argument"
    assert "geheimer" in await anna.type("schluessel -----BEGIN OPENSSH PRIVATE KEY-----")
    for _ in range(MOST_KEYS):
        await anna.do(
            f"schluessel {public(asyncssh.generate_private_key('ecdsa-sha2-nistp256'))}", PASSWORD
        )
    assert await anna.refusal(f"schluessel {public(KEY)}") == "limit_reached"
    assert await (await site.world.script("gast")).refusal("schluessel") == "account_needed"
    await admin(site, people.erase, "Anna")
    assert not site.world.database.writer.execute("SELECT * FROM ssh_keys").fetchall()


async def test_a_public_key_without_its_private_half_opens_nothing(site):
    await site.world.account("Anna", f"schluessel {public(KEY)}", PASSWORD)
    (pair,) = asyncssh.load_keypairs([OTHER_KEY])
    pair.public_data = KEY.public_data
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(site, "Anna", client_keys=[pair])


async def test_a_proof_lapses_with_a_new_password(site):
    await site.world.account("Anna")
    async with connect(site, "Anna", password=PASSWORD) as connection:
        await admin(site, people.set_password, "Anna")
        said = (await connection.run(input="\n")).stdout
    assert "gilt nicht mehr" in said
    assert "Willkommen" not in said


async def test_wrong_passwords_are_logged_and_slowed(site, caplog):
    await site.world.account("Anna")
    for _ in range(3):
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(site, "Anna", password="falsch", preferred_auth="password")
    assert caplog.text.count("wrong password from 127.0.0.1") == 3
    timers = len(site.world.clock.timers)
    login = asyncio.create_task(answer(site, "", "Anna", password=PASSWORD))
    await eventually(lambda: len(site.world.clock.timers) > timers)
    assert not login.done()
    await site.world.clock.advance(0.5)
    assert "Willkommen, Anna!" in await login


async def test_unknown_names_and_bans_are_told(site):
    await site.world.account("Anna")
    await admin(site, sanctions.ban, "Anna", "1h", "Gepöbel")
    for name, reason in (("Bert", "Komm als 'gast' herein"), ("Anna", "gesperrt: Gepoebel")):
        with pytest.raises(asyncssh.PermissionDenied, match=reason):
            await connect(site, name, password=PASSWORD)
    await admin(site, sanctions.ban, "127.0.0.1")
    with pytest.raises(asyncssh.PermissionDenied, match="Deine Adresse ist gesperrt"):
        await connect(site)


async def test_nothing_but_one_shell_is_offered(site):
    own_port = ("127.0.0.1", site.telnet_port)
    for attempt in (
        lambda connection: connection.run("wer"),
        lambda connection: connection.start_sftp_client(),
        lambda connection: connection.open_connection(*own_port),
        lambda connection: connection.forward_remote_port("127.0.0.1", 0, *own_port),
    ):
        async with connect(site) as connection:
            with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                await attempt(connection)
    async with connect(site) as connection:
        shell = await connection.create_process()
        assert not await shell.channel._make_request(b"auth-agent-req@openssh.com")
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.create_process()
    await eventually(lambda: site.gateway.connections == 0)


async def test_all_doors_count_together(site):
    await site.open(limits={"connections_per_address": 1})
    _, writer = await asyncio.open_connection("127.0.0.1", site.telnet_port)
    await eventually(lambda: site.gateway.connections)
    with pytest.raises(asyncssh.DisconnectError, match="Erlaubt sind 1"):
        await connect(site)
    writer.close()


async def test_unfinished_handshakes_are_bounded_in_number_and_time(site, monkeypatch):
    monkeypatch.setattr(door, "MOST_HANDSHAKES", 1)
    reader, writer = await asyncio.open_connection("127.0.0.1", site.ports["ssh"])
    await reader.readline()
    assert "Willkommen" in await answer(site, "gast")
    assert await reader.read() == b""
    writer.close()
    await site.open(limits={"login_seconds": 0.3})
    await (await connect(site)).wait_closed()
    await eventually(lambda: site.gateway.connections == 0)


async def test_a_trusted_proxy_names_the_client(site):
    await site.open(proxy={"trusted": ["127.0.0.1"]})
    with socket.create_connection(("127.0.0.1", site.ports["ssh"])) as sock:
        sock.sendall(b"PROXY TCP4 192.0.2.7 127.0.0.1 1 2\r\n")
        async with connect(site, sock=sock) as connection:
            await (await connection.create_process()).stdout.readuntil("Dein Name")
            assert [session.address for session in site.world.app.sessions.all] == ["192.0.2.7"]


async def test_the_window_counts_and_a_stop_says_goodbye(site):
    async with connect(site) as connection:
        shell = await connection.create_process(term_type="xterm", term_size=(50, 20))
        shell.stdin.write("gast\rbreite\r" + "x" * 2000 + "\r")
        await shell.stdout.readuntil("nach 50 Spalten")
        await shell.stdout.readuntil("Die Zeile ist zu lang")
        shell.change_terminal_size(70, 20)
        shell.stdin.write("breite\r")
        await shell.stdout.readuntil("nach 70 Spalten")
        stop = asyncio.create_task(site.shut())
        assert "Der Server fährt herunter" in await shell.stdout.read()
    await stop


async def test_a_client_that_does_not_read_is_dropped(site):
    await site.open(limits={"output_bytes": 10_000})
    async with connect(site) as connection:
        await connection.create_process(window=1000)
        await eventually(lambda: site.world.app.sessions.all)
        (session,) = site.world.app.sessions.all
        session.screen.tell("wort " * 10_000)
        await eventually(lambda: session.closed)


async def test_completion_offers_commands_rooms_people_and_own_moves(world):
    def offered(visitor, line):
        return completions(visitor.session, line, rooms=world.app.rooms)

    assert offered(await world.connect(), "ver") == ["verbinde"]
    players = await world.game("druiden")
    mover, other = sorted(players, key=lambda player: not player.state["legal"])
    assert offered(mover, "Würf") == ["wuerfel"]
    assert offered(mover, "gehe el") == ["eladin"]
    assert offered(mover, "grafik a") == ["an", "aus", "auto"]
    assert offered(mover, "teile be") == ["Bert"]
    assert offered(mover, "setze ") == sorted(line.split()[1] for line in mover.state["legal"])
    assert offered(other, "setze ") == []


def test_an_ended_connection_leaves_no_cycle(tmp_path, collector_off, monkeypatch):
    """The server runs without the cyclic collector. OpenSSH is the client, which leaves none."""
    uvloop, ssh = pytest.importorskip("uvloop"), installed("ssh")
    monkeypatch.setattr("tests.world.settle", lambda: asyncio.sleep(0))

    async def visits(site):
        for name, flag in (("gast", "-tt"), ("gast", "-T"), ("Niemand", "-T"), ("Gerd", "-T")):
            command = [ssh, *OPENSSH, flag, "-oBatchMode=yes", f"-p{site.ports['ssh']}"]
            lines = f"erstelle Gerd {PASSWORD}\nwer\t\nende\n".encode()
            command.append(f"{name}@127.0.0.1")
            await asyncio.to_thread(subprocess.run, command, input=lines, capture_output=True)
        for opening in (b"", b"SSH-2.0-x\r\n", b"junk\r\n"):
            reader, writer = await asyncio.open_connection("127.0.0.1", site.ports["ssh"])
            writer.write(opening)
            await reader.readline()
            writer.close()
        await eventually(lambda: site.gateway.connections == 0)
        await asyncio.sleep(0.02)

    async def leftovers():
        site = await Site(World(tmp_path)).open(**SSH)
        await visits(site)  # fills caches
        gc.collect()
        await visits(site)
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        gc.set_debug(0)
        found = Counter(type(thing).__name__ for thing in gc.garbage)
        gc.garbage.clear()
        await site.close()
        return found

    found = uvloop.run(leftovers())
    assert not found, str(found)


@pytest.mark.parametrize("method", ["password", "keyboard-interactive"])
@pytest.mark.parametrize("password", ["geheim²³", "geheimµ1", "geheim🎲", "ﬁsch½ß…"])
async def test_a_password_counts_as_it_was_typed(site, caplog, password, method):
    await site.world.script(f"erstelle Anna {password}")
    said = await answer(site, "", "Anna", password=password, preferred_auth=method)
    assert "Willkommen, Anna!" in said and "wrong password" not in caplog.text


async def test_the_door_opens_without_ml_kem(world, monkeypatch):
    others = [name for name in asyncssh.kex.get_kex_algs() if b"mlkem" not in name]
    monkeypatch.setattr(asyncssh.kex, "_kex_algs", others)
    site = await Site(world).open(**SSH)
    assert "Willkommen, Gerd!" in await answer(site, "gast Gerd", kex_algs=["curve25519-sha256"])
    await site.close()
