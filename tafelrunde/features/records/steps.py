"""One step of a finished game, as one reader may see it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from tafelrunde.features.records.bookmarks import Bookmark, wind
from tafelrunde.features.records.history import GameSummary
from tafelrunde.features.records.messages import GameReplay, PastGame
from tafelrunde.game import Event, Text, Viewer, number
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.rooms import Rooms, annex_id
from tafelrunde.house.tables.events import GameOver
from tafelrunde.house.views import credit, narration, previews
from tafelrunde.house.views.looks import Looks
from tafelrunde.output.credit_package import GameCredit, Reason
from tafelrunde.output.hints import hint, hinted
from tafelrunde.output.preview_package import GamePreview
from tafelrunde.play.edition import UnknownGame
from tafelrunde.play.match import Match
from tafelrunde.play.record import FOR_GOOD, Record
from tafelrunde.play.replay import Mismatch
from tafelrunde.store import credits
from tafelrunde.store.database import Database

log = logging.getLogger(__name__)


class ReplayStep(Struct, frozen=True):
    """One step of a finished game, as the caller may see it."""

    match: Match
    viewer: Viewer
    told: Text
    data: GameReplay
    bookmark: Bookmark

    def position(self) -> Text:
        presenter, view = self.match.edition.presenter, self.data.view
        return [*presenter.board(view, self.viewer), *presenter.hand(view, self.viewer)]

    def preview(self) -> GamePreview:
        data, edition = self.data, self.match.edition
        turn = edition.rules.turn(self.match.state) if data.step < data.steps else ()
        viewer = Viewer(self.viewer.seat, self.viewer.names, hints=self.viewer.hints)
        id_, seq = data.summary.id, data.step + 1
        return previews.preview(edition, id_, seq, turn, data.view, viewer, (), self.told)


def step_of(record: Record, wanted: str) -> int:
    """The step that a number or 'ende' names. Any other word means the set-up."""
    steps = len(record.actions)
    step = steps if wanted == "ende" else number(wanted) or 0
    if step > steps:
        raise Refused(Code.BAD_ARGUMENT, f"Diese Partie endet mit Schritt {steps}.")
    return step


async def open_step(
    game: PastGame, record: Record, step: int, looks: Looks, last: Bookmark | None = None
) -> ReplayStep:
    """`last` is where the reader stood before, from which a near step is quick to reach."""
    with replaying(record):
        match, bookmark = await wind(record, step, last)
    steps, edition = len(record.actions), match.edition
    names = names_of(game, edition.game.max_players)
    # A leaver still hears of their own leaving as "du", and then sees a spectator's board.
    hints = looks.profile.hints
    listener = Viewer(seat_at(game, record, step - 1), names, graphics=False, hints=hints)
    onlooker = looks.viewer(seat_at(game, record, step), names)
    events = [event for event in match.events if event.visible_to(listener.seat)]
    if step == steps:
        winners = tuple(player.seat for player in game.players if player.won)
        seed = record.reseeds[-1].seed if record.reseeds else record.seed
        events.append(GameOver(None, record.ending, winners, seed))
    view = edition.rules.view(match.state, onlooker.seat)
    told = _narrated(match, events, listener, record, step)
    return ReplayStep(match, onlooker, told, GameReplay(game, step, steps, events, view), bookmark)


def names_of(game: PastGame, seats: int) -> tuple[str | None, ...]:
    name_of = {player.seat: player.name for player in game.players}
    return tuple(map(name_of.get, range(seats)))


async def credit_of(database: Database, rooms: Rooms, summary: GameSummary) -> GameCredit:
    setup = summary.setup
    awarded = await database.read(credits.awarded, setup.id)
    seated = zip(setup.seats, setup.entrants, strict=True)
    awards = {s: awarded[e.account] for s, e in seated if awarded and e.account in awarded}
    candidates = filter(None, map(rooms.get, (setup.room, annex_id(setup.id))))
    room = next((r.id for r in candidates if r.table and r.table.game.id == setup.id), None)
    otherwise: Reason = "not_played" if setup.uncounted else "not_kept"
    otherwise = "voided" if summary.voided else otherwise
    return credit.package(
        summary.game, setup, summary.ending, summary.result, awards, room, otherwise
    )


@contextmanager
def replaying(record: Record) -> Iterator[None]:
    """Turns the failure to replay a record into a refusal."""
    try:
        yield
    except (UnknownGame, Mismatch) as error:
        log.warning("game %d cannot be replayed: %s", record.id, error)
        raise Refused(
            Code.UNKNOWN_GAME,
            hinted(
                "Dem Server fehlen die Regeln, nach denen diese Partie gespielt wurde.",
                f"; ihre Aufzeichnung bekommst du mit 'partie {record.id} export'.",
            ),
        ) from error


def seat_at(game: PastGame, record: Record, step: int) -> int | None:
    """The seat from which the reader saw this step: their own, or None once they had left."""
    played = record.actions[: max(step, 0)]
    left = any(action.line in FOR_GOOD and action.seat == game.you for action in played)
    return None if left else game.you


def _narrated(match: Match, events: list[Event], viewer: Viewer, record: Record, step: int) -> Text:
    """A step's events as sentences, indented so that no trigger takes them for live play."""
    lines = [line for e in events for line in narration.narrate(match.edition, e, viewer)]
    if step and not lines:
        action = record.actions[step - 1]
        who = "Du wählst" if action.seat == viewer.seat else f"{viewer.name(action.seat)} wählt"
        lines = [hint(f"{who} '{action.line}'.", f"{who}, wie es weitergeht.")]
    return [f"  {line}" for line in lines]
