"""Logging in as an account or a guest, and the checks that guard it."""

import asyncio
import hashlib
import hmac
import logging
import math
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

from tafelrunde.game import counted
from tafelrunde.house.people.names import check_not_misleading
from tafelrunde.house.people.passwords import Passwords, as_once_stored, check_new
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.people.sanctions import Sanctions
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import Clock, sleep
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.throttle import Allowances, GuessBrake
from tafelrunde.house.runtime.wiring import RandomBytes
from tafelrunde.output.hints import hint, hinted
from tafelrunde.store import accounts, guests, invites
from tafelrunde.store.accounts import Account
from tafelrunde.store.database import Database
from tafelrunde.store.name_keys import name_key
from tafelrunde.store.unfinished import identity_of

log = logging.getLogger(__name__)

T = TypeVar("T")

_CODE_ALPHABET = "abcdefghjkmnpqrstuvwxyz123456789"  # 32 signs that are not mistaken for others
_CODE_LENGTH = 10
_NO_SUCH_INVITE = "Diesen Einladungscode gibt es nicht, oder er ist verbraucht oder abgelaufen."
AS_GUEST = hint("'gast'", "Gast")


class LoginSource(Protocol):
    """The connection that wants to get in."""

    address: str
    address_group: str

    @property
    def closed(self) -> bool: ...


@dataclass(eq=False)
class Authenticator:
    """Checks who is logging in. The caller admits the `Player` before it awaits anything."""

    _config: LiveConfig
    _database: Database
    _clock: Clock
    _passwords: Passwords
    _roster: Roster
    _sanctions: Sanctions
    _random_bytes: RandomBytes

    def __post_init__(self) -> None:
        self._brake = GuessBrake()
        self._new_accounts = Allowances(3600)
        self._logins = Allowances(60)
        self._returning: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._claimed: set[str] = set()
        self._barred: list[str] = []
        self._invites: WeakKeyDictionary[LoginSource, bytes] = WeakKeyDictionary()
        """The hash of the code that a connection has shown, and may make an account with."""

    async def account(self, name: str) -> Account | None:
        self.check_not_barred(name)
        return await self._database.read(accounts.find, name_key(name))

    async def log_in(self, connection: LoginSource, name: str, password: str) -> Player:
        return self.player_of(await self.check_password(connection, name, password))

    def player_of(self, account: Account) -> Player:
        """The account's player. The caller must have checked that the account is theirs."""
        name = account.name
        player = self._roster.holder(name, account.id) or Player.from_account(account)
        if not self._roster.is_online(player):
            player.take_over(account)
        return player

    async def check_password(self, connection: LoginSource, name: str, password: str) -> Account:
        await self._throttle(connection)
        account = await self.account(name)
        if account is None:
            may_create = self._config.current.access.new_accounts
            way = hint("; 'erstelle NAME PASSWORT' legt ihn an") * may_create
            raise Refused(Code.UNKNOWN_PLAYER, f"Diesen Namen gibt es noch nicht{way}.")
        matches = False
        for spelling in dict.fromkeys((password, as_once_stored(password))):
            matches = matches or await self._passwords.matches(
                account.password_hash, spelling, connection.address_group
            )
        # An operator may have changed or deleted the account while the hash was computed.
        current = await self.account(name) if matches else None
        if current is None or current.password_hash != account.password_hash:
            raise self._wrong_secret(connection, "Das Passwort stimmt nicht.")
        return current

    async def register(self, connection: LoginSource, name: str, password: str) -> Player:
        self.check_open(connection)
        check_new(password)
        await self.wait_for_turn(connection)
        with self.claim(name):
            await self._check_not_held(name, None)
            hashed = await self._new_account_hash(connection, name, password)
            now = int(self._clock.unix_time())
            create = partial(
                accounts.create, key=name_key(name), name=name, password_hash=hashed, now=now
            )
            account = await self._store(connection, create)
        return Player.from_account(account)

    async def register_guest(self, connection: LoginSource, guest: Player, password: str) -> None:
        """Make a guest an account. They keep their identity, and with it every place and game."""
        assert guest.guest_code_hash is not None
        self.check_open(connection)
        self._claimed.add(guest.key)  # they may hang up meanwhile
        try:
            hashed = await self._new_account_hash(connection, guest.name, password)
            games = await self._database.scan(guests.games_of, guest.guest_code_hash)
            own = guests.Belongings(guest.guest_code_hash, guest.settings, games)
            self.check_not_barred(guest.name)
            now = int(self._clock.unix_time())
            make = partial(
                guests.make_account, name=guest.name, password_hash=hashed, now=now, own=own
            )
            account = await self._store(connection, make)
        finally:
            self._claimed.discard(guest.key)
        guest.account, guest.guest_code = account.id, None

    async def present_invite(self, connection: LoginSource, code: str) -> None:
        """Let this connection make an account, if the code is open."""
        hashed = invites.digest(code)

        async def find() -> bytes | None:
            is_open = await self._database.read(invites.is_open, hashed, self._clock.unix_time())
            return hashed if is_open else None

        self._invites[connection] = await self.guess(connection, find, _NO_SUCH_INVITE)

    def check_open(self, connection: LoginSource, cause: Refused | None = None) -> None:
        """Refuse a connection that may make no account, and say how to get one."""
        if not (self._config.current.access.new_accounts or connection in self._invites):
            cause = cause or Refused(
                Code.NOT_ALLOWED, "Neue Konten gibt es hier nur auf Einladung."
            )
            line = hinted(cause.line, "Hast du einen Code, tippe 'einlass <code>'.")
            raise Refused(cause.code, line + self._config.contact_line)

    async def _store(self, connection: LoginSource, make: Callable[[Any], Account]) -> Account:
        invite, now = self._invites.get(connection), self._clock.unix_time()
        account = await self._database.write(invites.spend, invite, now, make)
        self._invites.pop(connection, None)
        if account is None:
            raise Refused(Code.WRONG_PASSWORD, _NO_SUCH_INVITE)
        return account

    async def _new_account_hash(self, connection: LoginSource, name: str, password: str) -> str:
        """Apply the rules for a new account, and hash its password."""
        if await self.account(name):
            raise Refused(Code.NAME_TAKEN, "Dieser Name ist schon vergeben.")
        check_not_misleading(name)
        limit = self._config.current.limits.new_accounts_per_hour * (
            connection not in self._invites
        )
        if wait := self._new_accounts.take(connection.address_group, limit, self._clock.now()):
            minutes = counted(math.ceil(wait / 60), "Minute", "Minuten")
            raise Refused(
                Code.LIMIT_REACHED,
                f"Von deiner Adresse kamen zu viele neue Konten (erlaubt: {limit} je Stunde); "
                f"warte {minutes} oder komm als {AS_GUEST}.",
            )
        return await self._passwords.hash(password, connection.address_group)

    async def _check_not_held(self, name: str, code: str | None) -> None:
        """Refuse the name of a guest who has a seat in a parked game, to all but that guest."""
        holders = await self._database.read(guests.holders, name_key(name))
        if holders and identity_of(None, hash_code(name, code or "")) not in holders:
            raise Refused(
                Code.NAME_TAKEN,
                hinted(
                    "Unter diesem Namen hat ein Gast noch eine Partie.",
                    "Bist du das, tippe 'gast <name> <code>'.",
                ),
            )

    async def guest(self, connection: LoginSource, name: str | None) -> Player:
        await self.wait_for_turn(connection)
        return await self._new_guest(name)

    async def _new_guest(self, name: str | None, code: str | None = None) -> Player:
        if not self._config.current.access.guests:
            raise Refused(
                Code.ACCOUNT_NEEDED, "Gäste haben hier keinen Zutritt; du brauchst ein Konto."
            )
        while name is None:
            name = f"Gast{int.from_bytes(self._random_bytes(4)) % 90_000 + 10_000}"
            if await self.account(name) or self._in_use(name):
                name = None
        with self.claim(name):
            if await self.account(name):
                raise Refused(
                    Code.NAME_TAKEN, "Dieser Name gehört zu einem Konto; nimm einen anderen."
                )
            await self._check_not_held(name, code)
        check_not_misleading(name)
        if code is None or len(code) != _CODE_LENGTH or not set(code) <= set(_CODE_ALPHABET):
            code = new_code(self._random_bytes)
        player = Player(name, None, hash_code(name, code))
        player.guest_code = code
        return player

    async def returning_guest(self, connection: LoginSource, name: str, code: str) -> Player:
        await self._throttle(connection)
        self.check_not_barred(name)
        code = code.lower()
        hashes = [p.guest_code_hash or "" for p in self._roster.named(name) if p.account is None]
        given = hash_code(name, code)
        if hashes and not any(hmac.compare_digest(known, given) for known in hashes):
            raise self._wrong_secret(connection, "Der Gastcode stimmt nicht.")
        return await self.known_guest(name, code)

    async def known_guest(self, name: str, code: str) -> Player:
        """The guest with this code, unthrottled: the caller has proof that it is no guess."""
        given = hash_code(name, code)
        async with self._returning.setdefault(
            given, asyncio.Lock()
        ):  # two devices may come at once
            player = next((p for p in self._roster.named(name) if p.guest_code_hash == given), None)
            # Without a seat, the same code still opens the same private rooms.
            if player is None or player.account:
                return await self._new_guest(name, code)
        if self._roster.online.get(player.key, player) is not player:
            raise Refused(Code.NAME_TAKEN, "Unter diesem Namen ist gerade jemand anderes da.")
        player.guest_code = code
        return player

    async def guess(
        self, connection: LoginSource, attempt: Callable[[], Awaitable[T | None]], refusal: str
    ) -> T:
        """Try another kind of secret, throttled like a password. None from `attempt` is a miss."""
        await self._throttle(connection)
        if (found := await attempt()) is None:
            raise self._wrong_secret(connection, refusal)
        return found

    def check_free(self, name: str) -> None:
        """Refuse the name of a guest who is here or has a place, and one being taken right now."""
        if self._in_use(name):
            way = hint("; als dieser Gast kommst du mit 'gast NAME CODE' zurück")
            is_guest = any(holder.account is None for holder in self._roster.named(name))
            raise Refused(Code.NAME_TAKEN, f"Dieser Name ist schon vergeben{way * is_guest}.")

    def check_not_barred(self, name: str) -> None:
        self._sanctions.check_name(name)
        if name_key(name) in self._barred:
            raise Refused(Code.BUSY, "Dieser Name wird gerade gelöscht.")

    @contextmanager
    def barred(self, key: str) -> Iterator[None]:
        """Keep everyone from logging in under this name key while the block runs."""
        self._barred.append(key)
        try:
            yield
        finally:
            self._barred.remove(key)

    def _in_use(self, name: str) -> bool:
        return bool(self._roster.named(name)) or name_key(name) in self._claimed

    @contextmanager
    def claim(self, name: str) -> Iterator[None]:
        """Keep a name that is not in use from everyone else while the block runs."""
        self.check_free(name)
        self._claimed.add(name_key(name))
        try:
            yield
        finally:
            self._claimed.discard(name_key(name))

    async def _throttle(self, connection: LoginSource) -> None:
        clock, limits = self._clock, self._config.current.limits
        if wait := self._brake.wait(connection.address_group, limits.wrong_passwords, clock.now()):
            await sleep(clock, wait)
        await self.wait_for_turn(connection)

    async def wait_for_turn(self, connection: LoginSource) -> None:
        """Wait until the connection's address may try another login."""
        limits = self._config.current.limits
        limit = limits.for_address(limits.rate(limits.logins_per_minute))
        while not connection.closed and (
            wait := self._logins.take(connection.address_group, limit, self._clock.now())
        ):
            await sleep(self._clock, wait)
        if connection.closed:  # hanging up must not be a way to guess without waiting
            raise Refused(Code.NOT_LOGGED_IN, "Die Verbindung ist getrennt.")

    def _wrong_secret(self, connection: LoginSource, text: str) -> Refused:
        self._brake.missed(connection.address_group, self._clock.now())
        log.warning("wrong password from %s", connection.address)
        return Refused(Code.WRONG_PASSWORD, text)


def new_code(random_bytes: RandomBytes) -> str:
    random = random_bytes(_CODE_LENGTH)
    return "".join(_CODE_ALPHABET[byte % len(_CODE_ALPHABET)] for byte in random)


def hash_code(name: str, code: str) -> str:
    """Hash a guest code. It is random and opens no account, so a fast hash will do."""
    return hashlib.sha256(f"{name_key(name)} {code}".encode()).hexdigest()[:32]
