"""How one connection wants things shown."""

from msgspec import Struct

from tafelrunde.game import DiceMode, Viewer
from tafelrunde.output.message import Profile


class Looks(Struct, frozen=True, cache_hash=True):
    """Spectators with equal looks get the same bytes."""

    profile: Profile
    graphics: bool
    dice: DiceMode

    def plain_viewer(self) -> Viewer:
        """For game text that is about no table in particular."""
        return Viewer(None, (), self.graphics, self.dice)
