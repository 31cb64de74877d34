"""Groups of clients that have one line in flight at a time."""

from collections import deque
from time import perf_counter

from bench.client import Client

CHAT_LINE = b"sage Wer spielt noch eine Runde mit mir!\r\n"
_CHAT_END = b"!"


class Table:
    """It sends a line for each time that was `due`, and as many more as its `budget` allows."""

    def __init__(self) -> None:
        self.budget = 0.0
        self.sent = self.done = self.received_bytes = 0
        self.latencies: list[float] = []
        self.complaint = ""
        """Set when the server has done something wrong."""
        self._dues: deque[float] = deque()
        self._due_at: float | None = None

    @property
    def ready(self) -> bool:
        """Whether there is a line to send."""
        return True

    @property
    def at_rest(self) -> bool:
        return self.sent == self.done and self.budget <= 0 and not self._dues and self.ready

    def describe(self) -> str:
        return f"a table with {self.sent} lines sent and {self.done} answered"

    def due(self, at: float) -> None:
        self._dues.append(at)
        self.go_on()

    def allow(self, lines: float) -> None:
        self.budget = lines
        self.go_on()

    def go_on(self) -> None:
        if self.sent > self.done or not self.ready:
            return
        if self._dues:
            self._due_at = self._dues.popleft()
        elif self.budget > 0:
            self.budget -= 1
            self._due_at = None
        else:
            return
        self.sent += 1
        self._send()

    def answered(self) -> None:
        self.done += 1
        if self._due_at is not None:
            self.latencies.append(perf_counter() - self._due_at)

    def _send(self) -> None:
        raise NotImplementedError


class ChatTable(Table):
    """Its members talk in turn. A line is answered when all of them have it."""

    def __init__(self, members: list[Client]) -> None:
        super().__init__()
        self._members = members
        self._missing = 0
        for member in members:
            member.sink = self._heard

    def _send(self) -> None:
        self._missing = len(self._members)
        self._members[self.sent % len(self._members)].write(CHAT_LINE)

    def _heard(self, data: bytes) -> None:
        self.received_bytes += len(data)
        if _CHAT_END in data:
            self._missing -= 1
            if not self._missing:
                self.answered()
                self.go_on()
