import importlib
import re
import sys
from pathlib import Path

import pytest

from tests.api.surface import INTERNAL, OFFERED, breakages, describe

RELEASE = Path(__file__).with_name("release.txt").read_text(encoding="utf-8").splitlines()
PAGE = Path(__file__).parents[2] / "docs/api.md"
CHANGELOG = (PAGE.parents[1] / "CHANGELOG.md").read_text(encoding="utf-8").split("\n## ")[1]

SHOP = """
from abc import ABC, abstractmethod
from typing import Protocol
from msgspec import Struct

LIMIT = 3

def bake(flour, minutes=20): ...

def _knead(): ...

class Loaf(Struct):
    name: str
    grams: int = 500

class Oven(ABC):
    def __init__(self):
        self.degrees = 0

    @abstractmethod
    def heat(self, degrees): ...

class Till(Protocol):
    def ring(self): ...
"""


def test_the_code_keeps_the_api_of_the_release():
    """What the changelog names in backticks is excused, with its members and arguments."""
    named = re.findall(r"`((?:tafelrunde|eladin|druiden)(?:\.\w+){2,})`", CHANGELOG)
    excused = tuple(name + end for name in named for end in ".(:")
    if found := [line for line in breakages(RELEASE) if not line.startswith(excused)]:
        listed = "\n".join(found)
        pytest.fail(f"This breaks the offered API (docs/api.md):\n{listed}", pytrace=False)


def test_the_baseline_and_the_manual_cover_the_same_modules():
    assert set(OFFERED) <= set(RELEASE)
    rows = re.findall(r"^\| `.*", PAGE.read_text(encoding="utf-8"), re.MULTILINE)
    named = re.findall(r"`((?:tafelrunde|eladin|druiden)[\w.]*)`", "".join(rows))
    assert set(named) == {*OFFERED, *INTERNAL}


@pytest.fixture
def changed(tmp_path, monkeypatch):
    """The breakages in a small package after one replacement in its source."""
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop/back.py").write_text("def bake(flour, minutes=20): ...")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def forget():
        for name in ("shop", "shop.front", "shop.back"):
            sys.modules.pop(name, None)
        importlib.invalidate_caches()

    def changed(old, new):
        assert old in SHOP
        (tmp_path / "shop/__init__.py").touch()
        (tmp_path / "shop/front.py").write_text(SHOP)
        forget()
        promised = describe(["shop.front"])
        (tmp_path / "shop/front.py").write_text(SHOP.replace(old, new))
        forget()
        return [line.removeprefix("shop.front.") for line in breakages(promised, ["shop.front"])]

    yield changed
    forget()


@pytest.mark.parametrize(
    ("old", "new", "breakage"),
    [
        ("def bake", "def roast", "bake: Name was removed"),
        ("LIMIT = 3", "", "LIMIT: Name was removed"),
        ("self.degrees", "self._degrees", "Oven.degrees: Name was removed"),
        ("minutes=20", "seconds=20", "bake(minutes): Parameter was removed"),
        ("minutes=20", "minutes", "bake(minutes): Parameter is now required"),
        ("minutes=20", "minutes=30", "bake(minutes): Parameter default was changed"),
        ("minutes=20", "*, minutes=20", "bake(minutes): Parameter kind was changed"),
        ("heat(self, degrees", "heat(self", "Oven.heat(degrees): Parameter was removed"),
        ("def bake", "async def bake", "bake: Changed between 'def' and 'async def'"),
        ("def bake(flour, minutes=20): ...", "bake = 1", "bake: No longer a function or class"),
        ("grams: int = 500", "grams: int", "Loaf(grams): Parameter is now required"),
        ("    grams", "    x: int = 0\n    grams", "Loaf(grams): Positional parameter was moved"),
        (
            "    def ring",
            "    def open(self): ...\n    def ring",
            "Till.open: Existing implementations of the class lack this",
        ),
        (
            "    @abstractmethod",
            "    @abstractmethod\n    def cool(self): ...\n    @abstractmethod",
            "Oven.cool: Existing implementations of the class lack this",
        ),
    ],
)
def test_a_breaking_change_is_named(changed, old, new, breakage):
    assert changed(old, new) == [breakage]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("def bake(flour, minutes=20): ...", "from shop.back import bake"),
        ("minutes=20", "minutes=20, fan=False"),
        ("grams: int = 500", "grams: int = 500\n    seeds: bool = False"),
        ("_knead", "_fold"),
    ],
)
def test_a_compatible_change_passes(changed, old, new):
    assert changed(old, new) == []


def test_a_removed_module_is_named():
    assert breakages(["eladin.gone"]) == ["eladin.gone: Name was removed"]
