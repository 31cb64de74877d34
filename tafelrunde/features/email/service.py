"""The codes by mail with which players confirm an address or replace a forgotten password."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from tafelrunde.features.email import addresses, codes, queries
from tafelrunde.features.email.messages import CharEmail
from tafelrunde.features.email.sender import MailSender
from tafelrunde.game import Text
from tafelrunde.house.people.authenticator import Authenticator, LoginSource
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.runtime.throttle import Allowances
from tafelrunde.house.runtime.uptime import Uptime
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.house.sessions.session import Session
from tafelrunde.output.hints import hint, hinted
from tafelrunde.output.times import span
from tafelrunde.store.database import Database, StoreError, together
from tafelrunde.store.name_keys import name_key

CODES_FOR_ONE = 5
CODES_FOR_A_CLIENT = 30
_REFILL_SECONDS = CODES_FOR_ONE * codes.VALID_SECONDS
"""The next code is allowed by the time the last expires, so nobody can use up another's reset."""
_WRONG_CODE = "Der Code stimmt nicht oder gilt nicht mehr."


@dataclass(eq=False)
class MailCodes:
    _config: LiveConfig
    _database: Database
    _clock: Clock
    _tasks: Tasks
    _uptime: Uptime
    _auth: Authenticator
    _sender: MailSender
    _hooks: Hooks
    _following: Following

    def __post_init__(self) -> None:
        self._by_client = Allowances(_REFILL_SECONDS)
        self._by_account = Allowances(_REFILL_SECONDS)
        self._by_mailbox = Allowances(_REFILL_SECONDS)
        self._resets = Allowances(_REFILL_SECONDS)
        self._following.add(self._own_address)

    @property
    def enabled(self) -> bool:
        return self._config.current.mail.host is not None

    def greeting(self) -> Text:
        line = hint("Kommst du nicht mehr hinein, hilft 'passwort vergessen <name>'.")
        return [line] * self.enabled

    async def _own_address(self, session: Session, player: Player) -> CharEmail | None:
        if player.account is None:
            return None
        stored = await self._database.read(queries.addresses_of, player.account)
        return CharEmail(self.enabled, *stored)

    async def propose(self, peer: LoginSource, account: int, address: str) -> None:
        """Have a code sent to an address that `addresses.checked` has given."""
        now, unix_time = self._clock.now(), self._clock.unix_time()
        limit = self._config.current.limits.rate(CODES_FOR_ONE)
        if wait := self._by_account.take(str(account), limit, now) or self._wait_for_client(peer):
            raise Refused(
                Code.TOO_FAST, f"Du hast zu viele Codes angefordert; warte noch {span(wait)}."
            )
        expires = unix_time + codes.VALID_SECONDS
        changes = [partial(queries.propose, account=account, address=address, expires=expires)]
        # A refusal would show that others have named this address.
        if not self._by_mailbox.take(addresses.mailbox(address), CODES_FOR_ONE, now):
            changes.append(partial(queries.queue, account=account, kind="confirm", now=unix_time))
        await self._database.write(together, *changes)
        self._sender.wake()

    async def confirm(self, peer: LoginSource, account: int, code: str) -> str:
        async def attempt() -> str | None:
            times = self._clock.unix_time(), self._uptime.now()
            return await self._database.write(queries.confirm, account, codes.digest(code), *times)

        address = await self._auth.guess(peer, attempt, _WRONG_CODE)
        self._sender.wake()  # for the earlier address, which is told
        return address

    async def tell_of_key(self, account: int) -> None:
        """Tell an account's address that an SSH key has been added."""
        if self.enabled:
            await self._database.write(queries.queue, account, "key", self._clock.unix_time())
            self._sender.wake()

    async def ways_in(self, account: int) -> Text:
        address, _ = await self._database.read(queries.addresses_of, account)
        line = hinted(f"  ein Code an {address}.", "; 'email aus' löscht die Adresse.")
        return [line] if address else []

    def forgot(self, peer: LoginSource, name: str) -> None:
        """Have a reset code sent. It looks the name up later, so its timing betrays nothing."""
        if not self._wait_for_client(peer):
            self._tasks.spawn(self._send_reset(name_key(name)))

    async def check_reset(self, peer: LoginSource, name: str, code: str) -> None:
        async def attempt() -> int | None:
            key, hash_ = name_key(name), codes.digest(code)
            return await self._database.read(
                queries.account_for_code, key, hash_, self._clock.unix_time()
            )

        await self._auth.guess(peer, attempt, _WRONG_CODE)
        self._auth.check_not_barred(name)

    async def reset(self, name: str, code: str, password_hash: str) -> int:
        """Set the password with a code that has passed `check_reset`, and return the account."""
        key, hash_, now = name_key(name), codes.digest(code), self._clock.unix_time()
        also = self._hooks.new_password
        account = await self._database.write(queries.reset, key, hash_, now, password_hash, *also)
        if account is None:
            raise Refused(Code.WRONG_PASSWORD, _WRONG_CODE)
        return account

    async def _send_reset(self, key: str) -> None:
        with suppress(StoreError):  # the player asks again
            account = await self._database.read(queries.reachable, key)
            if account and not self._resets.take(str(account), CODES_FOR_ONE, self._clock.now()):
                await self._database.write(queries.queue, account, "reset", self._clock.unix_time())
                self._sender.wake()

    def _wait_for_client(self, peer: LoginSource) -> float:
        limits = self._config.current.limits
        limit = limits.for_address(limits.rate(CODES_FOR_A_CLIENT))
        return self._by_client.take(peer.address_group, limit, self._clock.now())
