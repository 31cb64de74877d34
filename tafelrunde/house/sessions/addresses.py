"""Which IP addresses count as one origin, for limits and bans."""

from ipaddress import IPv6Address, IPv6Network


def address_group(address: str) -> str:
    """The address that limits count: an IPv4 address, also if mapped into IPv6, or an IPv6 /64.

    One subscriber has a whole /64 to choose from. What is no address is returned unchanged.
    """
    if ":" not in address:
        return address
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
