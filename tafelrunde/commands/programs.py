"""What programs ask for: previews to draw a game from, and lists that come when they change."""

from tafelrunde.commands.registry import Call, command
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.views import previews
from tafelrunde.output.hints import hinted


@command(
    "vorschau",
    "[an|aus|<nr> <schritt>]",
    "Sonstiges",
    "Schickt einem Programm die Daten, aus denen es das Brett zeichnet.",
)
def send_preview(call: Call) -> None:
    require_program(call)
    screen, table = call.session.screen, call.room.table
    if choice := call.choice("an", "aus"):
        screen.previews = choice == "an"
        screen.refresh()
    elif table is None or table.game.ending == "failed":
        raise Refused(Code.NO_GAME, "Hier läuft kein Spiel.")
    else:
        seat = table.game.seat_of(call.player.identity)
        call.send(previews.of_table(table.game, seat, screen.profile.hints).message())


def require_program(call: Call) -> None:
    if not call.session.screen.wants_data:
        raise Refused(
            Code.BAD_ARGUMENT,
            hinted("Die Vorschau ist für Programme.", "; dir zeigt 'stand' das Brett."),
        )


@command(
    "verfolge",
    "an|aus",
    "Sonstiges",
    "Schickt einem Programm jede Liste neu, wenn sie sich ändert.",
)
async def follow(call: Call, *, following: Following) -> None:
    session, screen = call.session, call.session.screen
    if choice := call.choice("an", "aus"):
        screen.followed = {} if choice == "an" else None
        await following.start(session, call.player)
    if screen.followed is None:
        call.tell("Listen kommen nur, wenn du nach ihnen fragst.")
    elif screen.wants_data:
        call.tell("Listen kommen als Daten neu, sobald sie sich ändern.")
    else:
        call.tell("Listen kommen als Daten neu, sobald dein Programm GMCP oder JSON annimmt.")
