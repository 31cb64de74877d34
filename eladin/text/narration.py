"""Events as text: short lines for the others' turns, a little more for one's own."""

from collections.abc import Callable, Collection
from typing import Any

from eladin.events import Captured, LotDrawn, Moved, NoMove, Rolled, Won
from eladin.state import TRIES
from eladin.text.places import place, way
from eladin.track import ALL_IN_HOUSE, GOAL, PIECES, START, Obstacle
from tafelrunde.game import ALERT, PIPS, Event, Text, Viewer, draw_dice, listing, paint

_DICE = {value: draw_dice([face]) for value, face in PIPS.items()}

_BASICS = (
    "Bring deine vier Figuren ins Ziel. Aus dem Haus kommen sie nur mit einer 6. Vom "
    "Startfeld sind es 40 Felder bis ins Ziel. Bedroht ist, wer mit einem Wurf geschlagen werden "
    "kann."
)

# Each in the singular and the plural.
_HINDRANCES: dict[Obstacle, tuple[str, str]] = {
    "needs_six": ("braucht eine 6", "brauchen eine 6"),
    "overshoots_goal": ("käme über das Ziel hinaus", "kämen über das Ziel hinaus"),
    "own_piece": ("träfe auf eine eigene Figur", "träfen auf eigene Figuren"),
    "jumps_in_goal": (
        "darf im Ziel nur auf das hinterste freie Feld springen",
        "dürfen im Ziel nur auf das hinterste freie Feld springen",
    ),
}


def narrate(event: Event, viewer: Viewer) -> Text:
    return _TELLERS[type(event)](event, viewer)


def addressed(event: Event) -> Collection[int] | None:
    """The seats that read "du" in an event. With the lot, any seat may get the basics."""
    if isinstance(event, Captured):
        return event.seat, event.victim
    return None if event.seat is None or isinstance(event, LotDrawn) else (event.seat,)


def _lot_drawn(event: LotDrawn, viewer: Viewer) -> Text:
    who = "Du beginnst" if event.seat == viewer.seat else f"{viewer.name(event.seat)} beginnt"
    line = f"Das Los hat entschieden: {who}."
    if viewer.seat is not None and viewer.first_time("eladin.basics"):
        return (_BASICS + viewer.hint(" Mehr sagt dir 'kurzregeln'."), line)
    return (line,)


def _rolled(event: Rolled, viewer: Viewer) -> Text:
    who = "Du würfelst" if event.seat == viewer.seat else f"{viewer.name(event.seat)} würfelt"
    attempt = f" (Versuch {event.attempt} von {TRIES})" if event.attempt else ""
    line = f"{who} eine {event.value}{attempt}."
    return (_DICE[event.value], line) if viewer.sees_dice_of(event.seat) else (line,)


def _no_move(event: NoMove, viewer: Viewer) -> Text:
    in_house = event.pieces == ALL_IN_HOUSE
    if event.seat != viewer.seat:
        fate = "bleibt im Haus" if in_house else "kann nicht ziehen"
        return (f"{viewer.name(event.seat)} {fate}.",)
    if in_house:
        return ("Keine 6: Deine Figuren bleiben im Haus.",)
    why = _why_not(event)
    return (f"Du kannst nicht ziehen: {why[0].upper()}{why[1:]}.",)


def _why_not(event: NoMove) -> str:
    if "clear_start" in event.obstacles:
        piece = event.pieces.index(START) + 1
        return f"Figur {piece} muss zuerst vom Startfeld, träfe aber auf eine eigene Figur"
    hindered: dict[Obstacle, list[str]] = {}
    for piece, position, rule in zip(PIECES, event.pieces, event.obstacles, strict=True):
        # Nobody wonders why a piece that has arrived cannot move on.
        if position < GOAL or rule == "jumps_in_goal":
            hindered.setdefault(rule, []).append(str(piece))
    return "; ".join(
        f"die Figuren {listing(pieces)} {_HINDRANCES[rule][1]}"
        if len(pieces) > 1
        else f"Figur {pieces[0]} {_HINDRANCES[rule][0]}"
        for rule, pieces in hindered.items()
    )


def _moved(event: Moved, viewer: Viewer) -> Text:
    who = "Du ziehst" if event.seat == viewer.seat else f"{viewer.name(event.seat)} zieht"
    return (f"{who} Figur {event.piece} {way(event.origin, event.target)}.",)


def _captured(event: Captured, viewer: Viewer) -> Text:
    loss = f"die {place(event.origin)} stand!"
    if event.victim == viewer.seat:
        alert = paint(ALERT, f"schlägt deine Figur {event.piece}, {loss}")
        fate = " Sie muss zurück ins Haus." if viewer.first_time("eladin.captured") else ""
        return (f"{viewer.name(event.seat)} {alert}{fate}",)
    who = "Du schlägst" if event.seat == viewer.seat else f"{viewer.name(event.seat)} schlägt"
    return (f"{who} Figur {event.piece} von {viewer.name(event.victim)}, {loss}",)


def _won(event: Won, viewer: Viewer) -> Text:
    own = event.seat == viewer.seat
    if event.last_left:
        who = "du bist" if own else f"{viewer.name(event.seat)} ist"
        return (f"Nur {who} noch im Spiel.",)
    who = "Du hast" if own else f"{viewer.name(event.seat)} hat"
    return (f"{who} alle vier Figuren im Ziel!",)


_TELLERS: dict[type[Event], Callable[[Any, Viewer], Text]] = {
    LotDrawn: _lot_drawn,
    Rolled: _rolled,
    NoMove: _no_move,
    Moved: _moved,
    Captured: _captured,
    Won: _won,
}
