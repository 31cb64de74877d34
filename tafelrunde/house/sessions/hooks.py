"""The hooks with which features take part in the life of the server and of an account."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from tafelrunde.config.schema import Config
from tafelrunde.game import Text
from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.room import Room
from tafelrunde.house.sessions.session import PendingOffer, Session
from tafelrunde.output.alert import Alert
from tafelrunde.output.packages import Package
from tafelrunde.store import accounts, personal
from tafelrunde.store.database import Change, StoreError
from tafelrunde.store.erasure import IsTheirs
from tafelrunde.store.tokens import Token
from tafelrunde.store.unfinished import Entrant


class StatusLine(NamedTuple):
    """An entry of the operator's `status`. Without text, only scripts get it."""

    key: str
    data: object
    text: str | None


class Form(NamedTuple):
    token: Token
    fields: Mapping[str, str]
    host: str
    """The name under which the browser has reached the server."""


class Document(NamedTuple):
    """What a browser gets for a `GET`. With a `filename` it is a download."""

    content_type: str
    body: bytes
    filename: str | None = None


class Hooks:
    """Lists of callbacks, each called in the order in which the features are installed."""

    def __init__(self) -> None:
        self.rewind: list[Change] = []
        """Changes stored data at the first start from a backup, before anything is loaded."""
        self.load: list[Callable[[], Awaitable[None]]] = []
        """Loads stored data at the start, before the games are resumed."""
        self.start: list[Callable[[], None]] = []
        self.prepare_reload: list[Callable[[Config], Callable[[], None]]] = []
        """Reads what a new config names, or raises `BadFile`. Its result applies what it read."""
        self.reload: list[Callable[[], None]] = []
        self.stop: list[Callable[[], None]] = []
        self.status: list[Callable[[], Awaitable[StatusLine]]] = []
        self.greeting: list[Callable[[], Text]] = []
        """Gives lines for a new connection, before the first prompt."""
        self.terms: list[Callable[[], Text]] = []
        """Gives lines for someone who is making an account."""
        self.login: list[Callable[[Session, Player], Awaitable[None]]] = []
        """Runs for each connection that logs in, before its line is answered."""
        self.logout: list[Callable[[Player], None]] = []
        """Runs when a player's last connection has ended."""
        self.ban: list[Callable[[Entrant], Awaitable[None]]] = []
        """Withdraws what a person has asked for: at a ban, a kick, a deletion and an erasure."""
        self.ignore: list[Callable[[Player], Awaitable[None]]] = []
        """Ends what is pending between a player and someone whom they have begun to ignore."""
        self.rivals: list[Callable[[str, str], bool]] = []
        """Whether these two identities compete with each other, outside of a running game."""
        self.standing_offers: list[Callable[[Player, Room], PendingOffer | None]] = []
        """Gives what 'ja' and 'nein' answer while no offer is open."""
        self.alerts: list[Callable[[Player], Awaitable[Sequence[Alert]]]] = []
        """Gives an account's alerts as they stand. Whoever changes them tells `Alerts`."""
        self.export: list[personal.Export] = []
        self.delete: list[accounts.AccountChange] = []
        """Removes an account's rows, in the transaction that deletes it."""
        self.erase: list[Callable[[IsTheirs], Awaitable[None]]] = []
        """Removes a name, which may be a guest's, from wherever else it is stored."""
        self.key_added: list[Callable[[int], Awaitable[None]]] = []
        """Hears of the account that has got a new SSH key."""
        self.ways_in: list[Callable[[int], Awaitable[Text]]] = []
        """Names what can get into an account without its password."""
        self.new_password: list[accounts.AccountChange] = []
        self.revoke_access: list[accounts.AccountChange] = []
        """Closes other ways into an account, when an operator gives it a new password."""
        self.public: dict[str, Callable[..., Awaitable[Sequence[Package]]]] = {}
        """Answers `GET /public/NAME/...`, and takes the further parts of the path as arguments."""
        self.open_pages: dict[str, Callable[[], Document]] = {}
        """Answers `GET /NAME` for everyone, even where only members are let in."""
        self.downloads: dict[str, Callable[[str], Awaitable[Document]]] = {}
        """Answers `GET /NAME/FILE` for those who may look at games and lists."""
        self.forms: dict[str, Callable[[Form], Awaitable[object]]] = {}
        """Answers `POST /NAME` from a browser that is logged in, with what is then sent as JSON."""


async def run_login_hooks(hooks: Hooks, session: Session, player: Player) -> None:
    for hook in hooks.login:
        if not session.closed:
            with suppress(StoreError):  # the player is in, whatever cannot be looked up
                await hook(session, player)
