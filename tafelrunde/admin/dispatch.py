"""From a request's bytes to its handler, the log, and the reply's bytes."""

import logging
import pkgutil
from collections.abc import Awaitable, Callable

import msgspec

from tafelrunde.admin import registry
from tafelrunde.admin.protocol import Failure, Reply
from tafelrunde.admin.registry import AdminCall
from tafelrunde.game.style import printable
from tafelrunde.house.runtime.wiring import Parts, bind
from tafelrunde.store.database import StoreError

log = logging.getLogger(__name__)


class _Request(msgspec.Struct, forbid_unknown_fields=True):
    words: list[str]
    password: str | None = None


class Dispatcher:
    def __init__(self, parts: Parts) -> None:
        self._handlers: dict[str, Callable[..., Awaitable[Reply]]] = {
            name: bind(pkgutil.resolve_name(f"tafelrunde.{command.handler}"), parts)
            for name, command in registry.COMMANDS.items()
            if command.handler
        }
        """The handlers by name. Each takes its arguments in order, and its flags by keyword."""

    async def answer(self, request: bytes) -> bytes:
        try:
            reply = await self._carry_out(_decode(request))
            return msgspec.json.encode({"ok": True, "text": reply.text, "data": reply.data})
        except Failure as failure:
            text = printable(str(failure))
        except Exception:
            log.exception("an admin command failed")
            text = "the command failed through a fault in the server; see its log"
        return msgspec.json.encode({"ok": False, "text": text, "data": {}})

    async def _carry_out(self, request: _Request) -> Reply:
        call = registry.parse(request.words)
        handler = self._handlers.get(call.command.name)
        if handler is None:
            raise Failure(f"'{call.command.name}' is for the console, not for the server")
        options: dict[str, object] = {f"with_{flag[2:]}": True for flag in call.flags}
        if call.command.takes_password:
            options["password"] = request.password
        try:
            reply = await handler(*call.arguments, **options)
        except StoreError as error:
            raise _logged(call, Failure(f"the database has refused this: {error}")) from error
        except Failure as failure:
            _logged(call, failure)
            raise
        if call.command.logged:
            log.info("admin: %s", _for_log(call))
        return reply


def _decode(request: bytes) -> _Request:
    try:
        return msgspec.json.decode(request, type=_Request)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise Failure('expected one line of JSON like {"words": ["status"]}') from None


def _logged(call: AdminCall, failure: Failure) -> Failure:
    if call.command.takes_password:  # what was typed as the name may be the password
        log.warning("admin: %s failed", call.command.name)
    elif call.command.logged:
        log.warning("admin: %s", f"{_for_log(call)} failed: {printable(str(failure))}")
    return failure


def _for_log(call: AdminCall) -> str:
    """The command as the log has it: without an erased name, and without a private message."""
    words = {"erase": 1, "tell": 2}.get(call.command.name)
    return printable(" ".join(call.words[:words]))
