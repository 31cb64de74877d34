"""The games that come with the server. They are data, so that its code names none."""

from pathlib import Path
from typing import Any

from tafelrunde.game.yamlfile import load_yaml

ROOMS_FILE = Path(__file__).with_name("rooms.yaml")


def builtin_games() -> list[str]:
    """The module names of the built-in games."""
    return [room["game"] for room in load_yaml(ROOMS_FILE, list[dict[str, Any]])]
