"""Speaking to players, showing them the door, and their accounts."""

import secrets
from contextlib import suppress

from tafelrunde.admin.controls import Controls, for_players
from tafelrunde.admin.protocol import Failure, Reply
from tafelrunde.game import counted
from tafelrunde.house.people.names import name_key
from tafelrunde.house.people.passwords import MIN_LENGTH
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Refused
from tafelrunde.net.typed import clean
from tafelrunde.store import accounts
from tafelrunde.store.database import StoreError

_PASSWORD_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # none is mistaken for another
_PASSWORD_LENGTH = 14


async def announce(controls: Controls, text: str) -> Reply:
    if not (text := for_players(text)):
        raise Failure("there is no text to announce")
    listeners = len(controls.services.roster.online)
    await controls.house.chat.announce(text)
    return Reply(f"Told {counted(listeners, 'player', 'players')}.", {"players": listeners})


async def kick(controls: Controls, name: str, reason: str = "") -> Reply:
    reason = for_players(reason)
    player = controls.services.roster.known.get(name_key(name))
    if player is None:
        raise Failure(f"nobody named {name!r} is connected or has a place at a table")
    farewell = "Die Spielleitung trennt deine Verbindung" + (f": {reason}" if reason else ".")
    await evict(controls, player, farewell)
    return Reply(f"Kicked {player.name}.", {"name": player.name})


async def evict(controls: Controls, player: Player, farewell: str) -> None:
    """Take away a player's seat, sign-up and connection: the last even if nothing can be saved."""
    try:
        await _vacate(controls, player)
    except StoreError as error:
        raise Failure(
            f"{player.name} is disconnected, but keeps their place, as saving fails: {error}"
        ) from error
    finally:
        if player.session:
            player.session.close(farewell)
    await _vacate(controls, player)  # they may have signed up again while that was saved


async def _vacate(controls: Controls, player: Player) -> None:
    table = player.table
    if table is None:
        return
    async with table.lock:
        await table.signup.withdraw(player)
    with suppress(Refused):  # they have no seat
        await table.leave(player, "kicked")
    controls.services.roster.forget_if_gone(player)


async def set_password(controls: Controls, name: str, *, password: str | None) -> Reply:
    services = controls.services
    account = await controls.account(name)
    if password is None:
        chosen = "".join(secrets.choice(_PASSWORD_ALPHABET) for _ in range(_PASSWORD_LENGTH))
    else:
        chosen = _as_typed(password, services.config.limits.line_length)
    try:
        hashed = await services.passwords.hash(chosen)
    except Refused:
        raise Failure("too many passwords wait to be hashed; try again in a moment") from None
    await services.database.write(accounts.set_password, account.id, hashed)
    if (player := _holder(controls, name, account.id)) and player.session:
        player.session.close("Die Spielleitung hat dein Passwort geändert. Melde dich neu an.")
    if password is not None:
        return Reply(f"{account.name} has the new password.", {"name": account.name})
    return Reply(
        f"The new password of {account.name} is: {chosen}",
        {"name": account.name, "password": chosen},
    )


def _as_typed(password: str, line_length: int) -> str:
    """The password as it will arrive when the player types it."""
    typed = clean(password).strip()
    if len(typed) < MIN_LENGTH:
        raise Failure(f"a password needs at least {MIN_LENGTH} characters")
    if 0 < line_length < len(typed):
        raise Failure(f"a player cannot type more than {line_length} characters")
    return typed


async def delete(controls: Controls, name: str) -> Reply:
    account = await controls.account(name)
    # The seat goes first, so that no crash leaves one that belongs to no account.
    if player := _holder(controls, name, account.id):
        await _vacate(controls, player)
    await controls.services.database.write(accounts.delete, account.id)
    if player := _holder(controls, name, account.id):
        await evict(controls, player, "Die Spielleitung hat dein Konto gelöscht.")
    controls.services.roster.drop_note(name_key(name))
    return Reply(f"Deleted the account {account.name}.", {"name": account.name})


def _holder(controls: Controls, name: str, account: int) -> Player | None:
    player = controls.services.roster.known.get(name_key(name))
    return player if player and player.account == account else None
