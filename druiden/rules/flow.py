"""What comes next: the rest of a turn, the next turn, or the vote."""

from druiden.rules.board import BIT
from druiden.rules.choices import PASS, move_menu
from druiden.rules.events import EndNears, Lapsed, TurnBegan
from druiden.rules.kit import on_rings
from druiden.rules.moves import movable, reaches
from druiden.rules.state import WAITING, Question, State, Turn, druid_of
from druiden.rules.table import Table
from druiden.rules.vote import begin_vote


def begin_turn(table: Table, seat: int, round_: int) -> None:
    rounds_left = table.kit.numbers.last_round - round_ + 1
    new_round = round_ > table.state.turn.round
    if new_round and rounds_left <= table.kit.numbers.warning_rounds:
        table.tell(EndNears(None, rounds_left))
    table.tell(TurnBegan(seat, round_))
    waiting = table.figure(druid_of(seat)).at == WAITING
    question = Question("enter" if waiting else "roll", (seat,))
    table.update(turn=Turn(seat, round_), dice=(), question=question)


def proceed(table: Table) -> None:
    """Go on with the turn, now that nothing is left to play out."""
    state, seat = table.state, table.seat
    if not state.dice:
        if on_rings(state.figures, seat):
            table.ask(Question("roll", (seat,)))
        else:
            end_turn(table)
    elif not _has_use_for_dice(state):
        end_turn(table)
    elif reaches(table.kit, state) or move_menu(table.kit, state, ()) != [PASS]:
        table.ask(Question("move", (seat,)))
    else:
        lapse(table)


def _has_use_for_dice(state: State) -> bool:
    left, right = state.dice
    if left.used and right.used:
        return False
    # A fresh roll may be magic, even if the player's only figures were gained in this turn.
    return not (left.used or right.used) or bool(movable(state))


def lapse(table: Table) -> None:
    table.tell(Lapsed(table.seat, tuple(str(d.move) for d in table.state.dice if not d.used)))
    end_turn(table)


def end_turn(table: Table) -> None:
    state = table.state
    seats = len(state.hands)
    active = {f.owner for f in state.figures if f.at in BIT or f.at == WAITING}
    round_ = state.turn.round
    for step in range(1, seats + 1):
        seat = (state.turn.seat + step) % seats
        round_ += seat == state.first
        if seat not in active:
            continue
        if round_ > table.kit.numbers.last_round:
            begin_vote(table, "last_round")
        else:
            begin_turn(table, seat, round_)
        return
    begin_vote(table, "no_figures")
