"""A started game in memory: its seats, its position, and all that has been saved of it."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from tafelrunde.game import Event, Result
from tafelrunde.game.chance import commitment
from tafelrunde.house.tables.questions import QuestionLog
from tafelrunde.output.packages import SeatedPlayer
from tafelrunde.play.edition import Edition
from tafelrunde.play.match import Match
from tafelrunde.play.record import REMOVALS, Ending
from tafelrunde.store.credits import Credit
from tafelrunde.store.rounds import Entrant, Round

RECENT_EVENTS = 60

Counters = list[dict[str, int]]
Controller = Literal["player", "automatik", "bot"]
"""Who acts for a seat. `automatik` leaves every real choice to the player."""


class Seat:
    __slots__ = ("controller", "draft", "entrant", "number", "question")

    def __init__(self, number: int, entrant: Entrant) -> None:
        self.number = number
        self.entrant = entrant
        self.controller: Controller = "bot" if entrant.level else "player"
        self.question = QuestionLog()
        self.draft: Match | None = None
        """The game with this seat's half-typed choice, which is neither saved nor told."""


class RunningGame:
    """Only its `Table` changes it. Everyone else reads."""

    def __init__(self, round_: Round, match: Match) -> None:
        """`match` is the game as it began."""
        self.id = round_.id
        self.commitment = commitment(round_.seed)
        self.edition: Edition = match.edition
        self.rules = match.edition.rules
        self.seats = {n: Seat(n, e) for n, e in zip(round_.seats, round_.entrants, strict=True)}
        """By number, for those who are still in the game."""
        self.setup_chance = match.drawn
        self.seq = 0
        """1 once the game is set up, and one more with each action."""
        self.log = bytearray()
        self.recent: deque[tuple[int, Event]] = deque(maxlen=RECENT_EVENTS)
        self.caught_up: dict[int, int] = {}
        """For each seat, a `seq` up to which its player has surely heard everything."""
        self.counters: Counters = [{} for _ in range(self.edition.game.max_players)]
        self.turn: tuple[int, ...] = ()
        self.waiting: list[int] = []
        """The seats in `turn` for which a person must type something."""
        self.ending: Ending | None = None
        self.result: Result | None = None
        self.credits: Mapping[int, Credit] = {}
        """By seat, what the finished game has put on the lists."""
        self.describe(round_)
        self._move_to(match)

    @classmethod
    def begin(cls, round_: Round, edition: Edition) -> "RunningGame":
        roles: list[str | None] = [None] * edition.game.max_players
        for seat, entrant in zip(round_.seats, round_.entrants, strict=True):
            roles[seat] = entrant.role
        words = [word.text for word in round_.words]
        return cls(round_, Match.begin(edition, roles, round_.seed, words))

    @property
    def rated(self) -> bool:
        return sum(entrant.account is not None for entrant in self.round.entrants) >= 2

    def seat_of(self, identity: str) -> int | None:
        seat = self.people.get(identity)
        return None if seat is None else seat.number

    def view(self, seat: int | None) -> Any:
        """Kept for the step where it is needed again: for a seat to act, and for spectators."""
        if self.ending == "failed":
            return None  # its code has raised once, and is not asked again
        if seat is not None and seat not in self.turn:
            return self.rules.view(self.match.state, seat)
        if seat not in self._views:
            self._views[seat] = self.rules.view(self.match.state, seat)
        return self._views[seat]

    def legal(self, seat: int | None) -> Sequence[str]:
        if seat is None or seat not in self.turn:
            return ()
        return self.rules.legal(self.match.state, seat)

    def describe(self, round_: Round) -> None:
        """Take in the round's names and options, at first and when they have changed."""
        self.round = round_
        entrants = dict(zip(round_.seats, round_.entrants, strict=True))
        numbers = range(self.edition.game.max_players)
        self.names = tuple(entrants[n].name if n in entrants else None for n in numbers)
        for seat in self.seats.values():
            seat.entrant = entrants[seat.number]
        self._index_seats()

    def set_controller(self, seat: Seat, controller: Controller) -> None:
        seat.controller = controller
        self._find_waiting()

    def keep_draft(self, seat: Seat, draft: Match) -> None:
        seat.draft = draft
        self._views[seat.number] = self.rules.view(draft.state, seat.number)

    def advance(
        self, seat: int, line: str, log_line: bytes, match: Match, connection: int | None = None
    ) -> list[int]:
        """Take in a saved action, and give the seats to act whose question is new."""
        before, turn_before = self.match, self.turn
        self.log += log_line
        self.caught_up[seat] = self.seq
        if line in REMOVALS:
            self.unseat(seat)
        self._move_to(match)
        new = [
            other
            for other in self.turn
            if other == seat or other not in turn_before or self._asks_anew(other, before)
        ]
        for number in {*turn_before}.difference(self.turn).union(new):
            if changed := self.seats.get(number):
                changed.draft = None
                changed.question.changed(self.seq, connection)
        return new

    def skip_to(self, seq: int) -> None:
        """For a snapshot, which does not say how old its questions are."""
        self.seq = seq
        self.renew_questions(None)

    def renew_questions(self, connection: int | None) -> None:
        for number in self.turn:
            self.seats[number].question.changed(self.seq, connection)

    def unseat(self, seat: int) -> None:
        del self.seats[seat]
        self._index_seats()

    def tally(self, counters: Counters, events: Sequence[Event]) -> Counters:
        for event in events:
            for seat, counter, amount in self.rules.tally(event):
                counters[seat][counter] = counters[seat].get(counter, 0) + amount
        return counters

    def end(self, ending: Ending, result: Result | None, credits: Mapping[int, Credit]) -> None:
        self.credits = credits
        self.ending, self.result, self.turn, self.waiting = ending, result, (), []
        self.log = bytearray()

    def _asks_anew(self, seat: int, before: Match) -> bool:
        """For a seat that was to act already: whether another's action has changed its choices."""
        had_draft = self.seats[seat].draft is not None
        return had_draft or self.rules.legal(before.state, seat) != self.legal(seat)

    def _move_to(self, match: Match) -> None:
        self.match = match
        self.seq += 1
        self._views: dict[int | None, Any] = {}
        for event in match.events:
            self.recent.append((self.seq, event))
        self.turn = self.rules.turn(match.state)
        self._find_waiting()
        self.tally(self.counters, match.events)

    def _find_waiting(self) -> None:
        self.waiting = []
        for number in self.turn:
            controller = self.seats[number].controller
            if controller == "player" or (
                controller == "automatik" and self.rules.automatic(self.match.state, number) is None
            ):
                self.waiting.append(number)

    def _index_seats(self) -> None:
        seats = self.seats.values()
        self.people = {identity: s for s in seats if (identity := s.entrant.identity)}
        """The seats that are not a bot's, by the identity that they belong to."""
        self.players = tuple(
            SeatedPlayer(s.number, s.entrant.name, s.entrant.level is not None) for s in seats
        )
