"""The real server over real sockets."""

import random
import resource

import pyte
import pytest

from tests.world import PASSWORD


def play_out(clients):
    chance = random.Random(0)
    for client in clients:
        client.wait_for("Game.State", lambda state: state["phase"] == "running")
    while clients[0].state["phase"] == "running":
        mover = next(client for client in clients if client.state["legal"])
        mover.send(chance.choice(mover.state["legal"]))
        for client in clients:
            client.wait_for("Game.State")
    return clients[0].state["result"]


def start_game(server, room):
    clients = [server.account(name, f"gehe {room}", "mitspielen") for name in ("Anna", "Bert")]
    clients[0].send("starten")
    return clients


@pytest.mark.parametrize(
    ("room", "game"), [("eladin", "eladin"), ("druiden", "druiden"), ("winzig", "kessel")]
)
def test_a_whole_game_is_on_the_bestenliste_after_a_restart(server, room, game):
    clients = start_game(server.start(), room)
    result = play_out(clients)
    earned = {p["name"]: result["points"][p["seat"]] for p in clients[0].state["players"]}
    assert server.stop() == 0
    entries = server.start().script("gast", f"best {game}").latest["Game.Leaderboard"]["entries"]
    assert {entry["name"]: entry["points"] for entry in entries} == earned
    assert [entry["games"] for entry in entries] == [1, 1]


def test_an_idle_player_is_warned_and_removed(server):
    server.configure(idle={"warn_seconds": 0.05, "kick_seconds": 0.1})
    anna, _ = start_game(server.start(), "eladin")
    warning = anna.wait_for("Game.Event", lambda event: event["type"] == "idle_warning")
    removal = anna.wait_for("Game.Event")
    assert (removal["type"], removal["seat"]) == ("removed", warning["seat"])
    assert anna.wait_for("Game.State")["result"]["winners"] == [2 - warning["seat"]]


def test_each_player_has_a_colour_and_the_board_is_the_same_without(server):
    server.start()
    for name, race in (("Bert", "e"), ("Cora", "z"), ("Dirk", "x")):
        server.account(name, "gehe eladin", f"mit {race}")
    anna = server.connect()
    anna.send(f"erstelle Anna {PASSWORD}", "gehe eladin", "mitspielen", "starten", "sag los")
    anna.until(b"Du sagst: los")

    def look(output):
        anna.send(f"ausgabe {output}", "stand", "sag fertig")
        screen = pyte.Screen(80, 24)
        pyte.ByteStream(screen).feed(anna.until(b"fertig"))
        top = next(n for n, row in enumerate(screen.display) if "-----  o o o  -----" in row)
        pieces = [screen.buffer[top + row][column] for row in (1, 8) for column in (4, 18)]
        return [row[2:23] for row in screen.display[top + 1 : top + 11]], pieces

    coloured, pieces = look("ansi")
    uncoloured, plain_pieces = look("text")
    assert coloured == uncoloured
    assert [piece.data for piece in pieces] == ["1", "E", "X", "Z"]
    assert len({piece.fg for piece in pieces} - {"default"}) == 4
    assert {piece.fg for piece in plain_pieces} == {"default"}


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
def test_writes_that_really_fail_pause_the_game_and_lose_nothing(server):
    clients = start_game(server.start(), "eladin")
    for client in clients:
        client.wait_for("Game.State", lambda state: state["phase"] == "running")
    mover = next(client for client in clients if client.state["legal"])
    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, limits[1]))
    mover.send("wuerfel")
    assert mover.wait_for("Command.Done", lambda done: not done["ok"])["code"] == "not_saved"
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
    mover.do("wuerfel")
    assert mover.state["seq"] == 2


def test_a_game_goes_on_while_the_server_is_out_of_file_descriptors(server):
    server.configure(limits={"connections_per_address": 0})
    server.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)))
    anna = server.account("Anna", "gehe winzig", "mitspielen", "bot")
    crowd = [server.connect() for _ in range(80)]
    assert b"voll" in crowd[-1].until(b"\n")
    anna.send("starten")
    while anna.wait_for("Game.State")["phase"] != "over":
        anna.send(*anna.state["legal"][:1])
    assert anna.state["result"]["winners"]
