"""Dependency injection: each part and each command handler gets the parts that its types name."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")

RandomBytes = Callable[[int], bytes]
"""The source of seeds and codes. It is a part, so that tests can hand in their own."""


class Parts(dict[object, Any]):
    """The server's long-lived objects, by their type."""

    def add(self, kind: type[T], **given: object) -> T:
        """Make a part from the earlier ones that its fields' types name, and keep it."""
        self[kind] = self.make(kind, **given)
        return self.of(kind)

    def add_all(self, *kinds: type) -> None:
        for kind in kinds:
            self.add(kind)

    def make(self, kind: type[T], **given: object) -> T:
        fields = inspect.signature(kind).parameters.values()
        types = {f.name.removeprefix("_"): f.annotation for f in fields if f.default is f.empty}
        return kind(*(given[name] if name in given else self[types[name]] for name in types))

    def of(self, kind: type[T]) -> T:
        part: T = self[kind]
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
