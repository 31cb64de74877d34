"""For whom a game counts. Lists, ratings, statistics and titles all follow from this answer.

It is settled before anyone can know how the game stands, so nobody can choose which games count.
"""

from tafelrunde.play.record import REMOVALS, RETURN, SERVER_LINES, STAND_INS
from tafelrunde.store.unfinished import GameSetup, actions_of


def uncounted_seats(setup: GameSetup, log: bytes) -> tuple[int, ...]:
    """The seats for which a game with these actions counts neither way.

    A live game counts for those who have agreed to it and hold their seat at the moment when every
    seat has acted once. A move of one's own agrees to a rematch. A game over days counts from its
    start, and one in which nobody has acted counts for nobody.
    """
    yet_to_act, gone, typed, acted = set(setup.seats), set[int](), set[int](), False
    fern = setup.options.clock == "fern"
    for action in (action for row in log.splitlines() for action in actions_of(row)):
        if action.line in REMOVALS:
            gone.add(action.seat)
            yet_to_act.discard(action.seat)
        elif action.line in STAND_INS:
            gone.add(action.seat)
        elif action.line == RETURN:
            gone.discard(action.seat)
        elif action.line not in SERVER_LINES:
            acted = True
            yet_to_act.discard(action.seat)
            typed.update([action.seat] if action.by is None else [])
        if acted and (fern or not yet_to_act):
            break
    if setup.unrated or not acted:
        return setup.seats
    seated = zip(setup.seats, setup.entrants, strict=True)
    unasked = {seat for seat, entrant in seated if entrant.identity in setup.unasked}
    return () if fern else tuple(sorted(gone | (unasked - typed)))
