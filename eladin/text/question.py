"""What the player to act is asked: to roll, to make the only move, or to choose."""

from collections.abc import Sequence

from eladin.outlook import Option, Shot, options, prey, seats_of, threats
from eladin.state import TRIES, State
from eladin.text.board import glance, sees_picture
from eladin.text.places import way
from eladin.track import ALL_IN_HOUSE, HOUSE, SIX, START
from tafelrunde.game import YOUR_TURN, Text, Viewer, listing


def ask(view: State, viewer: Viewer) -> Text:
    if view.roll is None:
        return _ask_roll(view, viewer)
    moves = options(view)
    if len(moves) == 1:
        return _ask_only_move(view, moves[0], viewer)
    return _ask_choice(view, moves, viewer)


def _ask_roll(view: State, viewer: Viewer) -> Text:
    return (YOUR_TURN + situation(view) + viewer.hint(" Tippe 'wuerfel' oder 'w'.", " Würfle."),)


def situation(view: State) -> str:
    """How the sentence goes on that calls a player to roll."""
    assert view.turn is not None
    if view.misses:
        left = "ein Versuch" if view.misses == TRIES - 1 else "zwei Versuche"
        return f": noch {left} für eine 6."
    if view.pieces[view.turn] == ALL_IN_HOUSE:
        return ": drei Versuche für eine 6."
    if view.last_roller == view.turn and view.last_roll == SIX:
        return ": nach der 6 gleich noch einmal."
    return "."


def _ask_only_move(view: State, move: Option, viewer: Viewer) -> Text:
    lines = []
    if move.origin == START and HOUSE in view.team(move.seat):
        if viewer.first_time("eladin.clear_start"):
            lines.append("Solange Figuren im Haus warten, musst du das Startfeld zuerst räumen.")
    elif move.origin != HOUSE and viewer.hints and viewer.first_time("eladin.automatic"):
        lines.append("Mit 'automatik an' wirst du nur noch gefragt, wenn du eine Wahl hast.")
    path = describe(move, viewer)
    hint = viewer.hint(" Tippe 'ziehe' oder 'z'.")
    lines.append(f"{YOUR_TURN}: Figur {move.piece} kann {path}.{hint}")
    return lines


def _ask_choice(view: State, moves: Sequence[Option], viewer: Viewer) -> Text:
    pictured = sees_picture(viewer) and (viewer.pinned or not viewer.brief)
    lines = [*glance(view, viewer)] if pictured and not viewer.pinned else []
    lines.append(f"{YOUR_TURN}: Welche Figur zieht die {view.roll}?")
    for move in moves:
        label = viewer.hint(f"'ziehe {move.piece}'", f"Figur {move.piece}")
        risks = _risks(view, move) if viewer.brief and not pictured else ""
        lines.append(f"  {label}: {describe(move, viewer)}{risks}.")
        if not (pictured or viewer.brief) and (facts := stakes(view, move, viewer)):
            lines.append(f"    {facts}")
    if viewer.hints and viewer.first_time("eladin.number"):
        lines.append(f"Es genügt auch die Nummer allein, etwa '{moves[0].piece}'.")
    return lines


def describe(move: Option, viewer: Viewer) -> str:
    capture = f" und schlägt dort {viewer.name(move.victim[0])}" if move.victim else ""
    return way(move.origin, move.target) + capture


def stakes(view: State, move: Option, viewer: Viewer) -> str:
    """The threats that a move makes, escapes or runs into, for those who see no picture."""
    teams = move.played(view.pieces)
    hunted = prey(teams, move.seat, move.target)
    before = threats(view.pieces, move.seat, move.origin)
    after = threats(teams, move.seat, move.target)
    facts = [f"Bedroht dann {_names(hunted, viewer)}."] if hunted else []
    if before or after:
        facts.append(_danger(before, after, viewer))
    return " ".join(facts)


def _risks(view: State, move: Option) -> str:
    """The `stakes` in a few words and without names, for `kurz`."""
    teams = move.played(view.pieces)
    before = threats(view.pieces, move.seat, move.origin)
    if threats(teams, move.seat, move.target):
        danger = ", bleibt bedroht" if before else ", dort bedroht"
    else:
        danger = ", entkommt" if before else ""
    return danger + ", droht zu schlagen" * bool(prey(teams, move.seat, move.target))


def _danger(before: Sequence[Shot], after: Sequence[Shot], viewer: Viewer) -> str:
    if not after:
        return f"Entkommt damit {_names(before, viewer)}."
    if not before:
        return f"Dort bedroht von {_names(after, viewer)}."
    now, then = _names(before, viewer), _names(after, viewer)
    if now == then:
        return f"Bleibt bedroht von {then}."
    return f"Jetzt bedroht von {now}, dort von {then}."


def _names(shots: Sequence[Shot], viewer: Viewer) -> str:
    return listing([viewer.name(seat) for seat in seats_of(shots)])
