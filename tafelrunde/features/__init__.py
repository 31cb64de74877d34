"""The features, one in each folder. The core imports none of them.

A feature's `install` module builds its parts and registers its hooks and commands, and `messages`
and `notices` have what it sends. Its `__init__` declares its admin commands, and stays light for
the console.
"""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from tafelrunde.admin import basic  # noqa: F401 - its commands are listed first

FEATURES = (
    *("letters", "matchmaking", "friends", "tournaments", "records", "learning"),
    *("email", "push", "moderation", "members", "chronicle", "texts"),
)
"""In the order in which they have their say at a login."""


def modules(name: str) -> list[ModuleType]:
    """The module of this name, of each feature that has one."""
    paths = [f"{__name__}.{feature}.{name}" for feature in FEATURES]
    return [import_module(path) for path in paths if find_spec(path)]


for _feature in FEATURES:
    import_module(f"{__name__}.{_feature}")
