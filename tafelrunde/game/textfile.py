"""Reading a file that a person has saved, with whatever editor."""

from pathlib import Path

import charset_normalizer

MAX_BYTES = 16 * 2**20
# Without "ascii" the library does not stop at sound UTF-8, and may take it for cp1252.
_ENCODINGS = "ascii utf_8 utf_16 utf_16_le utf_16_be utf_32 utf_32_le utf_32_be cp1252"


class BadFile(Exception):
    """A file cannot be read or is not valid. The message says in one line where and why."""


def read_text(path: Path) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Latin-1, with its line ends as '\\n'."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise BadFile(f"{path}: there is no such file") from None
    except IsADirectoryError:
        raise BadFile(f"{path}: this is a folder, not a file") from None
    except OSError as error:
        raise BadFile(f"{path}: cannot be read: {error.strerror}") from None
    except ValueError:
        raise BadFile(f"{str(path)!r} is no possible file name") from None
    if len(raw) > MAX_BYTES:
        raise BadFile(f"{path}: the file is larger than {MAX_BYTES // 2**20} MB")
    # The threshold lets text with many signs pass. A comment that names an encoding is not trusted.
    text = charset_normalizer.from_bytes(
        raw, cp_isolation=_ENCODINGS.split(), threshold=1, preemptive_behaviour=False
    ).best()
    if text is None:
        raise BadFile(f"{path}: this is no text in UTF-8, UTF-16 or Latin-1, or it is damaged")
    return str(text).replace("\r\n", "\n").replace("\r", "\n")
