"""The interactive prompt, with history and completion."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from tafelrunde.admin import registry
from tafelrunde.admin.protocol import Failure
from tafelrunde.console import client
from tafelrunde.console.shell import Shell, without_json_flag

HISTORY_FILE = "admin-history"
_COMPLETION_SECONDS = 1.0
_FIXED_CHOICES = {"DURATION": ("30m", "2h", "1d", "7d"), "SECONDS|cancel": ("cancel",)}


def converse(shell: Shell) -> None:
    """Read and run commands until the operator leaves. Raises `Failure` if no server runs."""
    name = client.ask(shell.folder, ["status"]).data["name"]
    print(f"{name}: admin console. 'help' lists the commands, Tab completes, Ctrl-D leaves.")
    session: PromptSession[str] = PromptSession(
        "admin> ",
        history=DiscreetHistory(shell.folder / HISTORY_FILE),
        completer=CommandCompleter(shell.folder),
        complete_while_typing=False,
        complete_in_thread=True,
    )
    shell.asks_first = True
    while not shell.finished:
        try:
            shell.run_line(session.prompt())
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


class DiscreetHistory(FileHistory):
    """A history that keeps only known commands that take no password, so none is stored.

    If its file cannot be read or written, the prompt works on without it.
    """

    def append_string(self, string: str) -> None:
        words = without_json_flag(string)[0].split()
        command = registry.lookup(words[0]) if words else None
        if command and not command.takes_password:
            super().append_string(string)

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            os.close(os.open(self.filename, os.O_CREAT | os.O_WRONLY | os.O_NOFOLLOW, 0o600))
            super().store_string(string)

    def load_history_strings(self) -> Iterable[str]:
        try:
            return super().load_history_strings()
        except OSError:
            return ()


class CommandCompleter(Completer):
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        before, _, begun = document.text_before_cursor.rpartition(" ")
        words = [word for word in before.split() if not word.startswith("--")]
        command = registry.lookup(words[0]) if words else None
        parameters = command.parameters[len(words) - 1 :] if command else []
        if not words or parameters == ["COMMAND"]:
            choices = {name: known.summary for name, known in registry.COMMANDS.items()}
        elif command is None:
            return
        elif begun.startswith("-") or not parameters:
            choices = dict.fromkeys(command.flags, "")
        elif parameters[0] == "FILE":
            yield from PathCompleter(expanduser=True).get_completions(Document(begun), event)
            return
        else:
            choices = dict.fromkeys(self._values(command.name, parameters[0], begun), "")
        for choice, note in choices.items():
            if choice.casefold().startswith(begun.casefold()):
                yield Completion(choice, -len(begun), display_meta=note)

    def _values(self, command: str, parameter: str, begun: str) -> Iterable[str]:
        try:
            if command in ("unban", "unmute"):
                rows = self._ask("sanctions")["rows"]
                return [row["target"] for row in rows if f"un{row['kind']}" == command]
            if parameter.startswith("NAME"):
                return [row["name"] for row in self._ask("who", begun)["rows"]]
            if parameter in ("TABLE", "ROOM"):
                return [row["table"] for row in self._ask("tables", begun)["rows"]]
            if parameter == "GAME" and command != "void":
                return list(self._ask("status")["games"])
        except Failure:
            return ()
        return _FIXED_CHOICES.get(parameter, ())

    def _ask(self, *words: str) -> dict[str, Any]:
        return client.ask(self._folder, list(words), patience=_COMPLETION_SECONDS).data
