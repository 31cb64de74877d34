"""What a client needs to show rooms and invitations as lists, links and buttons."""

from tests.world import settle


async def host_with_key(world):
    host = await world.account("Anna", "eroeffne eladin", "privat an", "einladung")
    invitation = host.last("Room.Invitation")
    return host, f"einladung {invitation['room']} {invitation['key']}"


async def test_the_list_names_players_only_where_one_may_enter(world):
    await world.game(names=("Bert", "Cleo"))
    host, _ = await host_with_key(world)
    await host.do("mitspielen", "raeume")
    stranger = await world.script("gast", "raeume")
    rooms = {room.pop("id"): room for room in stranger.last("Room.List")["rooms"]}
    assert rooms["eladin"] == {
        "name": "Eladin-Stube",
        "game": "eladin",
        "people": 2,
        "running": True,
        "players": ["Bert", "Cleo"],
        "private": False,
        "permanent": True,
    }
    assert rooms["halle"]["game"] is None
    assert (rooms["tisch100"]["players"], rooms["tisch100"]["permanent"]) == ([], False)
    assert host.last("Room.List")["rooms"][-1]["players"] == ["Anna"]
    assert "Diese Räume gibt es" in stranger.last("Text")["text"]


async def test_a_key_admits_anyone_also_after_a_restart(world):
    host, redeem = await host_with_key(world)
    info = host.last("Room.Info")
    assert (info["private"], info["own"]) == (True, True)
    await host.do("mitspielen", "bot", "starten")
    await world.restart()
    guest = await world.script("gast Gerd")
    assert await guest.refusal("gehe tisch100") == "room_private"
    assert await guest.refusal("einladung tisch100 gerät") == "room_private"
    assert await guest.refusal("einladung tisch999 abc") == "unknown_room"
    await guest.do(redeem, "halle", "gehe tisch100")
    assert guest.last("Room.Info")["own"] is False
    assert await guest.refusal("einladung") == "not_opener"


async def test_a_key_stays_until_it_is_replaced(world):
    host, redeem = await host_with_key(world)
    await host.do("einladung")
    assert host.last("Room.Invitation")["key"] in redeem
    await host.do("einladung neu")
    assert await (await world.script("gast")).refusal(redeem) == "room_private"


async def test_guests_who_come_at_once_are_both_remembered(world):
    _, redeem = await host_with_key(world)
    guests = [await world.script("gast") for _ in range(2)]
    world.disk.hold()
    for guest in guests:
        await guest.type(redeem)
    world.disk.release()
    await settle()
    for guest in guests:
        await guest.do("halle", "gehe tisch100")


async def test_an_invitation_is_an_offer(world):
    guest = await world.script("gast Gerd")
    await world.account("Anna", "eroeffne eladin", "einladen Gerd")
    assert guest.last("Offer") == {"text": "Anna lädt dich ein.", "inviter": "Anna"}


async def test_the_lobby_tells_roles_and_levels(world):
    anna = await world.account("Anna", "gehe eladin", "mitspielen zwerge", "bot schwer")
    assert [(p["role"], p["level"]) for p in anna.state["players"]] == [
        ("Z", None),
        ("D", "schwer"),
    ]
    await anna.do("starten")
    assert "role" not in anna.state["players"][0]
