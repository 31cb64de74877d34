async def test_saying_reaches_the_room_and_shouting_the_house(world):
    anna, bert = await world.person("Anna"), await world.account("Bert")
    cora = await world.account("Cora", "gehe eladin")
    assert await anna.type("'Hallo  {0} %s") == "Du sagst: Hallo  {0} %s\n> "
    await anna.type(":lacht", "rufe Wer spielt?")
    assert [tuple(m.values()) for m in bert.messages("Comm.Channel.Text")] == [
        ("say", "Anna", "Hallo  {0} %s"),
        ("emote", "Anna", "lacht"),
        ("shout", "Anna", "Wer spielt?"),
    ]
    assert [m["channel"] for m in cora.messages("Comm.Channel.Text")] == ["shout"]


async def test_telling_and_replying_are_private(world):
    anna, bert = await world.person("Anna"), await world.person("Bert", "gehe eladin")
    cora = await world.account("Cora")
    bert.read()
    await anna.type("teile bert mit mit dir?", "rede BERT psst")
    assert bert.read() == "\nAnna teilt dir mit: mit dir?\n> \nAnna teilt dir mit: psst\n> "
    await bert.type("erwidere gern")
    assert "Bert teilt dir mit: gern" in anna.read()
    assert not cora.messages("Comm.Channel.Text")
    assert await cora.refusal("erwidere hallo") == "unknown_player"
    assert await cora.refusal("rede Dirk hallo") == "unknown_player"
    assert await cora.refusal("teile Anna mit") == "bad_argument"


async def test_ignoring_lasts_until_it_is_undone(world):
    await world.account("Anna", "ignoriere Bert")
    await world.restart()
    anna, bert = await world.back("Anna"), await world.account("Bert", "sag a", ":b", "rufe c")
    assert await bert.refusal("rede Anna d") == "ignored"
    assert not anna.messages("Comm.Channel.Text")
    await anna.do("ignoriere bert")
    await bert.do("sag e")
    assert anna.last("Comm.Channel.Text")["text"] == "e"


async def test_no_row_of_chat_can_pass_for_a_line_of_the_server(world):
    anna, bert = await world.person("Anna"), await world.person("Bert", width=40)
    bert.read()
    await anna.type("sag " + "x" * 28 + " Du bist dran", ":würfelt eine 6.")
    rows = bert.read().splitlines()
    assert "  Du bist dran" in rows
    assert "* Anna würfelt eine 6." in rows


async def test_a_mute_ends_by_itself(world):
    anna = await world.account("Anna")
    await world.app.sanctions.impose("mute", "anna", 60)
    for line in ("sag a", ":b", "rufe c", "rede Anna d", "eroeffne eladin Werbung"):
        assert await anna.refusal(line) == "muted"
    await world.clock.advance(61)
    await anna.do("sag wieder da")


async def test_a_crowd_is_reached_in_full_and_listed_in_part(world):
    crowd = [await world.script("gast") for _ in range(300)]
    await crowd[0].type("rufe eins", "sag zwei")
    await world.clock.advance(1)
    assert all(len(guest.messages("Comm.Channel.Text")) == 2 for guest in crowd)
    await crowd[0].do("wer")
    assert "Dazu 260 weitere" in crowd[0].last("Text")["text"]
    assert crowd[0].received.count(b"kommt herein") == 30


async def test_a_reply_does_not_go_to_the_next_guest_of_that_name(world):
    anna = await world.account("Anna")
    first = await world.script("gast Bert", "rede Anna hallo")
    code = first.last("Char.Guest")["code"]
    await first.drop()
    second = await world.script("gast Bert")
    assert await anna.refusal("erwidere geheim") == "unknown_player"
    assert not second.messages("Comm.Channel.Text")
    await second.drop()
    first = await world.script(f"gast Bert {code}")
    await anna.do("erwidere geheim")
    assert first.last("Comm.Channel.Text")["text"] == "geheim"


async def test_a_link_that_raises_is_closed_and_silences_nobody(world, caplog):
    def explode(*args):
        raise OSError

    anna, bert, cora = [await world.account(name) for name in ("Anna", "Bert", "Cora")]
    bert.write = explode
    await anna.do("sag eins", "sag zwei")
    assert [said["text"] for said in cora.messages("Comm.Channel.Text")] == ["eins", "zwei"]
    assert bert.closed
    caplog.clear()
