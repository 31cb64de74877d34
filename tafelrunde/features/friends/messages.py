"""What clients receive about friends."""

from collections.abc import Sequence

from msgspec import Struct

from tafelrunde.output.notice import Notice
from tafelrunde.output.packages import ExportPart, Package
from tafelrunde.output.times import LastSeen


class Friend(Struct, frozen=True, omit_defaults=True):
    name: str
    room: str | None
    last_seen: LastSeen | None = None
    """For one who is away: within what time they were last here, unless that is hidden."""


class CharFriends(Package, frozen=True):
    """Your friends, and the rooms of those who are here."""

    package = "Char.Friends"
    friends: Sequence[Friend]


class FriendArrived(Notice, frozen=True, tag="friend_arrived"):
    """A friend has logged in. If they did so shortly before too, it is `again` and has no text."""

    name: str
    again: bool

    def sentence(self, reader: str) -> str:
        return "" if self.again else f"{self.name} aus deiner Freundesliste ist jetzt da."


class FriendLeft(Notice, frozen=True, tag="friend_left"):
    name: str


class FriendsExport(ExportPart, frozen=True):
    friends: Sequence[str]
