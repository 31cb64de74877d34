"""Setting up and playing tournaments in the test world."""

from tafelrunde.features.tournaments.service import Tournaments
from tests.world import to_act

NAMES = ("Anna", "Bert", "Cora", "Dirk")


async def club(world, count, what="kessel 2", *words):
    """Accounts that have joined tournament 1, which the first has set up with these words."""
    await world.restart(limits={"new_accounts_per_hour": 0})
    names = [*NAMES, *(f"Spieler{n}" for n in range(4, count))][:count]
    players = [await world.account(name) for name in names]
    await players[0].do(f"turnier neu {what}", *(f"turnier 1 {word}" for word in words))
    for player in players:
        await player.do("turnier 1 mit")
    return players


def tournament(player):
    return player.last("Game.Tournament")


def by_name(player, field):
    return {row["name"]: row[field] for row in tournament(player)["standings"]}


async def play_until(world, players, done):
    for _ in range(5000):
        if done():
            return
        seated = [p for p in players if not p.closed and b'"Game.State"' in p.received]
        if mover := to_act(seated):
            await mover.do(world.random.choice(mover.state["legal"]))
        else:
            await world.clock.advance(5)
    raise AssertionError("it is stuck")


async def play_out(world, players):
    await play_until(world, players, lambda: not world.app.parts[Tournaments].open)
