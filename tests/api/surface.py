"""The offered Python API as lines of text, and what of such a list today's code breaks.

Run as a script, it prints the list that becomes release.txt. docs/api.md has the rules.
"""

import importlib
import inspect
import logging
from enum import Enum

import griffe

OFFERED = (
    "tafelrunde.game",
    "tafelrunde.play",
    "tafelrunde.config",
    "tafelrunde.cli",
    "tafelrunde.serve",
    "tafelrunde.house.sessions.link",
    "eladin",
    "druiden",
)
INTERNAL = ("eladin.text", "eladin.bots", "druiden.text", "druiden.bots")
# Only the server implements this protocol, so it may gain methods.
_MAY_GROW = ("tafelrunde.house.sessions.link.Listener",)


def describe(offered=OFFERED, *, with_imports=False):
    """One line for each offered name: its path, its arguments, and marks such as `async`.

    `with_imports` adds the names that a module merely imports, as it does for one that has moved.
    """
    loader = griffe.GriffeLoader()
    for package in {name.partition(".")[0] for name in offered}:
        loader.load(package)
    lines = []
    for module in _modules(loader.modules_collection.members.values(), offered):
        lines.append(module.path)
        values = vars(importlib.import_module(module.path))
        for name, member in module.members.items():
            wanted = member.is_public or (with_imports and not name.startswith("_"))
            is_module = not member.is_alias and member.is_module
            if wanted and name in values and not is_module and not name.startswith("__"):
                lines += _lines(f"{module.path}.{name}", values[name], member)
    return sorted(lines)


def breakages(promised, offered=OFFERED):
    """What a program that relies on the `promised` lines would trip over, one sentence each."""
    old = dict(map(_parsed, promised))
    new = dict(map(_parsed, describe(offered, with_imports=True)))
    found = []
    for path, (arguments, marks) in old.items():
        if path not in new:
            found.append(f"{path}: Name was removed")
            continue
        new_arguments, new_marks = new[path]
        if ("async" in marks) != ("async" in new_marks):
            found.append(f"{path}: Changed between 'def' and 'async def'")
        if arguments and not new_arguments:
            found.append(f"{path}: No longer a function or class")
        elif arguments != new_arguments and arguments:
            changes = griffe.find_breaking_changes(_stub(arguments), _stub(new_arguments))
            found += [
                f"{path}({(c.old_value or c.new_value).name}): {c.kind.value}" for c in changes
            ]
    for path, (_, marks) in new.items():
        owner = path.rpartition(".")[0]
        was_abstract = path in old and "abstract" in old[path][1]
        if "abstract" in marks and not was_abstract and owner in old and owner not in _MAY_GROW:
            found.append(f"{path}: Existing implementations of the class lack this")
    return found


def _modules(modules, offered):
    for module in modules:
        if module.is_alias or not module.is_module or module.path in INTERNAL:
            continue
        if any(f"{module.path}.".startswith(f"{name}.") for name in offered):
            yield module
        yield from _modules(module.members.values(), offered)


def _lines(path, value, source):
    """`source` is griffe's view of the value, which knows the attributes that `__init__` sets."""
    if isinstance(value, logging.Logger):
        return
    yield path + _call(value)
    try:
        members = source.all_members if inspect.isclass(value) and source.is_class else {}
    except griffe.AliasResolutionError:
        return  # A class of another library.
    for name in members:
        special = name.endswith("__") and name not in ("__init__", "__post_init__", "__slots__")
        if special or not name.startswith("_"):
            abstract = _is_protocol(value) or name in getattr(value, "__abstractmethods__", ())
            yield f"{path}.{name}{_call(getattr(value, name, None))}{' abstract' * abstract}"


def _call(value):
    """Taken from the live object, since only that knows the arguments of a `msgspec.Struct`."""
    if inspect.isclass(value):
        if _is_protocol(value) or issubclass(value, Enum):
            return ""
    elif not (inspect.isroutine(value) and callable(value)):
        return ""
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:
        return "(*args)"  # An exception without a constructor of its own.
    bare = [p.replace(annotation=p.empty, default=_default(p)) for p in parameters]
    marks = " async" * inspect.iscoroutinefunction(value)
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=...") + marks


def _default(parameter):
    """Only plain defaults are compared: a section of the configuration may gain keys."""
    plain = type(parameter.default) in (str, bytes, int, float, bool, type(None))
    return parameter.default if plain or parameter.default is parameter.empty else ...


def _is_protocol(cls):
    return getattr(cls, "_is_protocol", False)


def _parsed(line):
    head, closing, marks = line.rpartition(")")
    if not closing:
        path, *marks = line.split()
        return path, ("", marks)
    path, _, arguments = head.partition("(")
    return path, (f"({arguments})", marks.split())


def _stub(arguments):
    return griffe.visit("stub", None, f"def call{arguments}: ...")


if __name__ == "__main__":
    print(*describe(), sep="\n")
