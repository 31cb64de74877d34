#!/usr/bin/env python3
"""Play one game as a guest, with random legal moves. Change `choose` to play better."""

import argparse
import json
import random
import socket
import sys
from typing import Any


def choose(state: dict[str, Any]) -> str:
    """One of the lines in `legal`. The position is in `state["view"]`."""
    return str(random.choice(state["legal"]))


def play(server: socket.socket, setup: list[str]) -> dict[str, Any]:
    """Send the setup lines, play the game that follows, and give its last state."""
    state: dict[str, Any] = {}
    game_id = None
    waiting = True  # for the Command.Done of the last line sent
    server.sendall(b"ausgabe json\n")
    for line in server.makefile("rb"):
        if not line.startswith(b'{"package"'):
            continue  # the greeting
        message = json.loads(line)
        package, data = message["package"], message["data"]
        if package == "Game.State":
            state = dict(data)
            if state["you"] is not None:
                game_id = state["id"]
            if state["phase"] == "over" and state["id"] == game_id:
                return state
        elif package == "Command.Done":
            waiting = False
            if not data["ok"] and not state.get("legal"):
                sys.exit(f"{data['code']}: {data['text']}")
        if not waiting and (setup or state.get("legal")):
            server.sendall(f"{setup.pop(0) if setup else choose(state)}\n".encode())
            waiting = True
    sys.exit("The server closed the connection.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("host")
    parser.add_argument("port", type=int)
    parser.add_argument("room", help="such as eladin or druiden")
    parser.add_argument("--bots", type=int, default=1, help="0 waits for others to start the game")
    args = parser.parse_args()
    start = ["bot"] * args.bots + ["starten"] if args.bots else []
    try:
        with socket.create_connection((args.host, args.port)) as connection:
            last = play(connection, ["gast", f"gehe {args.room}", "mitspielen", *start])
    except OSError as error:
        sys.exit(f"{args.host}:{args.port}: {error}")
    print(json.dumps({"id": last["id"], "you": last["you"], "result": last.get("result")}))
