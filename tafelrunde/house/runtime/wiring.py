"""Handing each part of the server, and each command's handler, the parts that it names."""

import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

T = TypeVar("T")

Parts = Mapping[type, object]
"""The server's long-lived objects, by their type."""


def build(parts: dict[type, object], kind: type[T], **given: object) -> T:
    """Make a part from the earlier ones that its fields' types name, and add it to them."""
    parameters = inspect.signature(kind).parameters.values()
    names = {parameter.name.removeprefix("_"): parameter.annotation for parameter in parameters}
    part = parts[kind] = kind(*(given[n] if n in given else parts[t] for n, t in names.items()))
    return part


def bind(handler: Callable[..., T], parts: Parts) -> Callable[..., T]:
    """Fill each keyword-only parameter that has no default with the part of its annotated type.

    So `def who(call: Call, *, roster: Roster)` gets the roster, and can reach nothing else.
    """
    wanted = {
        name: parts[parameter.annotation]
        for name, parameter in inspect.signature(handler).parameters.items()
        if parameter.kind is parameter.KEYWORD_ONLY and parameter.default is parameter.empty
    }
    return partial(handler, **wanted)
