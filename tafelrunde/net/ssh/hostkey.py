"""The key by which clients know this server again."""

import os
from pathlib import Path

import asyncssh

from tafelrunde.net.sockets import CannotListen
from tafelrunde.store.host_key import HOST_KEY_FILE


def host_key(folder: Path) -> asyncssh.SSHKey:
    """Read the key, or make the first. Replacing a damaged one would alarm every client."""
    path = folder / HOST_KEY_FILE
    try:
        if not os.path.lexists(path):
            _create(path)
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise CannotListen(f"cannot use the SSH host key {path}: {error.strerror}") from error
    except ValueError as error:
        raise CannotListen(
            f"the SSH host key {path} is damaged or has a passphrase; restore it, or remove it to"
            " get a new one"
        ) from error


def _create(path: Path) -> None:
    draft = path.with_suffix(".new")
    draft.touch(0o600)
    with draft.open("wb") as file:
        file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        file.flush()
        os.fsync(file.fileno())
    draft.rename(path)
