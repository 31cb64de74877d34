"""What real clients send, against the real server. tests/net/ has the transport's own cases."""

import json
import re
import time
import unicodedata

import pyte
import pytest

from tafelrunde.game import plain
from tafelrunde.house.people.passwords import MIN_LENGTH
from tests.net.client import (
    DO,
    EOR,
    EOR_MARK,
    GA,
    GMCP,
    IAC,
    MSSP,
    NAWS,
    TIMING_MARK,
    TTYPE,
    WILL,
    TelnetClient,
    command,
    window_size,
)
from tests.world import PASSWORD

BOARD_ROW = "o = = = =   = = = = o"
IP = 244


async def ask(client, line, prompt="> "):
    """Send a line, and give its answer with the prompt that ends it."""
    start = len(client.text)
    client.send_line(line)
    await client.until(lambda: re.search(f"(^|\n){re.escape(prompt)}$", client.text[start:]))
    return client.text[start:]


async def alone(client, *lines, game="eladin"):
    """Go as a guest into a room of one's own, where no other test is heard. Gives its id."""
    await ask(client, "gast")
    await ask(client, f"eroeffne {game}")
    name = re.search(r"Willkommen, (\w+)", client.text)[1]
    room = re.search(r"\((\S+)\), Gast", await ask(client, f"wer {name}"))[1]
    for line in lines:
        await ask(client, line)
    return room


async def join(client, room):
    await ask(client, "gast")
    await ask(client, f"gehe {room}")


# Charsets and hostile text


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
async def test_every_listener_reads_chat_in_their_own_charset(connect, shared, encoding):
    talker = await connect(negotiate=False, encoding=encoding)
    room = await alone(talker)
    listeners = [
        (await connect(charsets=["UTF-8"]), "Grüße".encode()),
        (await connect(terminal_types=["A", "B", "MTTS 4"]), "Grüße".encode()),
        (await connect(charsets=["ISO-8859-1"]), "Grüße".encode("latin-1")),
        (await connect(), b"Gruesse"),
    ]
    for listener, _ in listeners:
        await join(listener, room)
    script = shared.script("gast", f"gehe {room}")
    talker.send_line("sag Grüße")
    for listener, spelling in listeners:
        await listener.until(lambda c=listener: re.search(rb" sagt: .*\r\n", c.data))
        assert b" sagt: %s\r\n" % spelling in listener.data
    assert script.wait_for("Comm.Channel.Text")["text"] == "Grüße"


@pytest.mark.parametrize(
    ("sent", "heard"),
    [
        ("Grüße ".encode() + b"\xc2x", "Grüße x"),
        (b"3\x965 \x80", "3\u20135 €"),
        ("👩\u200d💻 a\u200db".encode(), "👩\u200d💻 ab"),
        (b"https://example.org/" + b"x" * 70, "https://example.org/" + "x" * 70),
    ],
)
async def test_chat_arrives_whole(connect, sent, heard):
    talker, listener = await connect(negotiate=False), await connect(charsets=["UTF-8"])
    await join(listener, await alone(talker))
    talker.send(b"sage " + sent + b"\r\n")
    await listener.expect(" sagt:")
    assert (await listener.expect("\r\n> ")).removesuffix("> ").strip() == heard


async def test_an_unknown_client_gets_plain_ascii_until_it_types_utf8(connect):
    client = await connect(negotiate=False)
    await alone(client, "mitspielen", "bot zufall", "regeln")
    assert client.data.isascii()
    assert b"\x1b" not in client.data
    assert "Du sagst: schön" in await ask(client, "sag schön")
    assert "Grüße" in await ask(client, "zeichensatz")


@pytest.mark.parametrize(
    "hostile",
    [
        b"\x1b[2J\x1b[31m",
        b"\x1b]0;title\x07",
        "\x9b31m\x85".encode(),
        b"\x9b31m\x85\x81",
        b"\xff\xff\xf9",
        "\u202e\u2066\u200f\u2028".encode(),
        b"\x07\x00\x0b\x0c",
    ],
)
async def test_control_codes_in_chat_reach_no_listener(connect, hostile):
    talker = await connect()
    room = await alone(talker)
    listeners = [
        await connect(
            charsets=[charset], encoding=charset, terminal_types=["XTERM"], accepts=[GMCP]
        )
        for charset in ("UTF-8", "ISO-8859-1")
    ]
    for listener in listeners:
        await join(listener, room)
    for verb in (b"sag ", b":"):
        talker.send(verb + b"<" + hostile + b"{0} {name} %s %(x)d $x>\r\n")
        for listener in listeners:
            await listener.expect("<")
            said = await listener.expect("{0} {name} %s %(x)d $x>")
            said += (await listener.expect_gmcp("Comm.Channel.Text"))["text"]
            assert not [char for char in said if unicodedata.category(char)[0] == "C"]
            assert b"\xff" not in listener.data


# Lines


async def test_option_replies_and_the_login_in_one_packet(connect):
    client = await connect(negotiate=False)
    replies = command(WILL, TTYPE) + command(DO, GMCP) + command(WILL, NAWS) + window_size(80, 24)
    client.send(replies + f"erstelle Eilig {PASSWORD}\r\nsag eins\nsag zwei\r\0".encode())
    assert await client.expect_gmcp("Char.Name") == {"name": "Eilig"}
    await client.expect("Du sagst: eins")
    await client.expect("Du sagst: zwei")


@pytest.mark.parametrize("keys", ["\x08\x08", "\x7f", "ab\x7f\x7f\x7f", "\x1b[A", "\x1bOD", "  "])
async def test_keys_that_leave_no_name_get_the_question_again(connect, keys):
    client = await connect()
    assert await ask(client, keys, "Dein Name: ") == "Dein Name: "
    assert "Willkommen" in await ask(client, "gast")


async def test_ctrl_c_is_answered_and_the_player_stays(connect):
    client = await connect()
    await alone(client)
    marks = client.options.count((WILL, TIMING_MARK))
    client.send(command(IP) + command(DO, TIMING_MARK))
    assert "Du sagst: da" in await ask(client, "sag da")
    assert client.options.count((WILL, TIMING_MARK)) == marks + 1


@pytest.mark.parametrize("opening", [b"POST / HTTP/1.1\r\n\r\n", b"\x16\x03\x01\x02\x00\r\n"])
async def test_no_line_of_another_protocol_runs(connect, opening):
    client = await connect(negotiate=False)
    client.send(opening + f"erstelle Browser {PASSWORD}\r\n".encode())
    assert "Willkommen" not in await client.until_closed()
    prober = await connect()
    await ask(prober, "Browser", "Dieser Name ist neu hier. Konto anlegen? (ja/nein) ")


# Prompts and passwords


async def register_step_by_step(client, name):
    """Gives each prompt, and whether the client's echo was on at it."""
    steps = [
        (name, "Dieser Name ist neu hier. Konto anlegen? (ja/nein) "),
        ("ja", f"Neues Passwort (mindestens {MIN_LENGTH} Zeichen): "),
        (PASSWORD, "Noch einmal: "),
        (PASSWORD, "> "),
        ("passwort", "Bisheriges Passwort: "),
        ("", "> "),
        ("unsinn", "> "),
    ]
    seen = [("Dein Name: ", client.echo)]
    for line, prompt in steps:
        await ask(client, line, prompt)
        if client.negotiate:
            await client.settle()
        seen.append((prompt, client.echo))
    return seen


@pytest.mark.parametrize(("accepts", "mark"), [([], GA), ([EOR], EOR_MARK)])
async def test_every_prompt_is_marked_and_only_passwords_are_hidden(connect, accepts, mark):
    client = await connect(accepts=accepts)
    seen = await register_step_by_step(client, f"Marke{mark}")
    # The first prompt stands before EOR can be agreed.
    assert [sent for sent, _ in client.marks] == [GA] + [mark] * (len(seen) - 1)
    for (_, line), (prompt, _) in zip(client.marks, seen, strict=True):
        assert line.endswith(prompt)
    assert [echo for _, echo in seen] == [True, True, False, False, True, False, True, True]


async def test_a_peer_that_never_sent_iac_gets_no_command_after_the_offer(connect):
    client = await connect(negotiate=False)
    commands = client.raw.count(IAC)
    await register_step_by_step(client, "Stumm")
    assert client.raw.count(IAC) == commands == 3


async def test_chat_at_a_prompt_starts_a_new_line_and_the_prompt_returns(connect, shared):
    client = await connect()
    await ask(client, f"erstelle Lauscher {PASSWORD}")
    await ask(client, "eroeffne eladin")
    talker = shared.script("gast Plauderer")
    for line, prompt, echo in (("", "> ", True), ("passwort", "Bisheriges Passwort: ", False)):
        await ask(client, line, prompt)
        await client.settle()
        before, marks = client.text, len(client.marks)
        talker.do("rede Lauscher hallo")
        await client.until(lambda marks=marks: len(client.marks) > marks)
        assert client.text == f"{before}\r\nPlauderer teilt dir mit: hallo\r\n{prompt}"
        assert client.echo is echo


async def test_no_password_is_echoed_or_logged(connect, shared):
    right, wrong = "richtig-4711", "falsch-0815"
    client = await connect(accepts=[GMCP])
    lines = [f"erstelle Geheim {right}", wrong, "passwort", wrong, "passwort", right, wrong, right]
    for line in (*lines, "", f"verbinde Geheim {right}", "ende"):
        client.send_line(line)
    await client.until_closed()
    again = await connect(accepts=[GMCP])
    again.send_gmcp("Char.Login.Credentials", {"account": "Geheim", "password": wrong})
    for line in (wrong, f"verbinde Geheim {wrong}", "Geheim", wrong, "Geheim", right, "ende"):
        again.send_line(line)
    assert "Willkommen, Geheim!" in await again.until_closed()
    stored = b"".join(path.read_bytes() for path in shared.data_dir.iterdir() if path.is_file())
    for password in (right, wrong):
        assert password.encode() not in client.raw + again.raw + shared.log.encode() + stored


async def test_three_logins_make_one_player(connect, shared):
    shared.account("Drilling", "ende")
    clients = [await connect() for _ in range(3)]
    for client, spelling in zip(clients, ("Drilling", "DRILLING", "drilling"), strict=True):
        await ask(client, f"verbinde {spelling} {PASSWORD}")
    await ask(clients[2], "eroeffne eladin")
    assert (await ask(clients[2], "wer")).count("  Drilling  ") == 1
    for older in clients[:2]:
        assert "Tisch von Drilling" in await ask(older, "wer") and not older.closed


# Windows and settings


async def tour(connect, game, **options):
    """The answers to commands that give long prose, with and without colour in it."""
    client = await connect(charsets=["UTF-8"], **options)
    await alone(client, "grafik aus", game=game)
    return "".join([await ask(client, line) for line in ("kurzregeln", "regeln", "hilfe")])


@pytest.mark.parametrize("game", ["eladin", "druiden"])
async def test_a_narrow_window_breaks_alike_in_colour_and_none_bleeds(connect, game):
    coloured = await tour(connect, game, window=(40, 0), terminal_types=["XTERM"])
    assert plain(coloured) == await tour(connect, game, window=(40, 0)) != coloured
    rows = coloured.split("\r\n")
    screen = pyte.Screen(40, len(rows))
    stream = pyte.Stream(screen)
    for row in rows:
        stream.feed(row)
        assert screen.cursor.attrs == screen.default_char
        stream.feed("\r\n" if row is not rows[-1] else "")
    assert [row.rstrip() for row in screen.display] == [plain(row).rstrip() for row in rows]


async def test_a_window_of_no_size_is_the_default_one(connect):
    text = await tour(connect, "eladin", window=(0, 0))
    assert text == await tour(connect, "eladin", window=(80, 0))
    assert 70 < max(map(len, text.splitlines())) <= 80


async def test_a_board_is_not_wrapped_and_prose_follows_a_resize(connect):
    client = await connect(window=(80, 0))
    await alone(client, "mitspielen", "bot zufall")
    client.send(window_size(24, 0))
    assert max(map(len, (await ask(client, "schau")).splitlines())) <= 24
    client.send_line("starten")
    await client.expect(BOARD_ROW)


async def test_a_chosen_setting_beats_detection_and_comes_back(connect):
    rich = {"terminal_types": ["A", "XTERM", "MTTS 69"], "charsets": ["UTF-8"], "window": (100, 0)}
    first = await connect(**rich)
    await ask(first, f"erstelle Eigensinn {PASSWORD}")
    assert "\x1b[" in first.text
    for line in ("ausgabe text", "zeichensatz ascii", "breite 30", "grafik an", "sag ü"):
        await ask(first, line)
    second = await connect(**rich)
    await ask(second, f"verbinde Eigensinn {PASSWORD}")
    second.send(window_size(120, 0))
    prose = await ask(second, "sag Grüße") + await ask(second, "eroeffne eladin")
    assert "Gruesse" in prose and prose.isascii() and "\x1b" not in prose
    assert max(map(len, prose.splitlines())) <= 30
    assert "Die Grafik ist an" in await ask(second, "grafik")


@pytest.mark.parametrize("game", ["eladin", "druiden"])
async def test_the_screen_reader_bit_turns_pictures_off(connect, game):
    drawing = re.compile(r"[-=|/\\_]{3}|o o o")
    for bits, drawn in ((1, True), (65, False)):
        client = await connect(terminal_types=["TINTIN++", "XTERM", f"MTTS {bits}"])
        await alone(client, "mitspielen", "bot zufall", game=game)
        client.send_line("starten")
        await client.expect("Du bist dran")
        assert bool(drawing.search(client.text)) is drawn
        assert "'grafik aus'" in client.text.partition("Dein Name")[0]


async def test_long_help_is_paged_and_the_pager_swallows_no_game_command(connect):
    more = "(Weiter mit der Eingabetaste.)\r\n> "
    unpaged, client = await connect(), await connect(window=(80, 20))
    await alone(unpaged)
    await alone(client)
    pages = [await ask(client, "regeln")]
    while pages[-1].endswith(more):
        pages.append(await ask(client, ""))
    assert len(pages) > 1
    assert all(len(page.splitlines()) <= 20 for page in pages)
    assert "".join(pages).replace(more, "") == await ask(unpaged, "regeln")

    for line in ("mitspielen", "bot zufall", "starten"):
        client.send_line(line)
    await client.expect("Das Spiel beginnt.")
    await client.expect("Du bist dran")
    client.send_line("regeln")
    await client.expect(more)
    client.send_line("wuerfel")
    await client.expect("Du wuerfelst eine")


# MSSP and GMCP


async def test_mssp_tells_name_players_and_start(server):
    server.configure(name="Camelot")
    earliest = int(time.time())
    server.start().script("gast")
    crawler = await TelnetClient.connect(server.port, accepts=[MSSP])
    await crawler.until(lambda: crawler.mssp)
    crawler.close()
    assert (crawler.mssp["NAME"], crawler.mssp["PLAYERS"]) == ("Camelot", "1")
    assert earliest <= int(crawler.mssp["UPTIME"]) <= time.time()


@pytest.mark.parametrize("game", ["eladin", "druiden"])
async def test_gmcp_carries_the_same_data_as_the_json_lines(connect, shared, game):
    player = shared.script("gast", f"eroeffne {game}")
    room = player.state["room"]
    beside, instead = await connect(accepts=[GMCP]), await connect(negotiate=False)
    for watcher in (beside, instead):
        await join(watcher, room)
    instead.send_line("ausgabe json")
    await instead.expect("Command.Done")
    await beside.settle()
    beside.gmcp.clear()

    player.do("mitspielen", "bot zufall", "mische Grüße", "starten")
    for moves_left in range(20, -1, -1):
        while not player.state["legal"] and player.state["phase"] == "running":
            player.wait_for("Game.State")
        if player.state["phase"] == "running":  # a game of two may end this early
            player.do(player.state["legal"][-1] if moves_left else "aussteigen")
    player.do('sag "Tschüß" \\ {}')
    await beside.until(lambda: "Comm.Channel.Text" in dict(beside.gmcp))
    await instead.until(lambda: re.search("Comm.Channel.Text.*\n", instead.text))
    lines = instead.text.partition("Command.Done")[2].splitlines()[1:]
    messages = [(message["package"], message["data"]) for message in map(json.loads, lines)]
    assert beside.gmcp == [message for message in messages if message[0] != "Text"]
    assert len(beside.gmcp) > 40


async def test_char_login(connect, shared):
    shared.account("Jürgen", "ende")
    client = await connect(accepts=[GMCP])
    client.send_gmcp("Core.Hello", {"client": "Mudlet", "version": "4.19.1"})
    client.send_gmcp("Core.Supports.Set", ["Char 1", "Char.Login 1", "Room 1"])
    assert await client.expect_gmcp("Char.Login.Default") == {"type": ["password-credentials"]}
    client.send_gmcp("Char.Login.Credentials", {"account": "Jürgen", "password": "falsch123"})
    refusal = {"success": False, "message": "Das Passwort stimmt nicht."}
    assert await client.expect_gmcp("Char.Login.Result") == refusal
    client.send_gmcp("Char.Login.Credentials", {"account": "juergen", "password": PASSWORD})
    assert await client.expect_gmcp("Char.Login.Result") == {"success": True}
    assert await client.expect_gmcp("Char.Name") == {"name": "Jürgen"}

    client.send_gmcp("Core.Supports.Remove", ["Room"])
    client.send_gmcp("Core.Ping")
    await client.expect_gmcp("Core.Ping")
    client.gmcp.clear()
    client.send_line("eroeffne eladin")
    await client.expect_gmcp("Command.Done")
    assert [package for package, _ in client.gmcp] == ["Game.State"]
