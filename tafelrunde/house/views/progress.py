"""One step of a game as bytes. What several connections get alike is rendered once."""

from collections.abc import Collection
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from tafelrunde.game import Event, Text, Viewer, listing
from tafelrunde.house.tables.events import Started
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.tables.updates import Progress
from tafelrunde.house.views import games, narration, previews
from tafelrunde.house.views.looks import Looks
from tafelrunde.output.hints import hint
from tafelrunde.output.message import Message, Profile
from tafelrunde.output.packages import GAME_EVENT, GameState
from tafelrunde.output.render import encoded, render, render_data, render_recurring


class _SharedEvent(Struct):
    """An event, and its renderings for one kind of looks, each made when it is first needed."""

    event: Event
    addressed: Collection[int] | None
    """The seats that need a narration of their own. None if all do."""
    text: bytes | None = None
    data: bytes | None = None


class _Shared(Struct):
    """What the connections with equal looks have in common in one step."""

    events: list[_SharedEvent]
    for_spectators: bytes | None = None


def for_spectator(update: Progress, room_id: str, looks: Looks) -> bytes:
    shared = _shared(update, looks)
    if shared.for_spectators is None:
        shared.for_spectators = for_seat(update, room_id, looks, None, None)
    return shared.for_spectators


def for_seat(
    update: Progress, room_id: str, looks: Looks, seat: int | None, explained: set[str] | None
) -> bytes:
    profile = looks.profile
    events = [each for each in _shared(update, looks).events if each.event.visible_to(seat)]
    if profile.mode == "json":
        return _data(update, events, room_id, seat, looks)
    text = _text(update, events, looks.viewer(seat, update.game.names, explained), profile)
    return text + _data(update, events, room_id, seat, looks) if profile.gmcp else text


def _shared(update: Progress, looks: Looks) -> _Shared:
    shared: _Shared | None = update.renderings.get(looks)
    if shared is None:
        edition = update.game.edition
        events = [_SharedEvent(e, narration.addressed(edition, e)) for e in update.events]
        shared = update.renderings[looks] = _Shared(events)
    return shared


def _data(
    update: Progress, events: list[_SharedEvent], room_id: str, seat: int | None, looks: Looks
) -> bytes:
    game, profile, data = update.game, looks.profile, b""
    for shared in events:
        if shared.data is None:
            fields = games.event_data(game.id, game.seq, shared.event)
            shared.data = render_data(GAME_EVENT, fields, profile)
        data += shared.data
    if update.new_state:
        you = None if update.leaver and update.leaver.number == seat else seat
        data += render_data(GameState.package, _state(update, room_id, you), profile)
        if looks.previews and previews.is_needed(game, you):
            preview = previews.of_table(game, you, profile.hints)
            data += render_data(preview.package, preview, profile)
    if game.credits and profile.mode == "json":
        data += render([Message(narration.capped(game, Viewer(seat, game.names)))], profile)
    return data


def _state(update: Progress, room_id: str, seat: int | None) -> GameState:
    """The state for one seat. If all seats see the same, its large parts are encoded once."""
    game = update.game
    if not game.rules.open_information:
        return games.state_of(game, room_id, seat)
    public: GameState | None = update.renderings.get(GameState)
    if public is None:
        state = games.state_of(game, room_id, None)
        public = replace(state, players=encoded(state.players), view=encoded(state.view))
        update.renderings[GameState] = public
    return replace(public, you=seat, legal=game.legal(seat))


def _text(update: Progress, events: list[_SharedEvent], viewer: Viewer, profile: Profile) -> bytes:
    text, told = b"", []
    for shared in events:
        told.append(shared.event)
        if shared.addressed is None or viewer.seat in shared.addressed:
            text += _narrated(update.game, shared.event, viewer, profile)
        else:
            if shared.text is None:
                shared.text = _narrated(update.game, shared.event, viewer, profile)
            text += shared.text
    lines = _after_the_events(update, told, viewer)
    return text + render_recurring(lines, profile) if lines else text


def _narrated(game: RunningGame, event: Event, viewer: Viewer, profile: Profile) -> bytes:
    return render_recurring(narration.narrate(game.edition, event, viewer), profile)


def _after_the_events(update: Progress, told: list[Event], viewer: Viewer) -> Text:
    """The game's comment, the viewer's question, and what a resting game waits for."""
    game, events = update.game, update.events
    lines: list[str] = []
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
