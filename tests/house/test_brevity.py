"""`kurz`, what both modes leave out, and commands in other words."""

import random
import re

import pytest

from tafelrunde.game import Viewer, plain
from tests.test_contract import trial_of


async def game_against_bots(world, game, *settings):
    """All that Anna reads in a game in which she answers at random."""
    anna = await world.person("Anna", "automatik an", *settings, width=80)
    text, choose = await anna.type(f"spiele {game}"), random.Random(0).choice
    while table := anna.session.feed.room.running:
        if table.game.waiting:
            text += await anna.type(choose(table.game.legal(table.game.waiting[0])))
            text += await anna.type("ja") if anna.session.offer else ""
        else:
            await world.clock.advance(5)
            text += anna.read()
    return anna, text


async def test_kurz_gives_one_line_for_a_turn_of_eladin(world):
    anna, text = await game_against_bots(world, "eladin", "kurz")
    turns = anna.session.feed.room.table.game.match.state.turns
    interruptions = text.count("schlägt deine") + text.count("Du bist dran")
    told = re.findall(r"^(?:Bot-\w+ würfelt|Du würfelst) ", text, re.MULTILINE)
    assert turns - interruptions <= len(told) <= turns + interruptions
    assert text.count("\n") < 2 * turns
    assert text.count("* Startfeld") == 1


@pytest.mark.parametrize("game", ["merlin", "kessel"])
async def test_kurz_gives_one_line_for_a_turn_of_other_games(world, game):
    _, text = await game_against_bots(world, game, "kurz", "grafik aus")
    wanted = (
        r"Bot-\w+: \w+ nach \w+, nimmt" if game == "merlin" else r"Bot-\w+ würfelt .* im Kessel"
    )
    assert re.search(f"^{wanted}", text, re.MULTILINE)
    assert "ist am Zug" not in text


async def test_lang_leaves_out_threats_between_others_and_the_seal_against_bots(world):
    anna, text = await game_against_bots(world, "eladin", "kurz", "lang", "breite aus")
    for told, threat in re.findall(r"^(Bot-\w+ zieht.*)\n(Sie .*)", text, re.MULTILINE):
        assert "Bot-" not in threat, told
    assert "Sie bedroht deine Figur" in text
    assert not re.search("[0-9a-f]{64}", text)
    assert re.search(
        "Würfelsiegel: [0-9a-f]{64}\nWürfelsaat: [0-9a-f]{64}", await anna.type("liste")
    )


async def test_a_game_ends_with_places_points_and_ratings(world):
    players = await world.game("winzig")
    watcher = await world.person("Cora", "gehe winzig")
    await world.play(players)
    credit = min(players[0].last("Game.Credit")["players"], key=lambda each: each["place"])
    assert (
        f"Die Plätze:\n  Platz 1: {credit['name']}, {credit['points']} Punkte für die Bestenliste, "
        f"Wertung {credit['rating']} (+{credit['rating_change']}).\n"
    ) in watcher.read()


@pytest.mark.usefixtures("threads_on_the_disk")
async def test_games_over_days_repeat_neither_their_estimate_nor_their_room(world):
    anna, bert = await world.person("Anna"), await world.account("Bert")
    text = ""
    for _ in range(2):
        text += await anna.type("fordere bert zu eladin fern")
        await bert.do("annehmen")
    await world.clock.advance(60)
    text += await anna.type("wechsle 1", "wechsle 2", "tisch")
    assert (text.count("hin und her"), text.count("Im Kamin")) == (1, 0)
    assert "Nebenraum von Anna und Bert" in text


def test_no_two_entries_of_a_menu_read_the_same():
    trial = trial_of("druiden")
    matches = [match for game in trial.playthroughs for match in game.matches]
    for match in (*matches, *(draft.after for draft in trial.drafts)):
        for seat in trial.rules.turn(match.state):
            viewer = Viewer(seat, ("Anna", "Bert", "Cora", "Dirk", "Emil"), pinned=True)
            rows = map(plain, trial.presenter.ask(trial.rules.view(match.state, seat), viewer))
            entries = [e.strip() for row in rows for e in re.split(r"(?:^|(?<!,) )\d+\) ", row)[1:]]
            assert len(set(entries)) == len(entries), entries


@pytest.mark.parametrize("room", ["halle", "eladin", "druiden"])
async def test_kommandos_fits_two_screens(world, room):
    text = await (await world.person("Anna", f"gehe {room}", charset="ascii")).type("kommandos")
    words = set(re.findall(r"\w+", text))
    assert text.count("\n") <= 2 * 22
    assert {"suche", "fordere", "post", "pause"} <= words
    assert not {"vorschau", "weiter", "ja", "mische"} & words


async def test_the_first_screens_have_one_name_for_merlins_erben(world):
    anna = await world.person("Anna", "hilfe", "stand", "regeln", "spiele", "spiele schach")
    assert b"druiden" not in anna.received
    assert "'regeln eladin'" in await anna.type("regeln")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "stand") for typed in ("zeige brett", "zeig mir das brett", "brett zeigen")),
        *((typed, "stand") for typed in ("spielfeld", "wer ist dran", "Wer ist am Zug?")),
        ("zeige freunde", "freunde"),
        ("lies regeln", "regeln"),
        ("regeln lesen", "regeln"),
        ("bitte die bestenliste anzeigen", "bestenliste"),
        ("meine partien", "partien"),
        ("rangliste", "bestenliste"),
        ("zeige meine karten", "hand"),
        ("karten zeigen", "hand"),
        ("zeige nebel", "schaue nebel"),
        ("eladin regeln", "regeln eladin"),
        ("zeig mir die eladin regeln", "regeln eladin"),
        ("eladin spielen", "spiele eladin"),
        ("merlins erben spielen", "spiele merlins erben"),
    ],
)
async def test_a_command_in_other_words(world, typed, meant):
    anna = await world.person("Anna", "spiele merlin")
    await world.clock.advance(30)
    assert await anna.type(typed) == await anna.type(meant)


@pytest.mark.parametrize(
    "line", ["das ist das ende", "bitte nicht ignorieren", "hallo sagen", "zeige ende"]
)
async def test_a_sentence_is_not_turned_into_a_deed(world, line):
    assert await (await world.account("Anna")).refusal(line) in ("unknown_command", "bad_argument")


async def test_chat_keeps_its_verbs_of_showing(world):
    assert "Du sagst: ich will dir das brett zeigen" in await (await world.person("Anna")).type(
        "sage ich will dir das brett zeigen"
    )


@pytest.mark.parametrize("line", ["exit", "logout"])
async def test_the_english_words_for_leaving(world, line):
    assert (await world.person("Anna", line)).closed
