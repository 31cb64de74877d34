"""The release's number is the same wherever it is told."""

import re

import pytest

from tafelrunde import __version__
from tafelrunde.cli import main
from tafelrunde.serve import _status
from tests.admin.conftest import Operator
from tests.process import ROOT


def test_the_changelog_begins_with_it():
    headings = re.findall(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)
    assert headings[0] == __version__


def test_the_command_line_tells_it(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"tafelrunde {__version__}\n"


async def test_the_console_and_mud_lists_are_told(world):
    reply = await Operator(world).ask("status")
    assert reply["data"]["version"] == __version__
    assert f"version   {__version__}\n" in reply["text"]
    assert _status(world.app)["CODEBASE"] == f"Tafelrunde {__version__}"
