"""What a game has earned its players, and the profiles that show it over time."""

from tests.world import PASSWORD


def earned(player, field):
    return {row["name"]: row[field] for row in player.last("Game.Credit")["players"]}


async def test_the_end_names_each_rating_change_and_the_archive_agrees(world):
    anna, bert = await world.game("winzig", bots=1)
    await world.play([anna, bert])
    credit = anna.last("Game.Credit")
    assert list(earned(anna, "reason").values()) == [None, None, "bot"]
    await anna.do("statistik")
    rating = anna.last("Game.Statistics")["games"][0]["rating"]
    assert earned(anna, "rating")["Anna"] == rating == 1000 + earned(anna, "rating_change")["Anna"]

    await anna.do("revanche")
    await bert.do("revanche", "starten")
    await world.play([anna, bert])
    await world.restart()
    anna = await world.back("Anna", "vorschau 1 ende")
    assert anna.last("Game.Credit") == credit | {"room": None}


async def test_the_end_says_why_there_is_no_rating(world):
    anna = await world.account("Anna", "gehe winzig", "mitspielen")
    gerd = await world.script("gast Gerd", "gehe winzig", "mitspielen", "starten")
    await world.play([anna, gerd])
    assert earned(gerd, "reason") == {"Anna": None, "Gerd": "guest"}
    assert earned(gerd, "list") == {"Anna": "solo", "Gerd": None}
    assert earned(gerd, "rating_change") == {"Anna": None, "Gerd": None}
    await anna.do("mitspielen", "bot", "starten", "aussteigen")
    assert earned(anna, "reason")["Anna"] in ("not_played", "no_result")


async def test_a_profile_has_the_course_of_the_rating(world):
    anna, bert = await world.game("winzig")
    ratings = [1000]
    for _ in range(3):
        await world.play([anna, bert])
        ratings.append(earned(anna, "rating")["Anna"])
        await anna.do("revanche")
        await bert.do("revanche", "starten")
    await bert.do("profil anna")
    assert [point["rating"] for point in bert.last("Char.Profile")["ratings"]["kessel"]] == ratings

    cora = await world.person("Cora")
    text = await cora.type("profil anna")
    assert f"von 1000 auf {ratings[-1]}" in text
    assert "█" in text
    assert "█" not in await cora.type("grafik aus", "profil anna")
    await world.script("gast Gerd")
    assert "Gäste haben keine Wertung" in await cora.type("profil gerd")
    assert await bert.refusal("profil niemand") == "unknown_player"


async def test_the_leaders_follow_a_game_and_an_erasure(world):
    anna, bert = await world.game("winzig")
    cora = await world.account("Cora", "verfolge an")

    async def leaders():
        await world.clock.advance(1)
        return {entry["name"] for entry in cora.last("Game.Leaders")["games"]["kessel"]}

    assert await leaders() == set()
    await world.play([anna, bert])
    assert await leaders() == {"Anna", "Bert"}
    await bert.type("konto loeschen", PASSWORD)
    assert await leaders() == {"Anna"}
