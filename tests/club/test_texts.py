"""The operator's texts, their contact, and a shutdown with its reason."""

import pytest

from tafelrunde import cli
from tafelrunde.game.textfile import BadFile
from tests.world import PASSWORD

CONTACT = "vorstand@example.org"
TEXTS = {kind: f"{kind}.txt" for kind in ("imprint", "privacy", "rules", "news")}


def write_texts(world, **texts):
    for kind in TEXTS:
        (world.folder / TEXTS[kind]).write_text(texts.get(kind, f"Über {kind}\nZeile zwei\n"))


@pytest.fixture
async def club(world):
    write_texts(world)
    await world.restart(texts=TEXTS, contact=CONTACT)


async def test_they_are_read_before_and_after_the_login(world, club):
    visitor = await world.connect()
    assert "'impressum', 'datenschutz', 'hausordnung', 'neuigkeiten'" in visitor.read().replace(
        "\n", " "
    )
    assert "Impressum\nÜber imprint\nZeile zwei\n" in await visitor.type("impressum")
    assert "'datenschutz' und 'hausordnung'" in await visitor.type("Anna")
    script = await world.script("hausordnung", "gast", "datenschutz")
    assert [text["kind"] for text in script.messages("Server.Text")] == ["rules", "privacy"]


@pytest.mark.parametrize("lines", [[f"erstelle Anna {PASSWORD}"], ["gast", "konto anlegen"]])
async def test_every_way_to_an_account_points_to_them(world, club, lines):
    assert "Was für ein Konto gilt" in await (await world.connect()).type(*lines)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
async def test_a_file_from_windows_reads_like_a_clean_one(world, club, operator, encoding):
    text = "Schachfreunde Köln e. V.\r\nGroße Straße 1\r\n"
    (world.folder / "imprint.txt").write_bytes(text.encode(encoding))
    await operator.do("reload")
    script = await world.script("impressum")
    assert script.last("Server.Text")["text"] == "Schachfreunde Köln e. V.\nGroße Straße 1"


async def test_a_text_stays_text(world, site):
    write_texts(world, rules="<script>x</script> {0} \x1b[2J\x02\x07Ruhe")
    await site.shut()
    await site.open(texts=TEXTS, access={"guests": False})
    assert "<script>x</script> {0} Ruhe\n" in await (await world.connect()).type("hausordnung")
    page = await site.browser().get("hausordnung")
    assert page.status == 200
    assert "&lt;script&gt;x&lt;/script&gt; {0} Ruhe<" in page.body.decode()


async def test_a_missing_file_fails_the_start_and_changes_nothing_at_a_reload(
    world, club, operator
):
    write_texts(world, imprint="Neu")
    (world.folder / "rules.txt").unlink()
    assert "texts.rules: " in (failure := await operator.failure("reload"))
    assert failure.endswith("rules.txt: there is no such file")
    assert "Über imprint" in await (await world.connect()).type("impressum")
    with pytest.raises(BadFile, match=r"texts\.rules"):
        await world.restart()


async def test_news_shows_once_and_again_when_it_is_new(world, club, operator):
    async def is_told():
        anna = await world.back("Anna")
        await anna.drop()
        return any(notice["type"] == "news" for notice in anna.messages("Notice"))

    assert "Neuigkeiten:" in (await world.person("Anna")).received.decode()
    await world.restart()
    assert not await is_told()
    write_texts(world, news="Am Freitag ist Turnier.")
    await operator.do("reload")
    assert [await is_told(), await is_told()] == [True, False]


async def test_whoever_is_sent_to_the_operators_learns_how(world, club, operator):
    anna = await world.person("Anna", width=250)
    anna.read()
    await operator.do("mute anna")
    told = [anna.read(), await anna.type("sage hallo"), await anna.type("hilfe")]
    await operator.do("ban anna 1h Unfug")
    told.append(anna.read())
    for line in (f"verbinde Anna {PASSWORD}", "passwort vergessen anna", "hilfe"):
        told.append(await (await world.connect(width=250)).type(line))
    assert all(CONTACT in text for text in told), told


@pytest.mark.parametrize(("host", "count"), [("0.0.0.0", 1), ("127.0.0.1", 0)])
async def test_an_open_server_without_an_imprint_logs_that_once(
    world, operator, caplog, host, count
):
    await world.restart(listen={"host": host})
    await operator.do("reload")
    assert caplog.text.count("set texts.imprint and contact") == count


def test_the_shipped_privacy_notice_marks_its_gaps(capsysbinary):
    assert cli.main(["privacy-notice"]) == 0
    text = capsysbinary.readouterr().out.decode()
    assert "keine Rechtsberatung" in text.split("\n")[0]
    assert text.count("[[") == text.count("]]") > 5


async def test_a_shutdown_is_told_with_its_reason_also_to_newcomers(world, operator):
    anna = await world.account("Anna")
    await operator.do("shutdown 5m Wir ziehen um")
    plan = {"at": world.clock.unix_time() + 300, "reason": "Wir ziehen um"}
    assert anna.last("Server.Shutdown") == plan
    await world.clock.advance(60)
    assert (await world.script("gast")).last("Server.Shutdown") == plan
    bert = await world.person("Bert", width=250)
    warning = "in 4 Minuten herunter. Laufende Spiele gehen nach dem Neustart weiter. Grund: Wir"
    assert warning in bert.received.decode()
    assert warning in (await bert.type("spiele eladin")).partition("Das Spiel beginnt")[2]
    await operator.do("shutdown cancel")
    assert anna.last("Server.Shutdown") == {"at": None, "reason": ""}
    assert (await world.script("gast")).messages("Server.Shutdown") == []
    await operator.do("shutdown 0 Stromausfall")
    assert operator.stopped
    assert "Stromausfall" in bert.read()
