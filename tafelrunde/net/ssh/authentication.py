"""Who may open a session: anyone as `gast`, and an account by its password or one of its keys."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import asyncssh

from tafelrunde.house.people.authenticator import LoginSource
from tafelrunde.house.people.ssh_logins import Proof, SshLogins
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.session import Identify
from tafelrunde.house.views.refusals import refusal_for
from tafelrunde.net.typed import clean
from tafelrunde.output.charsets import transliterate
from tafelrunde.store.name_keys import name_key

GUEST = "gast"
_NO_SUCH_ACCOUNT = (
    f"Dieses Konto gibt es nicht. Komm als '{GUEST}' herein (ssh {GUEST}@SERVER); "
    "dort kannst du auch eines anlegen."
)


@dataclass(eq=False)
class Authentication(asyncssh.SSHServer):
    _peer: LoginSource
    _logins: SshLogins
    _open_shell: Callable[[Identify | None], asyncssh.SSHServerSession[bytes]]

    def __post_init__(self) -> None:
        self._proof: Proof | None = None
        """Of the latest attempt. It counts only once asyncssh asks for a session, since a key is
        validated before its signature is."""
        self._has_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn

    async def begin_auth(self, username: str) -> bool:
        """Whether this user must authenticate."""
        self._proof = None
        try:
            self._logins.check_address(self._peer)
            if username.lower() == GUEST:
                return False
            if not await self._logins.has_account(username):
                raise Refused(Code.UNKNOWN_PLAYER, _NO_SUCH_ACCOUNT)
        except Exception as error:
            self._turn_away(refusal_for(error))
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        try:
            self._proof = await self._logins.by_key(username, key.get_fingerprint())
        except Exception as error:
            self._turn_away(refusal_for(error))
            return False
        return self._proof is not None

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        typed = clean(password[: self._logins.longest_password]).strip()
        if not typed:  # a client that cannot ask sends this, and it is no guess
            return False
        try:
            self._proof = await self._logins.by_password(self._peer, username, typed)
        except Exception as error:
            if not (isinstance(error, Refused) and error.code == Code.WRONG_PASSWORD):
                self._turn_away(refusal_for(error))
            return False
        return True

    def session_requested(self) -> asyncssh.SSHServerSession[bytes] | bool:
        if self._has_session:
            return False
        self._has_session = True
        proof, user = self._proof, self._ssh.get_extra_info("username")
        if proof is None or name_key(proof.account.name) != name_key(user):
            return self._open_shell(None)
        return self._open_shell(partial(self._logins.identify, proof))

    def _turn_away(self, refused: Refused) -> None:
        """Disconnect with the reason, in ASCII, since clients show nothing else as it is."""
        reason = transliterate(refused.text(hints=True), "ascii")
        self._ssh.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, reason)
