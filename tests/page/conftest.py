import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.page.visitor import AXE, DESKTOP, Visitor
from tests.process import ServerProcess

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
]
_OPEN_DOORS = {"new_accounts_per_hour": 0, "wrong_passwords": 0, "connections_per_address": 0}

expect.set_options(timeout=15_000)


def missing(what):
    """CI installs everything, so there a skip would hide a broken set-up."""
    if os.environ.get("TAFELRUNDE_REQUIRE_BROWSER"):
        pytest.fail(what)
    pytest.skip(what)


# For this package only: while Playwright is open, it keeps asyncio's tests from running a loop.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    # The shell is Chromium without its windows, which cost more than most of these tests.
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if path is None:
        missing("chromium is not installed")
    return playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="package")
def axe():
    if not AXE.exists():
        missing("axe-core is not installed; 'make page-tools' installs it")


def running_server(folder, **sections):
    server = ServerProcess(folder)
    server.configure(limits=_OPEN_DOORS, web={"port": 0}, **sections)
    yield server.start()
    server.kill()
    assert "Traceback" not in server.log


@pytest.fixture
def sections():
    """Of the config. A test sets them as a parameter."""
    return {}


@pytest.fixture
def hall(browser, tmp_path, sections):
    """A running server. It comes after the browser, so that a skipped test starts none."""
    yield from running_server(tmp_path, **sections)


@pytest.fixture(scope="package")
def shared_hall(browser, tmp_path_factory):
    """For a module's `hall`, if its tests use no name twice and count on no game's number."""
    yield from running_server(tmp_path_factory.mktemp("hall"))


@pytest.fixture
def visit(browser, hall):
    """Opens the page in a browser profile of its own. Any error in the page fails the test."""
    visitors = []

    def visit(size=DESKTOP, **options):
        visitors.append(Visitor(browser, f"http://127.0.0.1:{hall.ports['web']}/", size, **options))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []
