"""A player's own data: getting a copy, and having it erased."""

from tafelrunde.commands.registry import Call, command
from tafelrunde.features.records.export import json_picture
from tafelrunde.house.people.authenticator import Authenticator
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.erasure import Eraser
from tafelrunde.house.sessions.reception import Reception
from tafelrunde.house.sessions.session import Question
from tafelrunde.store import personal
from tafelrunde.store.database import Database


@command(
    "konto", "export|loeschen", "Einstellungen", "Gibt dir deine Daten oder löscht dein Konto."
)
async def manage(
    call: Call, *, database: Database, auth: Authenticator, reception: Reception, eraser: Eraser
) -> None:
    session, player = call.session, call.player
    choice = call.choice("export", "loeschen")
    data = await database.read(personal.data_of, player.key) if player.account else None
    if data is None:
        raise Refused(Code.ACCOUNT_NEEDED, "Als Gast hast du kein Konto.")

    async def erase(password: str) -> None:
        session.ask(None)
        if not password:
            call.tell("Abgebrochen. Dein Konto bleibt.")
            return
        await auth.check_password(session, player.name, password)
        await eraser.erase(player.name, "Dein Konto ist gelöscht. Leb wohl!", by_owner=True)

    if choice is None:
        raise call.misused("Sag, was mit deinem Konto geschehen soll")
    if choice == "export":
        text = (
            "Das ist über dich gespeichert, dazu ein Prüfwert deines Passworts:",
            json_picture(data, session.screen.profile.width),
            "Die Züge jeder Partie gibt dir 'partie <nr> export'.",
        )
        session.screen.send(data.message(*text))
    else:
        reception.require_free(player)
        call.tell(
            "Das löscht dein Konto, deine Punkte und deinen Namen in allen Partien, für immer. "
            "Eine leere Zeile bricht ab."
        )
        session.ask(Question("password", "Dein Passwort: ", erase))
