"""The events that the server itself adds to every game's."""

from tafelrunde.game import Event
from tafelrunde.play.match import Removed, Reseeded, StandInBegan, StandInEnded
from tafelrunde.play.record import Ending


class SignedUp(Event, frozen=True, tag="signed_up"):
    """Someone has signed up for the next round, or changed their role."""

    name: str
    role: str
    bot: bool


class SignedOff(Event, frozen=True, tag="signed_off"):
    """A sign-up was withdrawn or has lapsed."""

    name: str


class Sealed(Event, frozen=True, tag="sealed"):
    """The hash of the next round's secret seed."""

    commitment: str


class Mixed(Event, frozen=True, tag="mixed"):
    """A player's words have gone into the next round's dice."""

    name: str
    words: str


class Started(Event, frozen=True, tag="started"):
    """The game has begun."""


class IdleWarning(Event, frozen=True, tag="idle_warning", omit_defaults=True):
    """Unless they act within so many seconds, a player is removed or gets a `stand_in`."""

    seat: int
    seconds: float
    stand_in: bool = False


class PauseAsked(Event, frozen=True, tag="pause_asked"):
    """A player wants a pause, and others have yet to agree."""

    seat: int
    undecided: tuple[int, ...]


class PauseDeclined(Event, frozen=True, tag="pause_declined"):
    """A player has said no to a pause, and every wish for it has ended."""

    seat: int


class Paused(Event, frozen=True, tag="game_paused"):
    """The clocks have stopped, and the players are free to go."""


class Resumed(Event, frozen=True, tag="game_resumed"):
    """The game goes on: with its own clock if `live`, and otherwise with days for each player."""

    live: bool
    undecided: tuple[int, ...] = ()
    """The seats that are not yet ready for the live clock."""


class GameOver(Event, frozen=True, tag="game_over"):
    """The game has ended, and its seed is revealed."""

    ending: Ending
    winners: tuple[int, ...]
    seed: str


SERVER_EVENTS = (
    *(SignedUp, SignedOff, Sealed, Mixed, Started, IdleWarning, Removed, GameOver),
    *(StandInBegan, StandInEnded, PauseAsked, PauseDeclined, Paused, Resumed, Reseeded),
)
