"""The console's end of the admin socket."""

import json
import socket
from contextlib import suppress
from pathlib import Path

from tafelrunde.admin.protocol import Failure, Reply
from tafelrunde.net.adminaddress import MOST_REQUEST_BYTES, socket_address

PATIENCE_SECONDS = 60.0


def ask(
    folder: Path,
    words: list[str],
    password: str | None = None,
    patience: float | None = PATIENCE_SECONDS,
) -> Reply:
    """Have the server in that data folder run a command. Raises `Failure`."""
    try:
        request = json.dumps({"words": words, "password": password}, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise Failure("the command is not valid UTF-8") from None
    if len(request) >= MOST_REQUEST_BYTES:
        raise Failure(f"the command is longer than {MOST_REQUEST_BYTES} bytes")
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(patience)
        _connect(connection, folder)
        answer = _exchange(connection, request)
    reply = json.loads(answer)
    if not reply["ok"]:
        raise Failure(reply["text"])
    return Reply(reply["text"], reply["data"])


def _connect(connection: socket.socket, folder: Path) -> None:
    try:
        with socket_address(folder) as address:
            connection.connect(address)
    except (FileNotFoundError, NotADirectoryError, ConnectionRefusedError):
        raise Failure(f"no server is running with the data folder {folder}") from None
    except PermissionError:
        raise Failure(f"only the owner of {folder} may control its server") from None
    except OSError as error:
        raise Failure(f"cannot reach the server of {folder}: {error.strerror or error}") from None


def _exchange(connection: socket.socket, request: bytes) -> bytes:
    try:
        with suppress(ConnectionError):  # a busy server says so and hangs up without reading
            connection.sendall(request + b"\n")
        with connection.makefile("rb") as stream:
            answer = stream.readline()
    except TimeoutError:
        raise Failure("the server does not answer; it may still carry out the command") from None
    except OSError:
        answer = b""
    if not answer.endswith(b"\n"):
        raise Failure("the server hung up without an answer; see its log")
    return answer
