import asyncio
import json
import os
import random
import socket

import pytest

from tafelrunde.admin.protocol import Failure
from tafelrunde.admin.registry import COMMANDS
from tafelrunde.console import client
from tafelrunde.net import adminsocket
from tafelrunde.net.adminaddress import MOST_REQUEST_BYTES, SOCKET_FILE, socket_address
from tafelrunde.net.adminsocket import AdminSocket
from tafelrunde.net.sockets import CannotListen

# None is an absolute path, so no backup is written anywhere.
WORDS = (
    *("Anna", "bert", "Jürgen", "eladin", "druiden", "winzig", "halle", "2", "cancel"),
    *("192.0.2.7", "::", "fe80::1%x", "::/64", "1.2", "30m", "999999w", "0", "-5", "+5", "²", "٣"),
    *("9" * 5000, "", " ", "--all", "--solo", "--force", "--", "\0", "\x1b[2J", "a\nb", "\ud800"),
    *("{name}", "%s", "'; DROP TABLE accounts; --", "\u0301" * 50, "ß" * 16),
)
FITTING = {
    "NAME": "Dora",
    "NAME|ADDRESS": "Emil",
    "TABLE": "druiden",
    "GAME": "eladin",
    "AGE": "1d",
}


def random_words(rng):
    command = rng.choice(list(COMMANDS.values()))
    words = [
        FITTING.get(parameter, "7") if rng.random() < 0.5 else rng.choice(WORDS)
        for parameter in command.parameters
    ]
    return [command.name, *words, *rng.choices(WORDS, k=2)][: rng.randint(1, len(words) + 2)]


def mangled(rng, request):
    data = bytearray(request)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.randrange(3)] = rng.randbytes(rng.randrange(3)).replace(b"/", b"")
    return bytes(data)


async def test_fuzzed_requests_get_an_answer_and_raise_nothing(world, operator):
    """The `world` fixture fails the test if anything unexpected is logged."""
    rng, succeeded = random.Random(5), set()
    await world.restart(limits={"new_accounts_per_hour": 0})  # Dora is deleted again and again
    await world.game(names=("Anna", "Bert", "Jürgen"))
    await world.game("druiden", ("Cleo", "Dora", "Fritz"))
    for _ in range(4000):
        words = random_words(rng)
        if "Dora" not in [player.name for player in world.app.roster.online.values()]:
            await (await world.connect()).type("erstelle Dora geheim123")
        request = json.dumps({"words": words, "password": rng.choice([None, *WORDS])}).encode()
        reply = await operator.send(mangled(rng, request) if rng.random() < 0.3 else request)
        assert set(reply) == {"ok", "text", "data"}
        if reply["ok"]:
            succeeded.add(words[0])
        else:
            assert reply["text"].isprintable()
    assert set(COMMANDS) - succeeded <= {"backup", "close", "help", "moderator", "quit", "void"}


@pytest.mark.parametrize(
    "request_",
    [b"", b"status", b"[]", b"{}", b'{"words":[]}', b'{"words":[1]}', b'{"x":' + b"[" * 9000],
)
async def test_what_is_no_request_is_refused(operator, request_):
    assert not (await operator.send(request_))["ok"]


@pytest.fixture
async def listening(operator, tmp_path, monkeypatch, request):
    """A socket in a folder whose path no socket address could hold."""
    for name, value in getattr(request, "param", {}).items():
        monkeypatch.setattr(adminsocket, name, value)
    folder = tmp_path / ("lang" * 40)
    folder.mkdir()
    (folder / SOCKET_FILE).touch()
    console = AdminSocket(folder, operator.dispatcher.answer)
    umask = os.umask(0)
    await console.start()
    assert os.umask(umask) == 0
    yield folder
    await console.close()
    assert list(folder.iterdir()) == []


async def connect(folder):
    with socket_address(folder) as address:
        return await asyncio.open_unix_connection(address)


async def status(folder):
    return (await asyncio.to_thread(client.ask, folder, ["status"])).data


async def test_the_socket_is_the_owners_alone_whatever_the_umask(listening):
    assert (listening / SOCKET_FILE).stat().st_mode & 0o777 == 0o600
    assert (await status(listening))["players"] == 0


async def test_an_endless_request_is_cut_off(listening):
    reader, writer = await connect(listening)
    writer.write(b"x" * (MOST_REQUEST_BYTES + 1))
    assert "too long" in json.loads(await reader.readline())["text"]
    writer.close()


async def test_half_a_request_does_nothing(listening, operator):
    reader, writer = await connect(listening)
    writer.write(b'{"words": ["shutdown"]}')
    writer.write_eof()
    assert await reader.read() == b""
    assert not operator.stopped
    writer.close()


@pytest.mark.parametrize("listening", [{"PATIENCE_SECONDS": 0}], indirect=True)
async def test_a_silent_client_is_dropped(listening):
    reader, writer = await connect(listening)
    assert await reader.read() == b""
    writer.close()


@pytest.mark.parametrize("listening", [{"MOST_CONNECTIONS": 1}], indirect=True)
async def test_connections_are_bounded(listening):
    _, writer = await connect(listening)
    with pytest.raises(Failure, match="too many"):
        await status(listening)
    writer.close()


async def test_random_bytes_leave_the_socket_serving(listening):
    rng = random.Random(5)
    for _ in range(100):
        _, writer = await connect(listening)
        writer.write(rng.randbytes(rng.choice((0, 5, 500, 40_000))))
        rng.choice((writer.close, writer.transport.abort))()
        await asyncio.sleep(0)
    assert (await status(listening))["players"] == 0


async def test_a_folder_in_the_sockets_place_is_named(tmp_path):
    (tmp_path / SOCKET_FILE).mkdir()
    with pytest.raises(CannotListen, match=SOCKET_FILE):
        await AdminSocket(tmp_path, None).start()


def test_a_missing_or_stale_socket_means_no_server(tmp_path):
    with pytest.raises(Failure, match="no server is running"):
        client.ask(tmp_path, ["status"])
    with socket.socket(socket.AF_UNIX) as stale, socket_address(tmp_path) as address:
        stale.bind(address)
    with pytest.raises(Failure, match="no server is running"):
        client.ask(tmp_path, ["status"])
