"""The outbox, the way to the mail server, and its config."""

import asyncio
import logging
import ssl
import subprocess

import pytest
from aiosmtpd.smtp import AuthResult

from tafelrunde.config.loader import load_config
from tafelrunde.config.schema import Tls
from tafelrunde.features.email import queries as mail
from tafelrunde.features.email import sender, smtp
from tafelrunde.features.email.sender import MailSender
from tafelrunde.game.textfile import BadFile
from tafelrunde.net.gateway import Gateway
from tafelrunde.operations import Operations
from tests.mail.conftest import Office, code_in
from tests.net.conftest import certificates  # noqa: F401
from tests.world import PASSWORD

REPAIR_DORAS_ADDRESS = "UPDATE outbox SET address = 'dora@example.org' WHERE address LIKE 'badl%'"


async def unsent(world):
    return (await world.database.read(mail.backlog))[0]


async def status(world):
    gateway = Gateway(world.app.config.current, world.app.connect, dict, world.app.workload)
    console = Operations(world.app, None, gateway, None).dispatcher
    return (await console.answer(b'{"words": ["status"]}')).decode()


async def test_mail_outlasts_a_dead_mail_server_and_a_restart(world, office, box):
    box.close()
    await world.account("Anna", "email a@example.org", PASSWORD)
    assert await office.new_mail(10) == []
    assert "1 unsent; STUCK: Error connecting to 127.0.0.1" in await status(world)
    await world.restart(downtime=86400)
    await office.rest()
    await box.open()
    (arrived,) = await office.new_mail(sender.LONGEST_RETRY_SECONDS)
    await world.back("Anna", f"email {code_in(arrived)}")
    assert "0 unsent" in await status(world) and "STUCK" not in await status(world)


async def test_retries_slow_down_and_end(world, office, box, monkeypatch, caplog):
    monkeypatch.setattr(sender, "MOST_ATTEMPTS", 4)
    box.refusal = "450 4.2.0 greylisted"
    await world.account("Anna", "email a@example.org", PASSWORD)
    attempts = []
    for seconds in (4, 1, 9, 1, 19, 1, 100):
        await office.new_mail(seconds)
        attempts.append(box.attempts)
    assert attempts == [1, 2, 2, 3, 3, 4, 4]
    assert await unsent(world) == 0
    assert "given up" in caplog.text and "example.org" not in caplog.text


BAD_ADDRESSES = [
    "550 5.1.1 unknown",
    "550 5.2.1 disabled",
    "556 5.1.10 null MX",
    "550 No such user",
]
BAD_SET_UPS = [
    "554 5.7.1 no relay",
    "550 relay not permitted",
    "504 5.5.2 Helo command rejected",
    "550 5.1.0 not yours",
    "550 5.1.1 Sender address rejected: User unknown",
    "550 Unrouteable address; Sender verify failed",
    "550 5.4.5 daily limit",
    "530 log in first",
]


@pytest.mark.parametrize(
    ("refusal", "kept"), [(r, r in BAD_SET_UPS) for r in BAD_ADDRESSES + BAD_SET_UPS]
)
async def test_a_bad_address_is_dropped_and_a_bad_set_up_is_not(world, office, box, refusal, kept):
    box.refusal = refusal
    await world.account("Anna", "email a@example.org", PASSWORD)
    await office.rest()
    assert await unsent(world) == ("STUCK" in await status(world)) == kept
    assert f"refuses it: {refusal[:3]}" in await status(world)
    assert "example.org" not in await status(world)
    box.refusal = None
    await world.account("Bert", "email b@example.org", PASSWORD)
    assert [arrived.recipients for arrived in await office.new_mail()] == [["b@example.org"]]
    assert "refuses" not in await status(world)


@pytest.mark.parametrize("refusal", [*BAD_SET_UPS, None])
async def test_no_fault_of_the_set_up_ever_costs_a_mail(world, office, box, monkeypatch, refusal):
    monkeypatch.setattr(sender, "MOST_ATTEMPTS", 2)
    box.refusal = refusal
    if refusal is None:
        box.close()
    await world.account("Anna", "email a@example.org", PASSWORD)
    for _ in range(5):
        assert await office.new_mail(sender.LONGEST_RETRY_SECONDS) == []
    box.refusal = None
    if refusal is None:
        await box.open()
    assert len(await office.new_mail(sender.LONGEST_RETRY_SECONDS)) == 1


@pytest.mark.parametrize("refusal", ["554 5.7.1 blocked", "421 4.3.0 closing", "550 go away"])
async def test_refused_recipients_delay_nobody_else(world, office, box, monkeypatch, refusal):
    monkeypatch.setattr(sender, "MOST_ATTEMPTS", 8)
    box.refusal, box.refused = refusal, "bad"
    for name in ("Anna", "Bert", "Cara"):
        await world.account(name, f"email bad{name}@example.org", PASSWORD)
    for _ in range(10):
        await office.new_mail(sender.LONGEST_RETRY_SECONDS)
    assert await unsent(world) == 3
    # A mail that has failed once has no way past the others but its due time.
    await world.account("Dora", "email badluck@example.org", PASSWORD)
    await office.rest()
    await world.database.write(lambda db: db.execute(REPAIR_DORAS_ADDRESS))
    (arrived,) = await office.new_mail(sender.FIRST_RETRY_SECONDS)
    assert arrived.recipients == ["dora@example.org"]
    await office.new_mail(sender.LONGEST_RETRY_SECONDS - sender.FIRST_RETRY_SECONDS)
    assert await unsent(world) == 0  # Dora's mail has shown that the fault is theirs


async def test_a_stop_does_not_wait_for_a_mail_server_that_hangs(world, office, box):
    box.answering.clear()
    await world.account("Anna", "email a@example.org", PASSWORD)
    while not box.attempts:
        await asyncio.sleep(0.001)
    mailing = world.app.parts[MailSender]
    stop = asyncio.create_task(world.app.tasks.finish(0))
    for _ in range(20):  # turns of the loop, in which no answer and no time-out can come
        await asyncio.sleep(0)
    assert stop.done() and not mailing.working
    box.answering.set()
    assert await unsent(world) == 1


async def test_play_goes_on_while_the_mail_server_hangs(world, office, box, caplog):
    box.answering.clear()
    players = await world.game("winzig")
    await players[0].do("email a@example.org", PASSWORD)
    while not box.attempts:
        await asyncio.sleep(0.001)
    await world.play(players)
    assert players[0].state["phase"] == "over"

    # The mail goes out while nothing can be saved, and still only once.
    world.fail_writes()
    box.answering.set()
    assert len(await office.new_mail(60)) == 1
    world.fail_writes(False)
    assert await office.new_mail(sender.LONGEST_RETRY_SECONDS) == []
    assert await unsent(world) == 0
    caplog.clear()


@pytest.fixture
def secured(world, box, certificates, monkeypatch):  # noqa: F811
    """Sends one mail through a server that takes any login. Gives the mails and the logins."""
    monkeypatch.setenv("SSL_CERT_FILE", certificates[0].certificate)
    logging.getLogger("mail.log").disabled = True  # aiosmtpd's, which reports failed handshakes
    logins = []

    def authenticate(server, session, envelope, mechanism, data):
        logins.append((data.login.decode(), data.password.decode()))
        return AuthResult(success=True)

    async def send(tls, trusted=True, password="Geheim ß 1\r\n", pair=None):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        pair = pair or certificates[not trusted]
        context.load_cert_chain(pair.certificate, pair.key)
        options = {"starttls": {"tls_context": context}, "implicit": {"ssl": context}}.get(tls, {})
        await box.open(authenticator=authenticate, auth_require_tls=False, **options)
        if tls == "implicit":
            monkeypatch.setattr(smtp, "IMPLICIT_TLS_PORT", box.port)
        login = {}
        if password is not None:
            (world.folder / "secret").write_text(password, encoding="utf-8-sig")
            login = {"user": "spiel", "password_file": "secret"}
        world.app.reconfigure(*world.read_config(mail=box.settings | login))
        await world.account("Anna", "email a@example.org", PASSWORD)
        return await Office(world, box).new_mail(), logins

    yield send
    logging.getLogger("mail.log").disabled = False


@pytest.mark.parametrize("tls", ["starttls", "implicit"])
async def test_the_password_travels_under_tls(secured, tls):
    mails, logins = await secured(tls)
    assert (len(mails), logins) == (1, [("spiel", "Geheim ß 1")])


@pytest.mark.parametrize(
    ("tls", "cause"), [("starttls", "certificate"), ("implicit", "certificate"), (None, "STARTTLS")]
)
async def test_no_password_goes_to_an_unverified_server(world, secured, tls, cause):
    assert await secured(tls, trusted=False) == ([], [])
    assert cause in world.app.parts[MailSender].failure


@pytest.mark.parametrize("tls", ["starttls", "implicit"])
async def test_an_authority_without_key_usage_is_explained(
    world,
    secured,
    tls,
    certificates,  # noqa: F811
    tmp_path,
    monkeypatch,
):
    authority, leaf = certificates[0], Tls(port=0, certificate="leaf.crt", key="leaf.key")
    monkeypatch.chdir(tmp_path)
    request = (
        "openssl req -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=relay"
        f" -CA {authority.certificate} -CAkey {authority.key} -out leaf.crt -keyout leaf.key"
        " -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:false"
    )
    await asyncio.to_thread(subprocess.run, request.split(), check=True, capture_output=True)
    default_context = ssl.create_default_context

    def as_in_python_3_13(*purpose):
        context = default_context(*purpose)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", as_in_python_3_13)
    assert await secured(tls, pair=leaf) == ([], [])
    assert "issue its certificate again with 'keyUsage" in await status(world)


async def test_a_relay_without_login_may_sign_its_own_certificate(secured):
    (arrived,), _ = await secured("starttls", trusted=False, password=None)
    assert arrived.encrypted


async def test_a_reload_takes_in_a_mended_password_file(world, box, secured):
    assert await secured("starttls", password="\n") == ([], [])
    assert "mail.password_file" in await status(world)
    (world.folder / "secret").write_text("geheim")
    world.app.reconfigure(*world.read_config())
    assert len(await Office(world, box).new_mail()) == 1


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("host: h", "'sender' is missing"),
        ("host: 'h:25', sender: a@b.de", "mail.host: expected a host name"),
        ("host: h, sender: a@b.de, user: u", "'password_file' is missing"),
        ("host: h, sender: Tafelrunde", "mail.sender: expected one ASCII address"),
        ("host: h, sender: 'a@b.de, c@d.de'", "mail.sender: expected one ASCII address"),
        ("host: h, sender: 'Krug a@b.de'", "mail.sender: expected one ASCII address"),
        ('host: h, sender: "a@b.de\\nBcc: c@d.de"', "must not contain the control character"),
    ],
)
def test_a_bad_config_names_its_cause(tmp_path, keys, message):
    (tmp_path / "config.yaml").write_text(f"mail: {{{keys}}}")
    with pytest.raises(BadFile, match=message):
        load_config(tmp_path / "config.yaml")
