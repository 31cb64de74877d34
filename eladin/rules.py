"""The course of a game: rolling, moving, leaving and scoring."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from eladin.events import Captured, LotDrawn, Moved, NoMove, Rolled, Won
from eladin.state import TRIES, Settings, State, Teams, next_seat, victim_at, with_piece
from eladin.track import (
    ALL_IN_HOUSE,
    GOAL,
    HOUSE,
    PIECES,
    SIX,
    START,
    Obstacle,
    Team,
    choices,
    in_goal,
    landing,
    movable,
    obstacle,
    recount,
)
from tafelrunde.game import Chance, Event, Refusal, Result, Rules, Step

VERSION = 2
"""The version of these rules. In version 1, the last one left never gets the bonus."""

ROLL = "wuerfel"
MOVE = "ziehe"
LINE_OF = {piece: f"{MOVE} {piece}" for piece in PIECES}
PIECE_OF = {line: piece for piece, line in LINE_OF.items()}


class EladinRules(Rules[State, State]):
    open_information = True

    def __init__(self, settings: Settings, version: int = VERSION) -> None:
        self._settings = settings
        self._version = version

    def start(self, roles: Sequence[str | None], chance: Chance) -> Step[State]:
        teams = tuple(None if role is None else ALL_IN_HOUSE for role in roles)
        first = chance.pick(_players(teams))
        return Step(State(teams, tuple(roles), first), (LotDrawn(first),))

    def turn(self, state: State) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn,)

    def legal(self, state: State, seat: int) -> Sequence[str]:
        if seat != state.turn:
            return ()
        if state.roll is None:
            return (ROLL,)
        return [LINE_OF[piece] for piece in movable(state.team(seat), state.roll)]

    def act(self, state: State, seat: int, line: str, chance: Chance) -> Step[State] | Refusal:
        if seat != state.turn:
            return Refusal("not_your_turn", {} if state.turn is None else {"seat": state.turn})
        if line == ROLL:
            if state.roll is not None:
                return Refusal("move_first", {"roll": state.roll})
            return _roll(state, seat, chance.roll(SIX))
        piece = PIECE_OF.get(line)
        if piece is None and line.partition(" ")[0] != MOVE:
            return Refusal("unknown_action")
        if state.roll is None:
            return Refusal("roll_first")
        if piece is None:
            return Refusal("which_piece" if line == MOVE else "no_such_piece")
        team = state.team(seat)
        if rule := obstacle(team, team[piece - 1], state.roll):
            return _refusal(rule, team, piece, state.roll)
        return _move(state, seat, piece, state.roll)

    def remove(self, state: State, seat: int, chance: Chance) -> Step[State]:
        if state.turn is None:
            return Step(state, ())
        teams = (*state.pieces[:seat], None, *state.pieces[seat + 1 :])
        races = (*state.races[:seat], None, *state.races[seat + 1 :])
        state = replace(state, pieces=teams, races=races)
        first, *others = _players(teams)
        if not others:
            return Step(_won(state, first), (Won(first, last_left=True),))
        if seat == state.turn:
            state = replace(state, turn=next_seat(teams, seat), roll=None, misses=0)
        return Step(state, ())

    def concede(self, state: State, seat: int, chance: Chance) -> Step[State]:
        if self._version > 1 and state.turn is not None:
            state = replace(state, conceded=True)
        return self.remove(state, seat, chance)

    def result(self, state: State) -> Result | None:
        return None if state.winner is None else self._result(state, (state.winner,))

    def abandoned(self, state: State) -> Result:
        return self._result(state, ())

    def view(self, state: State, seat: int | None) -> State:
        return state

    def automatic(self, state: State, seat: int) -> str | None:
        if seat != state.turn:
            return None
        if state.roll is None:
            return ROLL
        first, *others = choices(state.team(seat), state.roll)
        return None if others else LINE_OF[first]

    def standing(self, state: State, seat: int) -> tuple[int, ...]:
        """The pieces in the goal, and then the distance that all four have covered."""
        team = state.team(seat)
        return in_goal(team), sum(position - HOUSE for position in team)

    def reseed(self, state: State, chance: Chance) -> Step[State]:
        return Step(state, ())

    def tally(self, event: Event) -> Iterable[tuple[int, str, int]]:
        if isinstance(event, Rolled):
            return ((event.seat, f"rolled_{event.value}", 1),)
        if isinstance(event, Captured):
            return ((event.seat, "captures_made", 1), (event.victim, "captures_suffered", 1))
        return ()

    def _result(self, state: State, winners: tuple[int, ...]) -> Result:
        points = tuple(
            None if team is None else self._points(team, state.conceded and seat in winners)
            for seat, team in enumerate(state.pieces)
        )
        return Result(winners, points, points)

    def _points(self, team: Team, won_by_concession: bool) -> int:
        arrived = in_goal(team)
        bonus = self._settings.win_bonus if won_by_concession or arrived == len(PIECES) else 0
        return arrived * self._settings.piece_points + bonus


def _players(teams: Teams) -> list[int]:
    return [seat for seat, team in enumerate(teams) if team is not None]


def _roll(state: State, seat: int, value: int) -> Step[State]:
    teams, team = state.pieces, state.team(seat)
    attempt = state.misses + 1 if team == ALL_IN_HOUSE else None
    rolled = Rolled(seat, value, attempt)
    obstacles = []
    for origin in team:
        rule = obstacle(team, origin, value)
        if rule is None:
            return Step(_still_to_act(state, seat, value, waiting=value, misses=0), (rolled,))
        obstacles.append(rule)
    if attempt is not None and attempt < TRIES:
        return Step(_still_to_act(state, seat, value, waiting=None, misses=attempt), (rolled,))
    events = (rolled, NoMove(seat, value, team, tuple(obstacles)))
    return Step(_roll_used(state, teams, seat, value), events)


def _move(state: State, seat: int, piece: int, roll: int) -> Step[State]:
    origin = state.team(seat)[piece - 1]
    target = landing(origin, roll)
    teams = with_piece(state.pieces, seat, piece, target)
    events: list[Event] = [Moved(seat, piece, origin, target)]
    if victim := victim_at(teams, seat, target):
        owner, lost = victim
        teams = with_piece(teams, owner, lost, HOUSE)
        events.append(Captured(seat, owner, lost, recount(target, seat, owner)))
    state = _roll_used(state, teams, seat, roll)
    if target >= GOAL and min(state.team(seat)) >= GOAL:
        return Step(_won(state, seat), (*events, Won(seat)))
    return Step(state, events)


def _still_to_act(state: State, seat: int, roll: int, waiting: int | None, misses: int) -> State:
    return replace(state, roll=waiting, misses=misses, last_roll=roll, last_roller=seat)


def _roll_used(state: State, teams: Teams, seat: int, roll: int) -> State:
    """The state once a roll is used up: after a 6 the same player rolls, otherwise the next."""
    turn, turns = (seat, state.turns) if roll == SIX else (next_seat(teams, seat), state.turns + 1)
    return State(teams, state.races, turn, None, 0, roll, seat, None, state.conceded, turns)


def _won(state: State, seat: int) -> State:
    return replace(state, turn=None, roll=None, misses=0, winner=seat)


def _refusal(rule: Obstacle, team: Team, piece: int, roll: int) -> Refusal:
    """The refusal of a move, with the piece, the roll and any own piece that is in the way."""
    details: dict[str, int | str] = {"piece": piece, "roll": roll}
    if rule in ("start_occupied", "clear_start"):
        details["blocker"] = team.index(START) + 1
    elif rule == "own_piece":
        details["blocker"] = team.index(team[piece - 1] + roll) + 1
    return Refusal(rule, details)
