import asyncio
from collections import Counter
from types import SimpleNamespace

import pytest

from bench import drive, questions, seating, tables
from bench.client import PROMPT_MARK
from bench.crowd import kind_of
from bench.drive import Sample
from bench.fault import Fault
from bench.games import GameTable
from bench.rows import percentile, row

DONE = b'{"package":"Command.Done","data":{"ok":true}}\r\n'
SWAP = b"Welche Figuren tauschen die Felder? Tippe zwei Nummern.\r\n"


class FakeClient:
    def __init__(self, output):
        self.output = output
        self.sent = []
        self.write = self.sent.append


def state(*legal):
    listed = ",".join(f'"{line}"' for line in legal)
    return f'{{"package":"Game.State","data":{{"legal":[{listed}]}}}}\r\n'.encode()


def json_table():
    first, second = FakeClient("json"), FakeClient("json")
    table = GameTable("druiden", "tisch100", [first, second])
    first.sink(state() + DONE)
    return table, first, second


def test_latency_counts_from_when_a_line_was_due(monkeypatch):
    member = FakeClient("text")
    table = tables.ChatTable([member])
    table.due(10)
    table.due(11)
    assert len(member.sent) == 1
    for now in (15, 16):
        monkeypatch.setattr(tables, "perf_counter", lambda now=now: now)
        member.sink(tables.CHAT_LINE)
    assert table.latencies == [5, 5]
    assert table.at_rest


def test_a_chat_line_is_done_when_all_have_it():
    members = [FakeClient("text") for _ in range(4)]
    table = tables.ChatTable(members)
    table.allow(1)
    for member in members:
        assert table.done == 0
        member.sink(tables.CHAT_LINE)
    assert table.done == 1


def test_a_state_older_than_the_own_action_asks_nothing():
    table, _, second = json_table()
    second.sink(state("stimme mond"))
    table.allow(5)
    second.sink(state("stimme mond"))
    second.sink(state() + DONE)
    assert second.sent == [b"stimme mond\r\n"]
    assert table.done == 1


def test_a_refused_action_is_not_counted_and_fails_the_run():
    table, _, second = json_table()
    second.sink(state("wuerfel"))
    table.allow(1)
    second.sink(DONE.replace(b"true", b"false"))
    assert table.done == 0
    with pytest.raises(Fault, match="refused"):
        asyncio.run(drive.settle([table]))


@pytest.mark.parametrize("stored", [0, 2])
def test_an_action_lost_or_stored_twice_fails_the_run(stored):
    table, _, _ = json_table()
    table.done = 1
    server = SimpleNamespace(stored_actions=lambda: Counter(tisch100=stored))
    with pytest.raises(Fault, match=f"{stored} actions are stored"):
        seating.check_stored(server, [table])


def test_an_opener_typed_in_text_is_not_expected_in_the_store():
    client = FakeClient("text")
    table = GameTable("druiden", "tisch100", [client])
    client.sink(b"Du bist dran: 1) 'gib fluch'\r\n> " + PROMPT_MARK)
    table.allow(2)
    client.sink(b"Du bist dran: Welche Karte noch?\r\n  1) Raub\r\n> " + PROMPT_MARK)
    client.sink(b"Du bist dran: 1) 'wuerfel'\r\n> " + PROMPT_MARK)
    server = SimpleNamespace(stored_actions=lambda: Counter(tisch100=1))
    assert (table.done, seating.check_stored(server, [table])) == (2, 1)


@pytest.mark.parametrize(
    ("game", "question", "answers"),
    [
        ("eladin", b"Tippe 'wuerfel' oder 'w'.", [b"wuerfel"]),
        ("eladin", b"  'ziehe 1': vor.\r\n  'ziehe 3': etwa '1'.", [b"ziehe 1", b"ziehe 3"]),
        ("druiden", b"(Runde 3): 1) 'wuerfel'", [b"1"]),
        ("druiden", b"mit 3: 1) a1  2) b2 (hat 4) \r\n  3) c3", [b"1", b"2", b"3"]),
        ("druiden", SWAP + b"  1) A auf a1  2) B auf a1\r\n  3) C auf b2", [b"1 3", b"2 3"]),
    ],
)
def test_answers_are_read_from_the_text(game, question, answers):
    assert questions.offered(game, question) == answers


def test_each_game_gets_both_outputs():
    kinds = Counter(kind_of(number, 0.25) for number in range(80))
    assert kinds == {
        ("eladin", "text"): 30,
        ("eladin", "json"): 30,
        ("druiden", "text"): 10,
        ("druiden", "json"): 10,
    }


def test_percentile():
    assert percentile(range(200, 0, -1), 0.99) == 198
    assert percentile([7], 0.99) == 7


@pytest.mark.parametrize(
    ("server", "generator", "lateness", "limited"),
    [
        (0.6, 1.0, [], True),
        (1.0, 0.9, [], False),
        (0.5, 0.5, [0.02], True),
        (0.5, 0.5, [0.001], False),
    ],
)
def test_a_row_says_when_the_generator_was_the_limit(server, generator, lateness, limited):
    sample = Sample(1, 10, 0, server, generator, [0.03] * len(lateness), lateness)
    (note,) = row("measure", "load", "result", runs={"server": [sample]}).notes
    assert ("GENERATOR WAS THE LIMIT" in note) == limited


def test_a_late_generator_is_not_blamed_for_a_server_that_is_far_later():
    sample = Sample(1, 10, 0, 1.0, 0.2, latencies=[2.0], lateness=[0.02])
    (note,) = row("measure", "load", "result", runs={"server": [sample]}).notes
    assert "GENERATOR WAS THE LIMIT" not in note


def test_a_shout_is_no_answer_but_may_come_with_one():
    client = FakeClient("text")
    table = GameTable("eladin", "tisch100", [client])
    client.sink(b"Du bist dran: Tippe 'ziehe'.\r\n> \xff\xf9")
    table.allow(1)
    client.sink(b"\r\nHerold ruft: Hallo zusammen\r\n> \xff\xf9")
    assert table.done == 0
    client.sink(b"Herold ruft: Hallo zusammen\r\nDu ziehst Figur 1.\r\n")
    assert table.done == 1
