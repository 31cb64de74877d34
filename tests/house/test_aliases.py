"""Aliases, and '!' for the last command."""

import pytest

from tafelrunde.commands.aliases import LONGEST_LINE, MOST_ALIASES
from tests.world import PASSWORD


async def test_an_alias_is_kept_with_the_account_until_it_is_deleted(world):
    await world.person("Anna", "alias K kurzregeln", "alias hi sage Hallo, die")
    await world.restart()
    anna = await world.back("Anna", "hi Runde!")
    assert anna.last("Comm.Channel.Text")["text"] == "Hallo, die Runde!"
    assert await anna.type("k eladin") == await anna.type("kurzregeln eladin")
    assert "k steht für: kurzregeln" in await anna.type("alias")
    await anna.do("unalias k")
    assert await anna.refusal("k") == "unknown_command"


async def test_an_alias_never_calls_another(world):
    anna = await world.account("Anna", "alias x y", "alias y wer")
    assert await anna.refusal("x") == "unknown_command"
    for line in ("alias q q", "alias q x", "alias q !", f"alias q verbinde Anna {PASSWORD}"):
        assert await anna.refusal(line) == "bad_argument"


@pytest.mark.parametrize("word", ["alias", "unalias", "ende", "ja", "w", "1", "!", "x" * 17])
async def test_an_alias_hides_no_command(world, word):
    assert await (await world.account("Anna")).refusal(f"alias {word} wer") == "bad_name"


async def test_aliases_are_bounded(world):
    anna = await world.account("Anna", *(f"alias k{n} wer" for n in range(MOST_ALIASES)))
    assert await anna.refusal("alias x wer") == "limit_reached"
    assert await anna.refusal(f"alias k1 sage {'x' * LONGEST_LINE}") == "bad_argument"
    await anna.do(f"alias k1 sage {'x' * 100}")
    assert await anna.refusal(f"k1 {'x' * 1000}") == "line_too_long"


async def test_the_last_command_is_repeated(world):
    anna = await world.person("Anna", "alias hi sage hallo")
    assert (await anna.type("hi", "!", "", "!")).count("Du sagst: hallo") == 3


@pytest.mark.parametrize(
    "lines",
    [
        [],
        ["wer", f"verbinde Anna {PASSWORD}"],
        ["wer", f"passwort {PASSWORD}"],
        ["wer", "passwort", PASSWORD, "neues123", "neues123"],
        ["wer", PASSWORD],
    ],
)
async def test_a_line_that_may_hold_a_password_is_not_repeated(world, lines):
    anna = await world.person("Anna", *lines)
    assert "kein Kommando zum Wiederholen" in await anna.type("!")
