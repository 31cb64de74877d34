"""Where the admin socket is and how much it takes. The console imports this, so it stays light."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

SOCKET_FILE = "admin.sock"
MOST_REQUEST_BYTES = 16384
_LONGEST_SOCKET_PATH = 100  # the kernel takes 103 bytes on macOS, and 107 on Linux


@contextmanager
def socket_address(folder: Path) -> Iterator[str]:
    """A name for the folder's socket that is short enough to bind or connect to."""
    path = folder.absolute() / SOCKET_FILE
    if len(os.fsencode(path)) <= _LONGEST_SOCKET_PATH:
        yield str(path)
        return
    import tempfile

    # Not $TMPDIR, which may be too long itself.
    with tempfile.TemporaryDirectory(dir="/tmp") as private:
        shortcut = Path(private, "data")
        shortcut.symlink_to(path.parent)
        yield str(shortcut / SOCKET_FILE)
