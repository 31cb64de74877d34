"""The track, and how one player's pieces may move on it.

A position counts from its owner's start field: -1 in the house, 0 to 39 on the track and 40 to 43
in the goal. Pieces have the numbers 1 to 4.
"""

from typing import Literal

SEATS = 4
PIECES = (1, 2, 3, 4)
FIELDS = 40
QUARTER = FIELDS // SEATS

HOUSE = -1
START = 0
GOAL = FIELDS
GOAL_END = GOAL + len(PIECES) - 1
POSITIONS = range(HOUSE, GOAL_END + 1)

SIX = 6
ROLLS = range(1, SIX + 1)

Team = tuple[int, ...]
"""The positions of one player's four pieces."""
ALL_IN_HOUSE: Team = (HOUSE,) * len(PIECES)

Obstacle = Literal[
    "needs_six", "start_occupied", "clear_start", "overshoots_goal", "own_piece", "jumps_in_goal"
]


def on_track(position: int) -> bool:
    return START <= position < GOAL


def in_goal(team: Team) -> int:
    return len([position for position in team if position >= GOAL])


def landing(origin: int, roll: int) -> int:
    return START if origin == HOUSE else origin + roll


def recount(position: int, seat: int, other: int) -> int:
    """The track field that `seat` calls `position`, as `other` counts it."""
    return (position + QUARTER * (seat - other)) % FIELDS


def obstacle(team: Team, origin: int, roll: int) -> Obstacle | None:
    """The rule that forbids the piece on `origin` to move, if there is one."""
    if origin == HOUSE:
        if roll != SIX:
            return "needs_six"
        return "start_occupied" if START in team else None
    if origin != START and START in team and HOUSE in team:
        return "clear_start"
    target = origin + roll
    if target > GOAL_END:
        return "overshoots_goal"
    if target in team:
        return "own_piece"
    if target > GOAL and _jumps_short(team, origin, target):
        return "jumps_in_goal"
    return None


def _jumps_short(team: Team, origin: int, target: int) -> bool:
    """Whether a move passes a piece in the goal and leaves a deeper field free."""
    passed = range(max(origin + 1, GOAL), target)
    deeper = range(target + 1, GOAL_END + 1)
    return any(field in team for field in passed) and not all(field in team for field in deeper)


def movable(team: Team, roll: int) -> list[int]:
    """Every piece that may move."""
    return [piece for piece in PIECES if obstacle(team, team[piece - 1], roll) is None]


def choices(team: Team, roll: int) -> list[int]:
    """The pieces whose moves differ: the first one in the house stands for all that are there."""
    return [
        piece
        for piece, origin in enumerate(team, start=1)
        if team.index(origin) == piece - 1 and obstacle(team, origin, roll) is None
    ]


def placed(team: Team, piece: int, position: int) -> Team:
    return (*team[: piece - 1], position, *team[piece:])
