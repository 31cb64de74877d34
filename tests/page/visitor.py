"""Someone at a browser."""

import copy
import random
from pathlib import Path

from playwright.sync_api import expect

from tests.world import PASSWORD

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LANDSCAPE = PHONE | {"viewport": {"width": 740, "height": 340}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
AXE = Path(__file__).parent / "node_modules/axe-core/axe.min.js"

PROBES = f"{{ {Path(__file__).with_name('probes.js').read_text()} }}"
# The real function would call on the browser maker's servers.
NO_PUSH_SERVICE = """if (window.PushManager) PushManager.prototype.subscribe = async () => {
    if (!window.subscription) throw new Error("no push service");
    return {endpoint: subscription.endpoint, toJSON: () => ({keys: subscription})};
}"""
GUIDED = "for (const game of ['eladin', 'druiden']) localStorage.setItem(`guided ${game}`, '')"

_VIOLATIONS = """async (options) => (
    await axe.run(document.querySelector("dialog[open]") ?? document, options)).violations
    .map(({id, impact, nodes}) => ({id, impact, html: nodes.map((node) => node.html)}))"""


class Visitor:
    def __init__(self, browser, address, size, newcomer=False, **options):
        self.address = address
        self.context = browser.new_context(**{"reduced_motion": "reduce"} | size | options)
        self.context.add_init_script(PROBES)
        self.context.add_init_script(NO_PUSH_SERVICE)
        if not newcomer:
            self.context.add_init_script(f"if (location.host) {GUIDED}")
        self.context.set_default_timeout(15_000)
        self._touch = size.get("has_touch", False)
        self.errors = []
        self.context.on("weberror", lambda error: self.errors.append(error.error.stack))
        self.context.on("console", self._logged)
        self.page = self.context.new_page()

    def _logged(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def open(self, fragment=""):
        self.page.goto(self.address + fragment)
        return self

    def new_tab(self, fragment=""):
        """The same person in a further tab, once it has logged in."""
        tab = copy.copy(self)
        tab.page = self.context.new_page()
        expect(tab.open(fragment).log).to_contain_text("Willkommen")
        return tab

    def log_in(self, route, name):
        """By the route `guest`, `signup` or `login`."""
        form = {"name": name, "password": PASSWORD}
        assert self.context.request.post(self.address + route, form=form).ok
        return self

    def enter(self, route, name, fragment=""):
        """Past the entrance."""
        self.log_in(route, name).open(fragment)
        expect(self.log).to_contain_text(f"Willkommen, {name}!")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def heading(self, name):
        return self.page.get_by_role("heading", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def tab_to(self, name):
        """Reaches a button or link with the Tab key, and presses Enter."""
        control = self.button(name).or_(self.link(name))
        for _ in range(30):
            if control.evaluate("control => control === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"the keyboard does not reach {name}")

    def type(self, *lines):
        """Into the command line, whose drawer is then shut again."""
        self.page.evaluate("document.activeElement.blur()")
        self.page.keyboard.press("/")
        for line in lines:
            self.line.evaluate(
                "(field, line) => { field.value = line; field.form.requestSubmit() }", line
            )
        self.page.keyboard.press("Escape")

    def open_chat(self):
        self.page.locator(".talk-toggle:visible").click()

    def say(self, text):
        self.page.get_by_label("Nachricht", exact=True).fill(text)
        self.page.keyboard.press("Enter")

    def switch(self, name):
        return self.page.get_by_role("switch", name=name)

    @property
    def chat(self):
        return self.page.locator(".chat")

    @property
    def requests(self):
        return self.page.locator(".requests")

    @property
    def dialog(self):
        return self.page.get_by_role("dialog").last

    @property
    def line(self):
        return self.page.locator("#line")

    @property
    def log(self):
        return self.page.locator(".log")

    @property
    def spoken(self):
        return self.page.locator(".speech [aria-live=polite]")

    @property
    def status(self):
        return self.page.locator(".connection")

    @property
    def notices(self):
        return self.page.locator(".notices")

    @property
    def choices(self):
        return self.page.locator(".drawing [data-choice]:visible")

    @property
    def board(self):
        return self.page.locator(".drawing > [data-seq]")

    def play(self, most_clicks=2000):
        """Clicks on what the drawing offers, until the game is over. Whether it is."""
        # Playwright's own click waits for two frames and makes many calls, too slow for a game.
        chance = random.Random(1)
        click = self.page.touchscreen.tap if self._touch else self.page.mouse.click
        for _ in range(most_clicks):
            if (point := self.page.evaluate("(n) => probes.aim(n)", chance.random())) is None:
                return True
            click(*point)
        return False

    def wait_until(self, expression):
        """Playwright's own waiting evaluates text in the page, which its policy forbids."""
        for _ in range(150):
            if self.page.evaluate(expression):
                return
            self.page.wait_for_timeout(100)
        raise AssertionError(f"never true: {expression}")

    def photograph(self, path):
        """The whole screen, also what has to be scrolled to."""
        size = self.page.viewport_size
        hidden = self.page.locator("main").evaluate("(box) => box.scrollHeight - box.clientHeight")
        if self.page.get_by_role("dialog").count() == 0:
            self.page.set_viewport_size(size | {"height": size["height"] + hidden})
        self.page.screenshot(path=path)
        self.page.set_viewport_size(size)

    def scrolls_sideways(self):
        return self.page.evaluate("probes.scrollsSideways()")

    def out_of_view(self):
        return self.page.evaluate("probes.outOfView()")

    def quoted_commands(self):
        return self.page.evaluate("probes.quotedCommands()")

    def violations(self, only=None):
        """What axe-core finds, however slight, by all its rules or by some."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        options = {"resultTypes": ["violations"], "preload": False}
        if only:
            options["runOnly"] = only
        return self.page.evaluate(_VIOLATIONS, options)


def end_turn(script):
    """In Kessel, where a lot decides who begins. A line that comes too late is merely refused."""
    script.do("stand")
    while script.state["you"] in script.state["turn"]:
        if legal := script.state["legal"]:  # or else the server is about to roll
            script.send(legal[-1])
            script.wait_for("Command.Done")
        script.do("stand")
