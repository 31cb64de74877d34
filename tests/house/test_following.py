"""What a program can ask for: `verfolge an`, `vorschau an` and `@still`."""

import pytest

from tafelrunde.features.matchmaking.challenges import FERN_DAYS
from tafelrunde.house.runtime.uptime import DAY
from tafelrunde.house.sessions.following import GATHER_SECONDS
from tafelrunde.house.tables import scheduler
from tests.admin.conftest import Operator
from tests.tournaments.club import club
from tests.world import PASSWORD, settle, to_act

FOR_ALL = {"Room.List", "Game.Seeks", "Game.Tournaments", "Game.List", "Char.Settings"}
FOR_ACCOUNTS = {"Char.Friends", "Char.Unread", "Char.Vacation"}
LISTS = {*FOR_ALL, *FOR_ACCOUNTS, "Game.Options"}


class Follower:
    """A script with `verfolge an` that never asks for a list."""

    def __init__(self, world, visitor):
        self.world, self.visitor, self.do = world, visitor, visitor.do
        self._heard = 0

    async def news(self):
        """Let changes gather, and give the lists that have come since the last call."""
        await self.world.clock.advance(2 * GATHER_SECONDS)
        messages, lists = self.visitor.messages(), {}
        for message in messages[self._heard :]:
            if message["package"] in LISTS:
                lists.setdefault(message["package"], []).append(message["data"])
        self._heard = len(messages)
        return lists

    async def new(self, package):
        """The one new copy of this list."""
        copies = (await self.news()).get(package, ())
        assert len(copies) == 1, copies
        return copies[0]


async def follow(world, visitor):
    await visitor.do("verfolge an")
    follower = Follower(world, visitor)
    await follower.news()
    return follower


@pytest.fixture
async def anna(world):
    return await follow(world, await world.account("Anna"))


@pytest.fixture
async def bert(world, anna):
    bert = await world.account("Bert")
    await anna.news()
    return bert


@pytest.fixture
def slow_heartbeat(monkeypatch):
    monkeypatch.setattr(scheduler, "HEARTBEAT_SECONDS", DAY / 4)


def room(listed, id_):
    return next((each for each in listed["rooms"] if each["id"] == id_), None)


# Beginning and ending


@pytest.mark.parametrize(
    ("lines", "lists"),
    [
        (["gast"], FOR_ALL),
        ([f"erstelle Anna {PASSWORD}"], FOR_ALL | FOR_ACCOUNTS),
        ([f"erstelle Anna {PASSWORD}", "gehe eladin"], LISTS),
    ],
)
async def test_each_list_comes_once_before_the_command_is_answered(world, lines, lists):
    visitor = await world.script(*lines)
    count = len(visitor.messages())
    await visitor.do("verfolge an")
    await world.clock.advance(5)
    *packages, last = (message["package"] for message in visitor.messages()[count:])
    assert (sorted(p for p in packages if p in LISTS), last) == (sorted(lists), "Command.Done")


CHANGES = {
    "Room.List": ("Bert", "gehe druiden"),
    "Game.Seeks": ("Bert", "suche kessel"),
    "Game.Tournaments": ("Bert", "turnier neu kessel 2"),
    "Game.List": ("Anna", "spiele kessel 1"),
    "Char.Friends": ("Anna", "freund bert"),
    "Game.Options": ("Anna", "eroeffne kessel"),
    "Char.Settings": ("Anna", "ignoriere cora"),
    "Char.Unread": ("Bert", "post anna hallo"),
    "Char.Vacation": ("Anna", "urlaub 2"),
}


@pytest.mark.parametrize("package", CHANGES)
async def test_a_change_comes_to_the_connections_that_follow(world, anna, bert, package):
    also = await follow(world, await world.back("Anna"))
    stopped = await follow(world, await world.back("Anna"))
    await stopped.do("verfolge aus")
    never = Follower(world, await world.back("Anna"))
    name, line = CHANGES[package]
    await (await world.back(name)).do(line)
    await world.clock.advance(10)
    copies = (await anna.news())[package]
    assert copies == (await also.news())[package]
    assert len(copies) == 1 or package == "Game.List"  # a bot may have had the first turn
    assert package not in await stopped.news()
    assert package not in await never.news()


async def test_verfolge_aus_stops_a_change_that_is_being_gathered(anna, bert):
    await bert.do("suche kessel")
    await anna.do("verfolge aus")
    assert await anna.news() == {}


async def test_verfolge_aus_stops_a_list_that_is_being_read(world, anna, bert):
    await anna.do("freund bert")
    world.disk.hold()
    await anna.news()
    await anna.do("verfolge aus")
    world.disk.release()
    assert await anna.news() == {}


async def test_following_twice_sends_nothing_twice(anna, bert):
    await anna.do("verfolge an")
    await anna.news()
    await bert.do("suche kessel")
    assert len((await anna.new("Game.Seeks"))["seeks"]) == 1


async def test_a_terminal_gets_nothing_and_gmcp_gets_no_text_or_prompt(world, bert):
    plain = await world.person("Cora", "gehe eladin", "verfolge an")
    mud = await world.person("Dirk", "gehe winzig", "verfolge an", gmcp=True)
    await world.clock.advance(1)
    plain.read(), mud.read()
    await bert.do("gehe druiden")
    await world.clock.advance(1)
    data = mud.read()
    assert (plain.read(), "Room.List" in data, "\n" in data, "> " in data) == (
        "",
        True,
        False,
        False,
    )


async def test_a_bad_argument_changes_nothing(anna, bert):
    assert await anna.visitor.refusal("verfolge bert") == "bad_argument"
    await anna.do("verfolge")
    await bert.do("suche kessel")
    assert list(await anna.news()) == ["Game.Seeks"]


# Only what has changed, and only once


async def test_changes_close_together_come_as_one(anna, bert):
    await bert.do("suche kessel fern", "suche eladin fern", "gehe eladin", "gehe druiden")
    news = await anna.news()
    assert {package: len(copies) for package, copies in news.items()} == {
        "Game.Seeks": 1,
        "Room.List": 1,
    }
    assert len(news["Game.Seeks"][0]["seeks"]) == 2


async def test_nothing_comes_while_nothing_changes(world, anna, bert):
    await bert.do("sage hallo", "gehe eladin", "halle", "suche kessel", "suche aus", "urlaub 1")
    await anna.do("breite 50", "wer")
    await (await world.back("Bert")).drop()
    await world.clock.advance(600)
    assert await anna.news() == {}


async def test_a_time_that_stays_the_same_sends_no_list_again(world, anna):
    await anna.do("urlaub 2")
    await anna.news()
    for width in range(50, 58):
        await world.clock.advance(0.3)
        await anna.do(f"breite {width}")
        assert await anna.news() == {}


async def test_a_list_that_was_asked_for_in_between_is_put_right(anna, bert):
    await bert.do("suche kessel")
    await anna.do("suche")
    await bert.do("suche aus")
    assert (await anna.news())["Game.Seeks"][-1] == {"seeks": []}


async def test_a_change_while_a_list_is_being_read_is_not_missed(world, anna, bert):
    await anna.do("freund bert")
    world.disk.hold()
    await anna.news()
    await bert.do("gehe eladin")
    world.disk.release()
    assert (await anna.news())["Char.Friends"][-1]["friends"][0]["room"] == "eladin"


async def test_a_crowd_is_served_a_few_at_a_time(world):
    await world.restart(limits={"logins_per_minute": 0})
    crowd = [await world.script("gast", "verfolge an") for _ in range(60)]
    seeker = await world.script("gast")
    await world.clock.advance(5)
    await seeker.do("suche kessel")
    served = []
    for _ in range(100):
        await world.clock.advance(0.01)
        served.append(sum(bool(visitor.last("Game.Seeks")["seeks"]) for visitor in crowd))
    assert sorted(set(served)) == [0, 25, 50, 60]
    assert {len(visitor.messages("Game.Seeks")) for visitor in crowd} == {2}


async def test_a_follower_who_hangs_up_does_not_stop_the_others(world, anna, bert):
    cora = await follow(world, await world.account("Cora", "freund bert"))
    await anna.do("freund bert")
    await cora.news()
    await bert.do("gehe eladin")
    world.disk.hold()
    await world.clock.advance(GATHER_SECONDS)
    await anna.visitor.drop()
    world.disk.release()
    assert (await cora.new("Char.Friends"))["friends"][0]["room"] == "eladin"


# Each list


async def test_rooms_open_fill_play_and_close(world, anna, bert):
    async def after(*lines):
        await bert.do(*lines)
        return room(await anna.new("Room.List"), "tisch100")

    assert (await after("eroeffne kessel"))["people"] == 1
    assert (await after("mitspielen"))["players"] == ["Bert"]
    assert (await after("spielart eladin"))["game"] == "eladin"
    assert (await after("mitspielen", "bot", "starten"))["running"]
    assert not (await after("aussteigen"))["running"]
    assert await after("halle") is None


async def test_a_private_rooms_players_are_listed_only_for_those_who_may_enter(world, anna, bert):
    cora = await follow(world, await world.account("Cora"))
    await anna.news()
    await bert.do("eroeffne kessel", "privat an", "mitspielen", "einladen cora")
    assert room(await anna.new("Room.List"), "tisch100")["players"] == []
    assert room(await cora.new("Room.List"), "tisch100")["players"] == ["Bert"]
    await bert.do("ausladen cora")
    assert room(await cora.new("Room.List"), "tisch100")["players"] == []
    assert await anna.news() == {}
    await bert.do("privat aus")
    assert room(await anna.new("Room.List"), "tisch100")["players"] == ["Bert"]


@pytest.mark.parametrize("end", ["suche aus", "ende", "spiele eladin", "matched", "kick"])
async def test_a_seek_that_is_gone_leaves_the_list(world, anna, bert, end):
    await bert.do("suche kessel 2")
    assert len((await anna.new("Game.Seeks"))["seeks"]) == 1
    if end == "matched":
        await world.account("Cora", "suche kessel 2")
    elif end == "kick":
        await Operator(world).do("kick bert")
    else:
        await bert.do(end)
    assert await anna.new("Game.Seeks") == {"seeks": []}


@pytest.fixture
async def patient(world, slow_heartbeat):
    """Anna, in a house that lets her be silent for days."""
    await world.restart(idle={"disconnect_seconds": 0})
    return await follow(world, await world.account("Anna"))


async def test_a_seek_that_lapses_leaves_the_list(world, patient):
    await world.account("Bert", "suche kessel fern")
    await patient.news()
    await world.clock.advance(FERN_DAYS * DAY)
    assert await patient.new("Game.Seeks") == {"seeks": []}


async def test_a_vacation_that_runs_out_is_told(world, patient):
    await patient.do("urlaub 1")
    assert (await patient.new("Char.Vacation"))["until"]
    await world.clock.advance(DAY + 60)
    assert (await patient.news()).get("Char.Vacation") == [{"until": None, "days_left": 29}]


async def test_nothing_comes_of_someone_who_is_ignored(anna, bert):
    await anna.do("ignoriere bert")
    await anna.news()
    await bert.do("suche kessel", "turnier neu kessel 2")
    assert await anna.news() == {}
    await anna.do("ignoriere bert")
    news = await anna.news()
    assert news["Game.Seeks"][0]["seeks"] and news["Game.Tournaments"][0]["tournaments"]


async def test_letters_are_counted_until_they_are_read_or_ignored(world, anna, bert):
    await bert.do("post anna eins", "post anna zwei")
    assert await anna.new("Char.Unread") == {"letters": 2}
    phone = await world.back("Anna")
    for line, letters in (("ignoriere bert", 0), ("ignoriere bert", 2), ("post", 0)):
        await phone.do(line)
        assert await anna.new("Char.Unread") == {"letters": letters}


async def test_tournaments_are_set_up_joined_and_called_off(anna, bert):
    async def after(line):
        await bert.do(line)
        return [each["players"] for each in (await anna.new("Game.Tournaments"))["tournaments"]]

    assert await after("turnier neu kessel 2") == [0]
    assert await after("turnier 1 mit") == [1]
    assert await after("turnier 1 abbrechen") == []


async def test_a_series_in_a_private_room_is_hidden_from_those_outside(anna, bert):
    await bert.do("eroeffne kessel", "privat an", "mitspielen", "bot", "serie 2", "starten")
    await bert.do("verfolge an")
    await anna.news()
    assert len(bert.last("Game.Tournaments")["tournaments"]) == 1
    assert not any(copy["tournaments"] for copy in anna.visitor.messages("Game.Tournaments"))


async def test_the_tournament_last_looked_at_is_followed(world):
    anna, bert = await club(world, 2)
    await bert.do("turnier neu eladin 1")
    cora = await world.account("Cora", "verfolge an", "turnier 2", "turnier 1")
    dirk = await world.account("Dirk", "turnier 1")
    await bert.do("turnier 2 mit", "turnier 1 raus")
    await world.clock.advance(5)
    assert [shown["id"] for shown in cora.messages("Game.Tournament")] == [2, 1, 1]
    assert len(dirk.messages("Game.Tournament")) == 1
    await cora.do("verfolge aus")
    await anna.do("turnier 1 raus")
    await world.clock.advance(5)
    assert len(cora.messages("Game.Tournament")) == 3


async def test_friends_come_walk_and_go(world, anna, bert):
    async def whereabouts():
        return [friend["room"] for friend in (await anna.new("Char.Friends"))["friends"]]

    hall = world.app.rooms.hall.id
    await anna.do("freund bert")
    assert await whereabouts() == [hall]
    await bert.do("gehe eladin")
    assert await whereabouts() == ["eladin"]
    await bert.drop()
    assert await whereabouts() == [None]
    await world.back("Bert")
    assert await whereabouts() == [hall]
    await Operator(world).do("delete bert")
    assert await whereabouts() == []


async def test_ones_games_begin_change_turns_and_end(anna, bert):
    async def turns():
        return [game["your_turn"] for game in (await anna.news())["Game.List"][-1]["games"]]

    await anna.do("fordere bert zu kessel fern")
    await bert.do("annehmen")
    await anna.visitor.type("wechsle 1")
    if to_act([anna.visitor, bert]) is bert:
        await bert.do("behalte")
    assert await turns() == [True]
    await anna.do("behalte", "halle")
    assert await turns() == [False]
    await bert.do("behalte")
    assert await turns() == [True]
    await bert.do("aussteigen")
    assert await turns() == []


async def test_a_paused_game_whose_room_closes_is_listed_with_its_new_way(world, anna, bert):
    await anna.do("spiele kessel 1", "pause")
    await bert.do("gehe tisch100")
    await anna.do("halle")
    assert (await anna.news())["Game.List"][-1]["games"][0]["room"] == "tisch100"
    await bert.do("halle")
    await world.clock.advance(600)
    assert anna.visitor.last("Game.List")["games"][0]["room"] == "partie1"


async def test_others_games_and_settings_send_nothing(world, anna):
    players = await world.game("winzig", ("Bert", "Cora"))
    await anna.news()
    await players[0].do("glocke an", "freund anna", "post cora hallo")
    await world.play(players, 3)
    assert await anna.news() == {}


async def test_options_come_for_the_room_that_one_is_in(world, anna, bert):
    await bert.do("eroeffne kessel", "uhr schnell")
    assert "Game.Options" not in await anna.news()
    await anna.do("gehe tisch100")
    assert (await anna.news())["Game.Options"][-1]["clock"] == "schnell"
    await bert.do("tempo langsam")
    assert (await anna.new("Game.Options"))["tempo"] == "langsam"
    await bert.do("halle")
    assert (await anna.new("Game.Options"))["host"] == "Anna"


async def test_the_next_rounds_options_do_not_stay_in_place_of_the_running_games(anna):
    await anna.do("spiele kessel 1", "uhr gemuetlich")
    running = (await anna.news())["Game.Options"][-1]
    await anna.do("mitspielen")
    await anna.news()
    assert anna.visitor.last("Game.Options") == running


async def test_a_pause_changes_which_options_are_meant(anna):
    await anna.do("spiele kessel 1", "uhr gemuetlich", "mitspielen")
    await anna.news()
    for line, clock in (("pause", "gemuetlich"), ("fortsetzen", "standard")):
        await anna.do("verfolge an", line)
        await anna.news()
        assert anna.visitor.last("Game.Options")["clock"] == clock


async def test_times_that_an_outage_has_moved_come_again(world, anna, caplog):
    await anna.do("urlaub 2", "spiele kessel 1")
    await world.clock.advance(10)
    world.fail_writes()
    await anna.visitor.type("wuerfel")
    await world.clock.advance(100)
    world.fail_writes(False)
    await world.clock.advance(10)
    caplog.clear()
    copies = [anna.visitor.last(package) for package in ("Game.List", "Char.Vacation")]
    await anna.do("verfolge an")
    assert copies == [anna.visitor.last(package) for package in ("Game.List", "Char.Vacation")]


async def test_each_connection_is_told_its_own_settings(world, anna):
    phone = await follow(world, await world.back("Anna"))
    await phone.do("glocke an")
    assert ((await phone.new("Char.Settings"))["bell"], await anna.news()) == (True, {})
    await phone.do("automatik an")
    settings = await anna.new("Char.Settings")
    assert (settings["automatic"], settings["bell"]) == (True, False)


@pytest.mark.usefixtures("threads_on_the_disk")
async def test_an_erased_name_leaves_every_list(world, anna, bert):
    await anna.do("freund bert", "fordere bert zu kessel fern")
    await bert.do("annehmen", "suche eladin fern", "turnier neu kessel 2", "post anna hallo")
    await anna.news()
    await Operator(world).do("erase bert")
    await anna.news()
    assert "Bert" not in str([anna.visitor.last(package) for package in FOR_ALL | FOR_ACCOUNTS])
    assert anna.visitor.last("Char.Unread") == {"letters": 0}


# At a table


def away(visitor):
    return [player["name"] for player in visitor.state["players"] if player["away"]]


async def test_coming_and_going_at_a_table_sends_the_state(world):
    anna, bert = await world.game("winzig")
    watcher = await world.script("gast", "gehe winzig")
    states = len(anna.messages("Game.State"))
    await bert.drop()
    assert away(anna) == away(watcher) == ["Bert"]
    bert = await world.back("Bert")
    assert away(anna) == away(watcher) == away(bert) == []
    await (await world.back("Bert")).drop()
    assert (len(anna.messages("Game.State")), len(bert.messages("Game.State"))) == (states + 2, 1)


async def test_walking_to_and_from_a_game_over_days_sends_the_state(world):
    anna, bert = await world.account("Anna"), await world.account("Bert")
    await anna.do("fordere bert zu kessel fern")
    await bert.do("annehmen")
    await anna.type("wechsle 1", "halle")
    assert away(bert) == ["Anna"]
    await anna.do("wechsle 1")
    assert away(bert) == []


async def test_coming_and_going_during_the_sign_up_sends_the_state(world):
    anna = await world.account("Anna", "gehe winzig", "mitspielen")
    bert = await world.account("Bert", "gehe winzig", "mitspielen")
    await bert.drop()
    gone = anna.state
    await anna.do("stand")
    assert gone == anna.state
    await world.back("Bert")
    back = anna.state
    await anna.do("stand")
    assert back == anna.state


# Previews


def previews(visitor):
    return visitor.messages("Game.Preview")


@pytest.mark.parametrize("game", ["eladin", "druiden"])
async def test_with_vorschau_an_each_turn_brings_what_vorschau_would(world, game):
    anna, bert = await world.game(game)
    phone = await world.back("Anna", "vorschau an")
    asker, turns = await world.back("Anna"), 0
    await world.play([anna, bert], 1)
    for _ in range(30):
        await world.play([anna, bert], 1)
        if phone.state["legal"]:
            await asker.do("vorschau")
            assert previews(phone)[-1] == previews(asker)[-1] | {"events": []}
            turns += 1
    assert turns and previews(anna) == previews(bert) == []
    await phone.do("vorschau aus")
    count = len(previews(phone))
    await world.play([anna, bert], 10)
    assert len(previews(phone)) == count


async def test_vorschau_an_is_for_programs(world):
    assert "für Programme" in await (await world.person("Anna")).type("vorschau an")


# @still


@pytest.mark.parametrize("line", ["wer", "hilfe", "kommandos", "regeln eladin", "raeume", "zeit"])
async def test_a_quiet_line_has_its_text_in_its_receipt_alone(world, line):
    visitor = await world.account("Anna", "spiele kessel", line)
    count = len(visitor.messages())
    await visitor.do(f"@still {line}")
    *before, done = visitor.messages()[count:]
    assert done["data"]["lines"]
    assert [message for message in before if message["package"] == "Text"] == []
    await visitor.do(line)
    assert not visitor.last("Command.Done").get("lines")


async def test_a_quiet_line_still_sends_its_data_and_its_refusal(world):
    visitor = await world.account("Anna", "@still raeume")
    assert visitor.last("Room.List")["rooms"]
    assert await visitor.refusal("@still gehe nirgendwo") == "unknown_room"
    assert await visitor.refusal("@still @still wer") == "bad_argument"
    await visitor.do("@still", "wer")
    assert not visitor.last("Command.Done").get("lines")


async def test_a_quiet_line_holds_back_nothing_that_others_say(world):
    anna, bert = await world.account("Anna"), await world.account("Bert")
    phone = await world.back("Anna")
    world.disk.hold()
    await anna.type("@still finger bert")
    await bert.do("sage hallo")
    world.disk.release()
    await settle()
    lines = " ".join(anna.last("Command.Done")["lines"])
    assert ("Bert ist gerade da" in lines, "hallo" in lines) == (True, False)
    assert anna.last("Comm.Channel.Text") == phone.last("Comm.Channel.Text")


async def test_a_quiet_line_shows_nothing_beside_gmcp_and_is_refused_without_it(world):
    mud, plain = await world.person("Anna", gmcp=True), await world.person("Bert")
    assert "\n" not in await mud.type("@still kwer")
    assert "Personen sind da" not in await plain.type("@still kwer")


async def test_a_quiet_line_leaves_the_pager_and_the_repeat_to_the_person(world):
    mud = await world.person("Anna", "kommandos", gmcp=True, height=10)
    await mud.type("@still raeume")
    assert "Weiter mit der Eingabetaste" in await mud.type("")
    await mud.type("kwer", "@still raeume")
    assert "Person ist da" in await mud.type("!")


async def test_a_quiet_line_carries_what_players_have_written(world):
    await world.account("Bert")
    anna = await world.account("Anna", "post anna hallo", "@still post")
    assert anna.last("Command.Done")["lines"][0].endswith(": hallo")
