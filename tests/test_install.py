import os
import subprocess
import sys
import sysconfig
import venv
import zipfile
from http.client import HTTPConnection

from tests.process import ROOT, SocketClient


def test_the_wheel_serves_with_its_defaults_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    shipped = zipfile.ZipFile(wheel).namelist()
    for folder in ("tafelrunde/page", "eladin/drawing", "druiden/drawing"):
        files = (path for path in (ROOT / folder).rglob("*") if path.is_file())
        assert {path.relative_to(ROOT).as_posix() for path in files} <= set(shipped)
    home = tmp_path / "environment"
    venv.create(home)
    install = [sys.executable, "-m", "pip", "--python", home / "bin/python", "install"]
    subprocess.run([*install, "--no-index", "--no-deps", wheel], check=True, capture_output=True)

    # PYTHONPATH lends the dependencies, but not the .pth file that points at the checkout.
    environment = os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")}
    command = [home / "bin/tafelrunde", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE) as server:
        try:
            client = SocketClient(int(server.stdout.readline().rpartition(b":")[2]))
            for game in ("eladin", "druiden"):
                client.do("ausgabe json", *["gast"] * (game == "eladin"), f"gehe {game}")
                client.do("mitspielen", "bot schwer", "starten")
                if not client.state["legal"]:
                    client.wait_for("Game.State", lambda state: state["legal"])
                client.do(client.state["legal"][0], "aussteigen")
            client.close()
            server.stdout.readline()
            web = HTTPConnection("127.0.0.1", int(server.stdout.readline().rpartition(b":")[2]))
            web.request("GET", "/")
            assert b"/page/main.js" in web.getresponse().read()
            web.close()
        finally:
            server.terminate()
    assert server.returncode == 0
    assert (tmp_path / "data").is_dir()
