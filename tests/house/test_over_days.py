"""Games over days: sleeping, waking, deadlines and vacations."""

from collections import Counter

import pytest
from msgspec.structs import replace

from tafelrunde.features.records import history
from tafelrunde.house.runtime.uptime import DAY
from tafelrunde.play.match import Match
from tafelrunde.play.selfplay import default_roles
from tafelrunde.play.verify import verify
from tafelrunde.store import archive, parking
from tests.world import PASSWORD, settle, to_act

NAMES = ("Anna", "Bert")


async def begun(world, room="eladin", days=3):
    """Whose turn it is and who waits, by name. Both have logged out."""
    anna = await world.account("Anna", f"gehe {room}", "mitspielen", f"uhr fern {days}")
    bert = await world.account("Bert", f"gehe {room}", "mitspielen", "starten")
    names = NAMES if to_act([anna, bert]) is anna else NAMES[::-1]
    await anna.do("halle", "ende")
    await bert.do("halle", "ende")
    return names


async def is_over(world):
    return await world.database.read(history.summary, 1) is not None


@pytest.mark.parametrize("room", ["eladin", "druiden"])
async def test_a_whole_game_by_people_who_are_never_there_together(world, room):
    await begun(world, room)
    visits = 0
    while not await is_over(world):
        assert len(world.app.tables) == 0
        player = await world.back(NAMES[visits % 2])
        if await player.refusal("naechste") is None:
            while player.state["legal"]:
                await world.play([player], 1)
        await player.do("halle" if player.messages("Game.State") else "wer", "ende")
        visits += 1
        if visits % 7 == 0:
            await world.restart(downtime=10 * DAY)
    record = await world.database.read(archive.record, 1)
    assert record.ending == "finished"
    assert any(action.by == "automatik" for action in record.actions)
    verify(record)


async def test_the_next_visit_shows_moves_and_chat_in_their_order(world):
    first, second = await begun(world)
    mover = await world.back(first, "naechste", "sage vorher")
    while mover.state["legal"]:
        await world.play([mover], 1)
    await mover.do(":winkt", "ende")
    await world.restart()
    reader = await world.connect(width=250)
    greeting = await reader.type(f"verbinde {second} {PASSWORD}")
    assert f"Partie 1, Eladin gegen {first}: wartet auf dich, noch 3 Tage." in greeting
    screen = await reader.type("naechste")
    marks = [f"{first} sagt: vorher", f"{first} zieht", f"* {first} winkt", "Du bist dran"]
    assert [screen.index(mark) for mark in marks] == sorted(screen.index(m) for m in marks)
    assert "vorher" not in await reader.type("halle", "wechsle 1")


async def test_a_reminder_comes_first_and_downtime_counts_against_nobody(world):
    first, _ = await begun(world)
    await world.clock.advance(DAY)
    await world.restart(downtime=20 * DAY, idle={"disconnect_seconds": 0})
    idler = await world.back(first)
    (game,) = idler.last("Game.List")["games"]
    assert game["deadline"] == world.clock.unix_time() + 2 * DAY
    await world.clock.advance(DAY - 1)
    assert not idler.events("idle_warning")
    await world.clock.advance(2)
    assert "Achtung: Partie 1 wartet nur noch 1 Tag" in idler.read()
    await world.clock.advance(DAY - 2)
    assert len(idler.events("idle_warning")) == 1
    assert not await is_over(world)
    await world.clock.advance(2)
    assert await is_over(world)
    assert "aus Partie 1 ausgeschieden" in idler.read()


async def test_a_vacation_stops_the_clock_and_is_seen(world):
    first, second = await begun(world, days=1)
    away = await world.back(first)
    assert await away.refusal("urlaub 31") == "limit_reached"
    await away.do("urlaub 20", "ende")
    await world.clock.advance(4.5 * DAY)
    other = await world.back(second, "wechsle 1", "zeit")
    assert f"{first}: ist dran, im Urlaub bis" in other.last("Text")["text"]
    away = await world.back(first, "urlaub aus")
    assert "noch 25 Tage" in away.last("Text")["text"]
    await world.clock.advance(DAY - 5)
    assert not await is_over(world)
    await world.clock.advance(10)
    assert await is_over(world)
    assert "ist inzwischen zu Ende" in (await world.back(second)).received.decode()


async def test_a_sleeping_game_takes_an_addressed_action_and_calls_the_next_player(world):
    first, second = await begun(world, "winzig")
    mover = await world.back(first, "wechsle 1")
    seq = mover.state["seq"]
    await mover.do("halle")
    other = await world.back(second)
    await mover.do(f"@1:{seq} behalte")
    assert await mover.refusal(f"@1:{seq} behalte") == "stale"
    (game,) = other.last("Game.List")["games"]
    assert game["your_turn"]
    await other.do(f"gehe {game['room']}")
    assert other.state["legal"]


async def test_a_live_game_goes_on_beside_those_over_days(world):
    first, _ = await begun(world)
    player = await world.back(first, "spiele eladin 1", "wechsle 1")
    for line in ("halle", "mitspielen", "ende", "spiele eladin"):
        assert await player.refusal(line) == "still_playing"
    await player.do("partien laufend")
    assert {game["id"] for game in player.last("Game.List")["games"]} == {1, 2}
    await world.clock.advance(700)  # its clock runs meanwhile
    await player.do("halle", "partie 2")


async def test_fifty_games_and_no_more(world):
    anna, bert = await world.account("Anna"), await world.account("Bert")
    for _ in range(50):
        await anna.do("fordere bert zu kessel fern")
        await bert.do("annehmen")
    for line in ("fordere bert zu kessel fern", "suche kessel fern"):
        assert await anna.refusal(line) == "limit_reached"
    await anna.do("spiele kessel")
    assert await anna.refusal("pause") == "limit_reached"
    assert len(world.app.tables) == 2


async def test_an_erased_player_leaves_their_sleeping_games(world, threads_on_the_disk):
    first, second = await begun(world)
    leaver = await world.back(first, "wechsle 1", "sage geheim", f"post {second} hallo", "halle")
    await leaver.do("konto loeschen")
    await leaver.type(PASSWORD)
    assert await is_over(world)
    assert first not in "".join(world.database.writer.iterdump())


async def test_a_damaged_game_holds_up_no_other_deadline(world, caplog):
    anna, bert = await world.account("Anna"), await world.account("Bert")
    for _ in range(2):
        await anna.do("fordere bert zu kessel fern")
        await bert.do("annehmen", "halle")
    world.database.writer.execute("UPDATE rounds SET round = 'x' WHERE id = 1")
    await world.clock.advance(3 * DAY + 1)
    assert await world.database.read(parking.all_ids) == [1]
    assert "the clocks of game 1 cannot be looked at" in caplog.text
    caplog.clear()


async def test_two_deadlines_at_once_end_a_game_once(world):
    await begun(world, "druiden", days=1)
    players = [await world.back(name, "wechsle 1") for name in NAMES]
    while len(players[0].state["turn"]) < 2:
        await world.play(players, 1)
    await world.clock.advance(DAY + 1)
    record = await world.database.read(archive.record, 1)
    assert [action.line for action in record.actions].count("!idle") == 1


async def test_a_move_during_the_end_of_a_vacation_keeps_its_deadline(world):
    first, second = await begun(world, "winzig", days=1)
    mover, away = await world.back(first, "wechsle 1"), await world.back(second, "urlaub 20")
    world.disk.hold()
    await mover.type("behalte")
    await away.type("urlaub aus")
    world.disk.release()
    world.disk.hold()
    await settle()  # the next roll is made while the vacation is being saved
    world.disk.release()
    await world.clock.advance(DAY + 10)
    assert await is_over(world)


async def test_someone_without_a_connection_at_the_start_keeps_no_place(world):
    anna = await world.account("Anna", "eroeffne eladin", "mitspielen", "uhr fern")
    bert = await world.account("Bert", "gehe tisch100", "mitspielen")
    await bert.drop()
    await anna.do("starten", "halle")
    assert not world.app.roster.named("Bert")
    assert (await world.back("Bert")).last("Room.Info")["id"] == "halle"


async def test_a_game_that_someone_was_not_let_into_soon_sleeps_again(world):
    await begun(world)
    player = await world.account("Cora", "spiele eladin")
    assert await player.refusal("wechsle 1") == "still_playing"
    await world.clock.advance(10)
    assert world.app.tables.get(1) is None


async def test_what_is_answered_automatically_does_not_depend_on_a_hand(world):
    edition, answers = world.app.rooms.edition("druiden"), Counter()
    rules, cards = edition.rules, list(edition.rules.kit.cards)
    for number in range(4):
        match = Match.begin(edition, default_roles(edition.game, range(3)), bytes([number]) * 32)
        while turn := rules.turn(match.state):
            state, seat = match.state, turn[0]
            hands = tuple(h and tuple(world.random.choices(cards, k=len(h))) for h in state.hands)
            line = rules.automatic(state, seat)
            assert line == rules.automatic(replace(state, hands=hands), seat)
            answers[state.question.kind, line is not None] += 1
            match = match.play(seat, line or world.random.choice(rules.legal(state, seat)))
    assert {("roll", True), ("roll", False), ("move", False), ("vote_spell", False)} <= {*answers}
