"""Logins that outlast a connection: a browser proves itself once, and gets a token for the rest."""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from weakref import WeakKeyDictionary

from tafelrunde.house.people.authenticator import Authenticator, LoginSource, hash_code
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.sanctions import Sanctions
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.sessions.session import Session
from tafelrunde.store import accounts, tokens
from tafelrunde.store.database import Database
from tafelrunde.store.name_keys import name_key
from tafelrunde.store.tokens import Token
from tafelrunde.store.unfinished import identity_of

LIFETIME_SECONDS = 30 * 86400
"""How long a token lasts after the last visit."""
_SECONDS_BETWEEN_EXTENSIONS = 86400


@dataclass(eq=False)
class WebLogins:
    """Issues and checks tokens. A guest's secret ends in their code, which is stored nowhere."""

    _check_new_name: Callable[[str], None]
    _: KW_ONLY
    _database: Database
    _clock: Clock
    _authenticator: Authenticator
    _sanctions: Sanctions

    def __post_init__(self) -> None:
        self._digests: WeakKeyDictionary[Session, bytes] = WeakKeyDictionary()
        """The digest of the token with which each session came in."""

    async def log_in(self, connection: LoginSource, name: str, password: str) -> str:
        self._sanctions.check_address(connection.address_group)
        account = await self._authenticator.check_password(connection, name, password)
        return await self._issue(account.name, account.id, password_hash=account.password_hash)

    async def sign_up(self, connection: LoginSource, name: str, password: str, code: str) -> str:
        """Make an account, with the `code` of an invitation if that is not empty."""
        self._sanctions.check_address(connection.address_group)
        self._check_new_name(name)
        if code:
            await self._authenticator.present_invite(connection, code)
        player = await self._authenticator.register(connection, name, password)
        return await self._issue(player.name, player.account)

    async def visit(self, connection: LoginSource, name: str) -> str:
        """Issue a guest's token. Without a name, one is made up."""
        self._sanctions.check_address(connection.address_group)
        if name:
            self._check_new_name(name)
        player = await self._authenticator.guest(connection, name or None)
        return await self._issue(player.name, None, guest_code=player.guest_code)

    async def find(self, secret: str) -> Token | None:
        """The token, if it is in force. Using it extends it."""
        now = self._clock.unix_time()
        token = await self._database.read(tokens.find, _digest(secret), now)
        expires = int(now) + LIFETIME_SECONDS
        if token and expires - token.expires >= _SECONDS_BETWEEN_EXTENSIONS:
            self._database.write_behind(tokens.extend, token.digest, expires)
        return token

    async def identify(self, secret: str, session: Session) -> Player:
        await self._authenticator.wait_for_turn(session)
        now = self._clock.unix_time()
        token, account = await self._database.read(accounts.by_token, _digest(secret), now)
        if token is None:
            raise Refused(Code.NOT_LOGGED_IN, "Deine Anmeldung gilt nicht mehr; melde dich neu an.")
        self._digests[session] = token.digest
        if account:
            return self._authenticator.player_of(account)
        return await self._authenticator.known_guest(token.name, secret.rpartition(".")[2])

    async def identity(self, secret: str) -> str | None:
        """The identity of who holds a token, if it is in force."""
        now = self._clock.unix_time()
        token, account = await self._database.read(accounts.by_token, _digest(secret), now)
        if account:
            return self._authenticator.player_of(account).identity
        if token is None:
            return None
        return identity_of(None, hash_code(token.name, secret.rpartition(".")[2]))

    async def log_out(self, secret: str) -> None:
        if token := await self.find(secret):
            await self._database.write(tokens.end, token.digest)
            for session in [s for s, digest in self._digests.items() if digest == token.digest]:
                session.close("Du hast dich abgemeldet. Bis bald!")

    async def _issue(
        self,
        name: str,
        account: int | None,
        *,
        password_hash: str | None = None,
        guest_code: str | None = None,
    ) -> str:
        self._authenticator.check_not_barred(name)  # a ban may have come during the password check
        secret = secrets.token_urlsafe() + (f".{guest_code}" if guest_code else "")
        now = self._clock.unix_time()
        token = Token(_digest(secret), name_key(name), name, account, int(now) + LIFETIME_SECONDS)
        if not await self._database.write(accounts.add_token, token, password_hash, now):
            raise Refused(Code.WRONG_PASSWORD, "Das Passwort wurde gerade geändert.")
        return secret


def _digest(secret: str) -> bytes:
    """Hash a token's secret. It is random and long, so a fast hash will do."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()
