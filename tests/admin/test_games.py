import json

from tafelrunde.admin.status import MOST_ROWS
from tafelrunde.features.records import queries as records_queries
from tafelrunde.store import archive, standings


async def test_status_counts_players_tables_and_commands(world, operator):
    assert (await operator.do("status"))["latency_ms"] is None
    await world.game()
    await world.script("gast", "gehe druiden", "mitspielen")
    await world.connect()
    status = await operator.do("status")
    counts = ("players", "connections", "tables", "running_games", "sign_ups", "commands")
    assert [status[key] for key in counts] == [3, 4, 3, 1, 1, 13]
    assert status["commands_per_second"] == 1.3
    assert status["memory_bytes"] > 2**20


async def test_who_and_tables_list_and_filter(world, operator):
    await world.game(bots=1)
    await world.script("gast Jürgen", address="192.0.2.7")
    await world.clock.advance(5)
    assert (await operator.do("who JÜ"))["rows"] == [
        {
            "name": "Jürgen",
            "guest": True,
            "address": "192.0.2.7",
            "room": "halle",
            "playing": False,
            "online_seconds": 5,
            "idle_seconds": 5,
        }
    ]
    assert [row["name"] for row in (await operator.do("who 127."))["rows"]] == ["Anna", "Bert"]
    assert (await operator.do("tables"))["total"] == 3
    (row,) = (await operator.do("tables running"))["rows"]
    assert (row["table"], row["players"]) == ("eladin", ["Anna", "Bert", "Bot-Gawan"])


async def test_a_long_list_is_cut_unless_all_is_asked_for(world, operator):
    for number in range(260):
        await world.script(f"gast Gast{number}")
    some, everyone = await operator.do("who"), await operator.do("who --all")
    assert (some["total"], len(some["rows"])) == (260, MOST_ROWS)
    assert len({row["name"] for row in everyone["rows"]}) == 260


async def test_show_gives_what_a_spectator_sees_and_no_secret(world, operator):
    players = await world.game("druiden")
    spectator = await world.script("gast", "gehe druiden")
    room = world.app.rooms.get("druiden")
    while not any(player.state["view"]["hand"] for player in players):
        await world.play(players, 1)
        assert room.running
    await spectator.do("mitspielen", "stand")
    reply = await operator.ask("show Steinkreis")
    assert reply["data"]["game_state"] == spectator.state
    assert spectator.state["view"]["hand"] == []
    assert "\x1b" not in reply["text"]
    for seed in (room.table.game.setup.seed, room.next_game.seed):
        assert seed.hex() not in json.dumps(reply)


async def test_show_knows_free_and_unknown_tables(operator):
    assert (await operator.do("show eladin"))["game_state"]["phase"] == "lobby"
    assert "no table" in await operator.failure("show halle")


async def test_an_aborted_game_is_kept_and_not_counted(world, operator):
    anna, _ = await world.game()
    game_id = (await operator.do("abort eladin"))["id"]
    assert anna.events("game_over")[-1]["ending"] == "aborted"
    assert (await world.database.read(archive.record, game_id)).result is None
    assert "is over (aborted)" in (await operator.ask("show eladin"))["text"]
    assert "no game is running" in await operator.failure("abort eladin")


async def test_points_are_set_added_and_reset(world, operator):
    await world.account("Anna")

    async def listed(game, list_=standings.MAIN):
        return [
            e.points for e in await world.database.read(records_queries.top, game, list_, 9, None)
        ]

    for amount, total in (("40", 40), ("+5", 45), ("-15", 30), ("7", 7)):
        assert (await operator.do(f"points eladin anna {amount}"))["points"] == total
    await operator.do("points eladin Anna 3 --solo")
    await operator.do("points druiden Anna 9")
    assert (await listed("eladin"), await listed("eladin", standings.SOLO)) == ([7], [3])
    assert "not a number" in await operator.failure("points eladin Anna 1e3")
    assert "eladin, druiden" in await operator.failure("reset schach")
    await operator.do("reset eladin")
    assert (await listed("eladin"), await listed("druiden")) == ([], [9])


async def test_tournaments_are_listed_and_aborted(world, operator):
    anna = await world.account("Anna", "turnier neu eladin 2 Pokal", "turnier 1 mit")
    assert "no open tournament" in await operator.failure(["tournaments", "2", "--abort"])
    assert [row["name"] for row in (await operator.do(["tournaments"]))["rows"]] == ["Pokal"]
    await operator.do(["tournaments", "1", "--abort"])
    await anna.do("turnier 1")
    assert anna.last("Game.Tournament")["aborted"]


async def test_a_sleeping_game_is_shown_and_aborted(world, operator):
    anna = await world.account("Anna", "spiele eladin", "pause", "halle")
    assert (await operator.do(["status"]))["parked_games"] == 1
    assert (await operator.do(["show", "partie1"]))["state"] == "parked"
    await operator.do(["abort", "partie1"])
    await anna.do("partie 1")
