"""The shipped Python bot."""

import json
import socket
import subprocess
import sys

import pytest

from tests.process import PATIENCE_SECONDS, ROOT, ServerProcess
from tests.world import PASSWORD


def start_bot(port, *arguments):
    # -I and -S leave it the standard library alone.
    command = [sys.executable, "-I", "-S", ROOT / "clients" / "bot.py", "127.0.0.1", str(port)]
    return subprocess.Popen(
        [*command, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def finish(bot):
    try:
        return bot.communicate(timeout=3 * PATIENCE_SECONDS)
    finally:
        bot.kill()


def open_room(server, game):
    host = server.script("gast", f"eroeffne {game}")
    return host, host.latest["Room.Info"]["id"]


@pytest.mark.parametrize("game", ["eladin", "druiden"])
def test_it_finishes_a_game(shared, game):
    watcher, room = open_room(shared, game)
    bot = start_bot(shared.port, room)
    over = watcher.wait_for("Game.Event", lambda event: event["type"] == "game_over")
    printed, errors = finish(bot)
    assert (bot.returncode, errors, over["ending"]) == (0, "", "finished")
    result = watcher.wait_for("Game.State")["result"]
    assert json.loads(printed) == {"id": over["id"], "you": 0, "result": result}


def test_it_waits_for_a_person_to_start(shared):
    person, room = open_room(shared, "eladin")
    bot = start_bot(shared.port, room, "--bots", "0")
    person.wait_for("Game.State", lambda state: state["players"])
    person.do("mitspielen", "starten", "aussteigen")
    assert json.loads(finish(bot)[0])["result"]["winners"] == [0]


def test_it_names_a_refusal(shared):
    bot = start_bot(shared.port, "keller")
    assert finish(bot)[1].startswith("unknown_room: ")
    assert bot.returncode == 1


def test_it_names_a_port_where_no_server_listens():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        bot = start_bot(reserved.getsockname()[1], "eladin")
        [line] = finish(bot)[1].splitlines()
    assert "Connection refused" in line


def test_with_an_account_it_plays_every_challenge_and_comes_back(tmp_path, monkeypatch):
    monkeypatch.setenv("TAFELRUNDE_PASSWORD", PASSWORD)
    server = ServerProcess(tmp_path).start()
    server.account("Robo", "ende")
    server.account("Anna", "fordere robo zu kessel fern", "fordere robo zu kessel fern 2", "ende")
    bot = start_bot(server.port, "--account", "Robo")
    try:
        wait_for_turns(server, 2)
        server.kill()
        server.start(port=server.port)
        server.script(f"verbinde Anna {PASSWORD}", "fordere robo zu eladin fern", "ende")
        wait_for_turns(server, 3)
    finally:
        bot.kill()
        server.kill()
    assert "Trying again in 1 s." in bot.communicate()[1]


def wait_for_turns(server, count):
    """Until the bot has handed so many games to Anna."""
    anna = server.script(f"verbinde Anna {PASSWORD}", "verfolge an")
    while sum(game["your_turn"] for game in anna.latest["Game.List"]["games"]) < count:
        anna.wait_for("Game.List")
    for game in anna.latest["Game.List"]["games"]:
        anna.do(f"wechsle {game['id']}")
        while anna.state["legal"]:
            anna.do(anna.state["legal"][-1])
