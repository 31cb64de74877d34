"""Getting in: accounts, guests, and the checks that guard them."""

import hashlib
import hmac
import math
from collections.abc import Iterator
from contextlib import contextmanager

from tafelrunde.game import counted
from tafelrunde.house.people import passwords
from tafelrunde.house.people.names import name_key
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.sanctions import Sanctions
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import sleep
from tafelrunde.house.runtime.throttle import Allowances, GuessBrake
from tafelrunde.house.services import Services
from tafelrunde.house.sessions.session import Session
from tafelrunde.store import accounts
from tafelrunde.store.accounts import Account

_CODE_ALPHABET = "abcdefghjkmnpqrstuvwxyz123456789"  # 32 signs that are not mistaken for others
_CODE_LENGTH = 10


class Gate:
    """Each way in gives the `Player`, whom the caller admits without awaiting anything first."""

    def __init__(self, services: Services, sanctions: Sanctions) -> None:
        self._services = services
        self._sanctions = sanctions
        self._brake = GuessBrake()
        self._new_accounts = Allowances(3600)
        self._claimed: set[str] = set()

    async def account(self, name: str) -> Account | None:
        self.check_ban(name)
        return await self._services.database.read(accounts.find, name_key(name))

    async def log_in(self, session: Session, name: str, password: str) -> Player:
        account = await self.check_password(session, name, password)
        player = self._services.roster.known.get(name_key(name))
        if player is None or player.account != account.id:
            player = Player(account.name, account.id, None)
        if player.session is None:
            player.settings = account.settings
        return player

    async def check_password(self, session: Session, name: str, password: str) -> Account:
        await self._slow_down(session)
        account = await self.account(name)
        if account is None:
            raise Refused(
                Code.UNKNOWN_PLAYER,
                "Diesen Namen gibt es noch nicht; 'erstelle NAME PASSWORT' legt ihn an.",
            )
        matches = await self._services.passwords.matches(
            account.password_hash, password, session.address_group
        )
        # An operator may have changed or deleted the account while the hash was computed.
        current = await self.account(name) if matches else None
        if current is None or current.password_hash != account.password_hash:
            raise self._miss(session, "Das Passwort stimmt nicht.")
        return current

    async def register(self, session: Session, name: str, password: str) -> Player:
        services = self._services
        passwords.check_new(password)
        with self._claim(name):
            if await self.account(name):
                raise Refused(Code.NAME_TAKEN, "Dieser Name ist schon vergeben.")
            limit = services.config.limits.new_accounts_per_hour
            if wait := self._new_accounts.take(session.address_group, limit, services.clock.now()):
                minutes = counted(math.ceil(wait / 60), "Minute", "Minuten")
                raise Refused(
                    Code.LIMIT_REACHED,
                    f"Von deiner Adresse kamen zu viele neue Konten (erlaubt: {limit} je Stunde); "
                    f"warte {minutes} oder komm als 'gast'.",
                )
            hashed = await services.passwords.hash(password, session.address_group)
            now = int(services.clock.unix_time())
            account = await services.database.write(
                accounts.create, name_key(name), name, hashed, now
            )
        return Player(account.name, account.id, None)

    async def guest(self, name: str | None, code: str | None = None) -> Player:
        while name is None:
            name = f"Gast{int.from_bytes(self._services.random_bytes(4)) % 90_000 + 10_000}"
            if await self.account(name) or self._in_use(name):
                name = None
        with self._claim(name):
            if await self.account(name):
                raise Refused(
                    Code.NAME_TAKEN, "Dieser Name gehört zu einem Konto; nimm einen anderen."
                )
        if code is None or len(code) != _CODE_LENGTH or not set(code) <= set(_CODE_ALPHABET):
            random = self._services.random_bytes(_CODE_LENGTH)
            code = "".join(_CODE_ALPHABET[byte % len(_CODE_ALPHABET)] for byte in random)
        player = Player(name, None, _hash_code(name, code))
        player.guest_code = code
        return player

    async def returning_guest(self, session: Session, name: str, code: str) -> Player:
        await self._slow_down(session)
        self.check_ban(name)
        player = self._services.roster.known.get(name_key(name))
        if player is None or player.guest_code_hash is None:
            # No seat is held any more, but the same code opens the same private rooms.
            return await self.guest(name, code.lower())
        if not hmac.compare_digest(player.guest_code_hash, _hash_code(name, code.lower())):
            raise self._miss(session, "Der Gastcode stimmt nicht.")
        player.guest_code = code.lower()
        return player

    def check_free(self, name: str) -> None:
        """Refuse the name of a guest who is here or has a place, and one being taken right now."""
        if self._in_use(name):
            holder = self._services.roster.known.get(name_key(name))
            hint = "; als dieser Gast kommst du mit 'gast NAME CODE' zurück"
            is_guest = holder is not None and holder.account is None
            raise Refused(
                Code.NAME_TAKEN, f"Dieser Name ist schon vergeben{hint if is_guest else ''}."
            )

    def _in_use(self, name: str) -> bool:
        return name_key(name) in self._services.roster.known or name_key(name) in self._claimed

    @contextmanager
    def _claim(self, name: str) -> Iterator[None]:
        self.check_free(name)
        self._claimed.add(name_key(name))
        try:
            yield
        finally:
            self._claimed.discard(name_key(name))

    def check_ban(self, name: str) -> None:
        if self._sanctions.applies("ban", name_key(name)):
            raise Refused(Code.BANNED, "Dieser Name ist gesperrt.")

    async def _slow_down(self, session: Session) -> None:
        clock, limits = self._services.clock, self._services.config.limits
        if wait := self._brake.wait(session.address_group, limits.wrong_passwords, clock.now()):
            await sleep(clock, wait)
        if session.closed:  # hanging up must not be a way to guess without waiting
            raise Refused(Code.NOT_LOGGED_IN, "Die Verbindung ist getrennt.")

    def _miss(self, session: Session, text: str) -> Refused:
        self._brake.missed(session.address_group, self._services.clock.now())
        return Refused(Code.WRONG_PASSWORD, text)


def _hash_code(name: str, code: str) -> str:
    """A code is random and opens no account, so a fast hash will do."""
    return hashlib.sha256(f"{name_key(name)} {code}".encode()).hexdigest()[:32]
