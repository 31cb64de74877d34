"""The worked example of docs/dice.md is true, by the page's own checker and by ours."""

import argparse
import json
import re
from pathlib import Path

from tafelrunde.game import Chance
from tafelrunde.game.chance import salt_of
from tafelrunde.play import verify

PAGE = (Path(__file__).parents[2] / "docs/dice.md").read_text(encoding="utf-8")
BLOCKS = dict(re.findall(r"```(\w+)\n(.*?)```", PAGE, re.DOTALL))
RECORD = json.loads(BLOCKS["json"])
SEED, WORDS = bytes.fromhex(RECORD["seed"]), RECORD["words"]


def test_the_table_follows_from_the_pages_code_and_from_the_servers():
    checker = {}
    exec(BLOCKS["python"], checker)
    salt, _, _, *rows = (line.split() for line in BLOCKS["text"].splitlines())
    assert salt[1] == salt_of(WORDS).hex()
    numbers, stream = checker["numbers"](SEED, WORDS), checker["numbers"](SEED, WORDS)
    chance = Chance(SEED, salt_of(WORDS))
    for _, first_bytes, number, sides, draw in rows:
        assert int(first_bytes, 16) == int(number) == next(numbers)
        assert int(draw) == checker["draw"](stream, int(sides)) == chance.roll(int(sides))
    rolls = [roll for action in RECORD["actions"] for roll in action.get("chance", [])]
    assert chance.drawn == RECORD["setup_chance"] + rolls


def test_the_shuffle_is_as_told():
    chance = Chance(SEED, salt_of(WORDS))
    order = " ".join(chance.shuffled("ABCD"))
    assert "draw {}, {} and {}, and give {}.".format(*chance.drawn, order) in " ".join(PAGE.split())


def test_verify_prints_what_the_page_shows(tmp_path, capsys):
    path = tmp_path / "partie-7.json"
    path.write_text(BLOCKS["json"], encoding="utf-8")
    assert verify.run(argparse.Namespace(record=path, game=[])) == 0
    assert capsys.readouterr().out == BLOCKS["console"].partition("\n")[2]
