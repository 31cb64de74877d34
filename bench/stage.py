"""What scenarios run on: cores, a folder on a disk, and servers that are sure to be stopped."""

import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from bench.client import Clients
from bench.process import Process
from bench.server import Server
from bench.sizes import Sizes


class Stage(ExitStack):
    """Leaving it ends all that was started on it."""

    def __init__(self, sizes: Sizes, parent: Path, cores: set[int], prefix: Sequence[str]) -> None:
        super().__init__()
        self.sizes = sizes
        self.prefix = prefix
        self._parent = parent
        self._cores = cores

    def server(self, **sections: object) -> Server:
        """The real server, not yet started. `sections` go into its config."""
        server = Server(self._folder(), self._cores, sections)
        self.callback(server.stop)
        return server

    async def reference(self, kind: str) -> tuple[Process, Clients]:
        server = Process(["-m", "bench.reference", kind], self._folder() / "log", self._cores)
        self.callback(server.stop)
        await server.start()
        return server, self.clients(server)

    def clients(self, server: Process, door: str = "telnet") -> Clients:
        clients = Clients(server.ports[door])
        self.callback(clients.drop_all)
        return clients

    def _folder(self) -> Path:
        folder = tempfile.TemporaryDirectory(prefix="tafelrunde-bench-", dir=self._parent)
        return Path(self.enter_context(folder))
