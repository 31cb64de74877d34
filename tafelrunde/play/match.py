"""One game being played. The server, replays, `verify` and `simulate` all advance it here."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tafelrunde.game import Chance, Event, Refusal, Result, Step
from tafelrunde.game.chance import commitment, salt_of
from tafelrunde.play.edition import Edition
from tafelrunde.play.record import REMOVALS, RESEED, RETURN, STAND_INS, Proxy, Removal

ACTIONS_TO_CONCEDE = 10


class Removed(Event, frozen=True, tag="removed"):
    """A player is out of the game."""

    seat: int
    reason: Removal


class StandInBegan(Event, frozen=True, tag="stand_in_began"):
    """A player is gone, and a bot plays on in their seat."""

    seat: int
    reason: Removal


class StandInEnded(Event, frozen=True, tag="stand_in_ended"):
    """A player has taken their seat back."""

    seat: int


class Reseeded(Event, frozen=True, tag="reseeded"):
    """The game was restored from a backup, and goes on under a new seed with this hash."""

    commitment: str
    rated: bool


class Match(Struct, frozen=True):
    """A game at one moment. Playing gives a new one and leaves this one as it is."""

    edition: Edition
    seed: bytes
    salt: bytes
    state: Any
    position: int
    """How far the stream of chance has been read."""
    typed: tuple[int, ...]
    """By seat, how many actions its own player or bot has made."""
    events: Sequence[Event] = ()
    drawn: tuple[int, ...] = ()
    """The events and draws of the step that led here."""
    draft: bool = False
    """Whether that step was a half-typed choice (`Step.draft`). Older records hold such steps."""
    absent: Mapping[int, Removal] = {}
    """The seats that a stand-in plays, and why."""
    next_seeds: tuple[bytes, ...] = ()
    """One for each `RESEED` that is still to be played."""

    @classmethod
    def begin(
        cls, edition: Edition, roles: Sequence[str | None], seed: bytes, words: Sequence[str] = ()
    ) -> "Match":
        salt = salt_of(words)
        chance = Chance(seed, salt)
        step = edition.rules.start(roles, chance)
        typed = (0,) * len(roles)
        return cls(edition, seed, salt, step.state, 0, typed)._after(step, chance, typed)

    def play(self, seat: int, line: str, by: Proxy | None = None) -> "Match | Refusal":
        """Play an action line, or one of the `SERVER_LINES`."""
        if line in STAND_INS or line == RETURN:
            return self._hand_over(seat, STAND_INS.get(line))
        if line == RESEED:
            return self._reseed()
        chance = Chance(self.seed, self.salt, self.position)
        rules, typed = self.edition.rules, self.typed
        if line in REMOVALS:
            remove = rules.concede if typed[seat] >= ACTIONS_TO_CONCEDE else rules.remove
            step = remove(self.state, seat, chance)
            events = (Removed(seat, REMOVALS[line]), *step.events)
            return self._after(Step(step.state, events), chance, typed)
        outcome = rules.act(self.state, seat, line, chance)
        if isinstance(outcome, Refusal):
            return outcome
        if by is None and not outcome.draft:
            typed = (*typed[:seat], typed[seat] + 1, *typed[seat + 1 :])
        return self._after(outcome, chance, typed)

    def counted(self, result: Result) -> Result:
        """The rules' result as it counts: whoever has not returned to their seat has left."""
        if not self.absent:
            return result

        def present(by_seat: Sequence[int | None]) -> tuple[int | None, ...]:
            return tuple(None if s in self.absent else value for s, value in enumerate(by_seat))

        winners = tuple(seat for seat in result.winners if seat not in self.absent)
        scores, points = present(result.scores), present(result.points)
        return replace(result, winners=winners, scores=scores, points=points)

    def timed_out(self, slow: int | None = None, people: Collection[int] = ()) -> Result:
        """The result of a game that is stopped here, which the position decides.

        A `slow` seat ranks behind the seats of the other `people`, whatever its position.
        """
        result = self.counted(self.edition.rules.abandoned(self.state))
        scores, ranks = list(result.scores), self.ranks(result, slow, people)
        winners = tuple(seat for seat, rank in ranks.items() if rank == max(ranks.values()))
        if len(winners) == len(ranks) > 1:  # a tie, which no score may break
            return replace(result, scores=tuple(score and 0 for score in scores))
        rivals = [scores[seat] or 0 for seat in people if seat in ranks and seat != slow]
        if rivals and slow is not None and slow in ranks:
            scores[slow] = min(scores[slow] or 0, min(rivals) - 1)  # places go by score
        return replace(result, winners=winners, scores=tuple(scores))

    def ranks(
        self, result: Result, slow: int | None = None, people: Collection[int] = ()
    ) -> dict[int, tuple[tuple[int, ...], int]]:
        """How the seats that are still in the game stand, as keys of which more is better."""
        seats = [seat for seat, score in enumerate(result.scores) if score is not None]
        ranks = {seat: (self.edition.rules.standing(self.state, seat), 1) for seat in seats}
        rivals = [ranks[seat][0] for seat in people if seat in ranks and seat != slow]
        if rivals and slow is not None and slow in ranks:
            ranks[slow] = min(ranks[slow], (min(rivals), 0))
        return ranks

    def _reseed(self) -> "Match | Refusal":
        if not self.next_seeds:
            return Refusal("no_new_seed")
        rules, (seed, *later) = self.edition.rules, self.next_seeds
        chance = Chance(seed, self.salt)
        if (step := rules.reseed(self.state, chance)) is None:
            return Refusal("no_new_seed")
        events = (Reseeded(None, commitment(seed), rules.open_information), *step.events)
        renewed = replace(self, seed=seed, next_seeds=tuple(later))
        return renewed._after(Step(step.state, events), chance, self.typed)

    def _hand_over(self, seat: int, reason: Removal | None) -> "Match | Refusal":
        """Give a seat to a stand-in, or back to a player who had idled out, past the rules."""
        if self.absent.get(seat) not in (("idle", None) if reason else ("idle",)):
            return Refusal("not_playing")
        absent = {other: why for other, why in self.absent.items() if other != seat}
        event = StandInBegan(seat, reason) if reason else StandInEnded(seat)
        absent |= {seat: reason} if reason else {}
        return replace(self, events=(event,), drawn=(), draft=False, absent=absent)

    def _after(self, step: Step[Any], chance: Chance, typed: tuple[int, ...]) -> "Match":
        after = step.state, chance.position, typed, step.events, tuple(chance.drawn), step.draft
        return Match(
            self.edition,
            self.seed,
            self.salt,
            *after,
            self.absent,
            self.next_seeds,
        )
