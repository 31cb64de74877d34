"""The telnet options that the server speaks, and what they reveal of the client."""

import logging
from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from msgspec.structs import replace
from telnetlib3.mud import gmcp_decode
from telnetlib3.telopt import (
    AYT,
    CHARSET,
    CMD_EOR,
    DO,
    DONT,
    EC,
    ECHO,
    EL,
    EOR,
    GA,
    GMCP,
    IAC,
    MSSP,
    NAWS,
    REJECTED,
    REQUEST,
    SB,
    SE,
    TM,
    TTYPE,
    WILL,
    WONT,
)

from tafelrunde.house.sessions.link import Client
from tafelrunde.net import gmcp, terminal
from tafelrunde.net.parser import MOST_SUBNEGOTIATION_BYTES, Parser, TextReader
from tafelrunde.net.typed import clean
from tafelrunde.output.message import Charset
from tafelrunde.output.render import gmcp_frame

log = logging.getLogger(__name__)

# nc shows the first offer as junk, so it holds only what some clients wait for in silence.
_FIRST_OFFER = (DO + TTYPE, WILL + GMCP, WILL + MSSP)
_SECOND_OFFER = (DO + NAWS, WILL + EOR, WILL + CHARSET)
_OURS = frozenset({GMCP, MSSP, EOR, CHARSET})
_THEIRS = frozenset({TTYPE, NAWS, CHARSET})
_EDITING_KEYS = {EC: b"\x7f", EL: b"\x15"}
UNKNOWN_CLIENT = Client()
_STILL_HERE = b"[Der Server ist da.]\r\n"


class NegotiatorOwner(TextReader, Protocol):
    """What negotiation needs from its connection."""

    prompt: bytes
    """The prompt with which the output so far ends, if it ends with one."""

    def status(self) -> Mapping[str, str]: ...

    def log_in(self, name: str, password: str) -> None: ...


class Negotiator(Parser):
    """Answers a client's commands. Every option that is not named here is refused."""

    def __init__(self, peer: NegotiatorOwner, known: Client = UNKNOWN_CLIENT) -> None:
        super().__init__()
        self.peer: NegotiatorOwner | None = peer
        """The connection sets this to None when it ends, which breaks their reference cycle."""
        self.known = known
        self.speaks_telnet = False
        self.prompt_mark = b""
        self._hiding = False
        self._agreed_charset: Charset | None = None
        self._terminal_types: tuple[str, ...] = ()
        self._status_sent = False
        self._login_offered = False
        self._offer(_FIRST_OFFER)

    def _offer(self, requests: tuple[bytes, ...]) -> None:
        for request in requests:
            self.pending_option[request] = True
            self.send_iac(IAC + request)

    def heard_command(self) -> None:
        """Note that the client speaks telnet, and make it the rest of the offer."""
        if not self.speaks_telnet:
            self.speaks_telnet = True
            self.prompt_mark = IAC + GA
            self._offer(_SECOND_OFFER)

    def heard_utf8(self) -> None:
        self.known = replace(self.known, charset=self._agreed_charset or "utf-8")

    def hide_input(self, hide: bool) -> None:
        """Turn the client's echo off or on, unless that is what it was last asked to do.

        Its answers are not waited for, since TinTin++ never acknowledges WONT ECHO.
        """
        if self.speaks_telnet and hide != self._hiding:
            self._hiding = hide
            self.send_iac(IAC + (WILL if hide else WONT) + ECHO)

    # Commands and options

    def handle_short_command(self, command: bytes) -> None:
        self.heard_command()
        if self.peer and command in _EDITING_KEYS:
            self.peer.feed_data(_EDITING_KEYS[command])
        elif self.peer and command == AYT:
            prompt = self.peer.prompt
            self.send_iac(
                b"\r\n" + _STILL_HERE + prompt + self.prompt_mark if prompt else _STILL_HERE
            )

    def handle_do(self, opt: bytes) -> bool:
        self.heard_command()
        if opt == ECHO and self._hiding:
            return True
        if opt not in _OURS:
            self.send_iac(IAC + (WILL if opt == TM else WONT) + opt)
            return False
        if not self.local_option.enabled(opt):
            self.iac(WILL, opt)  # says nothing if this answers our own offer
            self.local_option[opt] = True
            self._switched(opt, on=True)
        return True

    def handle_dont(self, opt: bytes) -> None:
        self.heard_command()
        if opt in _OURS and self.local_option.enabled(opt):
            self.iac(WONT, opt)
            self._switched(opt, on=False)

    def handle_will(self, opt: bytes) -> None:
        self.heard_command()
        if opt not in _THEIRS:
            self.send_iac(IAC + DONT + opt)
        elif not self.remote_option.enabled(opt):
            self.iac(DO, opt)
            self.remote_option[opt] = True
            if opt == TTYPE:
                self.request_ttype()

    def handle_wont(self, opt: bytes) -> None:
        self.heard_command()
        if self.remote_option.enabled(opt):
            self.iac(DONT, opt)

    def _switched(self, opt: bytes, on: bool) -> None:
        if opt == EOR:
            self.prompt_mark = IAC + (CMD_EOR if on else GA)
        elif opt == GMCP:
            self.known = replace(self.known, gmcp=on)
        elif on and opt == CHARSET:
            self.request_charset()
        elif opt == CHARSET:
            self.pending_option[SB + CHARSET] = False
        elif on and opt == MSSP and self.peer and not self._status_sent:
            self._status_sent = True
            self.send_mssp({name: clean(value) for name, value in self.peer.status().items()})

    # Subnegotiations

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        self.heard_command()
        if len(buf) > MOST_SUBNEGOTIATION_BYTES:
            return
        if self._crosses_our_request(buf):
            self.send_iac(IAC + SB + CHARSET + REJECTED + IAC + SE)
        elif buf[0] in _THEIRS:
            super().handle_subnegotiation(buf)
        elif buf[0] == GMCP and self.known.gmcp:
            try:
                package, data = gmcp_decode(b"".join(buf)[1:])
            except ValueError:
                return
            self.handle_gmcp(package, data)

    def _crosses_our_request(self, buf: deque[bytes]) -> bool:
        """Whether the client asks for a charset while we do. By RFC 2066 our request stands."""
        is_request = len(buf) > 1 and (buf[0], buf[1]) == (CHARSET, REQUEST)
        return is_request and self.pending_option.enabled(SB + CHARSET)

    def handle_ttype(self, ttype: str) -> None:
        name = ttype.strip().upper()[:40]
        known = terminal.with_terminal_type(self.known, name)
        self.known = replace(known, charset=self._agreed_charset or known.charset)
        self._terminal_types = (*self._terminal_types[-3:], name)
        if terminal.may_have_more_types(self._terminal_types):
            self.request_ttype()

    def handle_naws(self, rows: int, columns: int) -> None:
        self.known = terminal.with_window(self.known, columns, rows)

    def handle_charset(self, charset: str) -> None:
        if agreed := terminal.charset_named(charset):
            self._agreed_charset = agreed
            self.known = replace(self.known, charset=agreed)

    def charsets_to_offer(self) -> Sequence[str]:
        return terminal.OFFERED_CHARSETS

    def choose_charset(self, offered: list[str]) -> str | None:
        if chosen := terminal.best_charset(offered):
            self.handle_charset(chosen)
        return chosen

    def handle_gmcp(self, package: str, data: Any) -> None:
        match package.lower():
            case "core.hello":
                log.debug("GMCP client: %.100r", data)
            case "core.ping":
                self.send_iac(gmcp_frame("Core.Ping"))
            case "core.supports.set" if isinstance(data, list):
                self._modules_added(frozenset(), gmcp.modules(data))
            case "core.supports.add":
                self._modules_added(self.known.gmcp_declined, gmcp.modules(data))
            case "core.supports.remove":
                declined = gmcp.declined_after_remove(self.known.gmcp_declined, gmcp.modules(data))
                self.known = replace(self.known, gmcp_declined=declined)
            case "char.login.credentials":
                if self.peer and (credentials := gmcp.credentials(data)):
                    self.peer.log_in(*credentials)

    def _modules_added(self, declined: frozenset[str], added: list[str]) -> None:
        # A module is sent even if it is not listed: Mudlet lists none of the game's.
        self.known = replace(self.known, gmcp_declined=gmcp.declined_after_add(declined, added))
        if "char.login" in added and not self._login_offered:
            self._login_offered = True
            self.send_iac(gmcp_frame("Char.Login.Default", {"type": ["password-credentials"]}))
