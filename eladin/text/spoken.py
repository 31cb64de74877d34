"""The board in short sentences, the most urgent first, for those who play without graphics."""

from collections.abc import Iterator, Sequence

from eladin.outlook import Shot, prey, rolls_into_goal, threats
from eladin.races import race_of
from eladin.state import State
from eladin.text.places import field_number, place, seats_from
from eladin.track import GOAL, HOUSE, PIECES, START, Team, in_goal, on_track
from tafelrunde.game import Text, Viewer, listing

_SO_MANY = ("", "eine Figur", "zwei Figuren", "drei Figuren", "alle vier Figuren")


def tell_board(view: State, viewer: Viewer) -> Text:
    lines = [_status(view, viewer)]
    for seat in seats_from(viewer):
        if view.pieces[seat] is None:
            continue
        if seat != viewer.seat:
            lines.append(_other_team(view, seat, viewer))
            continue
        lines += _own_team(view, seat, viewer)
        if view.turn is not None:
            lines += (*_dangers(view, seat, viewer), *_chances(view, seat, viewer))
    lines.append(_counting(view, viewer))
    return lines


def _shooters(shots: Sequence[Shot], viewer: Viewer) -> str:
    """'Anna mit einer 2 oder 5 und Bert mit einer 6'."""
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
        remark = ", deinem Startfeld" if position == START else ""
        yield f"Deine Figur {piece} steht auf {place(position, seat, viewer)}{remark}."
    waiting = [str(piece) for piece in PIECES if team[piece - 1] == HOUSE]
    if len(waiting) == len(PIECES):
        yield "Deine vier Figuren stehen im Haus."
    elif len(waiting) > 1:
        yield f"Deine Figuren {listing(waiting)} stehen im Haus."
    elif waiting:
        yield f"Deine Figur {waiting[0]} steht im Haus."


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


def _other_team(view: State, seat: int, viewer: Viewer) -> str:
    team = view.team(seat)
    facts = []
    if fields := sorted(field_number(at, seat, viewer) for at in team if on_track(at)):
        facts.append(f"steht auf Feld {listing([str(field) for field in fields])}")
    resting = {"im Ziel": in_goal(team), "im Haus": team.count(HOUSE)}
    if counts := [f"{_SO_MANY[count]} {where}" for where, count in resting.items() if count]:
        facts.append(f"hat {listing(counts)}")
    facts.append(f"startet auf {place(START, seat, viewer)}")
    return f"{viewer.name(seat)} ({race_of(view, seat)}) {listing(facts)}."


def _counting(view: State, viewer: Viewer) -> str:
    if viewer.seat is None or view.pieces[viewer.seat] is None:
        return "Die Bahn ist ein Ring von Feld 1 bis Feld 40."
    race = race_of(view, viewer.seat)
    return f"Du führst die {race}. Du startest auf Feld 1, nach Feld 40 kommt dein Ziel."
