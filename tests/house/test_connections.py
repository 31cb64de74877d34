"""One player on several connections at once."""

import gc
from functools import partial

import pytest

from tafelrunde.commands.entrance import check_new_name
from tafelrunde.features.matchmaking.seeks import SECONDS_UNTIL_BOTS
from tafelrunde.features.tournaments.seating import DROPOUT_SECONDS
from tafelrunde.game import Confirm
from tafelrunde.house.runtime.wiring import bind
from tafelrunde.house.sessions.link import Client
from tafelrunde.house.sessions.web_logins import WebLogins
from tafelrunde.store import accounts
from tests import tinygame
from tests.admin.conftest import Operator
from tests.house.test_freeing import census, hang_up
from tests.mail.conftest import box, office  # noqa: F401
from tests.tournaments.club import club, play_out
from tests.world import PASSWORD, settle, to_act

NEW_PASSWORD = "ganz neu 7"


class Person:
    """An account or a guest, who opens one connection after another."""

    def __init__(self, world, name, is_guest=False):
        self.world = world
        self.first = f"gast {name} abcdefghjk" if is_guest else f"erstelle {name} {PASSWORD}"
        self.again = self.first if is_guest else f"verbinde {name} {PASSWORD}"

    def _login(self):
        line, self.first = self.first, self.again
        return line

    async def script(self, *lines):
        return await self.world.script(self._login(), *lines)

    async def scripts(self, count=2):
        return [await self.script() for _ in range(count)]

    async def terminal(self, *lines, **client):
        visitor = await self.world.connect(**client)
        await visitor.type(self._login(), *lines)
        return visitor


@pytest.fixture(params=["account", "guest"])
def anna(request, world):
    return Person(world, "Anna", request.param == "guest")


@pytest.fixture
def member(world):
    """Anna, where it takes an account."""
    return Person(world, "Anna")


def notices(visitor, *kinds):
    return [notice["type"] for notice in visitor.messages("Notice") if notice["type"] in kinds]


def rooms_shown(*visitors):
    return {visitor.last("Room.Info")["id"] for visitor in visitors}


def last_code(visitor):
    return visitor.last("Command.Done").get("code")


def stand_ins(world):
    return [p.name for table in world.app.tables for p in table.game.players if p.stand_in]


def stored_settings(world):
    return accounts.find(world.database.writer, "anna").settings


async def at_once(world, *typed):
    """Each connection sends its line while the disk is slow. Gives the codes of the answers."""
    answered = [len(visitor.messages("Command.Done")) for visitor, _ in typed]
    world.disk.hold()
    for visitor, line in typed:
        visitor.session.line_received(line)
    await settle()
    world.disk.release()
    await settle()
    return [
        visitor.messages("Command.Done")[count].get("code")
        for (visitor, _), count in zip(typed, answered, strict=True)
    ]


async def kessel(world, anna, *options):
    """Anna's two connections and Bert, in a game in which she is to roll."""
    desk, phone = await anna.scripts()
    await desk.do("gehe winzig", "mitspielen", *options)
    bert = await world.account("Bert", "gehe winzig", "mitspielen")
    await phone.do("starten")
    if bert.state["legal"]:
        await bert.do("wuerfel", "behalte")
    return desk, phone, bert


# How many, and who hears of them


async def test_five_may_stay_and_a_sixth_closes_the_oldest(world, anna):
    bert = await world.account("Bert")
    oldest = await anna.terminal()
    others = await anna.scripts(4)
    assert not any(visitor.closed for visitor in (oldest, *others))
    others.append(await anna.script())
    assert oldest.closed
    assert "diese ist deine älteste" in " ".join(oldest.read().split())
    await anna.terminal()
    assert [visitor.closed for visitor in others] == [True, False, False, False, False]
    assert notices(others[0], "disconnected") == ["disconnected"]
    assert notices(bert, "arrived", "departed") == ["arrived"]


async def test_a_connection_that_has_gone_makes_room(anna):
    visitors = await anna.scripts(5)
    await visitors.pop(2).drop()
    await anna.script()
    assert not any(visitor.closed for visitor in visitors)


@pytest.mark.parametrize("line", ["verbinde Anna falsch123", "gast Anna", "gast Anna zzzzzzzzzz"])
async def test_a_refused_login_closes_nothing(world, anna, line):
    visitors = await anna.scripts(5)
    assert await (await world.script()).refusal(line)
    assert not any(visitor.closed for visitor in visitors)


async def test_two_may_log_in_at_the_same_moment(world, anna):
    """As the tabs of a browser do when its network is back."""
    await (await anna.script()).drop()
    bert = await world.account("Bert")
    tabs = [await world.script(), await world.script()]
    assert await at_once(world, *((tab, anna.again) for tab in tabs)) == [None, None]
    assert tabs[0].session.player is tabs[1].session.player
    assert notices(bert, "arrived") == ["arrived"]


async def test_others_hear_only_the_first_arrival_and_the_last_departure(world, anna):
    bert, cora = await world.account("Bert"), await world.person("Cora")
    desk, phone, tablet = await anna.scripts(3)
    assert cora.read().count("Anna kommt herein") == 1
    await desk.drop()
    await phone.do("ende")
    assert cora.read() == ""
    assert (await cora.type("wer")).count("Anna") == 1
    await tablet.drop()
    assert cora.read().count("Anna geht") == 1
    about_anna = [n["type"] for n in bert.messages("Notice") if n.get("name") == "Anna"]
    assert about_anna == ["arrived", "departed"]
    assert notices(tablet, "arrived", "departed") == []


async def test_friends_hear_only_the_first_arrival_and_the_last_departure(world, member):
    await (await member.script()).drop()
    bert = await world.account("Bert", "freund anna", "gehe eladin")
    desk, phone = await member.scripts()
    await desk.drop()
    assert notices(bert, "friend_arrived", "friend_left") == ["friend_arrived"]
    await phone.drop()
    assert notices(bert, "friend_arrived", "friend_left") == ["friend_arrived", "friend_left"]


async def test_each_connection_hears_of_a_friend(world, member):
    await (await world.account("Bert")).drop()
    desk, phone = await member.script("freund bert"), await member.script()
    await world.back("Bert")
    assert notices(desk, "friend_arrived") == notices(phone, "friend_arrived") == ["friend_arrived"]


async def test_a_silent_connection_is_closed_alone(world, anna):
    await world.restart(idle={"disconnect_seconds": 1000})
    desk, phone = await anna.scripts()
    await world.clock.advance(600)
    await phone.do("wer")
    await world.clock.advance(500)
    assert (desk.closed, phone.closed) == (True, False)


# One place


async def test_all_connections_show_the_one_place(world, anna):
    bert = await world.account("Bert", "gehe eladin")
    desk, phone = await anna.terminal(), await anna.script()
    await phone.do("gehe eladin")
    assert "Eladin-Stube" in desk.read()
    assert notices(bert, "arrived") == ["arrived"]
    late = await anna.script()
    assert rooms_shown(phone, late) == {"eladin"}
    assert await late.refusal("gehe eladin") == "already_there"
    await desk.type("halle")
    assert rooms_shown(phone, late) == {world.app.rooms.hall.id}
    assert notices(bert, "arrived", "departed") == ["arrived", "departed"]


async def test_talk_reaches_each_connection_once_and_answers_only_the_asker(world, anna):
    bert = await world.account("Bert")
    desk, phone = await anna.terminal(), await anna.script()
    await bert.do("sage eins", "teile anna mit zwei")
    await phone.do("sage drei", "teile bert mit vier")
    text, words = desk.read(), ["eins", "zwei", "drei", "vier"]
    assert [text.count(f": {word}") for word in words] == [1, 1, 1, 1]
    assert [said["text"] for said in phone.messages("Comm.Channel.Text")] == words
    await phone.type("wer", "raeume", "hilfe", "unsinn")
    assert desk.read() == ""


async def test_a_game_is_played_from_any_connection_and_shown_on_all(world, anna):
    desk, phone, bert = await kessel(world, anna)
    terminal = await anna.terminal()
    assert b"Du bist dran" in terminal.received
    await desk.do("wuerfel")
    assert "Du würfelst" in terminal.read()
    await terminal.type("behalte")
    while desk.state["phase"] != "over":
        assert desk.state == phone.state
        mover = bert if bert.state["legal"] else world.random.choice([desk, phone])
        await mover.do(mover.state["legal"][0])
    assert desk.messages("Game.Event") == phone.messages("Game.Event")
    assert desk.state["result"] == phone.state["result"]


async def test_the_bell_does_not_ring_for_ones_own_move_on_another_connection(world, anna):
    desk, _, bert = await kessel(world, anna)
    terminal = await anna.terminal("glocke an")
    await desk.do("wuerfel")
    assert "\a" not in terminal.read()
    await desk.do("behalte")
    await bert.do("wuerfel", "behalte")
    assert terminal.read().count("\a") == 1


# What each connection has for itself


async def test_a_prompt_belongs_to_its_connection(member):
    desk, phone = await member.terminal(), await member.terminal()
    assert "Bisheriges Passwort" in await desk.type("passwort")
    assert "Person ist da" in await phone.type("wer")
    await phone.type("gehe eladin")
    assert (desk.hidden, phone.hidden) == (True, False)
    assert desk.read().endswith("Bisheriges Passwort: ")
    assert "Neues Passwort" in await desk.type(PASSWORD)
    assert phone.read() == ""


async def test_the_pager_and_the_repeat_belong_to_their_connection(anna):
    desk, phone = await anna.terminal(height=10), await anna.terminal("kwer", height=10)
    assert "Weiter mit der Eingabetaste" in await desk.type("kommandos")
    assert "Person ist da: Anna" in await phone.type("!")
    assert "keine weitere Seite" in await phone.type("weiter")
    assert "keine weitere Seite" not in await desk.type("weiter")
    assert phone.read() == ""


SETTINGS = [
    *("breite 50", "grafik aus", "glocke an", "modus aus"),
    *("hinweise aus", "farbe an", "zeichensatz ascii"),
]


@pytest.mark.parametrize("line", SETTINGS)
async def test_a_setting_holds_where_it_is_typed_and_for_later_connections(anna, line):
    desk, phone = await anna.terminal(), await anna.terminal()
    before = await phone.type("einstellungen")
    await desk.type(line)
    changed = await desk.type("einstellungen")
    assert phone.read() == ""
    assert await phone.type("einstellungen") == before != changed
    assert await (await anna.terminal()).type("einstellungen") == changed


async def test_settings_from_two_connections_are_both_stored(world, member):
    desk, phone = await member.scripts()
    await desk.do("breite 50")
    await phone.do("glocke an")
    assert (stored_settings(world).width, stored_settings(world).bell) == (50, True)
    assert (phone.session.screen.chosen.width, desk.session.screen.chosen.bell) == (None, False)


async def test_json_is_chosen_for_one_connection(anna):
    desk, phone = await anna.terminal(), await anna.terminal()
    await phone.do("ausgabe json", "gehe eladin")
    assert (desk.messages(), rooms_shown(phone)) == ([], {"eladin"})


# What they share


async def test_ignoring_and_aliases_hold_on_all(world, anna):
    bert = await world.account("Bert")
    desk, phone = await anna.terminal(), await anna.script()
    await phone.do("ignoriere bert", "alias q kwer")
    desk.read()
    await bert.do("sage hallo", "gehe eladin", "halle")
    assert (desk.read(), phone.messages("Comm.Channel.Text")) == ("", [])
    assert "Personen sind da" in await desk.type("q")
    await desk.type("ignoriere bert", "unalias q")
    await bert.do("sage hallo")
    assert len(phone.messages("Comm.Channel.Text")) == 1
    assert await phone.refusal("q") == "unknown_command"


async def test_automatik_holds_on_all_and_outlasts_its_connection(world, anna):
    desk, phone, bert = await kessel(world, anna)
    terminal = await anna.terminal()
    await desk.do("automatik an")
    assert "behalte" in phone.state["legal"]
    assert "automatik     an" in await terminal.type("einstellungen")
    await desk.drop()
    await phone.do("behalte")
    await bert.do("wuerfel", "behalte")
    assert "behalte" in phone.state["legal"]


async def test_automatik_takes_effect_though_its_connection_drops_while_it_is_saved(world, member):
    desk, phone, _ = await kessel(world, member)
    world.disk.hold()
    await desk.type("automatik an")
    await desk.drop()
    world.disk.release()
    await settle()
    assert stored_settings(world).automatic
    assert (phone.session.screen.chosen.automatic, phone.state["legal"][-1]) == (True, "behalte")


# Leaving


async def test_ende_withdraws_nothing_while_another_is_open(world, anna):
    desk, phone = await anna.scripts()
    await desk.do("suche eladin", "gehe winzig", "mitspielen", "ende")
    assert (desk.closed, phone.closed) == (True, False)
    bert = await world.account("Bert", "suche", "gehe winzig")
    assert (len(bert.last("Game.Seeks")["seeks"]), len(bert.state["players"])) == (1, 1)
    await phone.do("ende")
    await bert.do("suche")
    assert (bert.last("Game.Seeks")["seeks"], bert.state["players"]) == ([], [])


async def test_only_the_last_connection_may_not_end_in_a_game(world, anna):
    desk, phone, bert = await kessel(world, anna)
    await desk.do("ende")
    assert await phone.refusal("ende") == "still_playing"
    await bert.do("stand")
    assert not any(player["away"] for player in bert.state["players"])
    await phone.do("wuerfel")


async def test_a_sign_up_lapses_only_after_the_last_connection(world, anna):
    desk, phone = await anna.scripts()
    await desk.do("gehe winzig", "mitspielen")
    room, patience = desk.session.feed.room, world.app.config.current.idle.kick_seconds
    await desk.drop()
    await world.clock.advance(patience + 1)
    await phone.drop()
    await world.clock.advance(patience - 1)
    assert len(room.entrants) == 1
    await world.clock.advance(2)
    assert not room.entrants


async def test_a_host_stays_host_while_a_connection_is_left(world, anna):
    desk, phone = await anna.script("eroeffne kessel"), await anna.script()
    bert = await world.account("Bert", "gehe tisch100")
    await desk.drop()
    await phone.do("uhr schnell")
    assert (notices(bert, "host_changed"), bert.last("Game.Options")["host"]) == ([], "Anna")


async def test_a_tournament_counts_a_dropout_from_the_last_connection(world):
    anna, bert = await club(world, 2)
    phone = await world.back("Bert")
    await anna.do("turnier 1 start")
    assert len(rooms_shown(anna, bert, phone)) == 1
    await bert.drop()
    await world.clock.advance(DROPOUT_SECONDS - 1)
    await phone.drop()
    await world.clock.advance(DROPOUT_SECONDS - 1)
    assert stand_ins(world) == []
    await world.clock.advance(1)
    assert stand_ins(world) == ["Bert"]


async def test_a_tournament_is_played_out_from_a_second_connection(world):
    anna, bert = await club(world, 2)
    phone = await world.back("Bert")
    await anna.do("turnier 1 start")
    await play_out(world, [anna, phone])
    assert bert.last("Game.Tournament") == phone.last("Game.Tournament")
    assert bert.last("Game.Tournament")["phase"] == "over"


async def test_a_stand_in_is_relieved_from_any_connection(world, anna):
    desk, phone, _ = await kessel(world, anna, "vertretung an")
    await world.clock.advance(world.app.config.current.idle.kick_seconds + 1)
    assert stand_ins(world) == ["Anna"]
    await desk.drop()
    assert stand_ins(world) == ["Anna"]
    await phone.do("vertretung aus")
    assert stand_ins(world) == []


async def test_a_new_connection_gives_no_new_time(world, anna):
    desk, _, _ = await kessel(world, anna)
    await world.clock.advance(20)
    assert (await anna.script()).state["clock"] == desk.state["clock"]


# Catching up


async def test_the_first_to_return_hears_what_was_said_since_the_last_one_left(world, anna):
    desk, phone, bert = await kessel(world, anna)
    await desk.do("wuerfel", "behalte")
    await desk.drop()
    await bert.do("sage eins")
    await phone.drop()
    await bert.do("wuerfel", "sage zwei")
    first = (await anna.terminal()).received.decode()
    assert ("Bert würfelt" in first, "zwei" in first, "eins" in first) == (True, True, False)
    assert b"zwei" not in (await anna.terminal()).received


async def test_coming_and_going_replays_nothing_to_those_that_stay(world, anna):
    desk, phone, _ = await kessel(world, anna)
    await desk.do("wuerfel", "behalte")
    desk.read()
    await phone.drop()
    await anna.script()
    assert desk.read() == ""


async def test_a_walk_to_a_game_over_days_catches_all_up(world, member):
    desk, phone = await member.script(), await member.terminal()
    bert = await world.account("Bert", "fordere anna zu kessel fern")
    await desk.do("annehmen", "halle")
    await bert.type("wechsle 1", "sage na los")
    phone.read()
    await desk.do("wechsle 1")
    assert phone.read().count("na los") == 1
    assert [said["text"] for said in desk.messages("Comm.Channel.Text")] == ["na los"]


# Offers and second answers


async def offered(world, anna, kind):
    """Two connections, both of which have just been made an offer."""
    desk, phone = await anna.scripts()
    if kind == "invitation":
        await world.account("Bert", "eroeffne kessel", "privat an", "einladen anna")
    elif kind == "challenge":
        await world.account("Bert", "fordere anna zu kessel")
    else:
        await desk.do("suche kessel")
        await world.clock.advance(SECONDS_UNTIL_BOTS)
    assert len(desk.messages("Offer")) == len(phone.messages("Offer")) == 1
    return desk, phone


OFFERS = pytest.mark.parametrize("kind", ["invitation", "challenge", "bots"])


@OFFERS
async def test_an_offer_is_accepted_from_any_connection(world, anna, kind):
    desk, phone = await offered(world, anna, kind)
    await phone.do("ja")
    assert rooms_shown(desk) == rooms_shown(phone) != {world.app.rooms.hall.id}
    assert notices(desk, "offer_ended") == notices(phone, "offer_ended") == ["offer_ended"]


@OFFERS
@pytest.mark.parametrize(("first", "second"), [("nein", "ja"), ("ja", "nein")])
async def test_a_second_answer_to_an_offer_is_stale(world, member, kind, first, second):
    desk, phone = await offered(world, member, kind)
    await phone.do(first)
    assert await desk.refusal(second) == "stale"
    assert await desk.refusal(second) == "unknown_command"


@OFFERS
async def test_of_two_answers_at_once_the_second_is_stale(world, member, kind):
    desk, phone = await offered(world, member, kind)
    assert await at_once(world, (desk, "ja"), (phone, "ja")) == [None, "stale"]
    assert len(world.app.tables) == (kind != "invitation")


@OFFERS
async def test_a_new_connection_gets_the_open_offer_once_and_alone(world, member, kind):
    desk, _ = await offered(world, member, kind)
    late = await member.script()
    assert (len(late.messages("Offer")), len(desk.messages("Offer"))) == (1, 1)
    await late.do("ja")


async def test_a_new_connection_gets_no_offer_that_is_answered(world, anna):
    desk, _ = await offered(world, anna, "invitation")
    await desk.do("nein")
    late = await anna.script()
    assert (late.messages("Offer"), await late.refusal("ja")) == ([], "unknown_command")


async def test_a_new_connection_does_not_change_what_ja_means_on_the_others(world, member):
    desk, _ = await offered(world, member, "challenge")
    await world.account("Cora", "eroeffne eladin", "einladen anna")
    await member.script()
    await desk.do("ja")
    assert (desk.last("Room.Info")["game"], len(world.app.tables)) == ("eladin", 0)


async def test_ablehnen_ends_the_challenges_offer_on_all(world, member):
    desk, phone = await offered(world, member, "challenge")
    await desk.do("ablehnen")
    assert phone.last("Game.Challenge")["status"] == "declined"
    assert notices(phone, "offer_ended") == ["offer_ended"]


async def test_an_offer_outlasts_the_connection_that_caused_it(world, member):
    await (await world.account("Bert")).drop()
    desk, phone = await member.scripts()
    assert await desk.refusal("teile bert mit bis bald") == "unknown_player"
    await desk.drop()
    await phone.do("ja")
    assert (await world.back("Bert")).last("Char.Unread") == {"letters": 1}


async def test_an_offer_is_answered_in_text(world, anna):
    desk, phone = await anna.terminal(), await anna.terminal()
    await world.account("Bert", "eroeffne kessel", "einladen anna")
    assert "Bert lädt dich ein" in desk.read() and "Bert lädt dich ein" in phone.read()
    assert "Gut, dann nicht" in await phone.type("nein")
    assert "andere Verbindung" in await desk.type("ja")


@pytest.fixture
async def asked(world, anna, monkeypatch):
    """Anna must confirm keeping her roll, in a game that takes 'ja' for a roll."""
    answers = {"1": Confirm("behalte", "Das war es dann."), "ja": "wuerfel"}
    monkeypatch.setattr(tinygame.Presenter, "answer", lambda _, words, *rest: answers.get(words[0]))
    desk, phone, bert = await kessel(world, anna)
    await desk.do("wuerfel", "1")
    return desk, phone, bert


async def test_a_move_is_confirmed_from_another_connection_and_only_once(asked):
    desk, phone, bert = asked
    rolls, kept = len(bert.events("rolled")), len(bert.events("kept"))
    assert phone.last("Offer") == {"text": "Das war es dann."}
    await phone.do("ja")
    assert await desk.refusal("ja") == "stale"
    assert (len(bert.events("rolled")), len(bert.events("kept"))) == (rolls, kept + 1)


async def test_a_move_from_another_connection_ends_a_confirmation(asked):
    desk, phone, _ = asked
    await phone.do("wuerfel")
    assert notices(desk, "offer_ended") == ["offer_ended"]
    assert await desk.refusal("ja") == "stale"


async def test_an_old_confirmation_does_not_take_the_answer_to_a_later_question(asked):
    desk, phone, bert = asked
    await desk.do("ja")
    await bert.do("wuerfel", "behalte")
    await phone.do("ja")
    assert "behalte" in phone.state["legal"]


async def test_of_two_moves_at_once_the_second_is_stale(world, anna):
    desk, phone, bert = await kessel(world, anna)
    rolls = len(bert.events("rolled"))
    assert await at_once(world, (desk, "wuerfel"), (phone, "wuerfel")) == [None, "stale"]
    assert len(bert.events("rolled")) == rolls + 1
    await phone.do("behalte")


async def test_a_late_move_that_names_its_state_is_stale(world, anna):
    desk, phone, _ = await kessel(world, anna)
    line = f"@{desk.state['id']}:{desk.state['seq']} wuerfel"
    await desk.do(line)
    assert await phone.refusal(line) == "stale"


# Commands at the same moment


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("gehe eladin", "gehe druiden"),
        ("eladin", "druiden"),
        ("gehe eladin", "eladin"),
        ("eroeffne eladin", "eroeffne druiden"),
        ("starten", "halle"),
        ("starten", "eladin"),
        ("eladin", "starten"),
        ("eladin", "mitspielen"),
        ("spiele eladin", "druiden"),
        ("druiden", "spiele eladin"),
        ("spiele eladin", "ende"),
    ],
)
async def test_two_walks_at_once_leave_the_player_in_one_place(world, member, first, second):
    desk, phone = await member.script("gehe winzig", "mitspielen", "bot"), await member.script()
    player = desk.session.player
    codes = await at_once(world, (desk, first), (phone, second))
    assert None in codes and "internal_error" not in codes
    (room,) = (room for room in world.app.rooms if player in room.present)
    assert rooms_shown(*(v for v in (desk, phone) if not v.closed)) == {room.id}
    assert [other.id for other in world.app.rooms if other.holds(player)] in ([], [room.id])


async def test_two_quick_starts_at_once_begin_one_game(world, anna):
    desk, phone = await anna.scripts()
    codes = await at_once(world, (desk, "spiele kessel"), (phone, "spiele eladin"))
    assert (codes, len(world.app.tables)) == ([None, "still_playing"], 1)
    assert desk.state == phone.state


async def test_two_endes_at_once_withdraw_the_sign_up(world, anna):
    bert = await world.account("Bert", "gehe winzig")
    desk, phone = await anna.script("gehe winzig", "mitspielen"), await anna.script()
    assert await at_once(world, (desk, "ende"), (phone, "ende")) == [None, None]
    assert (desk.closed, phone.closed, bert.state["players"]) == (True, True, [])
    assert notices(bert, "departed") == ["departed"]


async def test_two_endes_at_once_do_not_leave_a_game(world, anna):
    desk, phone, _ = await kessel(world, anna)
    assert await at_once(world, (desk, "ende"), (phone, "ende")) == [None, "still_playing"]


async def test_settings_at_once_are_all_kept(world, member):
    lines = ("ignoriere bert", "ignoriere cora", "alias q kwer", "alias r raeume", "breite 50")
    codes = await at_once(world, *zip(await member.scripts(5), lines, strict=True))
    stored = stored_settings(world)
    assert codes == [None] * 5
    assert (set(stored.ignored), len(stored.aliases), stored.width) == ({"bert", "cora"}, 2, 50)


@pytest.mark.parametrize("why", ["the other has dropped", "the other was alone"])
async def test_a_setting_that_is_being_saved_is_not_overwritten(world, member, why):
    desk = await member.script()
    if why == "the other has dropped":
        phone = await member.script()
        world.disk.hold()
        await desk.type("alias q kwer")
        await desk.drop()
    else:
        phone = await world.script()
        world.hashing.hold()
        await phone.type(member.again)
        world.disk.hold()
        await desk.type("alias q kwer")
        write, world.disk.held = world.disk.held, None  # reads overtake it
        world.hashing.release()
        await settle()
        world.disk.held = write
    await phone.type("breite 50")
    world.disk.release()
    await settle()
    stored = stored_settings(world)
    assert (stored.aliases, stored.width) == ((("q", "kwer"),), 50)


@pytest.mark.usefixtures("threads_on_the_disk")
@pytest.mark.parametrize("steps", range(0, 14, 2))
@pytest.mark.parametrize("line", ["spiele kessel", "suche kessel fern", "eroeffne kessel"])
async def test_nothing_begun_elsewhere_outlasts_a_deleted_account(world, member, line, steps):
    desk, phone = await member.script("konto loeschen"), await member.script()
    world.disk.hold()
    await desk.type(PASSWORD)
    for _ in range(steps):
        world.disk.release()
        world.disk.hold()
        await settle()
    await phone.type(line)
    world.disk.release()
    await world.clock.advance(1)
    assert (desk.closed, phone.closed, world.app.roster.named("Anna")) == (True, True, ())
    assert not [row for row in world.database.writer.iterdump() if "Anna" in row]


@pytest.mark.usefixtures("threads_on_the_disk")
async def test_an_account_is_deleted_from_two_connections_at_once(world, member):
    desk, phone = await member.script("konto loeschen"), await member.script("konto loeschen")
    assert "internal_error" not in await at_once(world, (desk, PASSWORD), (phone, PASSWORD))
    assert desk.closed and phone.closed
    assert accounts.find(world.database.writer, "anna") is None


# What ends the other connections


async def test_a_new_password_ends_the_others_and_keeps_the_seat(world, member):
    desk, phone, bert = await kessel(world, member)
    terminal = await member.terminal()
    await phone.do("passwort", PASSWORD, NEW_PASSWORD, NEW_PASSWORD)
    assert (desk.closed, terminal.closed, phone.closed) == (True, True, False)
    assert "Dein Passwort wurde geändert" in terminal.read()
    assert notices(bert, "departed") == []
    await phone.do("wuerfel")


async def test_a_connection_that_a_new_password_has_ended_sets_no_other(world, member):
    desk, phone = [await member.script("passwort", PASSWORD) for _ in range(2)]
    await desk.do(NEW_PASSWORD)
    await phone.do("ein anderes")
    codes = await at_once(world, (desk, NEW_PASSWORD), (phone, "ein anderes"))
    assert (codes[0], desk.closed, phone.closed) == (None, False, True)
    await world.script(f"verbinde Anna {NEW_PASSWORD}")


async def test_a_reset_by_mail_ends_all_others(world, member, office):  # noqa: F811
    desk, phone = await member.scripts()
    await office.confirm(desk, "anna@example.org")
    rescuer = await world.script("passwort vergessen anna")
    await rescuer.do(f"passwort vergessen anna {await office.code()}", NEW_PASSWORD, NEW_PASSWORD)
    assert (desk.closed, phone.closed, rescuer.closed) == (True, True, False)


async def test_mail_about_a_turn_waits_for_the_last_connection(world, member, office):  # noqa: F811
    desk, phone = await member.scripts()
    await office.confirm(phone, "anna@example.org")
    await desk.do("gehe winzig", "mitspielen", "uhr fern 1")
    bert = await world.account("Bert", "gehe winzig", "mitspielen", "starten")
    if to_act([desk, bert]) is bert:
        await bert.do("behalte")
    await desk.drop()
    for _ in range(15):
        assert await office.new_mail(3 * 60) == []
        await phone.do("wer")
    await phone.drop()
    assert await office.new_mail(29 * 60) == []
    assert len(await office.new_mail(2 * 60)) == 1


@pytest.mark.usefixtures("threads_on_the_disk")
@pytest.mark.parametrize("line", ["kick anna", "ban anna 1h", "erase anna"])
async def test_an_operator_ends_all_connections(world, anna, line):
    desk, phone, bert = await kessel(world, anna)
    terminal = await anna.terminal()
    await Operator(world).do(line)
    assert desk.closed and phone.closed and terminal.closed
    assert notices(desk, "disconnected") == notices(phone, "disconnected") == ["disconnected"]
    assert (notices(bert, "departed"), bert.state["phase"]) == (["departed"], "over")


@pytest.mark.parametrize("line", ["password anna", "delete anna"])
async def test_an_operator_ends_all_connections_of_an_account(world, member, line):
    visitors = await member.scripts(3)
    await Operator(world).do(line)
    assert all(visitor.closed for visitor in visitors)


async def browser_tab(world, logins, secret):
    tab = await world.connect()
    tab.session.link_lost()
    identify = partial(logins.identify, secret)
    tab.session = world.app.connect(tab, Client(json_only=True), identify)
    await settle()
    return tab


async def test_a_web_logout_ends_the_tabs_of_that_browser_alone(world, member):
    desk = await member.script()
    logins = bind(WebLogins, world.app.parts)(check_new_name)
    here, there = [await logins.log_in(desk.session, "Anna", PASSWORD) for _ in range(2)]
    tabs = [await browser_tab(world, logins, secret) for secret in (here, here, there)]
    assert len(desk.session.siblings) == 4
    await logins.log_out(here)
    await settle()
    assert [visitor.closed for visitor in (*tabs, desk)] == [True, True, False, False]


async def test_after_a_restart_all_return_to_the_table(world, anna):
    desk, phone, _ = await kessel(world, anna)
    await phone.do("wuerfel")
    await world.restart()
    assert notices(desk, "disconnected") == notices(phone, "disconnected") == ["disconnected"]
    first, second = await anna.scripts()
    assert first.state["seq"] == second.state["seq"] == desk.state["seq"]
    await second.do("behalte")
    assert first.state == second.state


# Memory


async def busy_evening(world, anna, name):
    visitors = await anna.scripts(7)
    other = await world.script(f"gast {name}", "eroeffne kessel", "einladen anna")
    await visitors[2].do("verfolge an", "nein")
    await visitors[3].do("verfolge an", "spiele kessel 1")
    await at_once(world, *((visitor, "wuerfel") for visitor in visitors[2:]))
    await at_once(world, *((visitor, "aussteigen") for visitor in visitors[2:]))
    await visitors[4].do("ende")
    await hang_up(*visitors, other)
    await world.clock.advance(1000)


@pytest.mark.usefixtures("collector_off")
async def test_all_is_freed_without_the_collector(world, anna):
    before = census()
    await busy_evening(world, anna, "Bert")
    assert census() == before
    gc.collect()
    await busy_evening(world, anna, "Cora")
    assert gc.collect() == 0


@pytest.mark.usefixtures("collector_off")
async def test_a_closed_connection_is_freed_while_its_player_stays(world, anna):
    desk = await anna.script("verfolge an", "gehe eladin")
    before = census()
    for _ in range(3):
        await hang_up(await anna.script("verfolge an", "turniere", "breite 50"))
    await world.clock.advance(1)
    assert (census(), desk.closed) == (before, False)
