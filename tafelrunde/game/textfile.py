"""Reading a file that a person has saved, with whatever editor."""

import json
from pathlib import Path

MAX_BYTES = 16 * 2**20


class BadFile(Exception):
    """The message is one line, and says what is wrong with a file and where."""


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
    text = _decode(raw, path)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(raw: bytes, path: Path) -> str:
    encoding = json.detect_encoding(raw)
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise BadFile(f"{path}: the file begins as {encoding}, but is damaged") from None
        # Read as Latin-1, the UTF-8 part of a mixed file would turn into nonsense unnoticed.
        if not raw[: error.start].isascii():
            line = raw.count(b"\n", 0, error.start) + 1
            raise BadFile(f"{path}, line {line}: this is not UTF-8, unlike the rest") from None
    try:
        return raw.decode("cp1252")
    except UnicodeDecodeError:
        raise BadFile(f"{path}: this is no text in UTF-8, UTF-16 or Latin-1") from None
