"""Every admin command, declared once for parsing, help, completion and dispatch.

Handlers are named rather than imported, so that the client does not load the server.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tafelrunde.admin.protocol import Failure

_ALIASES = {"exit": "quit", "?": "help"}


class AdminCommand(NamedTuple):
    usage: str
    """The name, the parameters and the flags, with what is optional last: 'who [NAME] [--all]'."""
    handler: str | None
    """`module.function` below `tafelrunde`, or None for what the client does itself."""
    summary: str
    details: str = ""
    free_text: bool = False
    """Whether the last parameter takes the rest of the line, blanks and quotes included."""
    logged: bool = True
    warning: str = ""
    """Set for what cannot be undone. The interactive prompt shows it and asks for a yes."""
    takes_password: bool = False
    """Whether the console reads a password for it. Such a line is kept out of the history."""

    @property
    def name(self) -> str:
        return self.usage.split()[0]

    @property
    def parameters(self) -> list[str]:
        """The names of the positional parameters, in order."""
        return [word.strip("[]") for word in self.usage.split()[1:] if "--" not in word]

    @property
    def flags(self) -> list[str]:
        """The options such as --all, which may stand anywhere after the command's name."""
        return [word.strip("[]") for word in self.usage.split() if "--" in word]


class AdminCall(NamedTuple):
    """A command with the values of its positionals and the names of the flags that were given."""

    command: AdminCommand
    arguments: list[str]
    flags: list[str]

    @property
    def words(self) -> list[str]:
        return [self.command.name, *self.arguments, *self.flags]


COMMANDS: dict[str, AdminCommand] = {}


def register(*commands: AdminCommand) -> None:
    COMMANDS.update((command.name, command) for command in commands)
    for name in [name for name, command in COMMANDS.items() if command.handler is None]:
        COMMANDS[name] = COMMANDS.pop(name)  # the console's own are listed last


def lookup(word: str) -> AdminCommand | None:
    return COMMANDS.get(_ALIASES.get(word.lower(), word.lower()))


def find(word: str) -> AdminCommand:
    """The command of that name, or a `Failure` that suggests a similar one.

    The error does not repeat the word, which may be a password typed at the wrong moment.
    """
    if command := lookup(word):
        return command
    if word.lower() == "restore":
        raise Failure("stop the server, and then run 'tafelrunde restore BACKUP'")
    import difflib

    guesses = difflib.get_close_matches(word.lower()[:20], COMMANDS, n=1)
    advice = f"did you mean '{guesses[0]}'?" if guesses else "'help' lists them"
    raise Failure(f"there is no such command; {advice}")


def parse(words: Sequence[str]) -> AdminCall:
    command = find(words[0] if words else "")
    flags = [flag for flag in command.flags if flag in words]
    arguments = [word for word in words[1:] if word not in flags]
    most = len(command.parameters)
    if command.free_text and len(arguments) > most:
        arguments[most - 1 :] = [" ".join(arguments[most - 1 :])]
    fewest = sum(not word.startswith("[") for word in command.usage.split()[1:])
    stray_flag = not command.free_text and any(word.startswith("--") for word in arguments)
    if stray_flag or not fewest <= len(arguments) <= most:
        raise Failure(f"usage: {command.usage}")
    return AdminCall(command, arguments, flags)


def overview() -> str:
    listed = COMMANDS.values()
    width = max(len(command.usage) for command in listed)
    return "\n".join(f"{command.usage:<{width}}  {command.summary}" for command in listed)


def explanation(command: AdminCommand) -> str:
    import textwrap

    return f"{command.usage}\n" + textwrap.fill(
        f"{command.summary} {command.details}", 79, initial_indent="  ", subsequent_indent="  "
    )
