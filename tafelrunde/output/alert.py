"""What a player is told by push or mail: something that waits, or that they have missed."""

from typing import Literal, get_args

from msgspec import Struct

AlertKind = Literal["turn", "deadline", "challenge", "letter", "round", "end"]
ALERT_KINDS: tuple[AlertKind, ...] = get_args(AlertKind)


class Alert(Struct, frozen=True, kw_only=True):
    """Its words name games and people, but hold no card, no chat and no letter's text."""

    kind: AlertKind
    topic: str
    """What it is about, such as 'game 12'. A later alert on a topic replaces the earlier one."""
    mark: str
    """What tells it from the earlier alerts on its topic. Each mark is delivered once."""
    title: str
    text: str
    link: str
    """The screen of the page to which it leads, such as '#/spiel/12'."""
    age: float
    """The seconds since it arose."""
    seconds_left: float
    """For how long it is worth hearing of."""
    game: int | None = None
    """The game at which one must look to see it. Without one, any connection shows it."""
    pressing: bool = False
    """Whether a clock is running out, so that it is sent even to someone who has seen it."""
    live: bool = False
    """Whether it is a matter of minutes, so that a mail would come too late."""

    @property
    def waits(self) -> bool:
        """Whether it stays until the player does something about it."""
        return self.kind not in ("round", "end")
