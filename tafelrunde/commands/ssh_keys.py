"""The SSH keys with which an account logs in."""

import re
from functools import partial

from tafelrunde.commands.passwords import ask_password
from tafelrunde.commands.registry import Call, command
from tafelrunde.game import number
from tafelrunde.house.people.authenticator import Authenticator
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.house.sessions.turns import Turns
from tafelrunde.output.hints import hint
from tafelrunde.output.packages import CharKeys, SshKey
from tafelrunde.store import keys
from tafelrunde.store.database import Database
from tafelrunde.store.keys import Key

MOST_KEYS = 10
_LONGEST_COMMENT = 60
_FEWEST_RSA_BITS = 2048
_KIND = re.compile(
    r"ssh-(ed25519|ed448|rsa)|(sk-)?(ssh-ed25519|ecdsa-sha2-nistp\d+)(@openssh\.com)?"
)
_WHERE = "die Zeile aus deiner .pub-Datei, etwa ~/.ssh/id_ed25519.pub"


@command(
    "schluessel",
    "[<key>|weg <nr>]",
    "Einstellungen",
    "Zeigt deine SSH-Schlüssel, fügt einen hinzu oder entfernt einen.",
    secret=True,  # someone may paste their private key
)
async def manage(
    call: Call,
    *,
    config: LiveConfig,
    database: Database,
    auth: Authenticator,
    turns: Turns,
    hooks: Hooks,
) -> None:
    account, words = call.player.account, call.words
    if account is None:
        raise Refused(Code.ACCOUNT_NEEDED, "Als Gast kannst du keine Schlüssel hinterlegen.")
    own = await database.read(keys.of, account)
    if not words:
        rows = [
            f"  {n}  {k.kind} {k.fingerprint} {k.comment}".rstrip() for n, k in enumerate(own, 1)
        ]
        call.tell("Deine Schlüssel:" if own else "Du hast keinen Schlüssel hinterlegt.", *rows)
        call.tell(hint(f"Für einen neuen schreibst du hinter 'schluessel' {_WHERE}."))
        listed = [SshKey(key.fingerprint, key.kind, key.comment) for key in own]
        call.send(CharKeys(config.current.ssh.port is not None, listed).message())
    elif words[0] == "weg":
        if not own:
            raise Refused(Code.NOT_ALLOWED, "Du hast keinen Schlüssel, den du entfernen könntest.")
        place = number(" ".join(words[1:]))
        if not place or place > len(own):
            raise call.misused(
                "Nenne die Nummer eines deiner Schlüssel" + hint(" ('schluessel' zeigt sie)")
            )
        await database.write(keys.remove, account, own[place - 1].fingerprint)
        call.tell(f"Der Schlüssel {own[place - 1].fingerprint} ist entfernt.")
    else:
        if config.current.ssh.port is None:
            raise Refused(Code.NOT_ALLOWED, "Dieser Server ist nicht über SSH zu erreichen.")
        key = _parse(call.text)
        _require_space(own, key)
        ask_password(call, auth, turns, partial(_add, call, account, key, database, hooks))


async def _add(call: Call, account: int, key: Key, database: Database, hooks: Hooks) -> None:
    _require_space(await database.read(keys.of, account), key)
    await database.write(keys.add, account, key)
    call.tell(f"Der Schlüssel {key.fingerprint} meldet dich jetzt über SSH an.")
    for key_added in hooks.key_added:
        await key_added(account)


def _require_space(own: list[Key], key: Key) -> None:
    if len(own) >= MOST_KEYS and key.fingerprint not in (k.fingerprint for k in own):
        raise Refused(Code.LIMIT_REACHED, f"Du kannst {MOST_KEYS} Schlüssel hinterlegen.")


def _parse(line: str) -> Key:
    import asyncssh  # loaded only on a server with an SSH port

    if "PRIVATE KEY" in line or line.startswith("PuTTY-User-Key-File"):
        raise Refused(
            Code.BAD_ARGUMENT, f"Das ist dein geheimer Schlüssel; gib ihn nie her. Nimm {_WHERE}."
        )
    kind, data, comment = [*line.split(maxsplit=2), "", ""][:3]
    try:
        key = asyncssh.import_public_key(f"{kind} {data}") if _KIND.fullmatch(kind) else None
    except ValueError:
        key = None
    if key is None:
        raise Refused(Code.BAD_ARGUMENT, f"Das ist kein ganzer SSH-Schlüssel. Nimm {_WHERE}.")
    if kind == "ssh-rsa" and getattr(key.pyca_key, "key_size", 0) < _FEWEST_RSA_BITS:
        raise Refused(
            Code.BAD_ARGUMENT, f"Ein RSA-Schlüssel braucht mindestens {_FEWEST_RSA_BITS} Bit."
        )
    return Key(key.get_fingerprint(), kind, comment[:_LONGEST_COMMENT])
