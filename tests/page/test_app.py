"""The page as an app: installing it, opening it offline, and pushes to its worker."""

import json
import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.net.conftest import certificates  # noqa: F401
from tests.page.conftest import QUIET, missing, running_server
from tests.page.visitor import PHONE, Visitor, end_turn
from tests.push.conftest import service  # noqa: F401

SWITCH = "Benachrichtigungen auf diesem Gerät"
SHOWN = """navigator.serviceWorker.ready.then((worker) => worker.getNotifications())
    .then((all) => all.map(({title, tag, data}) => [title, tag, data]))"""


@pytest.fixture
def hall(browser, tmp_path, service):  # noqa: F811
    yield from running_server(tmp_path, push=service.settings)


@pytest.fixture
def anna(playwright, hall, tmp_path):
    """In the whole Chromium with a profile, since the shell has no apps and no notifications."""
    path = shutil.which("chromium") or missing("chromium is not installed")

    def new_context(**options):
        launch = playwright.chromium.launch_persistent_context
        return launch(tmp_path / "profile", executable_path=path, args=QUIET, **options)

    address = f"http://127.0.0.1:{hall.ports['web']}/"
    anna = Visitor(
        SimpleNamespace(new_context=new_context), address, PHONE, permissions=["notifications"]
    )
    yield anna
    anna.context.close()
    assert anna.errors == []


def test_chromium_would_install_it_and_its_worker_shows_a_push(anna, hall, service):  # noqa: F811
    page, phone = anna.enter("signup", "Anna", "#/konto").page, service.device()
    tools, workers = anna.context.new_cdp_session(page), []
    assert tools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    tools.send("ServiceWorker.enable")
    page.evaluate("(form) => { window.subscription = form }", phone.form)
    anna.switch(SWITCH).check()
    expect(page.get_by_text("Dieses Gerät", exact=True)).to_be_visible()
    page.get_by_label("Post: Push").uncheck()
    anna.type("suche kessel fern")
    expect(anna.log).to_contain_text("Du suchst")
    page.goto(f"{anna.address}me")  # the page is closed, and its site can still be asked

    end_turn(hall.account("Bert", "post anna Hallo", "suche kessel fern"))
    for _ in range(0 if phone.pushes else 300):
        page.wait_for_timeout(0 if phone.pushes else 50)
    (push,) = phone.take()
    for title in ("Erst das", push["title"]):
        data = json.dumps(push | {"title": title, "headers": None})
        to = {"origin": anna.address, "registrationId": workers[0]["registrationId"]}
        # Chromium can lose a notification if it is asked for the list while showing it.
        for _ in range(30):
            tools.send("ServiceWorker.deliverPushMessage", to | {"data": data})
            page.wait_for_timeout(300)
            if [shown[0] for shown in page.evaluate(SHOWN)] == [title]:
                break
        assert [shown[0] for shown in page.evaluate(SHOWN)] == [title]
    assert page.evaluate(SHOWN) == [["Du bist am Zug", "game 1", "#/spiel/1"]]

    expect(anna.open("#/konto").page.get_by_label("Post: Push")).not_to_be_checked()
    (worker,) = anna.context.service_workers
    worker.evaluate("""() => {
        const notification = {data: "#/spiel/1", close() {}};
        const tap = Object.assign(new Event("notificationclick"), {notification});
        tap.waitUntil = (work) => work.catch(() => {}); // only a real tap may focus a window
        dispatchEvent(tap);
    }""")
    expect(anna.choices.first).to_be_visible()
    anna.open("#/konto").page.get_by_role("button", name="Entfernen: Chrome").click()
    expect(anna.switch(SWITCH)).not_to_be_checked()


def test_without_a_server_it_says_so_and_comes_back_by_itself(visit, hall):
    anna = visit(PHONE).enter("signup", "Anna", "#/konto")
    anna.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    hall.kill()
    anna.page.reload()
    expect(anna.heading("Keine Verbindung")).to_be_visible()
    hall.configure(web={"port": hall.ports["web"]})
    hall.start()
    expect(anna.heading("Benachrichtigungen")).to_be_visible()
    assert anna.page.evaluate("caches.keys()") == []


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", "nur über HTTPS"),
        ("Object.defineProperty(Notification, 'permission', {value: 'denied'})", "verbietet"),
        ("delete window.Notification; navigator.standalone = false", "Zum Home-Bildschirm"),
    ],
)
def test_it_says_why_there_is_no_push(visit, change, reason):
    anna = visit(PHONE)
    anna.page.add_init_script(change)
    anna.enter("signup", "Anna", "#/konto")
    expect(anna.switch(SWITCH)).to_be_disabled()
    expect(anna.page.get_by_text(reason)).to_be_visible()
