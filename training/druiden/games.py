"""Play the games from which the judge of Merlins Erben learns, and append them to a file.

Each seat now and then tries any line, so that the judge also gets to know the positions that a
beginner reaches.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random

import msgspec

from druiden import GAME
from druiden.bots.bot import DruidBot
from druiden.bots.judge import DruidJudge, Trained
from druiden.bots.odds import Odds
from druiden.bots.styles import HARD
from druiden.rules.components import MAX_PLAYERS
from druiden.rules.engine import DruidRules
from druiden.rules.state import State, View
from tafelrunde.game import Bot, Chance, Refusal

SETTINGS = GAME.settings({}, Path())
RULES = DruidRules(SETTINGS.components)
RULES_OF_THUMB = DruidBot(RULES.kit, Odds(RULES.kit), HARD)
TABLE_SIZES = (2, 3, 4, 4, 5)
CURIOSITY = (0, 0, 0.03, 0.03, 0.12)
"""The shares of its choices in which a seat may try any line."""


class PlayedGame(msgspec.Struct, frozen=True, array_like=True):
    seed: str
    players: int
    lines: list[str]
    tried: list[int]
    """The places in `lines` of those that were chosen by lot."""

    def states(self) -> Iterator[State]:
        """The set-up, and the state after each line."""
        state, chance = _start(self.seed, self.players)
        yield state
        for line in self.lines:
            yield (state := _act(state, line, chance))


def play(bot: Bot[View], seed: str, curiosity: float = 1) -> PlayedGame:
    random = Random(seed)
    players = random.choice(TABLE_SIZES)
    tries = [curiosity * share for share in random.choices(CURIOSITY, k=players)]
    game = PlayedGame(seed, players, [], [])
    state, chance = _start(seed, players)
    while turn := RULES.turn(state):
        seat = turn[0]
        legal = RULES.legal(state, seat)
        if len(legal) == 1:
            line = legal[0]
        elif random.random() < tries[seat]:
            # The verb comes first, or the hundreds of targets of a magic move would crowd out all.
            verb = random.choice(sorted({line.split()[0] for line in legal}))
            line = random.choice([line for line in legal if line.startswith(verb)])
            game.tried.append(len(game.lines))
        else:
            line = bot.choose(RULES.view(state, seat), legal, random)
        game.lines.append(line)
        state = _act(state, line, chance)
    return game


def read(path: Path) -> list[PlayedGame]:
    return msgspec.json.Decoder(PlayedGame).decode_lines(path.read_bytes())


def _start(seed: str, players: int) -> tuple[State, Chance]:
    chance = Chance(seed.encode())
    roles = ["" if seat < players else None for seat in range(MAX_PLAYERS)]
    return RULES.start(roles, chance).state, chance


def _act(state: State, line: str, chance: Chance) -> State:
    step = RULES.act(state, RULES.turn(state)[0], line, chance)
    assert not isinstance(step, Refusal)
    return step.state


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.druiden.games", description=__doc__)
    parser.add_argument("out", type=Path, help="the file to append to")
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--judge", action="store_true", help="play by it, not by rules of thumb")
    options = parser.parse_args()
    bot = Trained(DruidJudge(SETTINGS.components)) if options.judge else RULES_OF_THUMB
    with options.out.open("ab", buffering=0) as file:
        for number in range(options.games):
            game = play(bot, f"training {options.seed} {number}", 0.25 if options.judge else 1)
            file.write(msgspec.json.encode(game) + b"\n")


if __name__ == "__main__":
    main()
