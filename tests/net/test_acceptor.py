import asyncio
import socket
from contextlib import ExitStack

import pytest

from tafelrunde.net.acceptor import Acceptor


@pytest.mark.parametrize(("turn_seconds", "accepted"), [(0.001, 1), (0.05, 3), (60, 8)])
async def test_a_rush_is_let_in_a_few_at_a_time(monkeypatch, turn_seconds, accepted):
    loop, arrived = asyncio.get_running_loop(), []
    with ExitStack() as sockets, monkeypatch.context() as patch:
        listener = socket.create_server(("127.0.0.1", 0))
        listener.setblocking(False)
        for _ in range(20):
            sockets.enter_context(socket.create_connection(listener.getsockname()))
        patch.setattr(loop, "time", lambda: 0.0)
        acceptor = Acceptor(listener, lambda sock, _: arrived.append(sock.close()), b"")
        sockets.callback(acceptor.close)
        patch.setattr(loop, "time", lambda: turn_seconds)
        while not arrived:
            await asyncio.sleep(0)
        assert len(arrived) == accepted
        while len(arrived) < 20:
            await asyncio.sleep(0)
