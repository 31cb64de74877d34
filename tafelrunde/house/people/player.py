"""A person who is logged in or keeps a place. Connections come and go, and the player stays."""

from collections.abc import Sequence

from tafelrunde.house.runtime.throttle import Allowance
from tafelrunde.output.packages import ChannelText
from tafelrunde.store.accounts import Account, PlayerSettings
from tafelrunde.store.name_keys import name_key
from tafelrunde.store.unfinished import Entrant, identity_of

_LINES_REMEMBERED = 50
TELLS_REMEMBERED = 20


class Rates:
    """What a player has used up of what they may do in a minute."""

    __slots__ = ("chats", "signups", "tips")

    def __init__(self) -> None:
        self.chats, self.signups, self.tips = Allowance(60), Allowance(60), Allowance(60)


class Player:
    def __init__(self, name: str, account: int | None, guest_code_hash: str | None) -> None:
        self.name = name
        self.key = name_key(name)
        self.account = account
        self.guest_code_hash = guest_code_hash
        self.identity = identity_of(account, guest_code_hash)
        self.guest_code: str | None = None
        self.settings = PlayerSettings()
        self.moderator = self.script = False
        self.address_group = ""
        """That of their latest login or command."""
        self.grace_until = 0.0
        """After a restart, no clock runs against them until this time, or until they return."""
        self.dropped = False
        """Whether their last connection has ended without a goodbye."""
        self.reply_to: tuple[str, str] | None = None
        """The name key and the identity of who last told them something."""
        self.explained: set[str] = set()
        self.rates = Rates()
        self.heard: list[ChannelText] = []
        """The latest chat lines of others, which a report quotes."""
        self.tells: Sequence[ChannelText] = ()
        """The latest private messages to and from them."""
        self.unheard: Sequence[tuple[int, ChannelText]] = ()
        """What was said at their table while they were away, each with the game's `seq`."""

    @classmethod
    def from_entrant(cls, entrant: Entrant) -> "Player":
        return cls(entrant.name, entrant.account, entrant.guest_code_hash)

    @classmethod
    def from_account(cls, account: Account) -> "Player":
        player = cls(account.name, account.id, account.guest_code_hash)
        player.take_over(account)
        return player

    def take_over(self, account: Account) -> None:
        """Take the settings and the marks as they are stored."""
        self.settings = account.settings
        self.moderator, self.script = account.moderator, account.script

    @property
    def marks(self) -> list[str]:
        """What others read beside the name."""
        is_so = {"Gast": self.account is None, "Aufsicht": self.moderator, "Programm": self.script}
        return [mark for mark, holds in is_so.items() if holds]

    @property
    def budget_key(self) -> str:
        """The key that their limits count against. Guests are made at will: it is the address."""
        return self.address_group if self.account is None else self.identity

    def hear(self, said: ChannelText) -> None:
        self.heard.append(said)
        if len(self.heard) > _LINES_REMEMBERED:
            del self.heard[0]

    def keep_tell(self, said: ChannelText) -> None:
        self.tells = (*self.tells, said)[-TELLS_REMEMBERED:]

    def miss(self, seq: int, said: ChannelText) -> None:
        self.unheard = (*self.unheard, (seq, said))[-_LINES_REMEMBERED:]

    def ignores(self, name: str) -> bool:
        return name_key(name) in self.settings.ignored

    def entrant(self, role: str = "") -> Entrant:
        return Entrant(self.name, role, self.account, self.guest_code_hash, script=self.script)

    def entered_as(self, entrant: Entrant) -> bool:
        return self.identity == entrant.identity
