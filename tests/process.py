"""The real server as a process of its own, and a plain socket client for it."""

import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

from tests.world import PASSWORD, ROOMS

ROOT = Path(__file__).parent.parent
PATIENCE_SECONDS = 30


class ServerProcess:
    def __init__(self, folder):
        self.folder = folder
        self.config = folder / "config.yaml"
        self.data_dir = folder / "data"
        self.process = None
        self.clients = []
        self.configure()

    def configure(self, **sections):
        """Unless a section says so, bots do not pause, nothing is paced and the web port is off."""
        limits = {"commands_per_second": 0} | sections.pop("limits", {})
        config = {"rooms": ROOMS, "bots": {"delay_seconds": 0}, "limits": limits}
        config |= {"web": {"port": None}} | sections
        ports = {"web": config["web"].get("port", 0), "ssh": config.get("ssh", {}).get("port")}
        self.further_doors = [kind for kind, port in ports.items() if port is not None]
        self.config.write_text(json.dumps(config))

    def start(self, command=(sys.executable, ROOT / "server.py"), port=0, **popen):
        with (self.folder / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                [*command, "--config", self.config, "--port", str(port)],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=os.environ | {"PYTHONPATH": str(ROOT)},
                **popen,
            )
        self.ports = {}
        while (line := self.process.stdout.readline()).startswith("listening "):
            self.ports[line.split()[1]] = int(line.rpartition(":")[2])
        assert self.ports, self.log
        while not self.ports.keys() >= set(self.further_doors):
            line = self.process.stdout.readline()
            assert line, self.log
            if line.startswith("listening "):
                self.ports[line.split()[1]] = int(line.rpartition(":")[2])
        self.port = self.ports["telnet"]
        return self

    @property
    def log(self):
        return (self.folder / "server.log").read_text()

    def stop(self, number=signal.SIGTERM):
        """The exit status."""
        self.process.send_signal(number)
        self.process.stdout.close()
        return self.process.wait(PATIENCE_SECONDS)

    def kill(self):
        if self.process and self.process.poll() is None:
            self.stop(signal.SIGKILL)
        for client in self.clients:
            client.close()

    def connect(self):
        self.clients.append(SocketClient(self.port))
        return self.clients[-1]

    def script(self, *lines):
        client = self.connect()
        client.do("ausgabe json", *lines)
        return client

    def account(self, name, *lines):
        return self.script(f"erstelle {name} {PASSWORD}", *lines)


class SocketClient:
    """Like nc: it negotiates nothing."""

    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
        self.unread = b""
        self.latest = {}
        """The data of the latest JSON message of each package."""

    def close(self):
        self.socket.close()

    def send(self, *lines):
        self.socket.sendall("".join(f"{line}\r\n" for line in lines).encode())

    def until(self, marker):
        """Everything up to and including these bytes."""
        while marker not in self.unread:
            data = self.socket.recv(65536)
            if not data:
                raise EOFError(self.unread)
            self.unread += data
        before, _, self.unread = self.unread.partition(marker)
        return before + marker

    def message(self):
        while not (line := self.until(b"\n")).startswith(b"{"):
            pass
        message = json.loads(line)
        self.latest[message["package"]] = message["data"]
        return message["package"], message["data"]

    def wait_for(self, package, wanted=lambda data: True):
        while True:
            found, data = self.message()
            if found == package and wanted(data):
                return data

    def do(self, *lines):
        for line in lines:
            self.send(line)
            done = self.wait_for("Command.Done")
            assert done["ok"], (line, done)

    @property
    def state(self):
        return self.latest["Game.State"]
