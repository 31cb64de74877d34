"""Actions that come too late, lines sent ahead, and `@ID:SEQ`."""

import pytest

from tests.world import settle, to_act


def codes(visitor, count):
    return [done.get("code") for done in visitor.messages("Command.Done")[-count:]]


def address(visitor):
    return f"@{visitor.state['id']}:{visitor.state['seq']}"


async def kessel(world):
    """The player to act, and the other one."""
    players = await world.game("winzig")
    mover = to_act(players)
    return mover, next(player for player in players if player is not mover)


async def test_a_roll_typed_while_automatik_rolls_is_no_second_roll(world):
    mover, other = await kessel(world)
    await other.do("automatik an")
    await mover.do("wuerfel")
    world.disk.hold()
    mover.session.line_received("behalte")
    await settle()
    world.disk.release()
    world.disk.hold()
    await settle()  # now the roll of `automatik` is being saved
    other.session.line_received("wuerfel")
    world.disk.release()
    await settle()
    assert codes(other, 1) == ["stale"]
    assert [event["seat"] for event in other.events("rolled")].count(other.state["you"]) == 1


async def test_a_line_that_waited_while_the_turn_came_round_is_stale(world):
    mover, other = await kessel(world)
    await mover.do("wuerfel")
    world.disk.hold()
    mover.session.line_received("behalte")
    other.session.line_received("breite 60")
    other.session.line_received("wuerfel")
    await settle()
    world.disk.release()
    await settle()
    assert codes(other, 2) == [None, "stale"]
    await other.do("wuerfel")


async def test_lines_sent_ahead_run_in_order(world):
    mover, _ = await kessel(world)
    for line in ("wuerfel", "behalte"):
        mover.session.line_received(line)
    await settle()
    assert (codes(mover, 2), len(mover.events("kept"))) == ([None, None], 1)


async def test_a_move_may_be_sent_ahead_with_the_start(world):
    for _ in range(20):
        anna = await world.script("gast", "eroeffne kessel", "mitspielen", "bot")
        for line in ("starten", "wuerfel"):
            anna.session.line_received(line)
        await settle()
        if anna.events("rolled"):
            break
        assert codes(anna, 1) == ["not_your_turn"]
    assert codes(anna, 2) == [None, None]


async def test_a_vote_stays_open_while_others_vote(world):
    players = await world.game("druiden", ("Anna", "Bert", "Cora"))
    while len(voters := [player for player in players if player.state["legal"]]) < 2:
        await world.play(players, 1)
    lines = [f"{address(voter)} {voter.state['legal'][0]}" for voter in voters]
    world.disk.hold()
    voters[0].session.line_received(lines[0])
    voters[1].session.line_received(voters[1].state["legal"][0])
    await settle()
    world.disk.release()
    await settle()
    assert [codes(voter, 1) for voter in voters[:2]] == [[None], [None]]
    for voter, line in zip(voters[2:], lines[2:], strict=True):
        await voter.do(line)
    assert len(players[0].events("voted")) == len(voters)


async def test_a_double_tap_acts_once_even_at_the_end_of_the_game(world):
    players = await world.game("winzig")
    while mover := to_act(players):
        line = f"{address(mover)} {mover.state['legal'][0]}"
        await mover.do(line)
        assert await mover.refusal(line) == "stale"
    assert len(players[0].events("rolled")) == 12


async def test_an_old_state_is_stale_after_a_restart_too(world):
    players = await world.game()
    await world.play(players, 40)
    mover = to_act(players)
    name, (game, seq) = mover.last("Char.Name")["name"], address(mover).split(":")
    await world.restart()
    mover = await world.back(name)
    line = mover.state["legal"][0]
    assert await mover.refusal(f"{game}:{int(seq) - 1} {line}") == "stale"
    await mover.do(f"{game}:{seq} {line}")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("@1:1", "bad_argument"),
        ("@1 wuerfel", "bad_argument"),
        ("@x:1 wuerfel", "bad_argument"),
        ("@2:1 wuerfel", "no_game"),
        ("@1:2 wuerfel", "stale"),
        ("@1:0 wuerfel", "stale"),
        ("@1:1 aussteigen", "unknown_command"),
        ("@1:1 behalte", "roll_first"),
        ("@1:1 WÜRFELN", None),
    ],
)
async def test_the_prefix(world, line, code):
    mover, _ = await kessel(world)
    assert await mover.refusal(line) == code


async def test_the_prefix_gives_no_seat(world):
    _, other = await kessel(world)
    assert await other.refusal("@1:1 wuerfel") == "not_your_turn"
    assert await (await world.account("Cora")).refusal("@1:1 wuerfel") == "not_playing"
