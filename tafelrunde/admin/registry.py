"""Every admin command, declared once for parsing, help, completion and dispatch.

Handlers are named rather than imported, so that the client does not load the server.
"""

from collections.abc import Sequence

from tafelrunde.admin.protocol import Failure
from tafelrunde.admin.syntax import AdminCall, AdminCommand

COMMANDS: dict[str, AdminCommand] = {}
_ALIASES = {"exit": "quit", "?": "help"}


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
    import difflib

    guesses = difflib.get_close_matches(word.lower()[:20], COMMANDS, n=1)
    hint = f"did you mean '{guesses[0]}'?" if guesses else "'help' lists them"
    raise Failure(f"there is no such command; {hint}")


def parse(words: Sequence[str]) -> AdminCall:
    command = find(words[0] if words else "")
    flags = [flag.name for flag in command.flags if flag.name in words]
    arguments = [word for word in words[1:] if word not in flags]
    most = len(command.positionals)
    if command.takes_text and len(arguments) > most:
        arguments[most - 1 :] = [" ".join(arguments[most - 1 :])]
    fewest = sum(not positional.optional for positional in command.positionals)
    stray_flag = not command.takes_text and any(word.startswith("--") for word in arguments)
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
