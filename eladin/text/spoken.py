"""The board in short sentences, the most urgent first, for those who play without graphics."""

from collections.abc import Iterator, Sequence

from eladin.outlook import Shot, prey, rolls_into_goal, threats
from eladin.races import race_of
from eladin.state import State
from eladin.text.places import fields, place, runners, seats_from
from eladin.track import FIELDS, GOAL, HOUSE, PIECES, SIX, START, Team, in_goal, on_track, recount
from tafelrunde.game import Text, Viewer, listing

_SO_MANY = ("", "eine Figur", "zwei Figuren", "drei Figuren", "alle vier Figuren")
_NEAR = 2 * SIX


def tell_board(view: State, viewer: Viewer) -> Text:
    lines = [_status(view, viewer)]
    first, *_ = seats = _playing(view, viewer)
    for seat in seats:
        if seat != viewer.seat:
            lines.append(f"{viewer.name(seat)} ({race_of(view, seat)}) {_team(view.team(seat))}.")
            continue
        lines += _own_team(view, seat, viewer)
        if view.turn is not None:
            lines += (*_dangers(view, seat, viewer), *_chances(view, seat, viewer))
    if first == viewer.seat:
        lines.append(f"Du führst die {race_of(view, first)}.")
    if len(seats) > 1:
        lines.append(_starts(seats, viewer))
    return lines


def tell_standings(view: State, viewer: Viewer) -> Text:
    """How the race stands, in one sentence for each player."""
    lines = ["Zwischenstand:"]
    for seat in _playing(view, viewer):
        if seat == viewer.seat:
            lines.append(f"Du {_team(view.team(seat), 'stehst', 'hast')}.")
        else:
            lines.append(f"{viewer.name(seat)} {_team(view.team(seat))}.")
    return lines


def _playing(view: State, viewer: Viewer) -> list[int]:
    return [seat for seat in seats_from(viewer) if view.pieces[seat] is not None]


def _shooters(shots: Sequence[Shot], viewer: Viewer) -> str:
    """The opponents in some shots, with the rolls: 'Anna mit einer 2 und Bert mit einer 6'."""
    rolls: dict[int, list[int]] = {}
    for shot in shots:
        rolls.setdefault(shot.seat, []).append(shot.roll)
    return listing([f"{viewer.name(seat)} {_with_roll(rolls[seat])}" for seat in rolls])


def _with_roll(rolls: Sequence[int]) -> str:
    return f"mit einer {listing([str(roll) for roll in sorted(rolls)], 'oder')}"


def _status(view: State, viewer: Viewer) -> str:
    if view.winner is not None:
        who = "Du hast" if view.winner == viewer.seat else f"{viewer.name(view.winner)} hat"
        return f"{who} gewonnen."
    assert view.turn is not None
    who = "Du bist" if view.turn == viewer.seat else f"{viewer.name(view.turn)} ist"
    if view.roll is not None:
        has = "hast" if view.turn == viewer.seat else "hat"
        return f"{who} am Zug und {has} eine {view.roll} gewürfelt."
    if view.last_roller is None:
        return f"{who} am Zug."
    roller = "dir" if view.last_roller == viewer.seat else viewer.name(view.last_roller)
    return f"{who} am Zug. Der letzte Wurf war eine {view.last_roll} von {roller}."


def _front_first(team: Team) -> list[tuple[int, int]]:
    """(position, piece) for the pieces outside the house: the track first, then the goal."""
    outside = [(at, piece) for at, piece in zip(team, PIECES, strict=True) if at != HOUSE]
    return sorted(outside, key=lambda entry: (entry[0] >= GOAL, -entry[0]))


def _own_team(view: State, seat: int, viewer: Viewer) -> Iterator[str]:
    team = view.team(seat)
    for position, piece in _front_first(team):
        facts = ["auf dem Startfeld"] if position == START else []
        facts += (place(position), *_neighbours(view, seat, position, viewer))
        yield f"Deine Figur {piece} steht {', '.join(facts)}."
    waiting = [str(piece) for piece in PIECES if team[piece - 1] == HOUSE]
    if len(waiting) == len(PIECES):
        yield "Deine vier Figuren stehen im Haus."
    elif len(waiting) > 1:
        yield f"Deine Figuren {listing(waiting)} stehen im Haus."
    elif waiting:
        yield f"Deine Figur {waiting[0]} steht im Haus."


def _neighbours(view: State, seat: int, position: int, viewer: Viewer) -> Iterator[str]:
    """The nearest opponent behind a piece and the nearest ahead, up to two rolls away."""
    if not on_track(position):
        return
    others = [
        (recount(at, other, seat), other)
        for other, team in enumerate(view.pieces)
        if other != seat
        for at in filter(on_track, team or ())
    ]
    behind = [((position - field) % FIELDS, other) for field, other in others]
    ahead = [(field - position, other) for field, other in others if field > position]
    for gaps, side in ((behind, "vor"), (ahead, "hinter")):
        if gaps and min(gaps)[0] <= _NEAR:
            gap, other = min(gaps)
            yield f"{fields(gap)} {side} {viewer.name(other)}"


def _dangers(view: State, seat: int, viewer: Viewer) -> list[str]:
    team = view.team(seat)
    lines = [
        f"Figur {piece} ist bedroht von {_shooters(shots, viewer)}."
        for position, piece in _front_first(team)
        if (shots := threats(view.pieces, seat, position))
    ]
    if not lines and any(map(on_track, team)):
        return ["Keine deiner Figuren ist bedroht."]
    return lines


def _chances(view: State, seat: int, viewer: Viewer) -> Iterator[str]:
    team = view.team(seat)
    for position, piece in _front_first(team):
        if shots := prey(view.pieces, seat, position):
            yield f"Figur {piece} könnte {_shooters(shots, viewer)} schlagen."
        if rolls := rolls_into_goal(team, position):
            gain = "im Ziel weiter" if position >= GOAL else "ins Ziel"
            yield f"Figur {piece} käme {_with_roll(rolls)} {gain}."
    if HOUSE in team and (shots := prey(view.pieces, seat, HOUSE)):
        yield f"Eine Figur aus dem Haus könnte {_shooters(shots, viewer)} schlagen."


def _team(team: Team, stands: str = "steht", has: str = "hat") -> str:
    facts = [f"{stands} {running}"] if (running := runners(team)) else []
    resting = {"im Ziel": in_goal(team), "im Haus": team.count(HOUSE)}
    if counts := [f"{_SO_MANY[count]} {where}" for where, count in resting.items() if count]:
        facts.append(f"{has} {listing(counts)}")
    return listing(facts)


def _starts(seats: list[int], viewer: Viewer) -> str:
    """How far apart the start fields lie, from which a listener can work out any gap."""
    first, second, *others = seats
    whom = "dir" if first == viewer.seat else viewer.name(first)
    further = "".join(f", {viewer.name(seat)} {recount(START, seat, first)}" for seat in others)
    gap = recount(START, second, first)
    return f"{viewer.name(second)} startet {gap} Felder nach {whom}{further}."
