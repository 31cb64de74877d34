from tests.world import PASSWORD, settle

PACED = {"commands_per_second": 20}


def said(visitor):
    return [message["text"] for message in visitor.messages("Comm.Channel.Text")]


async def test_a_pasted_burst_is_paced_runs_in_order_and_loses_nothing(world):
    await world.restart(limits=PACED)
    anna = await world.account("Anna")
    await world.clock.advance(1)
    await anna.type(*(f"sag {n}" for n in range(50)))
    assert len(said(anna)) == 20
    await world.clock.advance(1.6)
    assert said(anna) == [str(n) for n in range(50)]


async def test_only_overflow_is_refused_and_each_line_is_answered_in_its_place(world):
    await world.restart(limits={"queued_commands": 3})
    anna = await world.account("Anna")
    before = len(anna.messages("Command.Done"))
    world.disk.hold()
    await anna.type("breite 60", "sag 1", "sag 2", "unsinn", "sag 4", "sag 5")
    assert "Es warten schon 3" in anna.last("Text")["text"]
    world.disk.release()
    await anna.type("sag 6")
    codes = [done.get("code") for done in anna.messages("Command.Done")[before:]]
    assert codes == [None] * 3 + ["unknown_command"] + ["too_many_commands"] * 2 + [None]
    assert said(anna) == ["1", "2", "6"]


async def test_a_long_line_is_refused_with_its_limit(world):
    anna = await world.account("Anna")
    anna.session.line_too_long()
    await settle()
    assert anna.last("Command.Done")["code"] == "line_too_long"
    assert "1024" in anna.last("Command.Done")["text"]


async def test_lines_before_a_half_close_are_all_answered(world):
    visitor = await world.connect()
    for line in (f"erstelle Anna {PASSWORD}", "sag tschüs"):
        visitor.session.line_received(line)
    visitor.session.input_ended()
    await settle()
    assert "Du sagst: tschüs" in visitor.read()
    assert visitor.closed


async def test_chat_and_shouts_have_a_rate(world):
    await world.restart(limits={"commands_per_second": 99, "chats_per_minute": 10})
    anna = await world.account("Anna", *["rufe he"] * 6)
    assert await anna.refusal("rufe he") == "too_fast"
    await anna.do(*["sag he"] * 3)
    assert await anna.refusal("sag he") == "too_fast"
    await world.clock.advance(6)
    await anna.do("sag he")


async def test_the_login_prompt_does_not_wait_for_ever(world):
    lingerer, anna = await world.connect(), await world.account("Anna")
    await world.clock.advance(179)
    await lingerer.type("")
    await world.clock.advance(1)
    assert "zu lange gedauert" in lingerer.read()
    assert (lingerer.closed, anna.closed) == (True, False)


async def test_new_accounts_are_counted_for_each_address(world):
    for n in range(10):
        await world.account(f"Anna{n}")
    late = await world.script()
    assert await late.refusal(f"erstelle Bert {PASSWORD}") == "limit_reached"
    await world.script(f"erstelle Cora {PASSWORD}", address="127.0.0.2")
    await world.clock.advance(360)
    await world.account("Bert")


async def test_wrong_passwords_slow_the_guesser_and_never_lock_the_owner_out(world):
    await world.account("Anna")
    waits = []
    for _ in range(10):
        guesser, began = await world.script(), world.clock.now()
        await guesser.type("verbinde Anna geraten")
        while guesser.last("Command.Done")["ok"]:
            await world.clock.advance(0.5)
        waits.append(world.clock.now() - began)
    assert waits == [0, 0, 0, 0.5, 1, 2, 4, 8, 8, 8]
    await world.script(f"verbinde Anna {PASSWORD}", address="127.0.0.2")
    neighbour = await world.script()
    await neighbour.type(f"verbinde Anna {PASSWORD}")
    await world.clock.advance(8)
    assert neighbour.last("Char.Name") == {"name": "Anna"}


async def test_hashes_wait_in_a_bounded_queue(world):
    await world.restart(limits={"concurrent_hashes": 1, "queued_hashes": 2})
    visitors = [await world.script() for _ in range(4)]
    world.hashing.hold()
    for n, visitor in enumerate(visitors):
        await visitor.type(f"erstelle Anna{n} {PASSWORD}")
    assert visitors[3].last("Command.Done")["code"] == "busy"
    world.hashing.release()
    await settle()
    assert all(visitor.messages("Char.Name") for visitor in visitors[:3])


async def test_open_rooms_are_limited_for_each_player_and_in_all(world):
    await world.restart(limits={"rooms_per_player": 1, "rooms": 6})
    anna = await world.account("Anna", "eroeffne eladin")
    assert await anna.refusal("eroeffne eladin") == "limit_reached"
    await anna.do("halle", "eroeffne eladin")
    await world.account("Bert", "eroeffne eladin")
    assert await (await world.account("Cora")).refusal("eroeffne eladin") == "limit_reached"


async def test_hanging_up_does_not_let_one_address_fill_the_hash_queue(world):
    await world.restart(limits={"connections_per_address": 2, "queued_hashes": 4})
    await world.account("Anna")
    world.hashing.hold()
    for _ in range(10):
        visitor = await world.script()
        await visitor.type(f"verbinde Anna {PASSWORD}")
        await visitor.drop()
    other = await world.script(address="127.0.0.2")
    await other.type(f"verbinde Anna {PASSWORD}")
    world.hashing.release()
    await settle()
    assert other.messages("Char.Name")


async def test_coming_back_as_another_guest_gives_no_fresh_shouts_or_rooms(world):
    limits = {"commands_per_second": 99, "connections_per_address": 1, "shouts_per_minute": 3}
    await world.restart(limits=limits)
    for _ in range(3):
        await (await world.script("gast", "rufe he", "eroeffne eladin")).drop()
    guest = await world.script("gast")
    assert await guest.refusal("rufe he") == "too_fast"
    assert await guest.refusal("eroeffne eladin") == "limit_reached"
    await world.clock.advance(61)
    await guest.do("rufe he", "eroeffne eladin")
