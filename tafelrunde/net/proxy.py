"""Read the header of the PROXY protocol, version 1 or 2, in which a proxy names its client."""

import asyncio
import socket
import struct
from ipaddress import IPv6Address

from proxyprotocol import ProxyProtocolIncompleteError
from proxyprotocol.detect import ProxyProtocolDetect
from proxyprotocol.result import ProxyResult, is_ipv4, is_ipv6

HEADER_SECONDS = 5.0
"""The specification asks for at least 3, to cover a lost packet."""
MOST_HEADER_BYTES = 4096
_MOST_LINE_BYTES = 107  # of version 1

_PARSER = ProxyProtocolDetect()


class BadHeader(Exception):
    """The message says what came in place of a header."""


async def read_header(sock: socket.socket) -> tuple[str | None, bytes]:
    """The client's address, or None if the proxy names none, and the input behind the header.

    Raises `BadHeader`, or `OSError` if the proxy hangs up, as its health checks do.
    """
    data = b""
    try:
        async with asyncio.timeout(HEADER_SECONDS):
            while (found := _parse(data)) is None:
                more = await asyncio.get_running_loop().sock_recv(sock, MOST_HEADER_BYTES)
                if not more:
                    raise ConnectionResetError
                data += more
    except TimeoutError:
        raise BadHeader(f"none came within {HEADER_SECONDS:g} seconds") from None
    result, length = found
    return _client(result), data[length:]


def _parse(data: bytes) -> tuple[ProxyResult, int] | None:
    """The header and its length, or None while it is incomplete."""
    length = 0
    while length <= len(data):
        try:
            return _PARSER.unpack(data[:length]), length
        except ProxyProtocolIncompleteError as incomplete:
            wanted = incomplete.want_read.want_bytes
        except (ValueError, struct.error):
            # The library's message may quote the input, which may be anything.
            raise BadHeader("what came is not valid in version 1 or 2") from None
        if wanted:
            length += wanted
        else:
            length = data.find(b"\n", length) + 1 or len(data) + 1
        if length > (MOST_HEADER_BYTES if wanted else _MOST_LINE_BYTES):
            raise BadHeader("it is too long")
    return None


def _client(result: ProxyResult) -> str | None:
    if is_ipv4(result):
        return str(result.source[0])
    if is_ipv6(result):
        # Through its number, which drops a zone: that may be any text, and would reach the log.
        address = IPv6Address(int(result.source[0]))
        return str(address.ipv4_mapped or address)
    return None
