"""Running commands for an operator, be they arguments, piped lines or typed at the prompt."""

import json
import os
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tafelrunde.admin import registry
from tafelrunde.admin.protocol import Failure, Reply
from tafelrunde.admin.registry import AdminCall
from tafelrunde.console import client, layout


@dataclass(eq=False)
class Shell:
    folder: Path
    as_json: bool

    def __post_init__(self) -> None:
        self.asks_first = False
        """Whether what cannot be undone needs a yes."""
        self.finished = False

    def run_line(self, line: str) -> bool:
        """Run one line and return whether it succeeded. Blank lines and comments succeed."""
        line, as_json = without_json_flag(line)
        if not line or line.startswith("#"):
            return True
        try:
            words = split(line)
        except Failure as failure:
            return complain(failure, as_json or self.as_json)
        return self.run(words, as_json)

    def run(self, words: list[str], as_json: bool = False) -> bool:
        as_json = as_json or self.as_json
        try:
            reply = self._carry_out(words)
        except Failure as failure:
            return complain(failure, as_json)
        if reply.data.get("healthy") is False:
            return complain(Failure(reply.text), as_json, reply.data)
        if as_json:
            print(json.dumps({"ok": True, **reply.data}), flush=True)
        elif reply.text:
            print(layout.render(reply), flush=True)
        return True

    def _carry_out(self, words: list[str]) -> Reply:
        call = registry.parse(words)
        if self.asks_first and call.command.warning:
            _confirm(call.command.warning)
        match call.command.name:
            case "help":
                return _help(call)
            case "quit":
                self.finished = True
                return Reply("", {})
            case _ if call.command.takes_password:
                return client.ask(self.folder, call.words, _new_password())
            case "check":
                return client.ask(self.folder, call.words, patience=None)
            case "backup":
                call = call._replace(arguments=[_absolute(call.arguments[0])])
                return client.ask(self.folder, call.words, patience=None)
        return client.ask(self.folder, call.words)


def complain(failure: Failure, as_json: bool, data: dict[str, Any] | None = None) -> bool:
    if as_json:
        print(json.dumps({"ok": False, "error": str(failure), **(data or {})}), flush=True)
    else:
        print(f"tafelrunde: {failure}", file=sys.stderr)
    return False


def without_json_flag(line: str) -> tuple[str, bool]:
    padded = f" {line.strip()} "
    bare = padded.removeprefix(" --json ").removesuffix(" --json ")
    return bare.strip(), bare != padded


def split(line: str) -> list[str]:
    """Split a line as a shell does, but leave free text whole: "Tippt 'hilfe'" keeps its quotes."""
    command = registry.lookup(line.split()[0])
    if command and command.free_text:
        words = line.split(maxsplit=len(command.parameters))
        last = words[-1]
        if last[0] in "'\"" and last[0] == last[-1] and last.count(last[0]) == 2:
            words[-1] = last[1:-1]
        return words
    try:
        return shlex.split(line)
    except ValueError:
        raise Failure("a quote is not closed, or the line ends in a backslash") from None


def piped_line() -> str | None:
    """The next line of standard input, in UTF-8 or Latin-1. None at its end."""
    raw = sys.stdin.buffer.readline() if sys.stdin else b""
    try:
        return raw.decode("utf-8-sig") if raw else None
    except UnicodeDecodeError:
        return raw.decode("latin-1")


def on_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def _help(call: AdminCall) -> Reply:
    commands = [registry.find(word) for word in call.arguments]
    text = registry.explanation(commands[0]) if commands else registry.overview()
    listed = [
        {"name": command.name, "usage": command.usage, "summary": command.summary}
        for command in commands or registry.COMMANDS.values()
    ]
    return Reply(text, {"commands": listed})


def _confirm(warning: str) -> None:
    try:
        answer = input(f"{warning} Go on? [y/N] ")
    except EOFError:
        answer = ""
    if answer.strip().lower() not in ("y", "yes"):
        raise Failure("nothing was done")


def _new_password() -> str | None:
    """Read a password from the terminal or the pipe. None asks the server to generate one."""
    if not on_terminal():
        return (piped_line() or "").strip() or None
    import getpass

    try:
        password = getpass.getpass("New password (empty to generate one): ")
        if password and getpass.getpass("Once more: ") != password:
            raise Failure("the two passwords differ")
    except (EOFError, UnicodeDecodeError):
        raise Failure("no password was read, so nothing was done") from None
    return password or None


def _absolute(name: str) -> str:
    """The file's absolute path, which the server needs because its working folder differs."""
    if name.endswith("/"):
        raise Failure(f"{name} is a folder; name a file in it")
    try:
        return str(Path(os.path.expanduser(name)).absolute())  # noqa: PTH111 (keeps an unknown ~)
    except (OSError, ValueError):
        raise Failure(f"cannot tell where {name!r} is; give a whole path") from None
