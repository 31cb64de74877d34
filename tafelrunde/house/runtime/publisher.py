"""Subscriptions, by which a lower layer tells a higher one without knowing it."""

import logging
from collections.abc import Callable
from typing import Generic, TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")


class Publisher(Generic[T]):
    __slots__ = ("_subscribers",)

    def __init__(self) -> None:
        self._subscribers: dict[Callable[[T], object], None] = {}

    def subscribe(self, subscriber: Callable[[T], object]) -> None:
        self._subscribers[subscriber] = None

    def unsubscribe(self, subscriber: Callable[[T], object]) -> None:
        self._subscribers.pop(subscriber, None)

    def clear(self) -> None:
        self._subscribers.clear()

    def publish(self, update: T) -> bool:
        """Call each subscriber, in the order in which they came. False if any of them raised.

        One that raises does not keep the update from the rest. Only the first fault is logged,
        since a thousand spectators would all have the same one.
        """
        succeeded = True
        for subscriber in tuple(self._subscribers):
            try:
                subscriber(update)
            except Exception:
                if succeeded:
                    log.exception("an update could not be delivered")
                succeeded = False
        return succeeded
