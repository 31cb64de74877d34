"""Finding commits that SQLite would drop from a damaged write-ahead log.

After a crash SQLite reads the log up to the first bad checksum, and takes the rest for a write that
was cut off. Two witnesses tell damage from that, and neither costs a running server anything:

- The `-shm` file counts the log's frames, and is updated only after they have been synced.
- A transaction begins only once the one before it has been synced.

The formats are those of sqlite.org/fileformat2.html and sqlite.org/walformat.html.
"""

import io
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

_HEADER = struct.Struct(">I4xI4x8sII")
"""Magic number, page size, salt, checksum."""
_FRAME = struct.Struct(">4xI8sII")
"""The database's size in a commit's last frame and else 0, salt, checksum. The page follows."""
_INDEX = struct.Struct("=16xI12x8s56xI")
"""Committed frames, salt, and the frames that have been copied into the database."""
_INDEX_COPY_BYTES = 48
"""The `-shm` file begins with the same header twice."""
_BYTE_ORDERS = {0x377F0682: "<", 0x377F0683: ">"}
_PAGE_SIZES = [2**power for power in range(9, 17)]

_Checksum = tuple[int, int]


class _Frame(NamedTuple):
    commits: bool
    follows: bool
    """Whether it is intact, and was written as the successor of the frame before it."""


class _Index(NamedTuple):
    committed: int
    salt: bytes
    copied: int


def loss(database: Path) -> str | None:
    """Why commits are known to be missing, or None. Call it before SQLite opens the database."""
    path, index = Path(f"{database}-wal"), _index(Path(f"{database}-shm"))
    with path.open("rb") if path.exists() else io.BytesIO() as log:
        header = log.read(_HEADER.size)
        if len(header) < _HEADER.size:
            wanted = index and index.committed > index.copied
            return f"{path.name} is missing or empty" if wanted else None
        magic, page_size, salt, *stored = _HEADER.unpack(header)
        order = _BYTE_ORDERS.get(magic)
        if (
            order is None
            or page_size not in _PAGE_SIZES
            or list(checksum := _checksum(header[:24], order, (0, 0))) != stored
        ):
            # A power cut can leave zeros in a new log, but no frames behind a bad header.
            written = any(header) or any(log.read(2**20))
            return f"the header of {path.name} is damaged" if written else None
        frames = list(_frames(log, page_size, salt, order, checksum))

    sound = next((n for n, frame in enumerate(frames) if not frame.follows), len(frames))
    # After a power cut the index may be that of an earlier log, which had another salt.
    counted = index is not None and index.salt == salt and index.committed > sound
    went_on = any(
        frames[n - 1].commits and frames[n].follows for n in range(sound + 1, len(frames))
    )
    return f"{path.name} is damaged or cut off at frame {sound + 1}" if counted or went_on else None


def _index(path: Path) -> _Index | None:
    data = path.read_bytes() if path.exists() else b""
    first, second = data[:_INDEX_COPY_BYTES], data[_INDEX_COPY_BYTES : 2 * _INDEX_COPY_BYTES]
    if len(data) < _INDEX.size or first != second:
        return None
    return _Index(*_INDEX.unpack_from(data))


def _frames(
    log: BinaryIO, page_size: int, salt: bytes, order: str, previous: _Checksum
) -> Iterator[_Frame]:
    size = _FRAME.size + page_size
    while len(frame := log.read(size)) == size:
        pages, own_salt, first, second = _FRAME.unpack_from(frame)
        current = own_salt == salt  # the file is reused, so its end holds older logs
        summed = frame[:8] + frame[_FRAME.size :]
        follows = current and _checksum(summed, order, previous) == (first, second)
        yield _Frame(pages > 0, follows)
        previous = first, second


def _checksum(data: bytes, order: str, start: _Checksum) -> _Checksum:
    first, second = start
    for even, odd in struct.iter_unpack(f"{order}II", data):
        first = (first + even + second) & 0xFFFFFFFF
        second = (second + odd + first) & 0xFFFFFFFF
    return first, second
