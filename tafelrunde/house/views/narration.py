"""The German for the server's own events."""

from collections.abc import Collection, Sequence

from tafelrunde.game import ALERT, BOLD, Event, Text, Viewer, counted, listing, paint
from tafelrunde.house.tables.events import (
    SERVER_EVENTS,
    GameOver,
    IdleWarning,
    PauseAsked,
    Paused,
    PauseDeclined,
    Resumed,
)
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.output.hints import hint, hinted, worded
from tafelrunde.output.packages import ChannelText
from tafelrunde.output.times import in_seconds
from tafelrunde.play.edition import Edition
from tafelrunde.play.match import Removed, Reseeded, StandInBegan, StandInEnded
from tafelrunde.store.credits import GAMES_A_DAY
from tafelrunde.store.placings import placing_of
from tafelrunde.store.standings import SCRIPTS, SOLO
from tafelrunde.store.unfinished import USUAL_DAYS

_NARRATED_HERE = frozenset(SERVER_EVENTS)
PAUSED = hinted("Die Partie macht Pause.", "; mit 'fortsetzen' geht sie weiter.")
_REMOVALS = {
    "left": ("Du steigst aus dem Spiel aus.", "steigt aus dem Spiel aus."),
    "idle": (
        "Du hast zu lange nichts getan und bist aus dem Spiel.",
        "hat zu lange nichts getan und ist aus dem Spiel.",
    ),
    "kicked": (
        "Die Spielleitung nimmt dich aus dem Spiel.",
        "wird von der Spielleitung aus dem Spiel genommen.",
    ),
}
_STAND_INS = {
    "left": ("Du steigst aus; ein Bot spielt für dich weiter.", "steigt aus; ein Bot übernimmt."),
    "idle": (
        hinted(
            "Du hast zu lange nichts getan, und ein Bot vertritt dich.",
            "Mit 'fortsetzen' spielst du wieder selbst.",
        ),
        "hat zu lange nichts getan; ein Bot übernimmt so lange.",
    ),
    "kicked": (
        "Die Spielleitung nimmt dich aus dem Spiel; ein Bot übernimmt.",
        "wird von der Spielleitung aus dem Spiel genommen; ein Bot übernimmt.",
    ),
}
_LIST_NOTES = {SOLO: " für die Solo-Liste", SCRIPTS: " für die Liste der Programme"}
_ENDINGS = {
    "abandoned": "Es sitzt kein Mensch mehr am Tisch.",
    "aborted": "Die Spielleitung hat es abgebrochen; es wird nicht gewertet.",
    "failed": "Ein Fehler im Server hat es gestoppt; es ist aufgezeichnet, zählt aber nicht.",
}


def is_servers(event: Event) -> bool:
    return type(event) in _NARRATED_HERE


def narrate(edition: Edition, event: Event, viewer: Viewer) -> Text:
    """Tell any event of a started game, be it the game's or the server's."""
    if type(event) not in _NARRATED_HERE:
        return edition.presenter.narrate(event, viewer)
    match event:
        case Removed(seat, reason) | StandInBegan(seat, reason):
            to_you, about_them = (_REMOVALS if type(event) is Removed else _STAND_INS)[reason]
            return (to_you if seat == viewer.seat else f"{viewer.name(seat)} {about_them}",)
        case StandInEnded(seat):
            who = "Du spielst" if seat == viewer.seat else f"{viewer.name(seat)} spielt"
            return (f"{who} wieder selbst.",)
        case Reseeded(commitment=seal, rated=rated):
            return (reseeded("Die Partie", rated), f"Neues Würfelsiegel: {seal}")
        case PauseAsked() | Paused() | Resumed():
            return (_about_pause(event, viewer),)
        case PauseDeclined(seat):
            who = "Du willst" if seat == viewer.seat else f"{viewer.name(seat)} will"
            return (f"{who} keine Pause; die Partie läuft weiter.",)
        case IdleWarning():
            return (_warning(event, viewer),)
        case GameOver():
            return (f"{paint(BOLD, 'Das Spiel ist aus.')} {_verdict(event, viewer)}",)
        case _:
            names = [viewer.name(seat) for seat, name in enumerate(viewer.names) if name]
            return (f"{paint(BOLD, 'Das Spiel beginnt.')} Am Tisch sitzen {listing(names)}.",)


def reseeded(game: str, rated: bool) -> str:
    """The news that a restored game goes on. `game` names it, as the subject of a sentence."""
    news = f"Der Server musste auf einen älteren Stand zurück. {game} geht mit neuen Würfeln weiter"
    if rated:
        return f"{news}."
    return f"{news}, neu gemischt und ungewertet, denn die Karten könnten bekannt geworden sein."


def addressed(edition: Edition, events: Sequence[Event]) -> Collection[int] | None:
    """The seats that read any of these events in other words than a spectator. None for any."""
    seats: list[int] = []
    for event in events:
        if type(event) in _NARRATED_HERE or (more := edition.presenter.addressed(event)) is None:
            return None
        seats += more
    return seats


def at_rest(game: RunningGame, viewer: Viewer) -> Text:
    """What a parked game waits for, unless that is the viewer's move."""
    if game.parking is None or game.ending is not None or viewer.seat in game.waiting:
        return ()
    if game.paused:
        seated = viewer.seat is not None
        return (PAUSED if seated else worded(PAUSED, hints=False),)
    if not game.waiting:
        return ()
    names = listing([viewer.name(seat) for seat in game.waiting])
    more = hinted(" Du kannst gehen.", "; 'naechste' führt dich zu deinem nächsten Zug.")
    return (f"Die Partie wartet auf {names}.{more * (viewer.seat is not None)}",)


def spoken(said: ChannelText) -> str:
    """A line of room chat. The star keeps ":würfelt eine 6." from passing for a roll."""
    if said.channel == "emote":
        return f"* {said.talker} {said.text}"
    return f"{said.talker} sagt: {said.text}"


def places(game: RunningGame, viewer: Viewer) -> Text:
    """Each player's place, and what the game has earned those who have an account."""
    if game.result is None:
        return ()
    placings = {seat: placing_of(game.result, seat) for seat in game.setup.seats}
    lines = ["Die Plätze:"]
    for seat, placing in sorted(placings.items(), key=lambda item: item[1].place):
        award = game.credits.get(seat)
        facts = ["ausgestiegen" if placing.left else counted(placing.points, "Punkt", "Punkte")]
        if award and not placing.left:
            facts[0] += _LIST_NOTES.get(award.list, " für die Bestenliste")
        if award and award.rating is not None:
            facts.append(f"Wertung {award.rating} ({award.rating_change:+})")
        lines.append(f"  Platz {placing.place}: {viewer.name(seat)}, {', '.join(facts)}.")
    return lines


def uncounted(game: RunningGame, viewer: Viewer) -> Text:
    """The line for an account for which a game with a result counts neither way."""
    seat = None if viewer.seat is None else game.seats.get(viewer.seat)
    if not (game.result and seat and seat.entrant.account) or seat.number in game.credits:
        return ()
    if game.setup.unrated:
        return ("Die Partie ist ungewertet.",)
    return (
        "Die Partie zählt für dich nicht. Das tut sie nur, wenn überhaupt gezogen wurde und du von "
        "Anfang an mitspielst.",
    )


def capped(game: RunningGame, viewer: Viewer) -> Text:
    names = [viewer.name(seat) for seat, credit in sorted(game.credits.items()) if credit.capped]
    if not names:
        return ()
    return (
        f"Für {listing(names)} zählt diese Partie nur auf der Solo-Liste und nicht für die "
        f"Wertung: Gegen dieselbe Person zählen am Tag {GAMES_A_DAY} Partien, und davon nur eine, "
        "aus der sie aussteigt.",
    )


def _about_pause(event: PauseAsked | Paused | Resumed, viewer: Viewer) -> str:
    if isinstance(event, Paused):
        return f"{paint(BOLD, 'Pause.')} Die Uhren stehen, und alle dürfen gehen."
    own = event.seat == viewer.seat
    who = "" if event.seat is None else viewer.name(event.seat)
    if isinstance(event, PauseAsked):
        if viewer.seat in event.undecided:
            return hinted(
                f"{who} bittet um eine Pause.", "; mit 'ja' stimmst du zu, mit 'nein' nicht."
            )
        others = listing([viewer.name(seat) for seat in event.undecided])
        wish = "Du bittest" if own else f"{who} bittet"
        return f"{wish} um eine Pause. Die Uhr läuft weiter, denn es fehlt das Ja von {others}."
    if event.live:
        return paint(BOLD, "Die Partie geht weiter.")
    news = "Die Pause ist abgelaufen." if event.seat is None else f"{who} will weiterspielen."
    if own:
        news = "Du willst weiterspielen."
    names = ["du" if seat == viewer.seat else viewer.name(seat) for seat in event.undecided]
    missing = f" Noch nicht bereit: {listing(names)}." if names else ""
    ready = hint("'fortsetzen' getippt haben", "bereit sind")
    return (
        f"{news}{missing} Bis alle am Tisch {ready}, "
        f"hat jeder für seine Züge zusammen {USUAL_DAYS} Tage Zeit."
    )


def _warning(event: IdleWarning, viewer: Viewer) -> str:
    if event.seat != viewer.seat:
        return f"{viewer.name(event.seat)} zögert und hat noch {in_seconds(event.seconds)} Zeit."
    alert = paint(ALERT, "Achtung:")
    fate = "vertritt dich ein Bot" if event.stand_in else "bist du aus dem Spiel"
    return f"{alert} Du hast noch {in_seconds(event.seconds)}, sonst {fate}."


def _verdict(event: GameOver, viewer: Viewer) -> str:
    if event.ending == "timeout":
        return f"Die Zeit ist um, und die Stellung entscheidet. {_winners(event, viewer)}"
    return _winners(event, viewer) if event.ending == "finished" else _ENDINGS[event.ending]


def _winners(event: GameOver, viewer: Viewer) -> str:
    others = [viewer.name(seat) for seat in event.winners if seat != viewer.seat]
    if viewer.seat in event.winners:
        return f"Du gewinnst zusammen mit {listing(others)}!" if others else "Du gewinnst!"
    if not others:
        return "Niemand gewinnt."
    return f"{listing(others)} {'gewinnt' if len(others) == 1 else 'gewinnen'}."
