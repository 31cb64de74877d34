"""A started game as the table knows it: who sits where, and all that has been saved of it."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from tafelrunde.game import Event, Level, Result
from tafelrunde.game.chance import commitment
from tafelrunde.house.people.player import Player
from tafelrunde.output.packages import SeatedPlayer
from tafelrunde.play.edition import Edition
from tafelrunde.play.match import Match
from tafelrunde.play.record import REMOVALS, Ending
from tafelrunde.store.rounds import Round

RECENT_EVENTS = 60

Counters = list[dict[str, int]]


class Sitting:
    def __init__(self, round_: Round, match: Match) -> None:
        """`match` is the game as it began."""
        self.round = round_
        self.id = round_.id
        self.commitment = commitment(round_.seed)
        self.edition: Edition = match.edition
        self.rules = match.edition.rules
        self.entrants = dict(zip(round_.seats, round_.entrants, strict=True))
        """By seat, for those who are still in the game."""
        all_seats = range(self.edition.game.max_players)
        self.names = tuple(e.name if (e := self.entrants.get(s)) else None for s in all_seats)
        self.seats: dict[Player, int] = {}
        self.humans: dict[int, Player] = {}
        """The people who are still in the game, looked up both ways."""
        self.setup_chance = match.drawn
        self.seq = 0
        """1 once the game is set up, and one more with each action."""
        self.log = bytearray()
        self.recent: deque[tuple[int, Event]] = deque(maxlen=RECENT_EVENTS)
        self.caught_up: dict[int, int] = {}
        """For each seat, a `seq` up to which its player has surely heard everything."""
        self.counters: Counters = [{} for _ in all_seats]
        self.ending: Ending | None = None
        self.result: Result | None = None
        self._list_players()
        self.move_to(match)

    @classmethod
    def begin(cls, round_: Round, edition: Edition) -> "Sitting":
        roles: list[str | None] = [None] * edition.game.max_players
        for seat, entrant in zip(round_.seats, round_.entrants, strict=True):
            roles[seat] = entrant.role
        words = [word.text for word in round_.words]
        return cls(round_, Match.begin(edition, roles, round_.seed, words))

    @property
    def rated(self) -> bool:
        return sum(entrant.account is not None for entrant in self.round.entrants) >= 2

    def seat(self, seat: int, player: Player) -> None:
        self.seats[player] = seat
        self.humans[seat] = player

    def unseat(self, seat: int) -> None:
        del self.entrants[seat]
        if player := self.humans.pop(seat, None):
            del self.seats[player]
        self._list_players()

    def level(self, seat: int) -> Level | None:
        return self.entrants[seat].level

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

    def automatic_line(self, seat: int) -> str | None:
        """What `automatik` plays for a person who is to act, if they have it on and are here."""
        player = self.humans[seat]
        if player.session is None or not player.settings.automatic:
            return None
        return self.rules.automatic(self.match.state, seat)

    def waits_for(self, seat: int) -> bool:
        """Whether a person must type something."""
        return seat in self.turn and seat in self.humans and self.automatic_line(seat) is None

    def advance(self, seat: int, line: str, log_line: bytes, match: Match) -> None:
        """Take in an action that has been saved."""
        self.log += log_line
        self.caught_up[seat] = self.seq
        if line in REMOVALS:
            self.unseat(seat)
        self.move_to(match)

    def move_to(self, match: Match) -> None:
        self.match = match
        self.seq += 1
        self._views: dict[int | None, Any] = {}
        for event in match.events:
            self.recent.append((self.seq, event))
        self.turn = self.rules.turn(match.state)
        self.tally(self.counters, match.events)

    def tally(self, counters: Counters, events: Sequence[Event]) -> Counters:
        for event in events:
            for seat, counter, amount in self.rules.tally(event):
                counters[seat][counter] = counters[seat].get(counter, 0) + amount
        return counters

    def end(self, ending: Ending, result: Result | None) -> None:
        self.ending, self.result, self.turn = ending, result, ()
        self.log = bytearray()

    def _list_players(self) -> None:
        self.players = tuple(
            SeatedPlayer(seat, entrant.name, entrant.level is not None)
            for seat, entrant in self.entrants.items()
        )
