"""The real server's web port, by itself and behind nginx as docs/network.md sets it up."""

import asyncio
import re
import socket
import ssl
import subprocess
import sys

import pytest
import yaml

from tafelrunde.config.loader import load_config
from tafelrunde.doors import Doors
from tafelrunde.game.textfile import BadFile
from tafelrunde.net.gateway import Gateway
from tests.clients.programs import installed
from tests.net.house import eventually
from tests.process import ROOT
from tests.web.site import GMCP, Browser, Site

NGINX = """
daemon off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp;
    scgi_temp_path tmp;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate {tls.certificate};
        ssl_certificate_key {tls.key};
        {location}
    }}
}}
"""


def snippet(page, language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / f"docs/{page}.md").read_text(), re.S)[1]


@pytest.mark.parametrize("path", ["/spiel/", "/"])
async def test_behind_nginx(server, certificates, path):
    nginx, tls = installed("nginx"), certificates[0]
    club = yaml.safe_load(snippet("setup", "yaml").replace("/spiel/", path))
    server.configure(web=club["web"] | {"port": 0}, proxy=club["proxy"])
    server.start()
    location = snippet("network", "nginx").replace("4080", str(server.ports["web"]))
    location = location.replace("/spiel/", path)
    with socket.create_server(("127.0.0.1", 0)) as front:
        front.setblocking(False)
        port, config = front.getsockname()[1], server.folder / "nginx.conf"
        config.write_text(NGINX.format(port=port, tls=tls, location=location))
        browser = Browser(
            lambda: f"https://127.0.0.1:{port}{path}",
            {"X-Forwarded-For": "192.0.2.1", "Origin": f"https://127.0.0.1:{port}"},
            ssl=ssl.create_default_context(cafile=tls.certificate),
            local_addr=("127.0.0.3", 0),
        )
        with subprocess.Popen(
            [nginx, "-p", server.folder, "-c", config, "-e", "stderr"],
            env={"NGINX": f"{front.fileno()};"},  # how nginx inherits a listening socket
            pass_fds=[front.fileno()],
        ) as process:
            try:
                page = await browser.get("", Host="example.org", Origin="https://example.org")
                assert page.content_type == "text/html"
                await browser.post("guest", name="Anna")
                (cookie,) = browser.http.cookie_jar
                assert (cookie["path"].rstrip("/"), cookie["secure"]) == (path.rstrip("/"), True)
                await browser.play("spiele eladin", protocol=GMCP)
                await eventually(lambda: "Anna logs in from 127.0.0.3" in server.log)
            finally:
                await browser.http.close()
                process.terminate()
    server.script("gast")
    assert server.stop() == 0
    assert "Traceback" not in server.log


def test_aiohttp_is_not_loaded_before_telnet_listens():
    check = "import sys, tafelrunde.serve; sys.exit('aiohttp' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True, cwd=ROOT)


def test_a_port_given_as_a_number_must_bind(server):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        flags = ["--config", server.config, "--port", "0", "--web-port", str(busy.getsockname()[1])]
        ended = subprocess.run([sys.executable, ROOT / "server.py", *flags], capture_output=True)
    assert (ended.returncode, ended.stdout) == (1, b"")
    assert b"the port is already in use" in ended.stderr


async def test_the_automatic_port_may_be_busy(world, caplog):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        await world.restart(listen={"port": port - 80})
        gateway = Gateway(world.app.config.current, world.app.connect, dict, world.app.workload)
        assert Doors(world.app, gateway).listen() == []
    assert f"serving no web page: cannot listen on 127.0.0.1:{port}" in caplog.text


async def test_the_closed_plain_port_names_the_page(world):
    web = {"public_url": "https://example.org/"}
    site = await Site(world).open(web=web, access={"plain_telnet": False})
    reader, writer = await asyncio.open_connection("127.0.0.1", site.telnet_port)
    assert (await reader.read()).endswith(b"Im Browser spielst du unter https://example.org/\r\n")
    writer.close()
    await site.close()


@pytest.mark.parametrize(
    ("section", "cause"),
    [
        ("{port: 4000}", "web.port: 4000 is the port of plain telnet too"),
        ("{port: any}", "web.port: expected a whole number or 'auto', but found 'any'"),
        ("{host: ''}", "web.host: expected a host name"),
        ("{public_url: example.org}", "web.public_url: expected an address"),
        ("{origins: ['https://example.org/page']}", r"web.origins\[1\]: expected a site"),
    ],
)
def test_a_bad_config_names_its_cause(tmp_path, section, cause):
    (tmp_path / "config.yaml").write_text(f"web: {section}")
    with pytest.raises(BadFile, match=cause):
        load_config(tmp_path / "config.yaml")
