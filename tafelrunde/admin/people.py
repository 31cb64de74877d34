"""The operator's commands on players: announcing, kicking, and managing their accounts."""

import secrets

from tafelrunde.admin.arguments import account_named, for_players
from tafelrunde.admin.protocol import Failure, Reply
from tafelrunde.game import counted
from tafelrunde.house.people.names import check_name
from tafelrunde.house.people.passwords import MIN_LENGTH, Passwords
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Refused
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.erasure import Eraser
from tafelrunde.house.sessions.eviction import Eviction
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.net.typed import clean
from tafelrunde.store import accounts, keys
from tafelrunde.store.database import Database

_PASSWORD_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # none is mistaken for another
_PASSWORD_LENGTH = 14


async def announce(text: str, *, roster: Roster, chat: Chat) -> Reply:
    if not (text := for_players(text)):
        raise Failure("there is no text to announce")
    listeners = len(roster.online)
    await chat.announce(text)
    return Reply(f"Told {counted(listeners, 'player', 'players')}.", {"players": listeners})


async def set_password(
    name: str,
    *,
    password: str | None = None,
    config: LiveConfig,
    database: Database,
    passwords: Passwords,
    roster: Roster,
    sessions: Sessions,
    hooks: Hooks,
) -> Reply:
    account = await account_named(database, name)
    chosen, hashed = await new_password(password, config, passwords)
    # Whoever had the account may have added other ways into it.
    also = keys.forget, *hooks.new_password, *hooks.revoke_access
    await database.write(accounts.set_password, account.id, hashed, *also)
    if player := roster.holder(name, account.id):
        sessions.disconnect(
            player,
            f"Die Spielleitung hat dein Passwort geändert. Melde dich neu an.{config.contact_line}",
        )
    if password is not None:
        return Reply(f"{account.name} has the new password.", {"name": account.name})
    return Reply(
        f"The new password of {account.name} is: {chosen}",
        {"name": account.name, "password": chosen},
    )


async def new_password(
    given: str | None, config: LiveConfig, passwords: Passwords
) -> tuple[str, str]:
    """The given password, or a generated one, and its hash."""
    if given is None:
        chosen = "".join(secrets.choice(_PASSWORD_ALPHABET) for _ in range(_PASSWORD_LENGTH))
    else:
        chosen = _as_typed(given, config.current.limits.line_length)
    try:
        return chosen, await passwords.hash(chosen)
    except Refused:
        raise Failure("too many passwords wait to be hashed; try again in a moment") from None


def _as_typed(password: str, line_length: int) -> str:
    """The password as it will arrive when the player types it."""
    typed = clean(password).strip()
    if len(typed) < MIN_LENGTH:
        raise Failure(f"a password needs at least {MIN_LENGTH} characters")
    if 0 < line_length < len(typed):
        raise Failure(f"a player cannot type more than {line_length} characters")
    return typed


async def delete(
    name: str,
    *,
    database: Database,
    roster: Roster,
    eviction: Eviction,
    hooks: Hooks,
    following: Following,
) -> Reply:
    account = await account_named(database, name)
    # The seat goes first, so that no crash leaves one that belongs to no account.
    owner = roster.holder(name, account.id) or Player.from_account(account)
    await eviction.vacate(owner)
    await eviction.give_up_parked(owner)
    await database.write(accounts.delete, account.id, *hooks.delete)
    following.refresh()
    if player := roster.holder(name, account.id):
        await eviction.evict(player, "Die Spielleitung hat dein Konto gelöscht.")
    roster.drop_note(name)
    return Reply(f"Deleted the account {account.name}.", {"name": account.name})


async def erase(name: str, *, eraser: Eraser) -> Reply:
    try:
        check_name(name)
    except Refused:
        raise Failure("that is not a player's name") from None
    had_account, games = await eraser.erase(name, "Die Spielleitung hat deine Daten gelöscht.")
    what = "the account, and the name" if had_account else "no account, and the name"
    text = f"Erased {what} in {counted(games, 'game', 'games')}."
    return Reply(text, {"account": had_account, "games": games})
