"""One step of a game as bytes. What several connections get alike is rendered once."""

from collections.abc import Collection, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from tafelrunde.game import Event, Text, Viewer, listing
from tafelrunde.house.tables.events import Started
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.tables.updates import Progress
from tafelrunde.house.views import credit, games, narration, previews
from tafelrunde.house.views.brief import BriefNarrator
from tafelrunde.house.views.looks import Looks
from tafelrunde.output.hints import hint
from tafelrunde.output.message import Message, Profile
from tafelrunde.output.packages import GAME_EVENT, GameState
from tafelrunde.output.render import render, render_data, render_recurring


class _Shared(Struct):
    """What the connections with equal looks have in common in one step, made on demand."""

    events: Sequence[Event]
    """Those that a spectator sees."""
    insiders: Collection[int] = ()
    """The seats that see other events than these."""
    addressed: Collection[int] | None = None
    """The seats that need a narration of their own. None if all do."""
    narration: bytes | None = None
    packages: bytes | None = None
    state: GameState | None = None
    """Of whoever was served first. Others differ in `you`, `legal` and `view`."""
    public_data: bytes | None = None
    """A spectator's packages, if a seat's differ only in `you` and `legal`."""
    for_spectators: bytes | None = None


def for_spectator(update: Progress, room_id: str, looks: Looks) -> bytes:
    shared = update.renderings.get(looks) or _share(update, room_id, looks)
    if shared.for_spectators is None:
        shared.for_spectators = for_seat(update, room_id, looks, None, None)
    return shared.for_spectators


def for_seat(
    update: Progress, room_id: str, looks: Looks, seat: int | None, explained: set[str] | None
) -> bytes:
    shared, text = update.renderings.get(looks) or _share(update, room_id, looks), b""
    if looks.profile.mode != "json":
        text = _text(update, shared, looks.viewer(seat, update.game.names, explained), looks)
        if not looks.profile.gmcp:
            return text
    if shared.public_data and seat is not None:
        legal = update.game.offered(seat)
        if not (legal and looks.previews):
            return text + games.with_seat(shared.public_data, seat, legal)
    return text + _data(update, shared, room_id, seat, looks)


def in_brief(
    update: Progress, room_id: str, looks: Looks, viewer: Viewer, narrator: BriefNarrator
) -> bytes:
    """Like `for_seat` and `for_spectator`, for a connection with `kurz`."""
    lines = [*narrator.tell(update, viewer), *_after_the_events(update, update.events, viewer)]
    text = render_recurring(lines, looks.profile)
    if not looks.profile.gmcp:
        return text
    shared = update.renderings.get(looks) or _share(update, room_id, looks)
    return text + _data(update, shared, room_id, viewer.seat, looks)


def _share(update: Progress, room_id: str, looks: Looks) -> _Shared:
    game, profile = update.game, looks.profile
    shared = update.renderings[looks] = _Shared(update.events)
    for event in update.events:
        if type(event).visible_to is not Event.visible_to:  # it may be a secret
            shared.events, shared.insiders = _seen(update, None), _insiders(update)
            break
    if profile.mode != "json":
        shared.addressed = narration.addressed(game.edition, shared.events)
    if game.rules.open_information and (profile.mode == "json" or profile.gmcp):
        previewed = looks.previews and previews.is_needed(game, None)
        if not (shared.insiders or update.leaver or previewed):
            shared.public_data = _data(update, shared, room_id, None, looks)
    return shared


def _seen(update: Progress, seat: int | None) -> list[Event]:
    return [event for event in update.events if event.visible_to(seat)]


def _insiders(update: Progress) -> list[int]:
    public = _seen(update, None)
    return [seat for seat in update.game.setup.seats if _seen(update, seat) != public]


def _data(update: Progress, shared: _Shared, room_id: str, seat: int | None, looks: Looks) -> bytes:
    game, profile = update.game, looks.profile
    if seat in shared.insiders:
        data = _packages(game, _seen(update, seat), profile)
    elif shared.packages is None:
        data = shared.packages = _packages(game, shared.events, profile)
    else:
        data = shared.packages
    if update.new_state:
        you = None if update.leaver and update.leaver.number == seat else seat
        if shared.state is None:
            state = shared.state = games.state_of(game, room_id, you)
        else:
            state = replace(shared.state, you=you, legal=game.offered(you), view=game.view(you))
        data += render_data(GameState.package, state, profile)
        if looks.previews and previews.is_needed(game, you):
            preview = previews.of_table(game, you, profile.hints)
            data += render_data(preview.package, preview, profile)
    if game.ending is not None:
        earned = credit.package(
            game.edition.game.name, game.setup, game.ending, game.result, game.credits, room_id
        )
        data += render_data(earned.package, earned, profile)
    if game.credits and profile.mode == "json":
        data += render([Message(narration.capped(game, Viewer(seat, game.names)))], profile)
    return data


def _packages(game: RunningGame, events: Sequence[Event], profile: Profile) -> bytes:
    data = b""
    for event in events:
        data += render_data(GAME_EVENT, games.event_data(game.id, game.seq, event), profile)
    return data


def _text(update: Progress, shared: _Shared, viewer: Viewer, looks: Looks) -> bytes:
    seat, told = viewer.seat, shared.events
    if seat in shared.insiders:
        told = _seen(update, seat)
    if told is not shared.events or shared.addressed is None or seat in shared.addressed:
        text = _narrated(update.game, told, viewer, looks.profile)
    elif shared.narration is None:
        text = shared.narration = _narrated(update.game, told, viewer, looks.profile)
    else:
        text = shared.narration
    lines = _after_the_events(update, told, viewer)
    return text + render_recurring(lines, looks.profile) if lines else text


def _narrated(game: RunningGame, told: Sequence[Event], viewer: Viewer, profile: Profile) -> bytes:
    lines: list[str] = []
    for event in told:
        lines += narration.narrate(game.edition, event, viewer)
    return render_recurring(lines, profile)


def _after_the_events(update: Progress, told: Sequence[Event], viewer: Viewer) -> Text:
    """The game's comment, the viewer's question, and what a resting game waits for."""
    game = update.game
    if game.ending is not None:
        return _afterword(game, viewer)
    lines: list[str] = []
    if not viewer.brief:
        lines += game.edition.presenter.comment(told, partial(game.view, viewer.seat), viewer)
    if told and type(told[0]) is Started:
        lines += games.board_and_question(game, viewer)
    elif viewer.seat in update.asked:
        lines += games.question_for(game, viewer)
    if game.parking and update.new_state and all(game.seats[n].away for n in game.waiting):
        lines += narration.at_rest(game, viewer)  # nobody at the table is about to move
    return lines


def _afterword(game: RunningGame, viewer: Viewer) -> Text:
    lines = [*narration.places(game, viewer), *narration.capped(game, viewer)]
    lines += narration.uncounted(game, viewer)
    if game.result and (absent := [viewer.name(seat) for seat in game.match.absent]):
        lines.insert(0, f"Bis zuletzt vertreten und deshalb ausgeschieden: {listing(absent)}.")
    if game.setup.slow is not None:
        name = viewer.name(game.setup.slow)
        lines.insert(0, f"{name} hat über zwei Drittel der Zeit verbraucht und fällt zurück.")
    # A screen reader would spell out all 64 digits. `liste` and the record have them.
    if viewer.graphics and not game.setup.is_against_bots:
        lines += (f"Würfelsaat: {seed.hex()}" for seed in game.setup.seeds)
    if tournament := game.setup.tournament:
        return [
            *lines,
            hint(f"Den Stand zeigt 'turnier {tournament}', das Spiel 'partie {game.id}'."),
        ]
    again = "revanche" if viewer.seat in game.seats else "mitspielen"
    if game.edition.judge and game.result and viewer.seat is not None:
        lines.append(hint("Was Glück war und was Können, zeigt dir 'analyse'."))
    lines.append(hint(f"Weiter geht es mit '{again}', 'bestenliste' oder 'partie {game.id}'."))
    return lines
