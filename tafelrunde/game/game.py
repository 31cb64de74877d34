"""A game as the server loads it: the object `GAME` of the module that a room names."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

from tafelrunde.game.bot import Bot, Level
from tafelrunde.game.judge import Judge
from tafelrunde.game.presenter import Presenter, Verb
from tafelrunde.game.rules import Event, Refusal, Result, Rules, StateT, ViewT

SettingsT = TypeVar("SettingsT")


class Game(ABC, Generic[SettingsT, StateT, ViewT]):
    name: str
    """The id under which records and leaderboards are filed: short, lower case and permanent."""
    title: str
    room_description: str
    """What a room of this game looks like, unless the room has a description of its own."""
    room_details: Mapping[str, str | tuple[str, str]] = {}
    """A line for each thing that `room_description` names, which `unt` shows.

    A key holds the thing's folded names, as in 'becher lederbecher'. An ending -e or -en is free.
    A pair is a line and its hint on what to type, which joins the line if it begins with ";".
    """
    min_players: int
    max_players: int
    rules_version: int
    """The newest version of the rules. It rises when the same actions would play out otherwise."""
    verbs: tuple[Verb, ...]
    refusal_codes: tuple[str, ...]
    roles: Mapping[str, str] = {}
    """What players choose between when they sign up, as role and German name."""
    handovers: Mapping[int, int] = {}
    """By number of players, how often a game with `automatik` waits for someone else, on average.

    Sign-up for a game over days says from this how long it will take.
    """
    drawing: Path | None = None
    """The folder with `board.js` and `board.css`, which draw the game on the web page.

    tafelrunde/page/drawing.js has their contract. Without them the page shows the text board.
    """

    settings_type: type[SettingsT]
    state_type: type[StateT]
    view_type: type[ViewT]
    result_type: type[Result] = Result
    event_types: tuple[type[Event], ...]
    details_type: type | None = None
    effect_type: type | None = None
    """The types of `Preview.details` and `Choice.effect`, which the drawing receives."""

    @abstractmethod
    def settings(self, options: Mapping[str, Any], folder: Path) -> SettingsT:
        """Check a room's `settings`, or raise `BadFile`. Paths in them count from `folder`.

        The result must hold all that the rules need, files read in: each game keeps a copy.
        """

    @abstractmethod
    def rules(self, settings: SettingsT, version: int) -> Rules[StateT, ViewT]: ...

    @abstractmethod
    def presenter(self, settings: SettingsT) -> Presenter[ViewT]: ...

    @abstractmethod
    def bot(self, settings: SettingsT, level: Level) -> Bot[ViewT]: ...

    def judge(self, settings: SettingsT) -> Judge[StateT, ViewT] | None:
        """What analyses this game, or None if nothing does. It loads nothing until it is used."""
        return None

    def sparring_bots(self, settings: SettingsT) -> Mapping[str, Bot[ViewT]]:
        """Further bots by name, which only `simulate` offers, as yardsticks."""
        return {}

    def measures(self, settings: SettingsT, events: Sequence[Event]) -> Mapping[str, int]:
        """Figures of one finished game, by name, which `simulate` sums up. 1 and 0 give a rate."""
        return {}

    def pick_role(self, wish: str, taken: Collection[str]) -> str | Refusal:
        """The role for a folded wish, or a free one for none. Games without roles give ''."""
        return ""

    def seating(self, players: int) -> tuple[int, ...]:
        """The seats, all below `max_players`, that this many players take."""
        return tuple(range(players))


AnyGame = Game[Any, Any, Any]
