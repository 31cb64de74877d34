"""The address that the server's mail comes from."""

from email.headerregistry import Address
from email.utils import getaddresses


def parse_sender(text: str) -> Address:
    """Parse 'a@example.org' or 'Name <a@example.org>'. Raises `ValueError`."""
    ((name, address),) = getaddresses([text])
    local, _, domain = address.rpartition("@")
    if not (local and domain and address.isascii()) or " " in address:
        raise ValueError(text)
    return Address(name, local, domain)
