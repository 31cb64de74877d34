"""The shape of an admin command, and of one use of it."""

from collections.abc import Sequence
from typing import NamedTuple


class Positional(NamedTuple):
    """A parameter that is known by its place. The optional ones come last."""

    name: str
    optional: bool = False
    free_text: bool = False
    """Whether it takes the rest of the line, blanks and quotes included. Only the last one can."""

    @property
    def usage(self) -> str:
        return f"[{self.name}]" if self.optional else self.name


class Flag(NamedTuple):
    """An option such as --all, which may stand anywhere after the command's name."""

    name: str

    @property
    def usage(self) -> str:
        return f"[{self.name}]"


class AdminCommand(NamedTuple):
    name: str
    positionals: Sequence[Positional]
    handler: str | None
    """`module.function` below `tafelrunde`, or None for what the client does itself."""
    summary: str
    details: str = ""
    flags: Sequence[Flag] = ()
    logged: bool = True
    warning: str = ""
    """Set for what cannot be undone. The interactive prompt shows it and asks for a yes."""

    @property
    def usage(self) -> str:
        parts: list[Positional | Flag] = [*self.positionals, *self.flags]
        return " ".join([self.name, *(part.usage for part in parts)])

    @property
    def parameters(self) -> list[str]:
        """The names of the positionals, in order."""
        return [positional.name for positional in self.positionals]

    @property
    def takes_text(self) -> bool:
        return any(positional.free_text for positional in self.positionals)


class AdminCall(NamedTuple):
    """A command with the values of its positionals and the names of the flags that were given."""

    command: AdminCommand
    arguments: list[str]
    flags: list[str]

    @property
    def words(self) -> list[str]:
        return [self.command.name, *self.arguments, *self.flags]
