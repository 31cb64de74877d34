"""Keeping the board at the top of one terminal up to date."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from tafelrunde.game import Viewer
from tafelrunde.house.people.player import Player
from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.sessions.screen import Screen
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.views import pinned
from tafelrunde.output.message import Profile


@dataclass(eq=False, slots=True)
class PinnedBoard:
    _screen: Screen
    _player: Player
    _clock: Clock
    _alarm: Alarm
    _is_too_small: bool = False

    def show(self, game: RunningGame | None) -> None:
        """Pin this game's board if the window has room for it, and otherwise none."""
        screen, window = self._screen, self._screen.window
        if game is None or game.ending is not None or window is None:
            self.close()
            return
        profile = replace(screen.profile, width=window[0])
        viewer = replace(screen.viewer(game, self._player), width=window[0], explained=None)
        rows = pinned.board_rows(game, viewer, profile)
        if rows and len(rows) + 1 + pinned.ROWS_BELOW <= window[1]:
            self._is_too_small = False
            self._pin(game, rows, viewer, profile)
            return
        self.close()
        if not self._is_too_small:
            self._is_too_small = True
            columns, lines = pinned.needed_window(game, viewer, profile)
            screen.tell(
                f"Fest steht dieses Brett ab {columns} Spalten und {lines} Zeilen. Dein Fenster "
                f"hat {window[0]} und {window[1]}, darum läuft es mit dem Text durch."
            )

    def close(self) -> None:
        self._alarm.cancel()
        self._screen.pin(None)

    def _pin(self, game: RunningGame, rows: list[bytes], viewer: Viewer, profile: Profile) -> None:
        now = self._clock.unix_time()
        self._screen.pin([*rows, pinned.players_row(game, viewer, profile, now)])
        self._alarm.cancel()
        if deadlines := [*filter(None, game.clock.deadlines)]:
            wait = 1 if min(deadlines) - now < 3700 else 60
            self._alarm.ring_by(
                self._clock.now() + wait, partial(self._pin, game, rows, viewer, profile)
            )
