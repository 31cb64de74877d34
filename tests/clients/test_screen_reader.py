"""Whole games with `grafik aus`, played from what the text says and nothing else."""

import re

import pytest

DRAWING = re.compile(r"[-=|/\\_+*#]{3}|o o o|\x1b")
NUMBERED = re.compile(r"(?<![\w(])(\d+)\) (?!Platz)")
QUOTED = re.compile(r"'([a-z]+(?: \d)?)'")


def offers(text):
    """The numbers of the latest question's menu, or else the commands that it quotes.

    Keeping off the Platz makes for a long game, which meets many kinds of question.
    """
    question = text.rpartition("Du bist dran")[2]
    numbers = NUMBERED.findall(question) or ["1"] * ("1) " in question)
    return numbers or QUOTED.findall(question)


@pytest.mark.parametrize("room", ["eladin", "druiden"])
async def test_the_text_alone_leads_through_a_whole_game(world, room):
    player = await world.person("Anna", "grafik aus", f"gehe {room}", "mitspielen", "bot zufall")
    text = await player.type("starten")
    for _ in range(3000):
        if "Das Spiel ist aus." in text:
            break
        if "Du bist dran" in text:
            text = await player.type(world.random.choice(offers(await player.type("stand"))))
        else:
            await world.clock.advance(1)
            text += player.read()
    assert "Das Spiel ist aus." in text, text
    assert not DRAWING.search(player.received.decode())
