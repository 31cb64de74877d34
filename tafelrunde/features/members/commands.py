"""Coming in with an invitation, and marking an account as a script."""

from tafelrunde.commands.passwords import ask_password
from tafelrunde.commands.registry import Call, When, command, subcommand
from tafelrunde.features.members.service import Members
from tafelrunde.house.people.authenticator import Authenticator
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.turns import Turns
from tafelrunde.output.hints import hinted


@command(
    "einlass", "<code>", "Haus", "Löst eine Einladung zu einem Konto ein.", When.ALWAYS, secret=True
)
async def present_invite(call: Call, *, auth: Authenticator) -> None:
    player = call.session.player
    if player and player.account:
        raise Refused(Code.ALREADY_LOGGED_IN, "Du hast schon ein Konto.")
    if not call.text:
        raise call.misused("Da fehlt der Code")
    await auth.present_invite(call.session, call.text.rpartition("/")[2])  # or the whole link
    way = "; 'konto anlegen' macht dir dein Konto." if player else ""
    call.tell(hinted("Der Code gilt.", way) if way else "Der Code gilt. Wähle jetzt deinen Namen.")


@subcommand("konto", "programm")
def mark_as_script(call: Call, *, auth: Authenticator, turns: Turns, members: Members) -> None:
    player, account = call.player, call.account("Dafür")
    if player.script:
        call.tell("Dein Konto ist schon als Programm ausgewiesen.")
        return

    async def mark() -> None:
        await members.mark_as_script(player, account)
        call.tell("Dein Konto ist jetzt als Programm ausgewiesen, ab deiner nächsten Partie.")

    call.tell(
        "Das weist dein Konto für immer als Programm aus. Es bekommt dann keine Wertung mehr, und "
        "seine Punkte stehen auf der Liste der Programme. Eine leere Zeile bricht ab."
    )
    ask_password(call, auth, turns, mark)
