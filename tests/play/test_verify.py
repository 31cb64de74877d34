import argparse
import json
import sys
import textwrap
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tafelrunde.config.loader import default_rooms
from tafelrunde.play import verify as command
from tafelrunde.play.edition import current_edition
from tafelrunde.play.record import Action, checksum
from tafelrunde.play.replay import Mismatch, replay
from tafelrunde.play.verify import verify
from tests.play.games import as_json, record_of

KESSEL = current_edition("tests.tinygame", {}, Path())
RECORD = record_of(KESSEL, seats=(0, 2))
TEXT = msgspec.json.encode(RECORD).decode()
MESSAGE = f'{{"package":"Game.Record","data":{TEXT}}}'


def with_actions(record, actions, **changes):
    return replace(record, actions=tuple(actions), checksum=checksum(actions), **changes)


def with_action(record, index, **changes):
    actions = list(record.actions)
    actions[index] = replace(actions[index], **changes)
    return replace(record, actions=tuple(actions))


@pytest.fixture
def check(tmp_path, capsys):
    def check(contents, flags=("--game", "tests.tinygame")):
        if not isinstance(contents, str | bytes):
            contents = msgspec.json.encode(contents)
        path = tmp_path / "r.json"
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        parser = argparse.ArgumentParser()
        command.add_arguments(parser)
        status = command.run(parser.parse_args([str(path), *flags]))
        return status, "".join(capsys.readouterr())

    return check


def test_replay_gives_the_set_up_and_then_each_action():
    first, *rest = replay(RECORD)
    assert first.state.sums == (0, None, 0)
    assert [match.drawn for match in rest] == [action.chance for action in RECORD.actions]
    assert as_json(KESSEL.rules.result(rest[-1].state)) == RECORD.result


@pytest.fixture(scope="module", params=[*(room.game for room in default_rooms()), "tests.tinygame"])
def record(request):
    edition = current_edition(request.param, {}, Path())
    return record_of(edition, edition.game.seating(2))


class TestEveryGame:
    def test_a_true_record_holds(self, record, check):
        status, output = check(record)
        assert status == 0
        assert record.commitment in output
        assert "Words: Mistel und Mond" in output

    def test_a_changed_roll_is_caught(self, record):
        index, (roll, *rest) = next((i, a.chance) for i, a in enumerate(record.actions) if a.chance)
        wrong = roll % 6 + 1
        message = f"action {index + 1} .*draw 1: the record has {wrong}, the seed gives {roll}"
        with pytest.raises(Mismatch, match=message):
            verify(with_action(record, index, chance=(wrong, *rest)))

    def test_a_move_changed_to_another_legal_one_is_caught(self, record):
        changed = [
            (index, line)
            for index, (match, action) in enumerate(zip(replay(record), record.actions))  # noqa: B905
            for line in match.edition.rules.legal(match.state, action.seat)
            if line != action.line
        ]
        for index, line in (changed[0], changed[-1]):
            with pytest.raises(Mismatch):
                verify(with_action(record, index, line=line))

    def test_a_changed_seed_is_caught(self, record):
        with pytest.raises(Mismatch, match="the seed does not match the commitment"):
            verify(replace(record, seed="ff" + record.seed[2:]))

    def test_a_changed_result_is_caught(self, record):
        with pytest.raises(Mismatch, match=r"result.winners: the record has \[\], the rules give"):
            verify(replace(record, result=record.result | {"winners": []}))


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        (replace(RECORD, words=("anders",)), "the seed gives"),
        (replace(RECORD, words=("a\nb",)), "line break"),
        (replace(RECORD, seed="abc"), "not 64 hexadecimal digits"),
        (replace(RECORD, setup_chance=()), "the set-up, draw 1: the record has nothing"),
        (replace(RECORD, checksum="0"), "the checksum is not that of the actions"),
        (replace(RECORD, players=RECORD.players[:1]), "for 2 to 3 players"),
        (replace(RECORD, players=RECORD.players[:1] * 2), "seat 0 does not exist or is taken"),
        (replace(RECORD, settings={"turns": 0}), "the settings are not valid"),
        (replace(RECORD, result=None), "result: the record has null"),
        (replace(RECORD, result=RECORD.result | {"prize": 1}), "result.prize"),
        (replace(RECORD, ending="aborted", result=None), "played to its end"),
        (replace(RECORD, ending="abandoned"), "not only bots are left"),
        (with_action(RECORD, 0, line="behalte"), r"action 1 .* refuse it \(roll_first\)"),
        (with_action(RECORD, 0, seat=1, line="!left"), "nobody is in that seat"),
        (with_actions(RECORD, RECORD.actions[:-1]), "the game is not over"),
        (with_actions(RECORD, [*RECORD.actions, Action(0, "!left")]), "already over"),
    ],
)
def test_the_first_difference_is_named(changed, message):
    with pytest.raises(Mismatch, match=message):
        verify(changed)


@pytest.mark.parametrize("ending", ["aborted", "failed"])
def test_a_stopped_game_has_no_result(ending, check):
    stopped = with_actions(RECORD, RECORD.actions[:3], ending=ending)
    assert check(stopped)[0] == 1
    assert check(replace(stopped, result=None))[0] == 0


def test_an_abandoned_game_has_the_result_of_that_moment(check):
    whole = record_of(KESSEL, seats=(0, 1, 2))
    players = tuple(replace(player, bot=player.seat != 1) for player in whole.players)
    result = {"winners": [], "scores": [0, None, 0], "points": [0, None, 0]}
    left = with_actions(whole, [Action(1, "!idle")], players=players, ending="abandoned")
    assert check(left)[0] == 1
    assert check(replace(left, result=result))[0] == 0


@pytest.mark.parametrize(
    "contents",
    [
        MESSAGE + "\r\n",
        f'> partie 7 export {{\n{MESSAGE}\n{{"package":"Command.Done","data":{{"ok":true}}}}\n> ',
        "\r\n".join(textwrap.wrap(TEXT, 37, drop_whitespace=False)),
        json.dumps(json.loads(TEXT), indent=2),
        TEXT.encode("utf-16"),
        TEXT.encode("latin-1"),
    ],
    ids=["message", "log", "wrapped", "indented", "utf-16", "latin-1"],
)
def test_a_record_is_found_however_it_was_saved(contents, check):
    status, output = check(contents)
    assert (status, "Players: Anna, Clara" in output) == (0, True)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("", "no game record"),
        ("[1]", "no game record"),
        ('{"a":' * 3000, "no game record"),
        (TEXT[:-40], "cut off or damaged"),
        (TEXT + TEXT.replace('"id":7', '"id":8'), "several records"),
        (TEXT.replace('"format":2', '"format":3'), "has format 3"),
        (TEXT.replace('"seed"', '"saat"'), "missing required field `seed`"),
        (TEXT.replace("Anna", "\\ud800"), "damaged"),
        (TEXT.replace('"rules_version":1', '"rules_version":9'), "no rules version 9"),
    ],
    ids=range(9),
)
def test_a_file_that_is_no_record_gets_one_line(contents, message, check):
    status, output = check(contents)
    assert (status, output.count("\n")) == (2, 1)
    assert message in output


def test_a_record_cannot_have_a_module_imported(check):
    status, output = check(replace(RECORD, game="this"), flags=())
    assert (status, "--game" in output, "this" in sys.modules) == (2, True, False)


def test_text_from_a_record_cannot_steer_the_terminal(check):
    players = tuple(replace(player, name="\x1b[2J\nVerified") for player in RECORD.players)
    for changed in (replace(RECORD, players=players), replace(RECORD, commitment="\x1b[2J\nV")):
        output = check(changed)[1]
        assert "\\x1b[2J\\nV" in output
        assert "\x1b" not in output


def test_odd_values_anywhere_give_a_verdict(check):
    random = Random(1)
    odd = [None, -1, 10**30, 1.5, "", "x", [], [[]], {}, {"winners": 1}, True]
    verdicts = set()
    for _ in range(200):
        data = json.loads(TEXT)
        holder = random.choice([data, data["settings"], data["result"], *data["players"]])
        holder = random.choice([holder, holder, random.choice(data["actions"])])
        holder[random.choice(list(holder))] = random.choice(odd)
        verdicts.add(check(json.dumps(data))[0])
    assert verdicts == {0, 1, 2}
