"""Reading a file that a person has saved, with whatever editor."""

from pathlib import Path

import charset_normalizer

MAX_BYTES = 16 * 2**20
# The library tries "utf_16" and "utf_32" only after a byte-order mark.
_ENCODINGS = "utf_8 utf_16 utf_32 cp1252"


class BadFile(Exception):
    """A file cannot be read or is not valid. The message says in one line where and why."""


def read_text(path: Path) -> str:
    """The text of a file, with its line ends as '\\n'. UTF-16 and UTF-32 need a byte-order mark."""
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
    readings = charset_normalizer.from_bytes(
        raw, cp_isolation=_ENCODINGS.split(), threshold=1, preemptive_behaviour=False
    )
    # Nearly any bytes pass for cp1252, which the library prefers if the true text looks unusual.
    text = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if text is None or "\0" in str(text):
        raise BadFile(
            f"{path}: this is no text in UTF-8, UTF-16 or Latin-1, or it is damaged;"
            " save it as UTF-8 (UTF-16 needs its byte-order mark)"
        )
    return str(text).replace("\r\n", "\n").replace("\r", "\n")
