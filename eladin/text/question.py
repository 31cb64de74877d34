"""What the player to act is asked: to roll, to make the only move, or to choose."""

from collections.abc import Sequence

from eladin.outlook import Option, options, threats
from eladin.state import TRIES, State
from eladin.text.picture import draw_board
from eladin.text.places import way
from eladin.track import ALL_IN_HOUSE, HOUSE, PIECES, SIX, START
from tafelrunde.game import YOUR_TURN, Text, Viewer, listing


def ask(view: State, viewer: Viewer) -> Text:
    if view.roll is None:
        return _ask_roll(view, viewer)
    moves = options(view)
    if len(moves) == 1:
        return _ask_only_move(view, moves[0], viewer)
    return _ask_choice(view, moves, viewer)


def _ask_roll(view: State, viewer: Viewer) -> Text:
    assert view.turn is not None
    if view.misses:
        left = "ein Versuch" if view.misses == TRIES - 1 else "zwei Versuche"
        situation = f": noch {left} für eine 6."
    elif view.pieces[view.turn] == ALL_IN_HOUSE:
        situation = ": drei Versuche für eine 6."
    elif view.last_roller == view.turn and view.last_roll == SIX:
        situation = ": nach der 6 gleich noch einmal."
    else:
        situation = "."
    question = f"{YOUR_TURN}{situation} Tippe 'wuerfel' oder 'w'."
    if viewer.first_time("eladin.house"):
        return ("Nur mit einer 6 kommt eine Figur aus dem Haus auf dein Startfeld.", question)
    return (question,)


def _ask_only_move(view: State, move: Option, viewer: Viewer) -> Text:
    lines = []
    if viewer.first_time("eladin.automatic"):
        lines.append("Mit 'automatik an' wirst du nur noch gefragt, wenn du eine Wahl hast.")
    must_clear = move.origin == START and HOUSE in view.team(move.seat)
    if must_clear and viewer.first_time("eladin.clear_start"):
        lines.append("Solange noch Figuren im Haus warten, musst du das Startfeld zuerst räumen.")
    who = "Eine Figur" if _pieces_alike(view, move)[1:] else f"Figur {move.piece}"
    lines.append(f"{YOUR_TURN}: {who} {_describe(view, move, viewer)}. Tippe 'ziehe' oder 'z'.")
    return lines


def _ask_choice(view: State, moves: Sequence[Option], viewer: Viewer) -> Text:
    lines: list[str] = [draw_board(view, viewer)] if viewer.graphics else []
    for move in moves:
        who = listing(_pieces_alike(view, move), "oder")
        danger = "" if viewer.graphics else _danger(view, move, viewer)
        lines.append(f"  Figur {who} {_describe(view, move, viewer)}.{danger}")
    commands = listing([f"'ziehe {move.piece}'" for move in moves], "oder")
    if viewer.first_time("eladin.number"):
        lines.append("Zum Ziehen genügt auch die Nummer der Figur.")
    lines.append(f"{YOUR_TURN} mit der {view.roll}: {commands}?")
    return lines


def _pieces_alike(view: State, move: Option) -> list[str]:
    """The pieces that can make this move: several only from the house."""
    if move.origin != HOUSE:
        return [str(move.piece)]
    team = view.team(move.seat)
    return [str(piece) for piece in PIECES if team[piece - 1] == HOUSE]


def _describe(view: State, move: Option, viewer: Viewer) -> str:
    capture = f" und schlägt {viewer.name(move.victim[0])}" if move.victim else ""
    return f"zieht {way(move.origin, move.target, move.seat, viewer)}{capture}"


def _danger(view: State, move: Option, viewer: Viewer) -> str:
    """What others read from the picture."""
    before = threats(view.pieces, move.seat, move.origin)
    after = threats(move.played(view.pieces), move.seat, move.target)
    if not after:
        return " Sie entkommt damit einer Drohung." if before else ""
    hunters = listing([viewer.name(seat) for seat in sorted({shot.seat for shot in after})])
    return f" Sie ist {'schon bedroht, und ' if before else ''}dort bedroht von {hunters}."
