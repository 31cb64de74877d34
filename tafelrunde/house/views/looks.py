"""How one connection wants things shown."""

from msgspec import Struct

from tafelrunde.game import DiceMode, Viewer
from tafelrunde.output.message import Profile


class Looks(Struct, frozen=True, cache_hash=True):
    """A connection's settings for showing games. Spectators with equal looks get equal bytes."""

    profile: Profile
    graphics: bool
    dice: DiceMode
    bell: bool = False
    previews: bool = False
    """Whether `Game.Preview` follows the states that a drawing needs it for."""
    brief: bool = False
    pinned: bool = False
    """Whether the board stands at the top of the window just now."""

    def viewer(
        self,
        seat: int | None = None,
        names: tuple[str | None, ...] = (),
        explained: set[str] | None = None,
    ) -> Viewer:
        """The viewer at a seat, or without arguments for text about no table in particular."""
        width = None if self.profile.mode == "json" else self.profile.width
        wishes = self.profile.hints, self.brief, self.pinned
        return Viewer(seat, names, self.graphics, self.dice, explained, width, *wishes)
