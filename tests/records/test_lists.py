import pytest
from msgspec.structs import replace

from tafelrunde.features.records import queries as records_queries
from tafelrunde.output.times import day
from tafelrunde.store import archive
from tests.records.ledger import board, rows

DAY = 86400
LONG_NAMES = [letter + "üöäß" * 3 + "xyz" for letter in "ABCDE"]


async def test_equal_points_share_a_rank(ledger, anna):
    ledger.file({"Anna": 6, "Bert": 37, "Carl": 6, "Dora": 0})
    assert [e["rank"] for e in (await board(anna))["entries"]] == [1, 2, 2, 4]


async def test_your_own_rank_shows_below_the_top(world, ledger):
    anna = await world.person("Anna")
    for index in range(14):
        ledger.file({"Anna": 0, f"Spieler{index}": 20 + index})
    *_, tenth, gap, own = (await anna.type("best eladin")).split("\n\n")[0].splitlines()
    assert tenth.split()[:2] == ["10.", "Spieler4"]
    assert gap.split() == ["..."]
    assert own.split()[:5] == ["15.", "Anna", "0", "14", "0"]
    entries = (await board(await world.back("Anna")))["entries"]
    assert [entry["rank"] for entry in entries] == [*range(1, 11), 15]


async def test_the_hall_shows_every_game_and_a_room_its_own(anna):
    await anna.do("best", "gehe druiden", "bestenliste", "besten Merlins Erben", "best ELA")
    shown = [shown["game"] for shown in anna.messages("Game.Leaderboard")]
    assert shown == ["eladin", "druiden", "kessel", "druiden", "druiden", "eladin"]


@pytest.mark.parametrize(
    ("typed", "month", "points"),
    [
        ("eladin monat", "2027-03", [5]),
        ("monat eladin", "2027-03", [5]),
        ("eladin monat 2027-01", "2027-01", [30]),
        ("monat 1.2027 eladin", "2027-01", [30]),
        ("eladin januar", "2027-01", [30]),
        ("eladin März 2027", "2027-03", [5]),
        ("eladin monat dezember", "2026-12", []),
        ("eladin", None, [35]),
    ],
)
async def test_months(world, ledger, anna, typed, month, points):
    for amount, wait in ((30, 60 * DAY), (5, 0)):
        ledger.file({"Anna": amount, "Bert": 0})
        ledger.file({"Anna": amount, "Bot": 0})
        world.clock.time += wait
    shown = await board(anna, typed)
    assert shown["month"] == month
    for entries in (shown["entries"], shown["solo"]):
        assert [entry["points"] for entry in entries if entry["name"] == "Anna"] == points


async def test_the_rating_list_has_its_own_order(ledger, anna):
    ledger.file({"Anna": 1, "Bert": 50}, winners=["Anna"])
    shown = await board(anna, "wertung eladin")
    assert shown["order"] == "rating"
    assert rows(shown["entries"]) == [(1, "Anna", 1, 1, 1), (2, "Bert", 50, 1, 0)]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("best schach", "unknown_game"),
        ("best monat 2027-13", "bad_argument"),
        ("best monat 0", "bad_argument"),
        ("best monat 1.1.2027", "bad_argument"),
        ("best 4gewinnt", "unknown_game"),
        ("best monat wertung", "bad_argument"),
        ("statistik Niemand", "unknown_player"),
        ("statistik ' OR 1", "unknown_player"),
        ("statistik \u0301", "unknown_player"),
        ("partien 0", "bad_argument"),
        ("partien 2", "bad_argument"),
        ("partien 999999999999", "bad_argument"),
        ("partien alle", "bad_argument"),
    ],
)
async def test_refusals(anna, line, code):
    assert await anna.refusal(line) == code


async def test_a_guest_reads_the_lists_and_has_no_figures(world, ledger):
    ledger.file({"Anna": 37, "Bert": 6})
    guest = await world.script("gast", "statistik anna")
    assert len((await board(guest))["entries"]) == 2
    assert await guest.refusal("statistik") == await guest.refusal("partien") == "account_needed"


async def test_statistics(world, ledger):
    reader = await world.person("Anna")
    counters = {"Jürgen": {"rolled_6": 2, "captures_made": 1}}
    for score in (37, 37, 37, None, 37):
        ledger.file({"Jürgen": score, "Bert": 3}, counters=counters)
    ledger.file({"Jürgen": 37, "Bot": 3}, counters=counters)
    script = await world.script("gast", "statistik JUERGEN")
    (figures,) = script.last("Game.Statistics")["games"]
    assert figures["counters"] == {"rolled_6": 12, "captures_made": 6}
    assert (await reader.type("statistik juergen")).splitlines()[:8] == [
        "Statistik für Jürgen",
        "Eladin:",
        "  6 Partien, 5 Siege (83 %), 1-mal ausgestiegen.",
        "  Siege in Folge: zurzeit 2, bisher höchstens 3.",
        f"  Wertung: {figures['rating']}.",
        "  Bestenliste: Platz 1 mit 148 Punkten.",
        "  Allein gegen Bots und Gäste: Platz 1 mit 37 Punkten.",
        "  6 fremde Figuren geschlagen, 0 eigene verloren.",
    ]
    assert "Du hast noch keine Partie beendet." in await reader.type("statistik")


async def test_your_games_come_newest_first_a_page_at_a_time(world, ledger, anna):
    long_game = ledger.game({"Anna": 3, "Bert": 37})
    for _ in range(22):
        ledger.file({"Anna": 37, "Bert": 3})
    ledger.file({"Carl": 37, "Bert": 3})
    archive.finish(ledger.db, replace(long_game, ended=long_game.ended + 1))
    await anna.do("partien", "partien 2", "partien 3")
    pages = anna.messages("Game.Archive")
    assert [game["id"] for page in pages for game in page["games"]] == [1, *range(23, 1, -1)]
    assert [(page["page"], page["pages"]) for page in pages] == [(1, 3), (2, 3), (3, 3)]
    hints = [message["text"].splitlines()[-1] for message in anna.messages("Text")[-3:]]
    assert "'partien 2'" in hints[0] and "'partien 3'" in hints[1] and "'partien" not in hints[2]


@pytest.mark.parametrize("charset", ["utf-8", "ascii"])
@pytest.mark.parametrize("width", [80, 40])
async def test_everything_fits_the_window(world, ledger, charset, width):
    reader = await world.person("Anna", charset=charset, width=width)
    world.app.tables.last_id = 999_990
    ledger.file({"Anna": None} | dict.fromkeys(LONG_NAMES[:4], 1_234_567), game="druiden")
    for line in ("best", "best wertung", "partien", f"statistik {LONG_NAMES[0]}"):
        assert max(map(len, (await reader.type(line)).splitlines())) <= width


async def test_without_graphics_tables_become_sentences(world, ledger):
    reader = await world.person("Anna", "grafik aus")
    ledger.file({"Anna": 37, "Bert": 1})
    ledger.file({"Anna": None, "Bot": 1})
    assert (await reader.type("best eladin")).splitlines()[:5] == [
        "Bestenliste für Eladin",
        "  Platz 1: Anna, 37 Punkte, 1 Partie, 1 Sieg, Wertung 1138.",
        "  Platz 2: Bert, 1 Punkt, 1 Partie, 0 Siege, Wertung 927.",
        "Allein gegen Bots und Gäste:",
        "  Platz 1: Anna, 0 Punkte, 1 Partie, 0 Siege.",
    ]
    today = day(world.clock.unix_time(), "Europe/Berlin")
    assert (await reader.type("partien")).splitlines()[1:3] == [
        f"  Partie 2: Eladin am {today} gegen Bot; ausgestiegen, 0 Punkte.",
        f"  Partie 1: Eladin am {today} gegen Bert; Sieg, 37 Punkte.",
    ]


async def test_gmcp_gets_every_list_at_once_though_the_text_is_paged(world):
    reader = await world.person("Anna", gmcp=True, height=6)
    answer = await reader.type("best")
    assert answer.count("Game.Leaderboard {") == 3 and "Bestenliste für Kessel" not in answer


async def test_no_query_scans_a_table(world, ledger):
    players = await world.game("winzig")
    statements = []
    for connection in (world.database.writer, world.database._reader):
        connection.set_trace_callback(statements.append)
    await world.play(players)
    await players[0].do("best", "best monat", "best wertung", "statistik", "partien", "partie 1")
    records_queries.delete(ledger.db, ledger.account("Bert"))
    queries = {s for s in statements if s.split()[0] in ("SELECT", "DELETE")}
    plans = [row[3] for q in queries for row in ledger.db.execute(f"EXPLAIN QUERY PLAN {q}")]
    tables = {name for (name,) in ledger.db.execute("SELECT name FROM sqlite_master")} | {"own"}
    tables.remove("chronicle")  # it keeps only its latest rows
    assert [step for step in plans if "SCAN" in step and tables & set(step.split())] == []
    assert any("standings_by_score (game=? AND list=?)" in step for step in plans)


async def test_the_work_does_not_grow_with_the_list(world, ledger, anna):
    async def instructions_with(accounts):
        for index in range(accounts):
            ledger.file({f"Spieler{index}": 5, f"Gegner{index}": 3, "Anna": 0})
        ticks = []
        world.database._reader.set_progress_handler(lambda: ticks.append(1), 10)
        await anna.do("best", "best monat", "statistik")
        return len(ticks)

    assert await instructions_with(20) * 1.5 > await instructions_with(500)
