"""One game being played. The server, replays, `verify` and `simulate` all advance it here."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from tafelrunde.game import Chance, Event, Refusal, Step
from tafelrunde.game.chance import salt_of
from tafelrunde.play.edition import Edition
from tafelrunde.play.record import REMOVALS, Proxy, Removal

ACTIONS_TO_CONCEDE = 10


class Removed(Event, frozen=True, tag="removed"):
    """A player is out of the game."""

    seat: int
    reason: Removal


class Match(Struct, frozen=True):
    """A game at one moment. Playing gives a new one, so a move that is not saved is dropped."""

    edition: Edition
    seed: bytes
    salt: bytes
    state: Any
    position: int
    """How far the stream of chance has been read."""
    events: Sequence[Event] = ()
    drawn: tuple[int, ...] = ()
    """The events and draws of the step that led here."""
    draft: bool = False
    """Whether that step was a half-typed choice (`Step.draft`). Older records hold such steps."""
    typed: tuple[int, ...] = ()
    """By seat, how many actions its own player or bot has made."""

    @classmethod
    def begin(
        cls, edition: Edition, roles: Sequence[str | None], seed: bytes, words: Sequence[str] = ()
    ) -> "Match":
        salt = salt_of(words)
        chance = Chance(seed, salt)
        step = edition.rules.start(roles, chance)
        return cls(edition, seed, salt, None, 0)._after(step, chance, (0,) * len(roles))

    def play(self, seat: int, line: str, by: Proxy | None = None) -> "Match | Refusal":
        """Play an action line, or one of the `REMOVALS`."""
        chance, rules = Chance(self.seed, self.salt, self.position), self.edition.rules
        typed = self.typed or (0,) * self.edition.game.max_players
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

    def _after(self, step: Step[Any], chance: Chance, typed: tuple[int, ...]) -> "Match":
        return Match(
            self.edition,
            self.seed,
            self.salt,
            step.state,
            chance.position,
            step.events,
            tuple(chance.drawn),
            step.draft,
            typed,
        )
