"""A half-typed choice is the business of its seat alone."""

from tafelrunde.play.verify import verify
from tafelrunde.store import archive
from tests.druiden.scene import whole_lines
from tests.world import to_act


async def with_opener(world):
    """Players of a game in which the first of them can send the opener."""
    players = await world.game("druiden", ("Anna", "Bert", "Cora"))
    while mover := to_act(players):
        state = mover.state
        if openers := [line for line in state["view"]["choices"] if line not in state["legal"]]:
            return [mover, *(player for player in players if player is not mover)], openers[0]
        await world.play(players, 1)
    raise AssertionError("this game had no opener")


async def test_an_opener_raises_no_seq_and_tells_nobody_else(world):
    (mover, *others), opener = await with_opener(world)
    others.append(await world.person("Dora", "gehe druiden", gmcp=True))
    before, heard = mover.state, [other.received for other in others]
    await mover.do(opener)
    assert [other.received for other in others] == heard
    assert (mover.state["seq"], mover.state["legal"]) == (before["seq"], before["legal"])
    assert mover.state["view"]["begun"] == opener
    assert whole_lines(before["legal"]) == before["legal"]

    completion = mover.state["view"]["choices"][0]
    await mover.do("1")
    assert others[0].state["seq"] == before["seq"] + 1
    await world.play([mover, *others[:2]])
    record = await world.database.read(archive.record, 1)
    assert record.actions[before["seq"] - 1].line == completion
    verify(record)


async def test_an_opener_buys_no_time(world):
    (mover, *_), opener = await with_opener(world)
    await world.clock.advance(59)
    await mover.do(opener)
    await world.clock.advance(1)
    assert mover.events("idle_warning")


async def test_a_removal_drops_the_draft_and_asks_again(world):
    (mover, leaver, _), opener = await with_opener(world)
    await mover.do(opener)
    await leaver.do("aussteigen")
    assert mover.state["view"]["begun"] == ""
    await mover.do(mover.state["legal"][0])
    assert mover.state["seq"] == leaver.state["seq"]
