"""What programs ask for: previews to draw a game from, and lists that come when they change."""

from msgspec.structs import replace

from tafelrunde.commands.registry import Call, command, subcommand
from tafelrunde.commands.several_games import running_game
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.sessions.attention import glance_of
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.session import Glance
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.running import RECENT_EVENTS
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.views import games, previews
from tafelrunde.output.hints import hinted
from tafelrunde.output.preview_package import GameBoard


@command(
    "vorschau",
    "[an|aus|brett <nr>|<nr> <schritt>]",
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
        recent = games.history(table.game, seat, 0, RECENT_EVENTS)
        preview = previews.of_table(table.game, seat, screen.profile.hints)
        events = [games.event_data(table.game.id, *entry) for entry in recent]
        call.send(replace(preview, events=events).message())


@subcommand("vorschau", "brett [0-9]{1,12}")
async def send_board(call: Call, *, tables: Tables, locations: Locations) -> None:
    require_program(call)
    game = (await running_game(tables, int(call.words[1]))).game
    if (seat := game.seat_of(call.player.identity)) is None:
        raise Refused(Code.NOT_PLAYING, "In dieser Partie spielst du nicht mit.")
    state = games.state_of(game, locations.way_to(game.id), seat)
    preview = previews.of_table(game, seat, call.session.screen.profile.hints)
    call.send(GameBoard(state, preview).message())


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


@command("blick", "an|aus", "Sonstiges", "Ein Programm sagt damit, ob gerade jemand hinsieht.")
def note_glance(call: Call, *, clock: Clock, sessions: Sessions) -> None:
    session, choice = call.session, call.choice("an", "aus")
    if choice == "aus":
        sessions.turning_away.publish(session)
        session.glance = glance_of(session)._replace(in_view=False)
    elif choice:
        session.glance = Glance(clock.now(), in_view=True)
    else:
        raise call.misused()
