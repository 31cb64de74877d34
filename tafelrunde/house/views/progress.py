"""One step of a game as bytes: each seat gets its own view, and spectators share one."""

from functools import partial

from tafelrunde.game import Text, Viewer, listing
from tafelrunde.house.tables.events import Started
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.tables.updates import Progress
from tafelrunde.house.views import games, narration, previews
from tafelrunde.house.views.looks import Looks
from tafelrunde.output.hints import hint
from tafelrunde.output.message import Message
from tafelrunde.output.packages import GAME_EVENT
from tafelrunde.output.render import render, render_data, render_recurring


def for_spectator(update: Progress, room_id: str, looks: Looks) -> bytes:
    data = update.renderings.get(looks)
    if data is None:
        data = update.renderings[looks] = for_seat(update, room_id, looks, None, None)
    return data


def for_seat(
    update: Progress, room_id: str, looks: Looks, seat: int | None, explained: set[str] | None
) -> bytes:
    profile = looks.profile
    if profile.mode == "json":
        return _data(update, room_id, seat, looks)
    viewer = looks.viewer(seat, update.game.names, explained)
    text = render_recurring(_text(update, viewer), profile)
    return text + _data(update, room_id, seat, looks) if profile.gmcp else text


def _data(update: Progress, room_id: str, seat: int | None, looks: Looks) -> bytes:
    game, profile, data = update.game, looks.profile, b""
    for index, event in enumerate(update.events):
        if event.visible_to(seat):
            rendered = update.renderings.get((profile, index))
            if rendered is None:
                fields = games.event_data(game.id, game.seq, event)
                rendered = render_data(GAME_EVENT, fields, profile)
                update.renderings[profile, index] = rendered
            data += rendered
    if update.new_state:
        gone = update.leaver is not None and update.leaver.number == seat
        state = games.state_of(game, room_id, None if gone else seat)
        data += render_data(state.package, state, profile)
        if looks.previews and previews.is_needed(game, state.you):
            preview = previews.of_table(game, state.you, profile.hints)
            data += render_data(preview.package, preview, profile)
    if game.credits and profile.mode == "json":
        data += render([Message(narration.capped(game, Viewer(seat, game.names)))], profile)
    return data


def _text(update: Progress, viewer: Viewer) -> Text:
    game, events = update.game, update.events
    lines: list[str] = []
    told = []
    for event in events:
        if event.visible_to(viewer.seat):
            told.append(event)
            lines += narration.narrate(game.edition, event, viewer)
    if game.ending is None:
        lines += game.edition.presenter.comment(told, partial(game.view, viewer.seat), viewer)
    if events and type(events[0]) is Started:
        lines += games.board_and_question(game, viewer)
    elif viewer.seat in update.asked:
        lines += games.question_for(game, viewer)
    if game.at_rest:
        lines += _waiting_note(update, viewer) if game.ending is None else _afterword(game, viewer)
    return lines


def _waiting_note(update: Progress, viewer: Viewer) -> Text:
    """What a parked game waits for, unless someone at the table is about to move."""
    game = update.game
    goes_on = any(not game.seats[number].away for number in game.waiting)
    return () if goes_on or not update.new_state else narration.at_rest(game, viewer)


def _afterword(game: RunningGame, viewer: Viewer) -> Text:
    lines = [*narration.points(game, viewer), *narration.capped(game, viewer)]
    if game.result and (absent := [viewer.name(seat) for seat in game.match.absent]):
        lines.insert(0, f"Bis zuletzt vertreten und deshalb ausgeschieden: {listing(absent)}.")
    if viewer.graphics:  # a screen reader would spell out all 64 digits; the record has them
        lines.append(f"Würfelsaat: {game.setup.seed.hex()}")
    if tournament := game.setup.tournament:
        return [
            *lines,
            hint(f"Den Stand zeigt 'turnier {tournament}', das Spiel 'partie {game.id}'."),
        ]
    again = "revanche" if viewer.seat in game.seats else "mitspielen"
    lines.append(hint(f"Weiter geht es mit '{again}', 'bestenliste' oder 'partie {game.id}'."))
    return lines
