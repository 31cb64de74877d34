"""With `hinweise aus`, only `hilfe` and `kommandos` say what to type."""

import re

import pytest

from tafelrunde.commands.registry import BY_WORD, COMMANDS, verbs_of, whole_word
from tafelrunde.output.hints import hint, hinted, worded
from tafelrunde.play.edition import load_game
from tests.world import PASSWORD

WORDS = {*BY_WORD, *verbs_of(load_game("eladin")), *verbs_of(load_game("druiden"))}
ARGUMENTS = ("", "quatsch", "1", "bert", "an", "eladin", "eladin 1", "1 mit", "bert zu eladin")
UNTRIED = {"hilfe", "kommandos", "hinweise", "ende", "ausgabe", "passwort", "ignoriere"}


def hints_in(visitor):
    text = " ".join(visitor.received.decode().split())
    quoted = [m[0] for m in re.finditer(r"(?<!\w)'(\w+)[^']*'", text) if m[1] in WORDS]
    return {*quoted, *re.findall(r"[Tt]ipp(?:e|st|t)\b.{,30}|so geht es.{,30}|[\0-\6]", text)}


async def without_hints(world, name, **client):
    visitor = await world.connect(**client)
    await visitor.type("hinweise aus")
    visitor.received = b""  # the greeting came before
    await visitor.type(f"erstelle {name} {PASSWORD}")
    return visitor


def test_a_hint_is_apart_from_its_fact():
    line = hinted("Das geht nicht.", "; tippe 'stand'.")
    assert worded(line, True) == "Das geht nicht; tippe 'stand'."
    assert worded(line, False) == "Das geht nicht."
    assert worded(hinted("Fertig.", "Weiter mit 'vor'."), True) == "Fertig. Weiter mit 'vor'."
    assert worded(hint(line, "Nein."), False) == "Nein."


@pytest.mark.parametrize("game", [None, "eladin", "merlin"])
async def test_no_answer_to_any_command_has_one(world, game):
    await world.restart(rooms=world.sections["rooms"][:2])
    anna, bert = await without_hints(world, "Anna"), await without_hints(world, "Bert")
    for word in sorted({whole_word(entry.forms[0]) for entry in COMMANDS} - UNTRIED):
        if game and anna.session.feed.room.live is None:
            await anna.type("aussteigen", f"spiele {game}")
        await anna.type(*(f"{word} {argument}" for argument in ARGUMENTS))
        await world.clock.advance(3)
    assert len(anna.received) > 20_000
    assert hints_in(anna) | hints_in(bert) == set()


@pytest.mark.parametrize("game", ["eladin", "druiden"])
@pytest.mark.parametrize("screen_reader", [False, True])
async def test_a_whole_game_with_its_tips_and_replay_has_none(world, game, screen_reader):
    anna = await without_hints(world, "Anna", screen_reader=screen_reader)
    await anna.type(f"spiele {game} 1 zufall", "tempo sofort", "regeln", "kurzregeln", "tipp")
    room = anna.session.feed.room
    await anna.type(*(f"unt {names.split()[0]}" for names in room.edition.game.room_details))
    while table := room.running:
        if legal := table.game.legal(room.seat_of(anna.session.player)):
            await anna.type(world.random.choice(legal))
        else:
            await world.clock.advance(1)
    await anna.type("partie 1", "vor 5", "partie 1 export", "partien", "statistik")
    assert "Das Spiel ist aus." in anna.received.decode()
    assert hints_in(anna) == set()


async def test_a_stored_notice_is_worded_for_whoever_reads_it(world):
    anna, bert = await world.game()
    await anna.do("pause", "hinweise aus")
    await bert.do("pause")
    await anna.drop()
    await bert.do("aussteigen")
    text = await (await world.connect()).type(f"verbinde anna {PASSWORD}")
    assert "Dein Spiel ist inzwischen zu Ende.\n" in text


async def test_each_connection_has_its_own(world):
    desktop, phone = await world.account("Anna"), await world.back("Anna", "hinweise aus")
    for connection in (desktop, phone):
        assert await connection.refusal("gehe nirgendwo") == "unknown_room"
    assert desktop.last("Command.Done")["text"].endswith("'raeume' zeigt alle.")
    assert phone.last("Command.Done")["text"] == "Diesen Raum gibt es nicht."
