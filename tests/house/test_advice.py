"""Every command that a screen or the manual tells a player to type is collected and run."""

import json
import re
from itertools import product

import pytest

from tafelrunde.commands.registry import BY_WORD, COMMANDS, command_for, verb_for
from tafelrunde.game import YOUR_TURN, plain
from tests.process import ROOT
from tests.world import PASSWORD, ROOMS

GAMES = ("eladin", "druiden")
NOT_UNDERSTOOD = {
    *("unknown_command", "unknown_topic", "unknown_room", "unknown_game"),
    *("bad_argument", "internal_error"),
}
SAMPLES = {
    **dict.fromkeys(("nr", "anzahl", "seite", "schritt", "tage"), "1"),
    **dict.fromkeys(("spieler", "runden", "partien"), "2"),
    **dict.fromkeys(("text", "worte", "grund"), "so ist es"),
    "name": "Bert",
    "passwort": PASSWORD,
    "code": "abcdefghjk",
    "spiel": "eladin",
    "raum": "steinkreis",
    "kommando": "wer",
    "thema": "siegel",
    "spalten": "80",
    "rasse": "",
    "uhr": "schnell",
    "stufe": "leicht",
    "bots": "1",
    "wort": "k",
    "ding": "bert",
    "jjjj-mm": "2027-01",
}
"""For placeholders. One of a game's verbs needs none: the game answers for its own words."""
QUOTED = re.compile(r"(?<![\w'])'([\w!:][^'\n]*)'(?!\w)")
COMMAND_ROW = re.compile(r"^  ([a-z]\S*(?: \S+)*)(?:  |$)", re.MULTILINE)
PLACEHOLDER = re.compile(r"<([^<>]+)>|\[([^\[\]]+)\]|\b(NAME|PASSWORT|CODE)\b")
GMCP = re.compile("\ufffd{3}.*?\ufffd{2}")
ANOTHER_PROGRAM = ("tafelrunde ", "telnet ", "ssh ")


def spelled_out(advice):
    """The lines that a piece of advice stands for: 'mod[us] an|aus' gives two."""
    advice = re.sub(r"(?<=\w)\[(\w+)\]", r"\1", advice)
    while PLACEHOLDER.search(advice):
        advice = PLACEHOLDER.sub(lambda found: _filled(found[found.lastindex]), advice)
    choices = (word.split("|") for word in advice.split())
    return {" ".join(words).replace("_", " ") for words in product(*choices)}


def _filled(names):
    return "|".join(SAMPLES.get(n.lower(), n).replace(" ", "_") for n in names.split("|"))


async def receipt(visitor, line):
    """The `Command.Done` of a line from a GMCP client. It comes whatever the output is set to."""
    answer = await visitor.type(line)
    (data,) = re.findall(r'Command\.Done(?: |","data":)(\{.*?\})(?:\ufffd|\}\n)', answer)
    return json.loads(data), GMCP.sub("", answer)


async def furnished(world):
    """Bert, in a house where Anna has an account, game 1 is over, and tisch100 is open."""
    await world.restart(rooms=ROOMS, limits={"new_accounts_per_hour": 0, "rooms_per_player": 0})
    anna, bert = await world.game("winzig")
    await world.play([anna, bert])
    await bert.do("eroeffne eladin")
    await anna.drop()
    return bert


async def misunderstood(world, lines, room, bert):
    """Those of the lines that the server does not understand in this room."""
    failures = {}
    for line in sorted(lines):
        entry = command_for(line.split()[0])
        visitor = await world.connect(gmcp=True)
        if not (entry and entry.group == "Anmeldung"):
            await visitor.type(f"verbinde Anna {PASSWORD}", "ausgabe text")
            for someone in (visitor, bert):
                await someone.type("aussteigen", f"gehe {room}")
            await visitor.type("alias k wer", "partie 1 2")
        if line in ("ja", "nein"):
            await world.script("gast", "eroeffne eladin", "einladen anna")
        done, _ = await receipt(visitor, line)
        code = done.get("code")
        # A command that is only mentioned by its word answers with what it needs.
        only_named = code == "bad_argument" and line in BY_WORD
        if code in NOT_UNDERSTOOD and not only_named:
            failures[line] = done["text"]
        await visitor.drop()
    return failures


def advice_on(screen, rows=True):
    found = QUOTED.findall(screen) + (COMMAND_ROW.findall(screen) if rows else [])
    return {
        line
        for advice in found
        if not advice.startswith(ANOTHER_PROGRAM)
        for line in spelled_out(advice)
    }


@pytest.mark.parametrize("room", ["halle", *GAMES])
async def test_what_the_pages_advise(world, room):
    bert = await furnished(world)
    reader = await world.connect(charset="ascii", width=250)
    await reader.type("hilfe", "zeichensatz utf-8", f"erstelle Cora {PASSWORD}", "breite aus")
    await reader.type("hilfe", "kommandos", f"gehe {room}", "kommandos")
    lines = advice_on(reader.received.decode().replace("\r", ""))
    pages = ["raeume", "wer", "finger bert", "einstellungen", "bestenliste", "statistik"]
    pages += ["partien", "partie 1", "partie 1 ende", "partie 1 export", "stand", "liste", "regeln"]
    pages += ["kurzregeln", "hilfe siegel", "hilfe zeit", "xyzzy", "gehe", "tipp", "verlauf"]
    pages += [f"hilfe {entry.usage.split()[0]}" for entry in COMMANDS if entry.forms[0] != "regeln"]
    pages += [f"unt {word}" for word in reader.session.feed.room.description.split()]
    if room in GAMES:
        edition = world.app.rooms.editions[room]
        pages += [f"hilfe {topic}" for topic in edition.presenter.topics()]
        pages += [verb.name for verb in edition.game.verbs]
        pages += ["starten", "mitspielen", "starten", "bot", "mitspielen", "eroeffne eladin"]
    lines |= advice_on(await reader.type(*pages), rows=False)
    assert len(lines) > 60
    failures = await misunderstood(world, lines, room, bert)
    assert await without_answers(world, room, failures) == {}


async def without_answers(world, room, failures):
    """Leave out answers to the game's questions, such as 'b5'. They are tried on a first move."""
    if room not in GAMES or not failures:
        return failures
    mover = await world.script("gast", f"eroeffne {room}", "mitspielen", "bot", "starten")
    game = mover.session.feed.room.table.game
    while not any(line.startswith("ziehe") for line in mover.state["legal"]):
        await world.play([mover], 1)
    seat = mover.state["you"]
    answer, viewer = (
        game.edition.presenter.answer,
        mover.session.screen.looks.viewer(seat, game.names),
    )
    return {
        line: text
        for line, text in failures.items()
        if answer(line.split(), game.view(seat), viewer) is None
    }


@pytest.mark.parametrize(
    ("page", "room"),
    [
        ("playing", "eladin"),
        ("meeting", "eladin"),
        ("tournaments", "eladin"),
        ("records", "eladin"),
        ("eladin", "eladin"),
        ("merlins-erben", "druiden"),
    ],
)
async def test_what_the_manual_advises(world, page, room):
    """All code in the command column of a table, and elsewhere what begins like a command."""
    bert = await furnished(world)
    text = (ROOT / f"docs/{page}.md").read_text().replace("\\|", "¦")
    tables = re.findall(r"^\| (?:Command|Line) \|.*\n((?:\|.*\n)+)", text, re.MULTILINE)
    cells = [row.split("|")[1] for table in tables for row in table.splitlines()]
    found = re.findall(r"`([^`\n]+)`", " ".join(cells))
    game = world.app.rooms.editions[room].game
    for code in re.findall(r"`([^`\n]+)`", re.sub(r"^\| +\|.*", "", text, flags=re.MULTILINE)):
        if command_for(word := code.split()[0]) or verb_for(game, word):
            found.append(code)
    lines = {line for code in found for line in spelled_out(code.replace("¦", "|"))}
    assert len(lines) > 10
    # These need an earlier command, a device, or the first prompt.
    lines = {line for line in lines if not line.startswith(("!", "geraete weg", "passwort verg"))}
    assert await misunderstood(world, lines, room, bert) == {}


@pytest.mark.parametrize("graphics", ["an", "aus"])
@pytest.mark.parametrize("game", GAMES)
async def test_what_a_game_advises_works_at_that_moment(world, game, graphics):
    """New advice is followed at the next question. What the question itself names must succeed."""
    lines = (f"grafik {graphics}", "breite aus", f"gehe {game}", "mitspielen", "bot", "bot")
    anna = await world.person("Anna", *lines, gmcp=True)
    screen, room, tried = (await receipt(anna, "starten"))[1], anna.session.feed.room, set()
    running = room.table.game
    seat = running.seat_of(anna.session.player.identity)
    while room.running:
        if seat not in running.waiting:
            await world.clock.advance(1)
            screen += GMCP.sub("", anna.read())
            continue
        untried = sorted(whole_commands(screen) - tried)
        line = world.random.choice(untried or running.legal(seat))
        tried.add(line)
        seq, (done, answer) = running.seq, await receipt(anna, line)
        if line in whole_commands(screen.rpartition(plain(YOUR_TURN))[2]):
            assert done["ok"], (line, screen, answer)
        assert done.get("code") not in NOT_UNDERSTOOD, (line, screen, answer)
        screen = answer if running.seq != seq or plain(YOUR_TURN) in answer else screen
    assert {"wuerfel", "w"} & tried
    assert len(tried) > 2


def whole_commands(screen):
    return {advice for advice in QUOTED.findall(screen) if not PLACEHOLDER.search(advice)}
