"""A real server is killed while it is sending."""

import http.cookiejar
import time
import urllib.parse
import urllib.request

from tests.process import ServerProcess
from tests.world import PASSWORD


def wait_until(condition):
    while not condition():
        time.sleep(0.01)


def test_an_alert_survives_kill_9(tmp_path, service):
    server, phone = ServerProcess(tmp_path), service.device()
    server.configure(web={"port": 0}, push=service.settings)
    try:
        cookies = urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
        browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), cookies)
        address = f"http://127.0.0.1:{server.start().ports['web']}"
        for route, form in (
            ("signup", {"name": "Anna", "password": PASSWORD}),
            ("push", phone.form),
        ):
            browser.open(f"{address}/{route}", urllib.parse.urlencode(form).encode()).close()
        phone.answering.clear()
        phone.answer = 500, {}
        server.account("Bert", "fordere anna zu eladin fern", "post anna Hallo")
        wait_until(lambda: phone.attempts)
        server.kill()
        phone.answering.set()
        server.start()
        phone.answer = 201, {}
        wait_until(lambda: len(phone.pushes) == 2)
        assert {push["title"] for push in phone.pushes} == {"Du wirst gefordert", "Du hast Post"}
    finally:
        server.kill()
