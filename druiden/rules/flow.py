"""What comes next: the rest of a turn, the next turn, or the vote."""

from druiden.rules.board import BIT
from druiden.rules.choices import PASS, move_menu
from druiden.rules.events import EndNears, Lapsed, TurnBegan
from druiden.rules.kit import on_rings
from druiden.rules.moves import movable, reaches
from druiden.rules.state import WAITING, Question, State, Turn, druid_of
from druiden.rules.step_builder import StepBuilder
from druiden.rules.vote import begin_vote


def begin_turn(step: StepBuilder, seat: int, round_: int) -> None:
    rounds_left = step.kit.numbers.last_round - round_ + 1
    new_round = round_ > step.state.turn.round
    if new_round and rounds_left <= step.kit.numbers.warning_rounds:
        step.tell(EndNears(None, rounds_left))
    step.tell(TurnBegan(seat, round_))
    waiting = step.figure(druid_of(seat)).at == WAITING
    question = Question("enter" if waiting else "roll", (seat,))
    step.update(turn=Turn(seat, round_), dice=(), question=question)


def proceed(step: StepBuilder) -> None:
    """Go on with the turn, now that nothing is left to play out."""
    state, seat = step.state, step.seat
    if not state.dice:
        if on_rings(state.figures, seat):
            step.ask(Question("roll", (seat,)))
        else:
            end_turn(step)
    elif not _has_use_for_dice(state):
        end_turn(step)
    elif reaches(step.kit, state) or move_menu(step.kit, state, ()) != [PASS]:
        step.ask(Question("move", (seat,)))
    else:
        lapse(step)


def _has_use_for_dice(state: State) -> bool:
    left, right = state.dice
    if left.used and right.used:
        return False
    # A fresh roll may be magic, even if the player's only figures were gained in this turn.
    return not (left.used or right.used) or bool(movable(state))


def lapse(step: StepBuilder) -> None:
    step.tell(Lapsed(step.seat, tuple(str(d.move) for d in step.state.dice if not d.used)))
    end_turn(step)


def end_turn(step: StepBuilder) -> None:
    state = step.state
    seats = len(state.hands)
    active = {f.owner for f in state.figures if f.at in BIT or f.at == WAITING}
    round_ = state.turn.round
    for offset in range(1, seats + 1):
        seat = (state.turn.seat + offset) % seats
        round_ += seat == state.first
        if seat not in active:
            continue
        if round_ > step.kit.numbers.last_round:
            begin_vote(step, "last_round")
        else:
            begin_turn(step, seat, round_)
        return
    begin_vote(step, "no_figures")
