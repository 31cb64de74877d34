import random

import pytest

from tafelrunde.commands.registry import BY_WORD, COMMANDS, GROUPS, When, verbs_of
from tafelrunde.commands.reserved import RESERVED
from tests import tinygame
from tests.world import settle, to_act

SPELLINGS = {
    "kurzregeln": "kurzr",
    "liste": "list",
    "mitspielen": "mit",
    "starten": "start",
    "aussteigen": "aussteig",
    "bestenliste": "best",
    "modus": "mod",
}


@pytest.mark.parametrize(("word", "shortest"), SPELLINGS.items())
def test_every_prefix_from_the_shortest_form_works(word, shortest):
    assert {BY_WORD[word[:n]] for n in range(len(shortest), len(word) + 1)} == {BY_WORD[word]}
    assert BY_WORD.get(shortest[:-1]) is not BY_WORD[word]


async def test_no_game_verb_is_hidden_by_a_server_command(world):
    for edition in world.app.rooms.editions.values():
        assert not verbs_of(edition.game).keys() & BY_WORD.keys()


async def test_a_games_verb_beats_a_newer_server_command_in_its_room(world, monkeypatch):
    monkeypatch.setitem(BY_WORD, "behalte", BY_WORD["wer"])
    mover = to_act(await world.game("winzig"))
    assert await mover.refusal("behalte") == "roll_first"
    assert "Personen sind da" in await (await world.person("Cora")).type("behalte")


def test_the_reserved_words_are_commands_and_their_list_is_closed():
    assert BY_WORD.keys() >= RESERVED
    assert len(RESERVED) == 91


async def test_case_blanks_and_umlauts_make_no_difference(world):
    anna = await world.account("Anna", "  RÄUME ", "Gehe    Eladin-STUBE")
    assert anna.last("Room.Info")["id"] == "eladin"


async def test_a_typo_gets_a_suggestion(world):
    anna = await world.person("Anna", "gehe eladin")
    assert "Meintest du 'wuerfeln'?" in await anna.type("wuerfenl")
    assert "Meintest du 'schaue'?" in await anna.type("schuae")
    assert "Meintest du 'druiden'?" in await anna.type("gehe driuden")
    assert "'kommandos' zeigt alle" in await anna.type("xyzzy")


@pytest.mark.parametrize("line", ["wuerfel", "ziehe 1", "mitspielen", "stand", "bot"])
async def test_a_game_command_in_the_hall_says_where_to_go(world, line):
    anna = await world.account("Anna")
    assert await anna.refusal(line) == "wrong_room"
    assert "'gehe eladin'" in anna.last("Command.Done")["text"]


async def test_help_comes_from_the_registry(world):
    anna = await world.person("Anna", "gehe eladin", width=250)
    overview = await anna.type("kommandos alle")
    for entry in COMMANDS:
        if entry.group in GROUPS:
            assert (entry.help in overview) == (entry.when is not When.LOGGED_OUT)
        else:
            topic = f"hilfe {entry.group.lower()}"
            assert topic in overview
            assert entry.help in await anna.type(topic)
        assert entry.help in await anna.type(f"hilfe {entry.usage.split()[0]}")
    assert "ziehe" in overview
    assert "Meintest du 'hilfe siegel'?" in await anna.type("hilfe sigel")


async def test_long_help_is_paged_and_the_pager_swallows_no_command(world):
    whole = await (await world.person("Bert")).type("kommandos")
    anna = await world.person("Anna", height=12)
    pages = [await anna.type("kommandos")]
    while "(Weiter" in pages[-1]:
        pages.append(await anna.type(""))
    assert len(pages) > 2
    assert all(page.count("\n") < 12 for page in pages)
    assert "".join(pages).replace("(Weiter mit der Eingabetaste.)\n> ", "") == whole
    assert "Du sagst: hallo" in await anna.type("kommandos", "sag hallo")
    assert await anna.type("") == "> "


async def test_one_write_answers_a_command(world):
    anna = await world.person("Anna", "gehe eladin", "mitspielen", "bot")
    anna.writes.clear()
    await anna.type("starten")
    assert len(anna.writes) == 1


@pytest.mark.parametrize("seed", range(3))
async def test_fuzzed_lines_get_one_answer_each_and_raise_nothing(world, seed):
    chance = random.Random(seed)
    editions = world.app.rooms.editions
    verbs = sorted(word for e in editions.values() for word in verbs_of(e.game))
    firsts = sorted(BY_WORD.keys() - {"ende", "quit", "exit", "logout", "einschlafen"})
    firsts = [word for word in firsts if word not in ("ausgabe", "passwort")]
    firsts += [*verbs * 3, "1", "2", "x", "!", "z1", "bitte"]
    odd = ["", "-1", "0", "9" * 30, "²", "٣", "%s", "{0}", "'; DROP TABLE accounts; --", "ß" * 300]
    arguments = [*odd, *editions, "1", "2", "3", "an", "aus", "weg", "mit", "anna", "a1", "export"]
    players = [
        *await world.game("eladin", ("Anna", "Bert")),
        *await world.game("druiden", ("Cora", "Dirk")),
        await world.script("gast"),
    ]
    for _ in range(1500):
        first = chance.choice(firsts)
        if first.startswith(("aussteig", "aufgeb")) and chance.random() < 0.9:
            continue
        line = " ".join([first, *chance.choices(arguments, k=chance.choice((0, 0, 1, 1, 2, 3)))])
        assert await chance.choice(players).refusal(line) not in ("internal_error", "game_stopped")


async def test_fuzzed_lines_at_the_first_prompt_raise_nothing(world):
    chance = random.Random(7)
    words = ["gast", "erstelle", "verbinde", "hilfe", "grafik", "ja", "Anna", "geheim123", "", "ÿ'"]
    visitor = await world.script()
    for _ in range(600):
        visitor.session.line_received(" ".join(chance.choices(words, k=chance.randint(1, 3))))
        await world.clock.advance(8)
        assert visitor.last("Command.Done").get("code") != "internal_error"
        if visitor.session.player or visitor.closed:
            await visitor.drop()
            visitor = await world.script()
    await settle()


async def test_an_unknown_word_in_your_turn_points_to_the_question(world):
    assert "'stand' zeigt" in await to_act(await world.game()).type("abbrechen")


async def test_help_knows_a_game_by_a_title_with_umlauts(world, monkeypatch):
    monkeypatch.setattr(tinygame.GAME, "title", "Großer Würfel")
    anna = await world.person("Anna")
    assert await anna.type("hilfe Großer Würfel") == await anna.type("hilfe kessel")


async def test_each_group_of_commands_begins_with_what_a_newcomer_needs(world):
    overview = await (await world.person("Anna")).type("kommandos alle")
    lines = overview.splitlines()
    leading = {line: lines[n + 1].split()[0] for n, line in enumerate(lines) if line.endswith(":")}
    assert [leading[group] for group in ("Tisch:", "Listen:")] == ["spiele", "bestenliste"]
