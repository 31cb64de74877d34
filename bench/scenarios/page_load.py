"""How long a real browser on a slow line waits for the page's entrance."""

import importlib.util
import shutil
from statistics import median
from typing import TYPE_CHECKING

from bench.rows import Row, row
from bench.scenarios.web import web_server
from bench.stage import Stage

if TYPE_CHECKING:
    from playwright.async_api import Browser

_LATENCY_MS, _BITS_A_SECOND = 150, 1_600_000
_LINE = {
    "offline": False,
    "latency": _LATENCY_MS,
    "downloadThroughput": _BITS_A_SECOND / 8,
    "uploadThroughput": _BITS_A_SECOND / 8,
}
_TARGET_SECONDS = {"first": 1.5, "second": 0.8}
_WATCH = """window.entrance = new Promise((shown) =>
    new MutationObserver(() => {
        if (!document.querySelector("button")) return;
        requestAnimationFrame(() => shown(performance.now() / 1000));
    }).observe(document, {childList: true, subtree: true}))"""


async def entrance(stage: Stage) -> list[Row]:
    load = f"Chromium at {_LATENCY_MS} ms and {_BITS_A_SECOND / 1e6} Mbit/s"
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if chromium is None or importlib.util.find_spec("playwright") is None:
        return [row("Time to the entrance", load, "skipped: needs Chromium and 'make test'")]
    from playwright.async_api import async_playwright  # only the tests' set-up installs it

    address = f"http://127.0.0.1:{(await web_server(stage, 0)).ports['web']}/"
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        runs = [await _two_visits(browser, address) for _ in range(stage.sizes.repeats)]
        await browser.close()
    medians = (median(visits) for visits in zip(*runs, strict=True))
    return [
        row(
            f"Time to the entrance, {visit} visit", load, f"{took:.2f} s", f"{most} s", took <= most
        )
        for (visit, most), took in zip(_TARGET_SECONDS.items(), medians, strict=True)
    ]


async def _two_visits(browser: "Browser", address: str) -> list[float]:
    """The seconds until the entrance is drawn, with an empty cache and with a full one."""
    async with await browser.new_context(viewport={"width": 360, "height": 640}) as context:
        await context.add_init_script(_WATCH)
        seconds = []
        for _ in _TARGET_SECONDS:
            page = await context.new_page()
            tools = await context.new_cdp_session(page)
            await tools.send("Network.enable")
            await tools.send("Network.emulateNetworkConditions", _LINE)
            await page.goto(address, wait_until="commit")
            seconds.append(await page.evaluate("entrance"))
            await page.wait_for_load_state()
            await page.close()
        return seconds
