"""The data of the messages that scripts receive, as JSON lines or as GMCP."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal

from msgspec import UNSET, Struct, UnsetType, field

from tafelrunde.game import DiceMode
from tafelrunde.output.alert import AlertKind
from tafelrunde.output.message import Message

PromptKind = Literal["name", "confirm", "password", "new_password", "repeat_password"]
Channel = Literal["say", "emote", "tell", "shout", "announce", "post"]
Phase = Literal["lobby", "running", "over"]


class Package(Struct, frozen=True):
    """The base class of the packages. A subclass's fields are its data."""

    package: ClassVar[str]

    def message(self, *text: str) -> Message:
        """A message with this data, and with the lines that say the same to people."""
        return Message(text, self.package, self)


class CommandDone(Package, frozen=True, omit_defaults=True):
    """The result of a line. Each line gets exactly one, after all else that it caused."""

    package = "Command.Done"
    ok: bool
    code: str | None = None
    text: str | None = None
    lines: Sequence[str] | None = None
    """The answer to a line that began with `@still`."""


class Prompt(Package, frozen=True):
    """The next line is an answer, not a command."""

    package = "Prompt"
    kind: PromptKind
    secret: bool


class CharName(Package, frozen=True):
    """You are logged in."""

    package = "Char.Name"
    name: str


class CharGuest(Package, frozen=True):
    """You are a guest, and `gast NAME CODE` brings you back to your seat."""

    package = "Char.Guest"
    code: str


class CharLoginResult(Package, frozen=True, omit_defaults=True):
    """The answer to `Char.Login.Credentials`."""

    package = "Char.Login.Result"
    success: bool
    cause: str | None = field(default=None, name="message")


class RoomInfo(Package, frozen=True):
    """The room that you have entered or looked at."""

    package = "Room.Info"
    num: int
    id: str
    name: str
    exits: dict[str, int]
    game: str | None
    description: str
    private: bool
    own: bool
    """Whether you have opened it."""
    opened: bool = False
    """Whether any player has."""


class ChannelText(Package, frozen=True, omit_defaults=True):
    """A line of chat. `text` is what the talker typed."""

    package = "Comm.Channel.Text"
    channel: Channel
    talker: str
    text: str
    listener: str | None = None
    sent: int | None = None
    """In Unix time, for a line that has been kept for you."""


class CharTells(Package, frozen=True):
    """The latest private messages to and from you since your login, the oldest first."""

    package = "Char.Tells"

    lines: Sequence[ChannelText]


class ServerShutdown(Package, frozen=True):
    """The server will stop `at` this Unix time. Null means that this is called off."""

    package = "Server.Shutdown"

    at: int | None
    reason: str


class SeatedPlayer(Struct, frozen=True):
    seat: int
    name: str
    bot: bool
    away: bool = False
    stand_in: bool = False
    role: str | UnsetType = UNSET
    level: str | UnsetType | None = UNSET
    """`role` and `level` are sent only in the lobby."""
    unasked: bool | UnsetType = UNSET
    """In the lobby, true for someone whom another's `revanche` has signed up."""
    script: bool | UnsetType = UNSET
    """True for an account that is marked as a script."""


class GameClock(Struct, frozen=True, omit_defaults=True, gc=False):
    """A game's clock. Deadlines and the ends of vacations are Unix times, by seat."""

    kind: str
    deadlines: Sequence[float | None]
    vacations: Sequence[int | None] | None = None


class GameState(Package, frozen=True, omit_defaults=True):
    """The table of your room, as far as you may know it."""

    package = "Game.State"
    game: str
    room: str
    id: int | None
    seq: int
    phase: Phase
    you: int | None
    players: Sequence[SeatedPlayer]
    turn: Sequence[int]
    legal: Sequence[str]
    view: Any
    commitment: str | None
    clock: GameClock
    paused: bool
    result: Any = None
    parked: bool = False
    tournament: int | None = None


GAME_EVENT = "Game.Event"
"""The package whose data is `id`, `seq` and the fields of an `Event`."""


class ExportPart(Struct, frozen=True):
    """Some of what is stored about an account. `Char.Data` has the fields of all subclasses."""


CHAR_DATA = "Char.Data"


class AccountExport(ExportPart, frozen=True):
    name: str
    created: int
    settings: Mapping[str, Any]
    running: Sequence[int]
    post: Sequence[Any]
    vacation_days: int
    keys: Sequence[Mapping[str, str]]
    logins: Sequence[int]
    """When each browser's login runs out."""
    rooms: Sequence[str]
    """The rooms that you have opened, host or are invited to."""
    seen: int | None
    moderator: bool
    script: bool


class CharSettings(Package, frozen=True):
    """The settings of this connection, and those that all your connections share."""

    package = "Char.Settings"
    graphics: bool
    dice: DiceMode
    bell: bool
    hints: bool
    automatic: bool
    trainer: bool
    ignored: Sequence[str]
    pushed: Sequence[AlertKind]
    mailed: Sequence[AlertKind]
    motto: str
    shows_visits: bool
    script: bool
    moderator: bool


class SshKey(Struct, frozen=True):
    fingerprint: str
    kind: str
    comment: str


class CharKeys(Package, frozen=True):
    """Your SSH keys, and whether the server can be reached by SSH."""

    package = "Char.Keys"

    available: bool
    keys: Sequence[SshKey]


class CharVacation(Package, frozen=True):
    """When your vacation ends, if you are on one, and how many days are left this year."""

    package = "Char.Vacation"
    until: int | None
    days_left: int
