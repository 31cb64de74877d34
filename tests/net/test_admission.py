"""Who is let in: the rate of connections, the plain port's switch, and their keys."""

import pytest
from msgspec.structs import replace

from tafelrunde.config.loader import load_config
from tafelrunde.config.schema import Access, Config, Limits
from tafelrunde.game.textfile import BadFile
from tafelrunde.net.admission import Admission, Visitor
from tafelrunde.net.sockets import CannotListen
from tests.net.test_gateway import trusting

ANNA = Visitor("192.0.2.7")
TLS_ONLY = Access(plain_telnet=False)


def visits(admission, visitor, most=100):
    """How many short connections in a row get in."""
    for count in range(most):
        if admission.admit(visitor):
            return count
        admission.release(visitor)
    return most


def test_connects_refill_and_count_for_each_address():
    now = 0.0
    admission = Admission(Config(limits=Limits(connects_per_minute=6)), lambda: now)
    assert visits(admission, ANNA) == 6
    assert admission.admit(ANNA) == (
        "Von deiner Adresse kommen zu viele Verbindungen. Versuche es in 10 Sekunden noch einmal."
    )
    assert [visits(admission, Visitor(f"2001:db8::{end}")) for end in (1, 2)] == [6, 0]
    assert visits(admission, Visitor("10.0.0.1", is_proxy=True)) == 100
    now = 20.0
    assert (visits(admission, ANNA), admission.connections) == (2, 0)


@pytest.mark.parametrize(
    ("limits", "let_in"),
    [
        ({"connections_per_address": 40}, 12),
        ({"connections_per_address": 0}, 100),
        ({"commands_per_second": 0}, 100),
    ],
)
def test_the_rate_grows_and_is_lifted_with_the_other_limits(limits, let_in):
    config = Config(limits=Limits(connects_per_minute=6, **limits))
    assert visits(Admission(config, lambda: 0.0), ANNA) == let_in


async def test_the_rate_holds_for_both_ports_together(house, certificates):
    await house.open(tls=certificates[0], connects_per_minute=1)
    await house.enter()
    for options in ({}, {"ssl": trusting(certificates[0])}):
        assert "zu viele Verbindungen" in await (await house.knock(**options)).until_closed()


async def test_a_closed_plain_port_names_tls_and_runs_no_line(house, certificates):
    await house.open(tls=certificates[0])
    early, _ = await house.enter()
    house.gateway.reconfigure(replace(house.config, access=TLS_ONLY))
    late = await house.knock()
    late.send_line("gast")
    assert f"TLS auf Port {house.endpoints[1].port}" in await late.until_closed()
    assert max(map(len, late.text.splitlines())) <= 80
    assert len(house.listeners) == 1
    await house.enter(ssl=trusting(certificates[0]))
    early.send_line("da")
    await early.expect("[da]")
    house.gateway.reconfigure(house.config)
    await house.enter()


async def test_a_reload_cannot_close_the_only_port_that_is_open(house, certificates):
    await house.open()
    with pytest.raises(CannotListen, match="no way in"):
        house.gateway.reconfigure(replace(house.config, tls=certificates[0], access=TLS_ONLY))
    await house.enter()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("access:\n  plain_telnet: false", "access.plain_telnet: false would leave no way in"),
        ("proxy:\n  trusted: ['::1', localhost]", r"trusted\[2\]: expected an address"),
        ("proxy:\n  trusted: [10.0.0.0/33]", "expected an address"),
        ("proxy:\n  trusted: [10.0.0.1/8]", "10.0.0.1 for the one address, or 10.0.0.0/8"),
        ("proxy:\n  trusted: ['::ffff:10.0.0.1']", "as IPv4"),
    ],
)
def test_a_bad_key_is_named_with_its_file_and_line(tmp_path, text, message):
    (path := tmp_path / "my.yaml").write_text(text)
    with pytest.raises(BadFile, match=rf"my\.yaml\D+2\b.*{message}"):
        load_config(path)
