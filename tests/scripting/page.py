"""Reading docs/scripting.md and docs/messages.md."""

import re

from tests.process import ROOT

PAGE = "".join((ROOT / f"docs/{page}.md").read_text("utf-8") for page in ("scripting", "messages"))
TITLES = {"eladin": "Eladin", "druiden": "Merlins Erben"}


def section(heading):
    """The text from this heading to the next."""
    return re.search(rf"^#+ {re.escape(heading)}\n(.*?)(?=^#|\Z)", PAGE, re.M | re.S)[1]


def table(heading):
    """The rows of a section's table. Each cell is the list of its code spans."""
    rows = [line.strip("|").split("|") for line in section(heading).splitlines() if line[:1] == "|"]
    return [[re.findall(r"`([^`]+)`", cell) for cell in row] for row in rows[2:]]


def first_column(heading):
    return sorted(name for names, *_ in table(heading) for name in names)


def fields_by_name(heading):
    return sorted((name, sorted(fields)) for [name], fields, _ in table(heading))


def triggers():
    block = section("Trigger lines").split("```")[1].strip()
    rows = (re.split(" {2,}", row) for row in block.splitlines())
    return {name: re.compile(pattern, re.MULTILINE) for name, pattern in rows}
