"""A player's account: making one as a guest, getting a copy of its data, and having it erased."""

from functools import partial

from tafelrunde.commands.entrance import tell_terms
from tafelrunde.commands.passwords import ask_new_password, ask_password
from tafelrunde.commands.registry import Call, command
from tafelrunde.house.people.authenticator import Authenticator
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.erasure import Eraser
from tafelrunde.house.sessions.export import Exports
from tafelrunde.house.sessions.hooks import Hooks, run_login_hooks
from tafelrunde.house.sessions.movement import Movement
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.sessions.turns import Turns
from tafelrunde.output.hints import hint, hinted
from tafelrunde.output.json_text import json_picture
from tafelrunde.output.message import Message
from tafelrunde.output.packages import CHAR_DATA


@command(
    "konto",
    "anlegen|export|loeschen|programm",
    "Einstellungen",
    "Legt dir als Gast ein Konto an, exportiert oder löscht es, oder macht es zum Programm.",
)
async def manage(
    call: Call,
    *,
    exports: Exports,
    auth: Authenticator,
    movement: Movement,
    eraser: Eraser,
    sessions: Sessions,
    turns: Turns,
    hooks: Hooks,
) -> None:
    session, player = call.session, call.player
    choice = call.choice("anlegen", "export", "loeschen")
    if choice == "anlegen":
        _make_account(call, auth, sessions, turns, hooks)
        return
    if player.account is None:
        raise Refused(
            Code.ACCOUNT_NEEDED,
            hinted("Als Gast hast du kein Konto.", "; 'konto anlegen' macht dir eines."),
        )

    async def erase() -> None:
        sessions.disconnect(player, "Dein Konto wird gelöscht. Leb wohl!", keep=session)
        farewell = "Dein Konto ist gelöscht. Leb wohl!"
        await eraser.erase(player.name, farewell, by_owner=True)

    if choice is None:
        raise call.misused("Sag, was mit deinem Konto geschehen soll")
    if choice == "export":
        data = await exports.of(player)
        text = (
            "Das ist über dich gespeichert, dazu ein Prüfwert deines Passworts:",
            json_picture(data, session.screen.profile.width),
            hint("Die Züge jeder Partie gibt dir 'partie <nr> export'."),
        )
        call.send(Message(text, CHAR_DATA, data))
    else:
        movement.require_free(player)
        call.tell(
            "Das löscht dein Konto, deine Punkte und deinen Namen in allen Partien, für immer. "
            "Eine leere Zeile bricht ab."
        )
        ask_password(call, auth, turns, erase, broken_off="Abgebrochen. Dein Konto bleibt.")


def _make_account(
    call: Call, auth: Authenticator, sessions: Sessions, turns: Turns, hooks: Hooks
) -> None:
    session, player = call.session, call.player
    if player.account is not None:
        raise Refused(Code.ALREADY_LOGGED_IN, "Du hast schon ein Konto.")
    auth.check_open(session)
    tell_terms(session, hooks)

    async def register(password: str) -> None:
        await auth.register_guest(session, player, password)
        # They have come in with the guest's code, which opens no account.
        sessions.disconnect(player, "Du hast jetzt ein Konto. Melde dich damit an.", keep=session)
        call.tell(
            f"Du hast jetzt ein Konto, {player.name}, und deine Partien bleiben dir. "
            "Auf den Listen zählen die, die du von nun an beginnst."
        )
        await run_login_hooks(hooks, session, player)

    ask_new_password(session, None, lambda new: turns.run(session, player, partial(register, new)))
