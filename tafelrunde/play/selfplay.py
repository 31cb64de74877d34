"""Bots playing whole games against each other, each game fixed by a seed and its number."""

import hashlib
import multiprocessing
import signal
import time
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from random import Random
from typing import Any

from msgspec import Struct

from tafelrunde.game import LEVELS, AnyGame, Bot, Refusal
from tafelrunde.play.edition import Edition
from tafelrunde.play.match import Match
from tafelrunde.play.record import Action

MAX_ACTIONS = 100_000
_GAMES_PER_TASK = 10


class Foul(Exception):
    """A game or a bot broke the contract."""


class PlayedGame(Struct, frozen=True):
    """What came of one simulated game. Bots are numbered as in the line-up."""

    winners: tuple[int, ...]
    order: tuple[int, ...]
    """The bots in seat order, from the one that acted first."""
    measures: Mapping[str, int]
    decisions: tuple[int, ...]
    seconds: tuple[float, ...]
    """For each bot, how often it had a choice, and the CPU time that took."""


class Simulation(Struct, frozen=True):
    edition: Edition
    bots: tuple[str, ...]
    seed: int

    def play_all(self, games: int, jobs: int) -> Iterator[PlayedGame]:
        """Play so many games in up to `jobs` processes, and give them in order."""
        jobs = min(jobs, -(-games // _GAMES_PER_TASK))
        if jobs <= 1:
            yield from map(self.play, range(games))
            return
        # Ctrl-C reaches every process. Only this one reacts, and ends the others.
        with multiprocessing.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
            yield from pool.imap(self.play, range(games), _GAMES_PER_TASK)

    def play(self, number: int) -> PlayedGame:
        """Play one game. From each game to the next, every bot moves one seat on."""
        game, rules, count = self.edition.game, self.edition.rules, len(self.bots)
        seats = sorted(game.seating(count))
        bot_at = {seat: (place - number) % count for place, seat in enumerate(seats)}
        bots = [bots_of(self.edition)[name] for name in self.bots]
        seed = hashlib.sha256(f"dice {self.seed} {number}".encode()).digest()
        random = Random(f"bots {self.seed} {number}")
        match = Match.begin(self.edition, default_roles(game, seats), seed)
        events = list(match.events)
        first = seats.index(rules.turn(match.state)[0])
        decisions, seconds, actions = [0] * count, [0.0] * count, 0
        while turn := rules.turn(match.state):
            seat, index = turn[0], bot_at[turn[0]]
            legal = rules.legal(match.state, seat)
            line = legal[0]
            if len(legal) > 1:
                view, before = rules.view(match.state, seat), time.process_time()
                line = bots[index].choose(view, legal, random)
                seconds[index] += time.process_time() - before
                decisions[index] += 1
            after = match.play(seat, line)
            if isinstance(after, Refusal):
                raise Foul(f"game {number + 1}: {self.bots[index]} played the illegal {line!r}")
            match, actions = after, actions + 1
            events += match.events
            if actions > MAX_ACTIONS:
                raise Foul(f"game {number + 1} is not over after {MAX_ACTIONS} actions")
        result = rules.result(match.state)
        if result is None:
            raise Foul(f"game {number + 1} has nobody to act, and no result")
        return PlayedGame(
            winners=tuple(bot_at[seat] for seat in result.winners),
            order=tuple(bot_at[seat] for seat in seats[first:] + seats[:first]),
            measures={"actions": actions, **game.measures(self.edition.settings, events)},
            decisions=tuple(decisions),
            seconds=tuple(seconds),
        )


def play_on(
    match: Match, bots: Mapping[int, Bot[Any]], random: Random
) -> Iterator[tuple[Action, Match]]:
    """Let the bots in these seats finish a match. Gives each action and the match after it."""
    rules = match.edition.rules
    while turn := rules.turn(match.state):
        seat = turn[0]
        legal = rules.legal(match.state, seat)
        line = legal[0]
        if len(legal) > 1:
            line = bots[seat].choose(rules.view(match.state, seat), legal, random)
        after = match.play(seat, line)
        if isinstance(after, Refusal):
            raise Foul(f"the bot in seat {seat} played the illegal {line!r}")
        match = after
        yield Action(seat, line, match.drawn), match


@cache
def bots_of(edition: Edition) -> Mapping[str, Bot[Any]]:
    """The levels and the sparring bots, by name."""
    levels: dict[str, Bot[Any]] = {level: edition.bot(level) for level in LEVELS}
    return {**levels, **edition.game.sparring_bots(edition.settings)}


def default_roles(game: AnyGame, seats: Sequence[int]) -> list[str | None]:
    """By seat, the roles of players who have no wish."""
    roles: list[str | None] = [None] * game.max_players
    for seat in seats:
        role = game.pick_role("", [taken for taken in roles if taken])
        if isinstance(role, Refusal):
            raise Foul(f"the game has no role for seat {seat} ({role.code})")
        roles[seat] = role
    return roles
