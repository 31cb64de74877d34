"""Tables that play one game after another, each seat from what its own connection is told."""

import re
from random import Random

from bench import questions
from bench.client import DONE, PROMPT_MARK, REFUSED, Client
from bench.tables import Table

SHOUT = "Hallo zusammen"

_ONLY_SHOUTS = re.compile(rb"(?:\s*\w+ ruft: %s\r\n(?:> %s)?)+" % (SHOUT.encode(), PROMPT_MARK))


class GameTable(Table):
    """Its lines are drawn evenly from the answers on offer. The first seat starts the games."""

    def __init__(self, game: str, room: str, clients: list[Client]) -> None:
        super().__init__()
        self.game = game
        self.room = room
        self.finished = 0
        self.openers = 0
        """How many of its lines only began a choice. In text, the menu offers those too."""
        self.actions_before_this_game = 0
        self._asked: dict[Seat, list[bytes]] = {}
        self._random = Random(room)
        self.seats = [self._seat(client) for client in clients]
        self.seats[0].command(b"starten")

    @property
    def ready(self) -> bool:
        return bool(self._asked)

    @property
    def actions(self) -> int:
        """The answered lines that the server must have stored."""
        return self.done - self.openers

    def describe(self) -> str:
        last = max(self.seats, key=lambda seat: seat.last_action).latest
        about = f"{self.game} in {self.room}, {self.openers} openers, last told {last[-600:]!r}"
        return f"{super().describe()} ({about})"

    def ask(self, seat: "Seat", answers: list[bytes]) -> None:
        if answers:
            self._asked[seat] = answers
        else:
            self._asked.pop(seat, None)

    def game_over(self, seat: "Seat") -> None:
        if seat is self.seats[0]:
            self.finished += 1
            self.actions_before_this_game = self.sent - self.openers
            seat.command(b"revanche")
            seat.command(b"starten")

    def come_back(self, index: int, client: Client, login: str) -> None:
        """Give a seat whose connection is gone to a new one, which is at the first prompt."""
        self._asked.pop(self.seats[index], None)
        self.seats[index] = self._seat(client)
        self.seats[index].command(login.encode())

    def _seat(self, client: Client) -> "Seat":
        return (JsonSeat if client.output == "json" else TextSeat)(self, client)

    def _send(self) -> None:
        seat, answers = self._asked.popitem()
        seat.acting, seat.last_action = True, self.sent
        seat.command(self._random.choice(answers))


class Seat:
    def __init__(self, table: GameTable, client: Client) -> None:
        self.client = client
        self.acting = False
        self.last_action = 0
        self.latest = b""
        self._table = table
        self._unread = b""
        self._unanswered = 0
        client.sink = self.received

    def command(self, line: bytes) -> None:
        self._unanswered += 1
        self.client.write(line + b"\r\n")

    def received(self, data: bytes) -> None:
        raise NotImplementedError


class TextSeat(Seat):
    """Text does not say that an action was taken. But after a refusal nobody is asked again."""

    def received(self, data: bytes) -> None:
        table = self._table
        table.received_bytes += len(data)
        self.latest = data
        self._unread += data
        if self.acting and not _ONLY_SHOUTS.fullmatch(data):
            self.acting = False
            table.answered()
        if PROMPT_MARK in data:
            self._read(self._unread)
            self._unread = b""
        table.go_on()

    def _read(self, text: bytes) -> None:
        table = self._table
        if b"Das Spiel ist aus." in text:
            table.game_over(self)
        if (at := text.rfind(questions.YOUR_TURN)) >= 0:
            answers = questions.offered(table.game, text[at:])
            if not answers:
                table.complaint = f"a question offers no answer: {text[at:]!r}"
            # A seat that has come back and not yet acted may be shown an earlier opener again.
            if table.game == "druiden" and self.last_action and questions.follows_opener(text[at:]):
                table.openers += 1
            table.ask(self, answers)


class JsonSeat(Seat):
    def received(self, data: bytes) -> None:
        table = self._table
        table.received_bytes += len(data)
        self.latest = lines = self._unread + data
        # A state that comes before the answer to an own line may be older than that line.
        if not lines.endswith(b"\n") or (self._unanswered and lines.count(DONE) < self._unanswered):
            self._unread = lines
            return
        self._unread = b""
        if self._unanswered and REFUSED in lines:
            table.complaint = f"a line was refused: {lines[-300:]!r}"
            return
        self._unanswered = 0
        if self.acting:
            self.acting = False
            table.answered()
        if (answers := questions.legal(lines)) is not None:
            table.ask(self, answers)
            if not answers and b'"phase":"over"' in lines:
                table.game_over(self)
        table.go_on()
