"""Loading games by module name, and binding them to their settings."""

import importlib
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import msgspec

from tafelrunde.game import AnyGame, Bot, Game, Judge, Level


class UnknownGame(Exception):
    """A game or its rules version cannot be loaded. The message says why."""


@cache
def load_game(module: str) -> AnyGame:
    if not all(part.isidentifier() for part in module.split(".")):
        raise UnknownGame(f"{module!r} is not the name of a Python module")
    try:
        game = getattr(importlib.import_module(module), "GAME", None)
    except ImportError as error:
        raise UnknownGame(f"the game {module!r} cannot be imported: {error}") from error
    if not isinstance(game, Game):
        raise UnknownGame(f"the module {module!r} has no GAME")
    return game


class Edition:
    """A game with fixed settings and rules version, shared by all tables that play it."""

    def __init__(self, module: str, version: int, settings_json: bytes) -> None:
        self.game = load_game(module)
        if not 1 <= version <= self.game.rules_version:
            raise UnknownGame(f"this release has no rules version {version} of {module!r}")
        self.module = module
        self.version = version
        self.settings_json = settings_json
        self.settings = msgspec.json.decode(settings_json, type=self.game.settings_type)
        self.rules = self.game.rules(self.settings, version)
        self.presenter = self.game.presenter(self.settings)
        self._bots: dict[Level, Bot[Any]] = {}

    def bot(self, level: Level) -> Bot[Any]:
        if level not in self._bots:
            self._bots[level] = self.game.bot(self.settings, level)
        return self._bots[level]

    @cached_property
    def judge(self) -> Judge[Any, Any] | None:
        """None for a game that cannot be analysed."""
        return self.game.judge(self.settings)

    def __reduce__(self) -> tuple[object, ...]:
        # Worker processes rebuild an edition once, from their own cache.
        return edition_of, (self.module, self.version, self.settings_json)


@lru_cache(maxsize=64)
def edition_of(module: str, version: int, settings_json: bytes) -> Edition:
    return Edition(module, version, settings_json)


def current_edition(module: str, options: Mapping[str, Any], folder: Path) -> Edition:
    """A game's newest rules with a room's settings. Raises `UnknownGame` or `BadFile`."""
    game = load_game(module)
    settings = game.settings(options, folder)
    return edition_of(module, game.rules_version, msgspec.json.encode(settings))
