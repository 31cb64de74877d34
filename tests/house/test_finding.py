"""Seeks and challenges."""

from tafelrunde.features.matchmaking.board import SeekBoard
from tafelrunde.house.runtime.uptime import DAY
from tests.world import PASSWORD


def names(player):
    return [each["name"] for each in player.state["players"]]


async def test_seeks_pair_those_who_want_the_same(world):
    anna = await world.account("Anna", "gehe druiden", "mitspielen", "suche eladin")
    await world.account("Bert", "suche eladin 3")
    await world.account("Cora", "suche merlin")
    await world.account("Dirk", "ignoriere anna", "suche eladin")
    visitor = await world.connect(width=250)
    for line in ("gast", "wer", "suche"):
        assert "Bert sucht Eladin für 3; mit 'suche eladin 3'" in await visitor.type(line)
    emil = await world.script("gast Emil", "suche eladin")
    assert (names(emil), anna.state["phase"]) == (["Anna", "Emil"], "running")
    assert world.app.rooms.get("druiden").entrants == ()
    await emil.do("suche")
    assert [seek["name"] for seek in emil.last("Game.Seeks")["seeks"]] == ["Bert", "Cora", "Dirk"]
    await world.play([anna, emil])


async def test_a_live_seek_ends_with_its_connection_or_another_game(world):
    await (await world.account("Anna", "suche eladin")).drop()
    await world.account("Bert", "suche eladin", "spiele merlin")
    await world.account("Cora", "suche eladin", "suche aus")
    dirk = await world.account("Dirk", "suche eladin", "suche eladin")
    assert [seek["name"] for seek in dirk.last("Game.Seeks")["seeks"]] == ["Dirk"]


async def test_bots_are_offered_after_a_minute_and_never_forced(world):
    anna = await world.account("Anna", "suche eladin 3")
    await world.clock.advance(59)
    assert await anna.refusal("ja") == "unknown_command"
    await world.clock.advance(100)
    assert not anna.messages("Game.State")
    await anna.do("ja")
    assert names(anna) == ["Anna", "Bot-Gawan", "Bot-Parzival"]
    assert not world.app.parts[SeekBoard].seeks


async def test_a_seek_over_days_outlives_visit_and_restart_but_not_a_week(world):
    assert await (await world.script("gast")).refusal("suche eladin fern") == "account_needed"
    await world.account("Anna", "suche eladin fern", "suche merlin fern")
    await world.restart()
    bert = await world.account("Bert", "suche eladin fern")
    assert (names(bert), bert.state["clock"]["kind"]) == (["Anna", "Bert"], "fern")
    await world.restart(downtime=7 * DAY)
    assert not world.app.parts[SeekBoard].seeks
    greeting = (await world.back("Anna")).received.decode()
    assert "Partie 1 hat begonnen" in greeting
    assert "Merlins Erben für 2 als Fernpartie (3 Tage je Zug) ist abgelaufen" in greeting


async def test_a_challenge_begins_when_the_last_accepts(world):
    bert, cora = await world.account("Bert"), await world.script("gast Cora")
    anna = await world.account("Anna", "fordere bert und cora zu eladin")
    assert bert.last("Game.Challenge")["players"] == ["Anna", "Bert", "Cora"]
    await bert.do("annehmen anna", "spiele merlin")
    assert await cora.refusal("annehmen") == "still_playing"
    await bert.do("aussteigen")
    await cora.do("ja")
    assert anna.last("Game.Challenge")["status"] == "accepted"
    assert names(anna) == names(bert) == ["Anna", "Bert", "Cora"]
    assert await cora.refusal("annehmen") == "no_challenge"


async def test_a_challenge_is_declined_withdrawn_or_lapses(world):
    bert, anna = await world.account("Bert"), await world.account("Anna")
    for player, line in ((bert, "ablehnen"), (bert, "nein"), (anna, "fordere aus")):
        await anna.do("fordere bert zu eladin")
        await player.do(line)
    await anna.do("fordere bert zu eladin")
    await world.clock.advance(600)
    statuses = [c["status"] for c in anna.messages("Game.Challenge") if c["status"] != "open"]
    assert statuses == ["declined", "declined", "withdrawn", "lapsed"]
    assert await bert.refusal("ja") == "no_challenge"


async def test_an_absent_account_is_challenged_over_days(world):
    await (await world.account("Bert")).drop()
    anna = await world.account("Anna")
    assert await anna.refusal("fordere bert zu eladin") == "unknown_player"
    await anna.do("fordere bert zu merlins erben fern")
    await world.restart(downtime=DAY)
    bert = await world.connect(width=250)
    greeting = await bert.type(f"verbinde Bert {PASSWORD}")
    assert "Anna fordert dich zu Merlins Erben als Fernpartie" in greeting
    assert "Das Spiel beginnt" in await bert.type("annehmen")
    await world.restart()
    anna = await world.back("Anna")
    assert not anna.messages("Game.Challenge")
    assert anna.last("Game.List")["games"][0]["opponents"] == ["Bert"]


async def test_wrong_and_unwelcome_challenges(world):
    await world.account("Bert", "ignoriere anna")
    await world.script("gast Cora")
    anna = await world.account("Anna", "fordere cora zu eladin")
    for line, code in {
        "fordere bert zu eladin": "ignored",
        "fordere anna zu eladin": "bad_argument",
        "fordere cora zu eladin": "bad_argument",
        "fordere cora": "bad_argument",
        "fordere cora zu schach": "unknown_game",
        "fordere nemo zu eladin": "unknown_player",
        "fordere cora zu eladin fern": "account_needed",
        "suche eladin 9": "bad_argument",
    }.items():
        assert await anna.refusal(line) == code, line
    await world.app.sanctions.impose("mute", "anna")
    for line in ("fordere cora zu merlin", "suche eladin", "post bert hallo", "einladen cora"):
        assert await anna.refusal(line) in ("muted", "not_opener")
