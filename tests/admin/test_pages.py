"""The operators' pages keep up with the code."""

import json
import re

from msgspec import Struct
from msgspec.structs import asdict, fields

from tafelrunde.admin.registry import COMMANDS
from tafelrunde.config.schema import Config, RoomConfig
from tests.process import ROOT


def defaults(section, prefix=""):
    for key, value in asdict(section).items():
        if isinstance(value, Struct):
            yield from defaults(value, f"{prefix}{key}.")
        elif prefix + key != "rooms":
            yield prefix + key, value if isinstance(value, str) else json.dumps(value)


def test_every_config_key_stands_on_the_page_with_its_default():
    page = (ROOT / "docs/configuration.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| `([\w.]+)` \| `([^`]*)` \|", page, re.MULTILINE)
    assert dict(listed) == dict(defaults(Config()))
    room_keys = re.findall(r"^\| `rooms\[\]\.(\w+)` \|", page, re.MULTILINE)
    assert room_keys == [field.name for field in fields(RoomConfig)]


def test_every_admin_command_stands_on_the_page_with_its_usage():
    page = (ROOT / "docs/operating.md").read_text(encoding="utf-8").replace("\\|", "|")
    assert [c.usage for c in COMMANDS.values() if f"\n| `{c.usage}` |" not in page] == []
