"""A tournament as it is stored. Players are referred to by their place in `Tournament.players`."""

import math
from collections.abc import Collection, Mapping

from msgspec import Struct
from msgspec.structs import replace

from tafelrunde.features.tournaments.messages import TournamentPhase
from tafelrunde.features.tournaments.notices import Heading
from tafelrunde.house.people.privacy import may_see
from tafelrunde.store.unfinished import Entrant, TableOptions

FILLER = -1
"""A bot that makes up a table's number, and is in no standings."""


class Participant(Struct, frozen=True, omit_defaults=True):
    entrant: Entrant
    withdrawn: bool = False


class Pairing(Struct, frozen=True, array_like=True):
    """One table of one round."""

    round: int
    players: tuple[int, ...]


class Tournament(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: int
    name: str
    named_by: str | None = None
    """The player who has chosen the name."""
    game: str
    rounds: int
    """The number of rounds, without the final."""
    table_size: int
    options: TableOptions
    organiser: Entrant | None
    """Who leads it. None for a recurring one, and when nobody is left to take over."""
    due: float
    """In Unix time: when one with a date starts, and when any other's sign-up lapses."""
    not_before: float = 0
    """A recurring one keeps to dates after this, so that an aborted date stays skipped."""
    final: bool = False
    minutes: int = 0
    """The time limit of a live round, or 0 for none."""
    break_seconds: int = 20
    private: bool = False
    """Whether only the invited may join."""
    invited: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()
    """The identities of those whom the organiser has withdrawn. `invited` has identities too."""
    unanswered: tuple[str, ...] = ()
    """Those of the `invited` who have neither joined nor declined."""
    recurring: str | None = None
    """A recurring tournament's name in the config."""
    timezone: str = "UTC"
    """The time zone in which its date is shown."""
    room: str | None = None
    """The room in which a series is played. None for any other tournament."""
    audience: tuple[str, ...] | None = None
    """For a series in a private room, the identities that may watch."""
    players: tuple[Participant, ...] = ()
    phase: TournamentPhase = "signup"
    aborted: bool = False
    round: int = 0
    """The latest round that has begun. The final is the one after `rounds`."""
    settled: int = 0
    """The latest round after which those who missed it have been withdrawn."""
    pairings: tuple[Pairing, ...] = ()
    """The tables of the rounds that have begun."""
    plan: tuple[tuple[tuple[int, ...], ...], ...] = ()
    """The tables of the rounds to come. It holds while the players stay the same."""
    round_ends: float | None = None
    """When the round's time is up, in seconds of the server's uptime."""
    round_began: float | None = None
    abort_votes: tuple[str, ...] = ()
    """The identities of the players who agree to call it off."""
    paused: bool = False
    """Whether it waits for its players after a restore."""
    paused_until: float | None = None
    ready: tuple[str, ...] = ()
    """The identities of those who want to go on."""
    needs_field: bool = False
    """Whether its title needs a field of three. One that has ended under 1.1.0 keeps its title."""
    dated: bool = False
    """Whether its organiser has chosen the time at which it starts."""
    announced: bool = False
    """Whether the hall has heard of such a date."""

    @property
    def has_date(self) -> bool:
        return self.dated or self.recurring is not None

    @property
    def expected_games(self) -> int:
        return math.ceil(len(self.players) / self.table_size) * self.rounds

    @property
    def fern(self) -> bool:
        return self.options.clock == "fern"

    @property
    def heading(self) -> Heading:
        return Heading(self.id, self.name, self.round, self.rounds, self.fern)

    @property
    def in_mid_round(self) -> bool:
        return self.settled < self.round

    @property
    def is_series(self) -> bool:
        return self.room is not None

    @property
    def has_time_limit(self) -> bool:
        return self.minutes > 0 and not self.fern

    @property
    def round_seconds(self) -> float:
        """From the round's start to its time limit."""
        if self.round_began is None or self.round_ends is None:  # as 1.1.0 has stored it
            return 60 * self.minutes or math.inf
        return self.round_ends - self.round_began

    @property
    def has_rounds_left(self) -> bool:
        return self.round < self.rounds + self.final

    @property
    def in_break(self) -> bool:
        between_rounds = self.settled == self.round and self.has_rounds_left
        return self.phase == "running" and between_rounds and not self.fern

    @property
    def active(self) -> list[int]:
        return [number for number, player in enumerate(self.players) if not player.withdrawn]

    def number_of(self, identity: str | None) -> int | None:
        found = (n for n, player in enumerate(self.players) if player.entrant.identity == identity)
        return next(found, None)

    def includes(self, identity: str | None) -> bool:
        number = self.number_of(identity)
        return number is not None and not self.players[number].withdrawn

    def is_led_by(self, identity: str | None) -> bool:
        return self.organiser is not None and self.organiser.identity == identity

    @property
    def organiser_competes(self) -> bool:
        """Whether it has begun with its organiser among the players."""
        leader = self.organiser.identity if self.organiser else None
        return self.round > 0 and leader is not None and self.number_of(leader) is not None

    def answered_by(self, identity: str) -> "Tournament":
        return replace(self, unanswered=tuple(i for i in self.unanswered if i != identity))

    def concerns(self, identity: str) -> bool:
        return self.includes(identity) or self.is_led_by(identity)

    def is_visible_to(self, identity: str) -> bool:
        return may_see(identity, self.audience, self.people())

    def people(self, withdrawn: bool = True) -> list[Entrant]:
        """The organiser and the players who are no bots, each once."""
        entrants = [p.entrant for p in self.players if withdrawn or not p.withdrawn]
        return list(
            {e.identity: e for e in (self.organiser, *entrants) if e and not e.level}.values()
        )

    def without(self, number: int) -> "Tournament":
        """The tournament without a player. Once it has begun, they keep number and points."""
        if self.phase != "signup":
            return self.withdrawing([number])
        return replace(self, players=self.players[:number] + self.players[number + 1 :])

    def withdrawing(self, numbers: Collection[int], withdrawn: bool = True) -> "Tournament":
        players = tuple(
            replace(player, withdrawn=withdrawn) if number in numbers else player
            for number, player in enumerate(self.players)
        )
        return replace(self, players=players)


class SeatResult(Struct, frozen=True, array_like=True):
    """How one player has done in one game."""

    place: int
    """The place at the table. Equals share one, and those who have left come last."""
    score: int
    won: bool
    missed: bool
    """Whether they left or stayed away without one action."""
    played: bool = True
    """False for a game that has ended without a result."""


class TournamentGame(Struct, frozen=True):
    game_id: int
    outcome: tuple[SeatResult, ...] | None
    """Each player's result, in the order of the pairing. None while the game runs."""
    voided: bool


Games = Mapping[int, TournamentGame]
"""A tournament's games that have begun, by their place in `Tournament.pairings`."""
