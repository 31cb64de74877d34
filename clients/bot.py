#!/usr/bin/env python3
"""Play with random legal moves: one game as a guest, or every challenge to an account.

Change `choose` to play better.
"""

import argparse
import json
import os
import random
import socket
import sys
import time
from typing import Any

Data = dict[str, Any]

PASSWORD_VARIABLE = "TAFELRUNDE_PASSWORD"
SILENT_SECONDS = 60
"""After this long without a message, a line shows whether the server is still there."""
LONGEST_PAUSE_SECONDS = 60


def choose(state: Data) -> str:
    """One of the lines in `legal`. The position is in `state["view"]`."""
    return str(random.choice(state["legal"]))


class Connection:
    """JSON lines over a socket. It keeps the latest data of each package."""

    def __init__(self, server: socket.socket) -> None:
        self._server, self._unread = server, b""
        self.latest: dict[str, Data] = {}
        self.challenges: dict[int, Data] = {}
        self.require("ausgabe json")

    def read(self) -> str:
        """Wait for the next message, and give the name of its package."""
        while True:
            while b"\n" not in self._unread:
                if not (received := self._server.recv(65536)):
                    raise ConnectionError("The server closed the connection.")
                self._unread += received
            line, _, self._unread = self._unread.partition(b"\n")
            if line.startswith(b'{"package"'):  # the greeting is no message
                break
        message = json.loads(line)
        package, data = str(message["package"]), message["data"]
        self.latest[package] = data
        if package == "Game.Challenge":
            self.challenges[data["number"]] = data
        return package

    def do(self, line: str) -> Data:
        """Send a line, and give its `Command.Done`."""
        self._server.sendall(f"{line}\n".encode())
        while self.read() != "Command.Done":
            pass
        return self.latest["Command.Done"]

    def require(self, *lines: str) -> None:
        for line in lines:
            if not (done := self.do(line))["ok"]:
                if done["code"] in ("busy", "not_saved"):
                    raise ConnectionError(done["text"])
                sys.exit(f"{done['code']}: {done['text']}")

    def move(self, state: Data) -> None:
        """Answer a state. The prefix takes the line to its game, and makes a late one harmless."""
        done = self.do(f"@{state['id']}:{state['seq']} {choose(state)}")
        if done.get("code") not in (None, "stale"):
            time.sleep(1)


def play_one_game(server: Connection, room: str, bots: int) -> None:
    server.require("gast", f"gehe {room}", "mitspielen", *["bot"] * bots, *["starten"] * bool(bots))
    game_id = None
    while True:
        state = server.latest["Game.State"]
        if state["you"] is not None:
            game_id = state["id"]
        if state["phase"] == "over" and state["id"] == game_id:
            print(json.dumps({"id": game_id, "you": state["you"], "result": state.get("result")}))
            return
        if state["legal"]:
            server.move(state)
        else:
            server.read()


def play_all_games(server: Connection) -> None:
    """Accept every challenge, and move wherever the account is to act."""
    name = server.latest["Char.Name"]["name"]
    server.require("verfolge an")
    while True:
        while server.challenges:
            number, challenge = server.challenges.popitem()
            is_asked = challenge["status"] == "open" and name in challenge["undecided"]
            if is_asked and not server.do(f"annehmen {number}")["ok"]:
                server.do(f"ablehnen {number}")
        games = server.latest.pop("Game.List", {"games": []})["games"]
        for game_id in (game["id"] for game in games if game["your_turn"]):
            while server.do(f"vorschau brett {game_id}")["ok"]:
                if not (state := server.latest["Game.Board"]["state"])["legal"]:
                    break
                server.move(state)
        if not (server.challenges or "Game.List" in server.latest):
            try:
                server.read()
            except TimeoutError:
                server.do("partien laufend")


def stay_connected(address: tuple[str, int], login: str) -> None:
    pause = 1
    while True:
        try:
            with socket.create_connection(address, SILENT_SECONDS) as connected:
                server = Connection(connected)
                server.require(login)
                pause = 1
                play_all_games(server)
        except OSError as error:
            print(f"{error} Trying again in {pause} s.", file=sys.stderr)
        time.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("host")
    parser.add_argument("port", type=int)
    way = parser.add_mutually_exclusive_group(required=True)
    way.add_argument("room", nargs="?", help="such as eladin or druiden")
    way.add_argument("--account", metavar="NAME", help=f"its password is in ${PASSWORD_VARIABLE}")
    parser.add_argument("--bots", type=int, default=1, help="0 waits for others to start the game")
    args = parser.parse_args()
    if args.account:
        if not (password := os.environ.get(PASSWORD_VARIABLE)):
            parser.error(f"put the account's password into {PASSWORD_VARIABLE}")
        stay_connected((args.host, args.port), f"verbinde {args.account} {password}")
    try:
        with socket.create_connection((args.host, args.port)) as connected:
            play_one_game(Connection(connected), args.room, args.bots)
    except OSError as error:
        sys.exit(f"{args.host}:{args.port}: {error}")


if __name__ == "__main__":
    main()
