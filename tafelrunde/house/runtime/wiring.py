"""Handing a command's handler the parts of the server that it uses, once, at the start."""

import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

T = TypeVar("T")

Parts = Mapping[type, object]
"""The server's long-lived objects, by their type."""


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
