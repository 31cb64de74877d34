"""Read the data of the GMCP messages that clients send. Whatever is malformed reads as nothing."""

import re

from tafelrunde.net.typed import clean

MOST_DECLINED = 32

_MODULE = re.compile(r"\s*([A-Za-z_][\w.-]{0,63})(?:\s|$)", re.ASCII)


def modules(data: object) -> list[str]:
    """The lower-case names in a `Core.Supports` list such as `["Char 1", "Room"]`."""
    entries = data if isinstance(data, list) else []
    matches = (_MODULE.match(entry) for entry in entries if isinstance(entry, str))
    return [match[1].lower() for match in matches if match]


def declined_after_remove(declined: frozenset[str], removed: list[str]) -> frozenset[str]:
    new = [module for module in dict.fromkeys(removed) if module not in declined]
    return declined.union(new[: MOST_DECLINED - len(declined)])


def declined_after_add(declined: frozenset[str], added: list[str]) -> frozenset[str]:
    """The declined modules, less the added ones, their parts, and those they are part of."""
    wanted = tuple(f"{module}." for module in added)
    return frozenset(
        module
        for module in declined
        if not f"{module}.".startswith(wanted)
        and not any(name.startswith(f"{module}.") for name in wanted)
    )


def credentials(data: object) -> tuple[str, str] | None:
    """The name and password of `Char.Login.Credentials`. A client with none stored sends `{}`."""
    match data:
        case {"account": str(account), "password": str(password)}:
            account, password = clean(account), clean(password)
            if account.strip() and password:
                return account, password
    return None
