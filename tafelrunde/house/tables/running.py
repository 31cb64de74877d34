"""A started game in memory: its seats, its position, and all that has been saved of it."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec import UNSET, Struct
from msgspec.structs import replace

from tafelrunde.game import Event, Result
from tafelrunde.game.chance import commitment
from tafelrunde.house.tables.questions import QuestionLog
from tafelrunde.output.packages import GameClock, SeatedPlayer
from tafelrunde.play.edition import Edition
from tafelrunde.play.match import Match
from tafelrunde.play.record import FOR_GOOD, REMOVALS, SERVER_LINES, Ending, Proxy, Removal
from tafelrunde.store.credits import Award
from tafelrunde.store.parking import Parking
from tafelrunde.store.unfinished import Entrant, GameSetup, log_line

RECENT_EVENTS = 60
_RECENT_EVENTS_OVER_DAYS = 400
"""Much can be played automatically between two visits."""

Counters = list[dict[str, int]]
Credits = Mapping[int, Award]
"""By seat, what a finished game has put on the lists."""
Controller = Literal["player", "automatik", "bot"]
"""Who acts for a seat. `automatik` leaves every real choice to the player."""
Wish = Literal["pause", "go_on"]


@dataclass(eq=False, slots=True)
class Seat:
    number: int
    entrant: Entrant
    away: bool
    """Whether it is a person's, who is not at the table."""
    automatic: bool = False
    stand_in: Removal | None = None
    """Why a bot plays in place of the person."""
    controller: Controller = "bot"
    wish: tuple[Wish, float] | None = None
    """What the person has last agreed to, and until when that holds."""
    question: QuestionLog = field(default_factory=QuestionLog)
    draft: Match | None = None
    """The game with this seat's half-typed choice, which is neither saved nor told."""

    def new_question(self, seq: int, connection: int | None) -> None:
        self.draft = None
        self.question.changed(seq, connection)


class Move(Struct, frozen=True, gc=False):
    """An action that the rules have allowed, and that is yet to be saved."""

    seat: int
    line: str
    entry: bytes
    """As a line of the log."""
    match: Match
    leaver: Seat | None
    """The seat that it gives up for good."""
    ending: Ending
    result: Result | None
    """None if the game goes on."""


class RunningGame:
    """A started game's seats and position. Only its `Table` changes it."""

    def __init__(self, setup: GameSetup, match: Match) -> None:
        """`match` is the game as it began."""
        self.id = setup.id
        self.commitment = commitment(setup.seeds[-1])
        self.edition: Edition = match.edition
        self.rules = match.edition.rules
        seated = zip(setup.seats, setup.entrants, strict=True)
        self.seats = {n: Seat(n, entrant, away=entrant.level is None) for n, entrant in seated}
        """By number, for those who are still in the game."""
        self.setup_chance = match.drawn
        self.seq = 0
        """1 once the game is set up, and one more with each action."""
        self.log = bytearray()
        self.fern = setup.options.clock == "fern"
        self.recent: deque[tuple[int, Event]] = deque(
            maxlen=_RECENT_EVENTS_OVER_DAYS if self.fern else RECENT_EVENTS
        )
        self.parking: Parking | None = None
        """Set while the game is paused or played over days. Then it binds no player and no room."""
        self.paused = False
        self.at_rest = False
        """Whether it is parked or over, so that no move need follow soon."""
        self.read_clock: Callable[[], GameClock] | None = None
        """Set by the `Timekeeper`. Deadlines are worked out only for a client that reads them."""
        self.caught_up: dict[int, int] = {}
        """For each seat, a `seq` up to which its player has surely heard everything."""
        self.counters: Counters = [{} for _ in range(self.edition.game.max_players)]
        self.turn: tuple[int, ...] = ()
        self.waiting: list[int] = []
        """The seats in `turn` for which a person must type something."""
        self.ending: Ending | None = None
        self.result: Result | None = None
        self.credits: Credits = {}
        self.match = match
        self._views: dict[int | None, Any] = {}
        self.describe(setup)
        self._move_to(match)

    @classmethod
    def begin(cls, setup: GameSetup, edition: Edition) -> "RunningGame":
        roles: list[str | None] = [None] * edition.game.max_players
        for seat, entrant in zip(setup.seats, setup.entrants, strict=True):
            roles[seat] = entrant.role
        words = [word.text for word in setup.words]
        match = Match.begin(edition, roles, setup.seed, words)
        return cls(setup, replace(match, next_seeds=setup.reseeds))

    @property
    def clock(self) -> GameClock:
        """The deadlines, as clients are shown them."""
        if self.read_clock is None or self.ending is not None:
            return GameClock(self.setup.options.clock, [None] * len(self.names))
        return self.read_clock()

    def seat_of(self, identity: str) -> int | None:
        seat = self.people.get(identity)
        return None if seat is None else seat.number

    def view(self, seat: int | None) -> Any:
        """What a seat or a spectator may know. It is kept for the step if it is needed again."""
        if self.rules.open_information:
            seat = None
        if seat in self._views:
            return self._views[seat]
        if self.ending == "failed":
            return None  # its code has raised once, and is not asked again
        view = self.rules.view(self.match.state, seat)
        if seat is None or seat in self.turn:
            self._views[seat] = view
        return view

    def legal(self, seat: int | None) -> Sequence[str]:
        if seat is None or seat not in self.turn or self.paused:
            return ()
        return self.rules.legal(self.match.state, seat)

    def offered(self, seat: int | None) -> Sequence[str]:
        """The legal lines, or none if the server is about to answer the question by itself."""
        if seat in self.waiting or (seat in self.turn and self.seats[seat].stand_in):
            return self.legal(seat)  # a move takes one's seat back from a stand-in
        return ()

    def describe(self, setup: GameSetup) -> None:
        """Take in the game's names and options, at first and when they have changed."""
        self.setup = setup
        accounts = sum(entrant.account is not None for entrant in setup.entrants)
        self.rated = accounts >= 2 and not setup.unrated
        entrants = dict(zip(setup.seats, setup.entrants, strict=True))
        numbers = range(self.edition.game.max_players)
        self.names = tuple(entrants[n].name if n in entrants else None for n in numbers)
        for seat in self.seats.values():
            seat.entrant = entrants[seat.number]
        self._index_seats()

    def set_presence(self, seat: Seat, away: bool, automatic: bool = False) -> None:
        seat.away, seat.automatic = away, automatic
        self._index_seats()
        self._find_waiting()

    def park(self, parking: Parking | None) -> None:
        self.parking, self.at_rest = parking, parking is not None
        self.paused = parking is not None and parking.paused_until is not None
        self._find_waiting()

    def keep_draft(self, seat: Seat, draft: Match) -> None:
        seat.draft = draft
        self._views[seat.number] = self.rules.view(draft.state, seat.number)

    def move_of(self, seat: Seat, line: str, match: Match, by: Proxy | None) -> Move:
        """What follows from a line that has led to this match. The game stays as it is."""
        leaver = seat if line in FOR_GOOD else None
        ending: Ending = "finished"
        result = self.rules.result(match.state)
        if result is None and leaver and len(self.people) == 1:
            ending, result = "abandoned", self.rules.abandoned(match.state)
        entry = log_line(seat.number, line, match.drawn, by)
        return Move(
            seat.number, line, entry, match, leaver, ending, result and match.counted(result)
        )

    def advance(
        self, seat: int, line: str, entry: bytes, match: Match, connection: int | None = None
    ) -> list[int]:
        """Take in a saved action, and give the seats to act whose question is new."""
        before, turn_before = self.match, self.turn
        self.log += entry
        if match.typed != before.typed or not self.seats[seat].away:
            self.caught_up[seat] = self.seq
        if line in SERVER_LINES:
            self.match = match
            if line in REMOVALS:
                del self.seats[seat]
            self._index_seats()
        self._move_to(match)
        asked = []
        for other in self.turn:
            if other == seat or other not in turn_before or self._asks_anew(other, before):
                asked.append(other)
                self.seats[other].new_question(self.seq, connection)
        for other in turn_before:
            if other not in self.turn and other in self.seats:
                self.seats[other].new_question(self.seq, connection)
        return asked

    def skip_to(self, seq: int) -> None:
        """Go on from a snapshot's `seq`. Its questions count as new, since it has no ages."""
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

    def end(self, ending: Ending, result: Result | None, credits: Credits) -> None:
        self.credits, self._views = credits, {}
        self.ending, self.result, self.turn, self.waiting = ending, result, (), []
        self.log, self.paused, self.at_rest = bytearray(), False, True

    def _asks_anew(self, seat: int, before: Match) -> bool:
        """Whether another's action has changed the choices of a seat that was to act already."""
        had_draft = self.seats[seat].draft is not None
        legal = self.rules.legal
        return had_draft or legal(before.state, seat) != legal(self.match.state, seat)

    def _move_to(self, match: Match) -> None:
        self.match = match
        self.seq += 1
        self._views = {}
        for event in match.events:
            self.recent.append((self.seq, event))
        self.turn = self.rules.turn(match.state)
        self._find_waiting()
        self.tally(self.counters, match.events)

    def _find_waiting(self) -> None:
        self.waiting = []
        for number in () if self.paused else self.turn:
            controller = self.seats[number].controller
            if controller == "player" or (
                controller == "automatik" and self.rules.automatic(self.match.state, number) is None
            ):
                self.waiting.append(number)

    def _index_seats(self) -> None:
        seats = self.seats.values()
        self.people: dict[str, Seat] = {}
        """The seats that a person plays or may take back, by the identity that they belong to."""
        for seat in seats:
            seat.stand_in = self.match.absent.get(seat.number)
            if seat.entrant.level or seat.stand_in:
                seat.controller = "bot"
            else:
                seat.controller = "automatik" if seat.automatic or self.fern else "player"
            if (identity := seat.entrant.identity) and seat.stand_in in (None, "idle"):
                self.people[identity] = seat
        self.away = [seat for seat in self.people.values() if seat.away]
        self.players = tuple(
            SeatedPlayer(
                s.number,
                s.entrant.name,
                bool(s.entrant.level),
                s.away,
                bool(s.stand_in),
                script=s.entrant.script or UNSET,
            )
            for s in seats
        )
