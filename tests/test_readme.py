import re

from tests.process import ROOT


async def transcript(world):
    """A game against three bots as it stands on the screen. Anna always takes the last choice."""
    world.random.seed(1)
    anna = await world.person(
        "Anna", "gehe eladin", "mit elfen", "bot leicht", "bot leicht", "bot leicht"
    )
    screen = await anna.type("starten")
    room = anna.session.feed.room
    while room.running:
        if 0 in room.table.game.waiting:
            line = room.table.game.legal(0)[-1]
            screen += f"{line}\n{await anna.type(line)}"
        else:
            await world.clock.advance(1)
            screen += anna.read()
    return screen


async def test_the_readme_shows_a_piece_of_a_real_game(world):
    (shown,) = re.findall(r"```text\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    assert shown in await transcript(world)


def test_links_between_the_docs_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            linked = page.parent / target if target else page
            assert linked.exists(), (page.name, target)
            if anchor:
                headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
                slugs = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
                assert anchor in slugs, (page.name, anchor)
