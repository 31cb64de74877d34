"""Opening a finished game, and stepping through it."""

import logging

from msgspec import Struct
from msgspec.structs import asdict

from tafelrunde.commands.listings import report
from tafelrunde.commands.registry import Call, command
from tafelrunde.features.records import history
from tafelrunde.features.records.export import exported
from tafelrunde.features.records.history import Bookmark, Summary
from tafelrunde.features.records.messages import GameReplay, PastGame
from tafelrunde.features.records.summaries import overview, past_game
from tafelrunde.features.records.winding import wind
from tafelrunde.game import BOLD, Event, Text, Viewer, number, paint
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.tables.events import GameOver
from tafelrunde.house.views import narration
from tafelrunde.play.edition import UnknownGame
from tafelrunde.play.match import Match
from tafelrunde.play.record import FOR_GOOD, Record
from tafelrunde.play.replay import Mismatch
from tafelrunde.store.database import Database

log = logging.getLogger(__name__)


class _OpenReplay(Bookmark, frozen=True):
    own_game: int | None
    """The viewer's own game in their room, when they last looked at the replay."""


class ReplayStep(Struct, frozen=True):
    """One step of a finished game, as the caller may see it."""

    match: Match
    viewer: Viewer
    told: Text
    data: GameReplay


def close_if_outdated(call: Call) -> None:
    """The start of a game closes its players' replays, which they could mistake for the game."""
    replay = call.session.replay
    if isinstance(replay, _OpenReplay) and _own_game(call) not in (None, replay.own_game):
        call.session.replay = None


def _own_game(call: Call) -> int | None:
    table = call.room.table
    if table and any(map(call.player.entered_as, table.game.setup.entrants)):
        return table.game.id
    return None


@command(
    "partie",
    "<nr> [schritt|ende|export]",
    "Listen",
    "Spielt eine beendete Partie nach oder gibt ihre Aufzeichnung aus.",
)
async def open_game(call: Call, *, database: Database) -> None:
    first, *rest = call.words or [""]
    game_id, wish = number(first), " ".join(rest)
    if game_id is None:
        raise call.misused("Nenne die Nummer der Partie ('partien' zeigt deine)")
    if wish not in ("", "ende", "export") and number(wish) is None:
        raise call.misused("Diese Angabe passt nicht")
    summary, record = await load(database, game_id)
    if wish == "export":
        await _export(call, database, record)
        return
    await _show(call, summary, record, step_of(record, wish), with_overview=not wish)


def step_of(record: Record, wish: str) -> int:
    """The step that a number or 'ende' names. Any other word means the set-up."""
    steps = len(record.actions)
    step = steps if wish == "ende" else number(wish) or 0
    if step > steps:
        raise Refused(Code.BAD_ARGUMENT, f"Diese Partie endet mit Schritt {steps}.")
    return step


@command("vor", "[anzahl]", "Listen", "Geht in der geöffneten Partie Schritte vor.")
async def forward(call: Call, *, database: Database) -> None:
    await _move(call, database, 1)


@command("zurueck", "[anzahl]", "Listen", "Geht in der geöffneten Partie Schritte zurück.")
async def backward(call: Call, *, database: Database) -> None:
    await _move(call, database, -1)


async def _move(call: Call, database: Database, direction: int) -> None:
    bookmark = call.session.replay
    if bookmark is None:
        if direction < 0 and call.room.seat_of(call.player) is not None:
            raise Refused(
                Code.NO_GAME, "Züge lassen sich nicht zurücknehmen; 'verlauf' zeigt die letzten."
            )
        raise Refused(Code.NO_GAME, "Öffne erst mit 'partie <nr>' eine beendete Partie.")
    count = number(call.text) if call.text else 1
    if not count:
        raise call.misused("Die Anzahl ist eine Zahl ab 1")
    summary, record = await load(database, bookmark.game_id)
    step = max(0, min(bookmark.step + direction * count, len(record.actions)))
    if step == bookmark.step:
        edge = "Ende" if direction > 0 else "Anfang"
        raise Refused(Code.BAD_ARGUMENT, f"Du bist schon am {edge} der Partie.")
    await _show(call, summary, record, step)


async def load(database: Database, game_id: int) -> tuple[Summary, Record]:
    if found := await database.read(history.load, game_id):
        return found
    if await database.read(history.is_unfinished, game_id):
        raise Refused(
            Code.GAME_RUNNING,
            f"Diese Partie kannst du erst öffnen, wenn sie aus ist; 'wechsle {game_id}' führt hin.",
        )
    raise Refused(Code.NO_GAME, "Eine Partie mit dieser Nummer gibt es nicht.")


async def _export(call: Call, database: Database, record: Record) -> None:
    screen = call.session.screen
    width = None if screen.json else screen.profile.width
    # On the reading thread, since a long game would hold up the loop for milliseconds.
    screen.send(await database.read(lambda _: exported(record, width)))


async def _show(
    call: Call, summary: Summary, record: Record, step: int, with_overview: bool = False
) -> None:
    shown = await open_step(call, summary, record, step)
    text = [
        *(overview(shown.data.summary, summary.title) if with_overview else ()),
        paint(BOLD, f"Partie {record.id}, Schritt {step} von {shown.data.steps}"),
        *shown.told,
        *shown.match.edition.presenter.board(shown.data.view, shown.viewer),
        _hint(record, step, with_overview),
    ]
    report(call, text, shown.data)


async def open_step(call: Call, summary: Summary, record: Record, step: int) -> ReplayStep:
    match, game = await _wind(call, record, step), past_game(summary, call.player)
    steps, edition = len(record.actions), match.edition
    name_of = {player.seat: player.name for player in game.players}
    names = tuple(map(name_of.get, range(edition.game.max_players)))
    # A leaver still hears of their own leaving as "du", and then sees a spectator's board.
    listener = Viewer(_seat_at(game, record, step - 1), names, graphics=False)
    onlooker = call.session.screen.looks.viewer(_seat_at(game, record, step), names)
    events = [event for event in match.events if event.visible_to(listener.seat)]
    if step == steps:
        winners = summary.result.winners if summary.result else ()
        events.append(GameOver(None, record.ending, winners, record.seed))
    view = edition.rules.view(match.state, onlooker.seat)
    told = _narrated(match, events, listener, record, step)
    return ReplayStep(match, onlooker, told, GameReplay(game, step, steps, events, view))


async def _wind(call: Call, record: Record, step: int) -> Match:
    session = call.session
    own_game = _own_game(call)
    try:
        match, bookmark = await wind(record, step, session.replay)
    except (UnknownGame, Mismatch) as error:
        log.warning("game %d cannot be replayed: %s", record.id, error)
        raise Refused(
            Code.UNKNOWN_GAME,
            "Dem Server fehlen die Regeln, nach denen diese Partie gespielt wurde; "
            f"ihre Aufzeichnung bekommst du mit 'partie {record.id} export'.",
        ) from error
    session.replay = _OpenReplay(**asdict(bookmark), own_game=own_game)
    return match


def _seat_at(game: PastGame, record: Record, step: int) -> int | None:
    """You see a game as you saw it then: from your seat, and as a spectator once you had left."""
    played = record.actions[: max(step, 0)]
    left = any(action.line in FOR_GOOD and action.seat == game.you for action in played)
    return None if left else game.you


def _narrated(match: Match, events: list[Event], viewer: Viewer, record: Record, step: int) -> Text:
    """Indented, as by `verlauf`, so that no trigger takes a line for the running game's."""
    lines = [line for e in events for line in narration.narrate(match.edition, e, viewer)]
    if step and not lines:
        action = record.actions[step - 1]
        who = "Du wählst" if action.seat == viewer.seat else f"{viewer.name(action.seat)} wählt"
        lines = [f"{who} '{action.line}'."]
    return [f"  {line}" for line in lines]


def _hint(record: Record, step: int, in_full: bool) -> str:
    ways = ["'vor [anzahl]'"] * (step < len(record.actions)) + ["'zurueck [anzahl]'"] * (step > 0)
    last = "export" if step == len(record.actions) else "<schritt>"
    jump = f"'partie {record.id} {last}'"
    hint = f"Weiter mit {', '.join(ways)} oder {jump}." if ways else f"Weiter mit {jump}."
    if in_full and ways:
        hint += f" Die Aufzeichnung zum Nachprüfen gibt dir 'partie {record.id} export'."
    return hint
