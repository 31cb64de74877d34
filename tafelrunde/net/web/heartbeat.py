"""Pinging a WebSocket. aiohttp's own heartbeat would tie each socket into a cycle."""

import asyncio

from tafelrunde.net.web.frames import PING, Frames

PING_SECONDS = 30.0
"""A client that has sent nothing from one ping to the next is gone."""


class Heartbeat:
    def __init__(self, frames: Frames) -> None:
        self._frames = frames
        self.heard = True
        """The reader sets it with each frame."""
        self._wait()

    def stop(self) -> None:
        self._timer.cancel()

    def _wait(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(PING_SECONDS, self._beat)

    def _beat(self) -> None:
        if self.heard:
            self.heard = False
            self._frames.control(PING, b"")
            self._wait()
        else:
            self._frames.abort()
