"""How a game is shown in a terminal: with a board that stays in place, and with how much text."""

from tafelrunde.commands.registry import Call, command
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.preferences import Preferences
from tafelrunde.house.sessions.screen import Screen
from tafelrunde.house.views import games
from tafelrunde.output.hints import hinted


@command(
    "ansicht",
    "fest|laufend",
    "Einstellungen",
    "Hält das Brett oben im Fenster fest, oder lässt es mit dem Text laufen.",
)
async def set_view(call: Call, *, preferences: Preferences) -> None:
    screen = call.session.screen
    choice = call.choice("fest", "laufend")
    if choice == "fest" and screen.pinnable_window is None:
        raise Refused(Code.NOT_ALLOWED, _why_not_pinned(screen))
    if choice:
        await preferences.change(call.session, fixed_view=choice == "fest")
    if screen.window is None:
        call.tell("Die Ansicht ist laufend: Das Brett läuft mit dem Text durch.")
    else:
        call.tell(
            "Die Ansicht ist fest: Im Spiel steht das Brett oben, und der Text läuft darunter."
        )
    if choice and screen.looks.pinned and (table := call.room.running):
        call.tell(*games.question_for(table.game, screen.viewer(table.game, call.player)))


def _why_not_pinned(screen: Screen) -> str:
    if not screen.looks.graphics:
        return hinted("Ohne Grafik gibt es kein festes Brett.", "; 'grafik an' schaltet sie ein.")
    return "Ein festes Brett gibt es nur in einem Terminal, das seine Art und seine Größe nennt."


@command(
    "kurz",
    "",
    "Einstellungen",
    "Erzählt jeden Zug in einer Zeile, und ganz nur, was dich betrifft.",
)
async def be_brief(call: Call, *, preferences: Preferences) -> None:
    await preferences.change(call.session, brief=True)
    call.tell(hinted("Jeder Zug bekommt jetzt eine Zeile.", "; mit 'lang' liest du wieder alles."))


@command("lang", "", "Einstellungen", "Erzählt jeden Wurf und jeden Zug.")
async def be_verbose(call: Call, *, preferences: Preferences) -> None:
    await preferences.change(call.session, brief=False)
    call.tell("Du liest jetzt jeden Wurf und jeden Zug.")
