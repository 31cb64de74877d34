"""Logging in over SSH, where the proof comes some time before the session that it is for."""

from dataclasses import dataclass
from typing import NamedTuple

from tafelrunde.house.people.authenticator import Authenticator, LoginSource
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.sanctions import Sanctions
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.store import keys
from tafelrunde.store.accounts import Account
from tafelrunde.store.database import Database


class Proof(NamedTuple):
    account: Account
    fingerprint: str | None
    """The fingerprint of the key that was used, or None if it was the password."""


@dataclass(eq=False, kw_only=True)
class SshLogins:
    """Checks the passwords and keys of SSH clients. A banned name raises `Refused`."""

    _config: LiveConfig
    _database: Database
    _authenticator: Authenticator
    _sanctions: Sanctions

    @property
    def longest_password(self) -> int | None:
        return self._config.current.limits.line_length or None

    def check_address(self, connection: LoginSource) -> None:
        self._sanctions.check_address(connection.address_group)

    async def has_account(self, name: str) -> bool:
        return await self._authenticator.account(name) is not None

    async def by_password(self, connection: LoginSource, name: str, password: str) -> Proof:
        return Proof(await self._authenticator.check_password(connection, name, password), None)

    async def by_key(self, name: str, fingerprint: str) -> Proof | None:
        """A proof if the account has this key. The caller checks the client's signature."""
        if account := await self._authenticator.account(name):
            own = await self._database.read(keys.of, account.id)
            if any(key.fingerprint == fingerprint for key in own):
                return Proof(account, fingerprint)
        return None

    async def identify(self, proof: Proof, connection: LoginSource) -> Player:
        """The player, unless the password has changed or the key has gone since the proof."""
        then, has_key = proof.account, True
        if proof.fingerprint:
            await self._authenticator.wait_for_turn(connection)
            has_key = await self.by_key(then.name, proof.fingerprint) is not None
        now = await self._authenticator.account(then.name)
        if not (has_key and now and (now.id, now.password_hash) == (then.id, then.password_hash)):
            raise Refused(Code.NOT_LOGGED_IN, "Deine Anmeldung gilt nicht mehr; melde dich neu an.")
        return self._authenticator.player_of(now)
