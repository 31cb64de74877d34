"""Opening a finished game, and stepping through it."""

import re

import msgspec

from tafelrunde.commands.listings import show_list
from tafelrunde.commands.programs import require_program
from tafelrunde.commands.registry import Call, command, subcommand
from tafelrunde.features.records import history
from tafelrunde.features.records.bookmarks import Bookmarks
from tafelrunde.features.records.history import GameSummary
from tafelrunde.features.records.messages import GAME_RECORD
from tafelrunde.features.records.moves import listed, moves_of
from tafelrunde.features.records.steps import ReplayStep, credit_of, open_step, step_of
from tafelrunde.features.records.summaries import overview, past_game
from tafelrunde.game import BOLD, number, paint
from tafelrunde.house.people.privacy import SHARE_CODE, require_may_open
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.output.hints import hint, hinted
from tafelrunde.output.json_text import json_picture
from tafelrunde.output.message import Message
from tafelrunde.play.record import Record
from tafelrunde.store.database import Database


@command(
    "partie",
    "<nr> [schritt|ende|zuege|export]",
    "Listen",
    "Spielt eine beendete Partie nach, nennt ihre Züge oder exportiert sie.",
)
async def open_game(call: Call, *, database: Database, bookmarks: Bookmarks) -> None:
    (first, *rest), code = call.words or [""], ""
    if rest and re.fullmatch(SHARE_CODE, rest[-1]):
        code = rest.pop()
    game_id, wanted = number(first), " ".join(rest)
    if game_id is None:
        raise call.misused("Nenne die Nummer der Partie" + hint(" ('partien' zeigt deine)"))
    if wanted not in ("", "ende", "zuege", "export") and number(wanted) is None:
        raise call.misused("Diese Angabe passt nicht")
    summary, record = await load(call, database, bookmarks, game_id, code)
    if wanted == "export":
        await _export(call, database, record)
        return
    if wanted == "zuege":
        game = past_game(summary, call.player.identity)
        moves = await moves_of(game, record)
        show_list(call, listed(moves, game.you), moves)
        return
    await _show(call, bookmarks, summary, record, step_of(record, wanted), with_overview=not wanted)


@subcommand("vorschau", f"[0-9]{{1,12}} ([0-9]{{1,12}}|ende)( {SHARE_CODE})?")
async def preview_step(
    call: Call, *, database: Database, bookmarks: Bookmarks, rooms: Rooms
) -> None:
    require_program(call)
    game_id, wanted, code = int(call.words[0]), call.words[1], "".join(call.words[2:])
    summary, record = await load(call, database, bookmarks, game_id, code)
    shown = await open_at(call, bookmarks, summary, record, step_of(record, wanted))
    call.send(shown.data.message(), shown.preview().message())
    if wanted == "ende":
        call.send((await credit_of(database, rooms, summary)).message())


async def open_at(
    call: Call, bookmarks: Bookmarks, summary: GameSummary, record: Record, step: int
) -> ReplayStep:
    session, game = call.session, past_game(summary, call.player.identity)
    shown = await open_step(game, record, step, session.screen.looks, bookmarks.of(session))
    bookmarks.keep(session, shown.bookmark)
    return shown


@command("vor", "[anzahl]", "Listen", "Geht in der geöffneten Partie Schritte vor.")
async def forward(call: Call, *, database: Database, bookmarks: Bookmarks) -> None:
    await _move(call, database, bookmarks, 1)


@command("zurueck", "[anzahl]", "Listen", "Geht in der geöffneten Partie Schritte zurück.")
async def backward(call: Call, *, database: Database, bookmarks: Bookmarks) -> None:
    await _move(call, database, bookmarks, -1)


async def _move(call: Call, database: Database, bookmarks: Bookmarks, direction: int) -> None:
    bookmark = bookmarks.of(call.session)
    if bookmark is None:
        if direction < 0 and call.room.seat_of(call.player) is not None:
            raise Refused(
                Code.NO_GAME,
                hinted("Züge lassen sich nicht zurücknehmen.", "; 'verlauf' zeigt die letzten."),
            )
        raise Refused(
            Code.NO_GAME, "Öffne erst " + hint("mit 'partie <nr>' ") + "eine beendete Partie."
        )
    count = number(call.text) if call.text else 1
    if not count:
        raise call.misused("Die Anzahl ist eine Zahl ab 1")
    summary, record = await load(call, database, bookmarks, bookmark.game_id)
    step = max(0, min(bookmark.step + direction * count, len(record.actions)))
    if step == bookmark.step:
        edge = "Ende" if direction > 0 else "Anfang"
        raise Refused(Code.BAD_ARGUMENT, f"Du bist schon am {edge} der Partie.")
    await _show(call, bookmarks, summary, record, step)


async def load(
    call: Call, database: Database, bookmarks: Bookmarks, game_id: int, code: str = ""
) -> tuple[GameSummary, Record]:
    """A finished game that the caller may open, or has open already."""
    found = await database.read(history.load, game_id)
    if found is None:
        raise await not_finished(database, game_id)
    require_access(call, bookmarks, found[0], code)
    return found


def require_access(call: Call, bookmarks: Bookmarks, summary: GameSummary, code: str) -> None:
    bookmark = bookmarks.of(call.session)
    if not (bookmark and bookmark.game_id == summary.setup.id):
        require_may_open(summary.setup, call.player.identity, code)


async def not_finished(database: Database, game_id: int) -> Refused:
    """The refusal of a number that is not in the archive."""
    if await database.read(history.is_unfinished, game_id):
        return Refused(
            Code.GAME_RUNNING,
            hinted(
                "Diese Partie kannst du erst öffnen, wenn sie aus ist.",
                f"; 'wechsle {game_id}' führt hin.",
            ),
        )
    return Refused(Code.NO_GAME, "Eine Partie mit dieser Nummer gibt es nicht.")


async def _export(call: Call, database: Database, record: Record) -> None:
    screen = call.session.screen
    width = None if screen.json else screen.profile.width
    # On the reading thread, since a long game would hold up the loop for milliseconds.
    call.send(await database.read(lambda _: exported(record, width)))


async def _show(
    call: Call,
    bookmarks: Bookmarks,
    summary: GameSummary,
    record: Record,
    step: int,
    with_overview: bool = False,
) -> None:
    shown = await open_at(call, bookmarks, summary, record, step)
    text = [
        *(overview(shown.data.summary, summary.title, call.timezone) if with_overview else ()),
        paint(BOLD, f"Partie {record.id}, Schritt {step} von {shown.data.steps}"),
        *shown.told,
        *shown.position(),
        hint(_next_steps(record, step, with_overview)),
    ]
    show_list(call, text, shown.data)


def _next_steps(record: Record, step: int, in_full: bool) -> str:
    ways = ["'vor [anzahl]'"] * (step < len(record.actions)) + ["'zurueck [anzahl]'"] * (step > 0)
    last = "export" if step == len(record.actions) else "<schritt>"
    jump = f"'partie {record.id} {last}'"
    line = f"Weiter mit {', '.join(ways)} oder {jump}." if ways else f"Weiter mit {jump}."
    if in_full and ways:
        line += f" Alle Züge nennt 'partie {record.id} zuege'."
        line += f" Die Aufzeichnung zum Nachprüfen gibt dir 'partie {record.id} export'."
    return line


def exported(record: Record, width: int | None) -> Message:
    """A game's record as a message. Without a width it has no text, only the data."""
    data = msgspec.Raw(msgspec.json.encode(record))
    if width is None:
        return Message((), GAME_RECORD, data)
    text = (
        f"Die Aufzeichnung der Partie {record.id}:",
        json_picture(record, width),
        hinted(
            "Kopiere sie in eine Datei.",
            "; 'tafelrunde verify DATEI' prüft dann jeden Wurf und Zug.",
        ),
    )
    return Message(text, GAME_RECORD, data)
