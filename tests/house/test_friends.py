"""Friends, post, and what waits for someone who was away."""

from tests.world import PASSWORD


async def test_a_friend_is_announced_once_in_a_while(world):
    await (await world.account("Bert")).drop()
    anna = await world.account("Anna", "gehe eladin", "freund bert")
    for _ in range(2):
        await world.back("Bert")
    assert anna.read().count("Bert aus deiner Freundesliste ist jetzt da.") == 1
    await anna.do("freunde")
    assert anna.last("Char.Friends")["friends"] == [{"name": "Bert", "room": "halle"}]
    await anna.do("freund weg bert", "freunde")
    assert anna.last("Char.Friends")["friends"] == []
    assert await anna.refusal("freund nemo") == "unknown_player"
    assert await (await world.script("gast")).refusal("freund anna") == "account_needed"


async def test_post_waits_and_is_offered_for_a_tell(world):
    await (await world.account("Bert")).drop()
    anna = await world.account("Anna", "post an Bert: Heute 'um' 8; DROP TABLE post")
    assert await anna.refusal("teile bert mit bis dann") == "unknown_player"
    await anna.do("ja")
    await world.restart()
    bert = await world.back("Bert")
    assert "Du hast 2 neue Briefe" in bert.received.decode()
    for new in (True, False):
        await bert.do("post")
        letters = [(e["sender"], e["text"], e["new"]) for e in bert.last("Char.Post")["letters"]]
        assert letters == [
            ("Anna", "Heute 'um' 8; DROP TABLE post", new),
            ("Anna", "bis dann", new),
        ]


async def test_post_has_limits_and_respects_ignoring(world):
    bert = await world.account("Bert")
    anna = await world.account("Anna", *["post bert hallo"] * 10)
    assert await anna.refusal("post bert hallo") == "limit_reached"
    await bert.do("ignoriere anna", "post", "ende")
    assert bert.last("Char.Post")["letters"] == []
    assert await anna.refusal("post bert hallo") == "ignored"
    assert await (await world.script("gast")).refusal("post anna hallo") == "account_needed"


async def test_an_invitation_reaches_an_absent_account(world):
    await (await world.account("Bert")).drop()
    await world.account("Anna", "eroeffne eladin", "privat an", "einladen bert")
    bert = await world.back("Bert")
    assert "Anna lädt dich ein: Mit 'gehe tisch100'" in bert.received.decode()
    await bert.do("gehe tisch100")
    assert "lädt dich ein" not in (await world.back("Bert")).received.decode()


async def test_chat_missed_in_a_dropout_comes_with_the_moves(world):
    anna, bert = await world.game()
    await anna.do("sage gehört")
    await bert.drop()
    await anna.do("sage verpasst")
    for expected in (1, 0):
        screen = await (await world.connect()).type(f"verbinde Bert {PASSWORD}")
        assert (screen.count("  Anna sagt: verpasst"), screen.count("gehört")) == (expected, 0)


async def test_the_score_against_one_player(world):
    anna, bert = await world.game("winzig")
    await world.each_acts([anna, bert])
    await bert.do("aussteigen")
    await anna.do("spiele kessel", "aussteigen", "partien bert")
    assert anna.last("Game.Score") == {
        "opponent": "Bert",
        "games": 1,
        "ahead": 1,
        "behind": 0,
        "level": 0,
    }
    assert [game["id"] for game in anna.last("Game.Archive")["games"]] == [1]
