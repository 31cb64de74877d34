"""A finished game as a list of its turns."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from operator import itemgetter

from tafelrunde.features.records.bookmarks import ACTIONS_AT_ONCE, wait_for_turn
from tafelrunde.features.records.messages import GameMoves, ListedTurn, PastGame
from tafelrunde.features.records.steps import names_of, replaying
from tafelrunde.game import BOLD, Text, Viewer, paint, plain
from tafelrunde.house.views import narration
from tafelrunde.output.hints import hint, worded
from tafelrunde.output.message import Speech
from tafelrunde.play.match import Match
from tafelrunde.play.record import FOR_GOOD, Action, Record
from tafelrunde.play.replay import replay


async def moves_of(game: PastGame, record: Record) -> GameMoves:
    """Each turn as the reader has heard it then. Of several tries at a roll, it has the last."""
    told, reader = [], game.you
    with replaying(record):
        for index, (before, after) in enumerate(pairwise(replay(record))):
            if index % ACTIONS_AT_ONCE == 0:
                await wait_for_turn()
            action, edition = record.actions[index], after.edition
            names = names_of(game, edition.game.max_players)
            viewer = Viewer(reader, names, graphics=False, hints=False)
            is_a_try = _is_tried_again(before, after, action)
            sentences = () if is_a_try else _sentences(after, action.seat, viewer)
            told.append((action.seat, index + 1, sentences))
            if action.line in FOR_GOOD and action.seat == reader:
                reader = None
    turns = []
    for seat, run in groupby(told, itemgetter(0)):
        _, steps, texts = zip(*run, strict=True)
        text = " ".join(sentence for some in texts for sentence in some)
        turns.append(ListedTurn(steps[0], steps[-1], seat, text or f"{names[seat]} entscheidet."))
    return GameMoves(record.id, turns)


def _is_tried_again(before: Match, after: Match, action: Action) -> bool:
    """Whether the seat had only this line, and now has only the same one."""
    rules, seat = after.edition.rules, action.seat
    return all(
        seat in rules.turn(state) and list(rules.legal(state, seat)) == [action.line]
        for state in (before.state, after.state)
    )


def _sentences(match: Match, seat: int, viewer: Viewer) -> Sequence[str]:
    events = [event for event in match.events if event.visible_to(viewer.seat)]
    while events[1:] and events[-1].seat not in (seat, None):  # the beginning of the next turn
        events.pop()
    lines = (line for event in events for line in narration.narrate(match.edition, event, viewer))
    return [plain(worded(line, hints=False)).strip() for line in lines]


def listed(moves: GameMoves, you: int | None) -> Text:
    rows: list[str] = [
        Speech(f"{turn.first}: {paint(BOLD, turn.text) if turn.seat == you else turn.text}")
        for turn in moves.turns
    ]
    return [
        paint(BOLD, f"Die Züge der Partie {moves.id}, jeder mit seinem ersten Schritt:"),
        *(rows or ["Es wurde nicht gezogen."]),
        hint(f"Eine Stellung zeigt 'partie {moves.id} <schritt>'."),
    ]
