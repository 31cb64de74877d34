"""Windows cannot run the server, but its players can install the package to verify a game."""

import subprocess
import sys
import tomllib

import msgspec
from packaging.requirements import Requirement

from tafelrunde.store import archive
from tests.process import ROOT

WITHOUT_UNIX = """
import sys
for name in "fcntl grp pty pwd readline resource syslog termios tty uvloop".split():
    sys.modules[name] = None
from tafelrunde.cli import main
sys.exit(main(sys.argv[1:]))
"""


def test_uvloop_is_not_installed_there():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for lines in (project["dependencies"], (ROOT / "requirements.lock").read_text().splitlines()):
        (uvloop,) = (Requirement(line) for line in lines if line.startswith("uvloop"))
        assert not uvloop.marker.evaluate({"sys_platform": "win32"})


async def test_verify_imports_nothing_that_only_unix_has(world, tmp_path):
    for number, game in enumerate(("eladin", "druiden"), 1):
        players = await world.game(game, [f"A{game}", f"B{game}"])
        await world.play(players, 10)
        await players[0].do("aussteigen")
        await players[1].type("aussteigen")
        record = tmp_path / "record.json"
        record.write_bytes(msgspec.json.encode(await world.database.read(archive.record, number)))
        command = [sys.executable, "-c", WITHOUT_UNIX, "verify", record]
        ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        assert (ended.returncode, ended.stderr) == (0, "")
