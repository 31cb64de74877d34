"""Lines as people type them: other verb forms, fillers, punctuation and the words of other MUDs."""

import pytest

from tafelrunde.commands.grammar import stem
from tafelrunde.commands.registry import BY_WORD, command_for, verb_for
from tafelrunde.game import Picture, fold, plain
from tests import tinygame
from tests.world import PASSWORD, to_act


async def asked_to(world, room, verb, choices=1):
    """The players of a new game, and the first who has that many legal lines with this verb."""
    players = await world.game(room)
    while True:
        mover = to_act(players)
        if sum(line.startswith(verb) for line in mover.state["legal"]) >= choices:
            return players, mover
        await world.play(players, 1)


async def played(player, line):
    """The action that a line comes to."""
    table, lines = player.session.feed.room.table, []
    act = table.act

    async def noting(identity, action, origin):
        lines.append(action)
        return await act(identity, action, origin)

    table.act = noting
    await player.do(line)
    del table.act
    return lines[-1]


@pytest.mark.parametrize(
    "forms",
    [
        "wuerfel wuerfle wuerfele wuerfeln",
        "zieh ziehe ziehen",
        "zauber zaubre zaubere zaubern",
        "ignorier ignoriere ignorieren",
        "teil teile teilen",
    ],
)
def test_the_forms_of_a_verb_share_a_stem(forms):
    assert len({stem(form) for form in forms.split()}) == 1


def test_every_verb_is_found_in_its_other_forms():
    pairs = {"sagen": "sage", "eroeffnen": "eroeffne", "erwidern": "erwidere", "lad": "lade"}
    assert all(command_for(form) is BY_WORD[word] for form, word in pairs.items())
    assert verb_for(tinygame.GAME, "behalt").name == "behalte"
    assert command_for("hallo") is None


@pytest.mark.parametrize("room", ["eladin", "winzig"])
@pytest.mark.parametrize(
    "line", ["wuerfle", "würfle", "Würfeln!", "bitte würfeln", "würfel mal", '"wuerfel"']
)
async def test_rolling(world, room, line):
    assert await played(to_act(await world.game(room)), line) == "wuerfel"


@pytest.mark.parametrize(
    "line",
    [
        "zieh #",
        "ziehen #",
        "setze #",
        "z#",
        "ziehe#.",
        "#)",
        "ziehe die Figur #",
        "gehe mit Stein #",
    ],
)
async def test_moving_in_eladin(world, line):
    _, mover = await asked_to(world, "eladin", "ziehe", choices=2)
    piece = mover.state["legal"][-1][-1]
    assert await played(mover, line.replace("#", piece)) == f"ziehe {piece}"


async def test_an_addressed_action_takes_other_forms_too(world):
    mover = to_act(await world.game())
    address = f"@{mover.state['id']}:{mover.state['seq']}"
    assert await played(mover, f"{address} würfle bitte") == "wuerfel"


@pytest.mark.parametrize("line", ["gehe #", "gehe nach #!", "#.", "zieh auf #."])
async def test_moving_in_merlins_erben(world, line):
    _, mover = await asked_to(world, "druiden", "ziehe")
    field = mover.state["legal"][0].split()[2]
    await world.account("Cora", f"eroeffne eladin {field}")
    assert field in (await played(mover, line.replace("#", field))).split()


async def test_i_shows_the_hand(world):
    mover = to_act(await world.game("druiden"))
    assert await mover.type("i") == await mover.type("hand")


async def test_a_whisper_that_names_a_field_is_no_move(world):
    _, mover = await asked_to(world, "druiden", "setze")
    text, seq = f"ich nehme {mover.state['legal'][0].split()[1]}", mover.state["seq"]
    await mover.do(f"tm anna {text}")
    assert (mover.last("Comm.Channel.Text")["text"], mover.state["seq"]) == (text, seq)


async def test_an_answer_that_the_game_plays_beats_a_newer_command(world, monkeypatch):
    def answer(self, words, view, viewer):
        return "wuerfel" if words == ["finger"] else " ".join(words)

    monkeypatch.setattr(tinygame.Presenter, "answer", answer)
    mover = to_act(await world.game("winzig"))
    assert "Personen sind da" in await mover.type("kwer")
    assert await played(mover, "finger") == "wuerfel"


async def test_a_player_is_not_sent_to_another_games_room(world):
    mover = to_act(await world.game())
    assert await mover.refusal("zaubere") == "wrong_room"
    assert "gehe" not in mover.last("Command.Done")["text"]


@pytest.mark.parametrize("running", [False, True])
async def test_the_board_has_many_names(world, running):
    if running:
        await world.game()
    cora = await world.person("Cora", "gehe eladin")
    board = await cora.type("stand")
    for line in (
        "brett",
        "b brett",
        "schau brett",
        "spielstand",
        "zuschauen",
        "schau das Brett an",
    ):
        assert await cora.type(line) == board, line


@pytest.mark.parametrize(
    ("line", "room"),
    [
        ("eladin", "eladin"),
        ("Merlins Erben", "druiden"),
        ("gehe merlin", "druiden"),
        ("gehe zum steinkreis", "druiden"),
        ("geh in die Eladin Stube!", "eladin"),
        ("gehe zu anna", "tisch100"),
        ("zuschauen bei Anna", "tisch100"),
        ("gehen in Die Runde, bitte!", "tisch100"),
        ("tisch100", "tisch100"),
    ],
)
async def test_walking(world, line, room):
    await world.account("Anna", "eroeffne eladin Die Runde, bitte!")
    assert (await world.account("Bert", line)).last("Room.Info")["id"] == room


async def test_neither_a_number_nor_a_players_room_name_walks_by_itself(world):
    await world.account("Anna", "eroeffne eladin Hallo", "privat an")
    bert = await world.account("Bert")
    assert [await bert.refusal(line) for line in ("2", "hallo", "b5")] == ["unknown_command"] * 3
    assert await bert.refusal("gehe zu anna") == "room_private"


async def test_getting_a_game_together(world):
    anna = await world.account("Anna", "eladin", "spiele mit", "mitspielen als zwerg")
    assert anna.session.feed.room.entrants[0].role == "Z"
    await anna.do("bot", "starte spiel", "aufgeben")
    assert anna.state["phase"] == "over"
    await anna.do("mitspielen", "steige aus")
    assert not anna.session.feed.room.entrants


@pytest.mark.parametrize("line", ["starten nicht", "aussteigen morgen", "grafik ein", "schau mond"])
async def test_a_word_that_is_no_filler_is_never_dropped(world, line):
    anna = await world.account("Anna", "gehe eladin", "mitspielen", "bot")
    assert await anna.refusal(line) == "bad_argument"


async def test_a_commands_own_word_is_no_filler(world):
    anna = await world.account("Anna", "automatik an, bitte!")
    assert anna.session.player.settings.automatic


async def test_free_text_is_never_altered(world):
    anna = await world.account("Anna", "gehe eladin", "mitspielen")
    text = "bitte, die  Würfel (und mich) mit!"
    for start in ("sagen", "Sage:", "rufen", "tm anna", "rede mit Anna:", "antworte"):
        await anna.do(f"{start} {text}")
        assert anna.last("Comm.Channel.Text")["text"] == text
    await anna.do(f"mischen {text}")
    assert anna.session.feed.room.next_game.words[0].text == text
    assert await anna.refusal("mische x" + " und" * 60) == "bad_argument"


async def test_a_name_that_looks_like_a_filler_is_a_name(world):
    der, anna = await world.person("Der"), await world.person("Anna", "eroeffne eladin")
    assert "Anna" not in await anna.type("wer der")
    assert "Du hast Der eingeladen" in await anna.type("einladen der")
    assert "teilt dir mit" in await der.type("tm der hallo")


async def test_the_words_of_other_muds(world):
    await (await world.person("Cora")).drop()
    anna, bert = await world.person("Anna"), await world.person("Bert", colour=True)
    assert "2 Personen sind da: Anna und Bert." in await bert.type("kwer")
    assert "Halle" in await bert.type("finger anna")
    assert "Cora hat ein Konto, ist aber gerade nicht da" in await bert.type("finger cora")
    assert "trägt hier niemand" in await bert.type("finger dirk")
    assert await bert.type("help") == await bert.type("hilfe")
    assert "\x1b" not in await bert.type("farbe aus", "schau")
    await anna.type("quit")
    await bert.type("schlafe ein")
    assert (anna.closed, bert.closed) == (True, True)


async def test_gestures_are_chat(world):
    await world.restart(limits={"commands_per_second": 100, "chats_per_minute": 4})
    anna, bert = await world.account("Anna"), await world.person("Bert")
    await anna.do("lache", "nicken", "winke Bert zu")
    assert [line for line in bert.read().splitlines() if line.startswith("*")] == [
        "* Anna lacht.",
        "* Anna nickt.",
        "* Anna winkt Bert zu.",
    ]
    await bert.type("ignoriere anna")
    await anna.do("grinse")
    assert "grinst" not in bert.read()
    assert await anna.refusal("lache") == "too_fast"


async def test_the_muted_make_no_gestures(world, monkeypatch):
    anna = await world.account("Anna")
    monkeypatch.setattr(world.app.sanctions, "find", lambda kind, key: kind == "mute")
    assert await anna.refusal("winke") == "muted"


@pytest.mark.parametrize("room", ["halle", "eladin", "druiden"])
async def test_each_thing_in_a_description_can_be_examined(world, room):
    anna = await world.account("Anna")
    await anna.type(f"gehe {room}")
    sentences = anna.session.feed.room.description.split(". ")
    nouns = {word.strip(".,") for s in sentences for word in s.split()[1:] if word.istitle()}
    assert len(nouns) > 5
    await anna.do(*(f"unt {noun}" for noun in nouns - {"Spielen", "Wette"}))
    assert await anna.refusal("unt drache") == "bad_argument"


async def test_a_thing_may_be_named_as_the_description_does(world):
    anna = await world.person("Anna")
    assert "Sieg" in await anna.type("unt wappen")
    assert await anna.type("untersuche die alten Wappen") == await anna.type("b wappen")


async def test_help_on_the_rules_is_the_rules(world):
    anna = await world.person("Anna")
    assert "Eladin in Kürze" in await anna.type("hilfe regeln")
    await anna.type("eladin")
    assert await anna.type("regeln") in await anna.type("hilfe regeln")
    assert await anna.type("hilfe zum Würfle") == await anna.type("hilfe wuerfel")


async def test_help_has_a_page_on_the_platz(world):
    anna = await world.account("Anna", "gehe druiden", "hilfe platz")
    assert "Platz" in anna.last("Text")["text"]


async def test_help_offers_the_quick_start_first(world):
    rows = (await (await world.person("Anna")).type("hilfe")).splitlines()
    assert [row.split()[:2] for row in rows[1:4]] == [
        ["spiele", name] for name in ("eladin", "merlins", "kessel")
    ]


@pytest.mark.parametrize("height", [8, 16, 24])
async def test_no_page_ends_inside_a_board(world, height):
    anna = await world.person("Anna", height=height)
    viewer = anna.session.screen.looks.viewer()
    text = world.app.rooms.editions["eladin"].presenter.rules(viewer)
    pages = [await anna.type("regeln eladin")]
    while "(Weiter" in pages[-1]:
        pages.append(await anna.type("weiter."))
    pictures = [item for item in text if isinstance(item, Picture)]
    assert pictures
    assert all(any(plain(picture) in page for page in pages) for picture in pictures)


async def test_the_start_of_a_game_closes_a_replay(world):
    anna, bert = await world.game("winzig")
    await world.play([anna, bert])
    await anna.do("partie 1 ende", "zurueck", "revanche")
    await bert.do("starten")
    assert await anna.refusal("zurueck") == "no_game"
    assert "nicht zurücknehmen" in anna.last("Command.Done")["text"]
    await anna.do("partie 1 ende", "zurueck")


async def test_a_password_of_two_words_is_pointed_out(world):
    answer = await (await world.connect()).type(f"erstelle Hans Peter {PASSWORD}")
    assert ("Dein Name ist Hans." in answer, "zwei Wörter" in answer) == (True, True)
    assert "Peter" not in answer
    await world.script(f"verbinde Hans Peter {PASSWORD}")
    assert "kein Gastcode" in await (await world.connect()).type("gast Karl Otto")


@pytest.mark.parametrize("name", ["Quit", "Kwer", "Help", "Farbe", "Weg"])
async def test_an_account_that_is_older_than_a_word_keeps_its_name(world, monkeypatch, name):
    newcomer = await world.script()
    for line in (f"erstelle {name} {PASSWORD}", f"gast {name}"):
        assert await newcomer.refusal(line) == "bad_name"
    with monkeypatch.context() as before:
        before.setattr("tafelrunde.commands.entrance.is_kept_from_names", lambda word: False)
        await (await world.account(name)).drop()
    await newcomer.do(name, PASSWORD)
    assert newcomer.last("Char.Name")["name"] == name
    await world.account("Anna", f"tm {fold(name)} hallo", f"finger {name}", f"ignoriere {name}")


async def test_the_first_prompt_takes_the_new_words(world):
    visitor = await world.connect()
    assert await visitor.type("help") == await visitor.type("hilfe!")
    await visitor.type("quit")
    assert visitor.closed


@pytest.mark.parametrize("guests", [False, True])
@pytest.mark.parametrize("new_accounts", [False, True])
async def test_only_open_ways_in_are_offered(world, guests, new_accounts):
    await world.restart(access={"guests": guests, "new_accounts": new_accounts})
    visitor = await world.connect()
    greeting, help_ = visitor.read(), await visitor.type("hilfe")
    assert ("gast" in greeting, "gast" in help_) == (guests, guests)
    assert ("neu" in greeting, "erstelle" in help_) == (new_accounts, new_accounts)
    assert ("Konto anlegen?" in await visitor.type("Anna")) == new_accounts
