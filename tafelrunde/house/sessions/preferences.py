"""Changing a player's settings, which are stored with their account."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from tafelrunde.house.people.player import Player
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.output.hints import hint
from tafelrunde.output.packages import CharSettings
from tafelrunde.store import accounts
from tafelrunde.store.database import Database

_SHARED = ("automatic", "trainer", "ignored", "aliases")
"""The settings that all of a player's connections share. Others change only where typed."""


@dataclass(eq=False)
class Preferences:
    _database: Database
    _sessions: Sessions
    _following: Following

    def __post_init__(self) -> None:
        self._following.add(self._settings)

    async def change(self, session: Session, **changes: Any) -> None:
        """Change fields of `PlayerSettings`. Before the login they hold for this connection."""
        screen, player = session.screen, session.player
        if player is None:
            screen.overrides.update(changes)
            screen.refresh()
            return
        settings = replace(player.settings, **changes)
        if player.account is not None and settings != player.settings:
            await self._database.write(accounts.set_settings, player.account, settings)
        player.settings, screen.stored = settings, replace(screen.stored, **changes)
        for name in changes:
            screen.overrides.pop(name, None)
        screen.overrides |= {n: changes[n] for n, _ in screen.client.presets if n in changes}
        shared = {name: changes[name] for name in _SHARED if name in changes}
        for each in self._sessions.of(player):
            each.screen.stored = replace(each.screen.stored, **shared)
            each.screen.refresh()
        self._following.refresh(player)

    async def offer_fixed_view(self, session: Session, player: Player) -> None:
        """Tell a player of `ansicht fest`, the first time that they come with a terminal for it."""
        screen = session.screen
        if player.settings.fixed_view is None and screen.pinnable_window and screen.profile.hints:
            screen.tell(
                hint("Mit 'ansicht fest' bleibt im Spiel das Brett oben im Fenster stehen.")
            )
            await self.change(session, fixed_view=False)

    async def _settings(self, session: Session, player: Player) -> CharSettings:
        own, shared = session.screen.chosen, player.settings
        graphics = session.screen.looks.graphics
        return CharSettings(
            graphics,
            own.dice,
            own.bell,
            own.hints,
            shared.automatic,
            shared.trainer,
            shared.ignored,
            shared.pushed,
            shared.mailed,
            shared.motto,
            shared.shows_visits,
            player.script,
            player.moderator,
        )
