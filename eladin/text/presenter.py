"""Eladin's commands, and its presenter, which hands each kind of text to its module."""

from collections.abc import Mapping, Sequence

from eladin.rules import LINE_OF, MOVE, ROLL
from eladin.state import Settings, State
from eladin.text import manual
from eladin.text.board import board, pinned_board
from eladin.text.commentary import comment
from eladin.text.narration import addressed, narrate
from eladin.text.preview import preview
from eladin.text.question import ask
from eladin.text.refusals import explain
from eladin.text.statistics import statistics
from eladin.text.summary import stands_out, summarize
from eladin.track import choices
from tafelrunde.game import Presenter, Refusal, Text, Verb, Viewer, number

VERBS = (
    Verb(ROLL, ("wuerfel[n]", "wuerfl", "w"), "wuerfel", "Würfelt, wenn du dran bist."),
    Verb(
        MOVE,
        ("ziehe", "z", "setz[e]"),
        "ziehe [figur]",
        "Zieht deine Figur 1, 2, 3 oder 4. Gibt es nur einen Zug, genügt 'ziehe'.",
    ),
)


class EladinPresenter(Presenter[State]):
    explain = staticmethod(explain)
    narrate = staticmethod(narrate)
    addressed = staticmethod(addressed)
    comment = staticmethod(comment)
    stands_out = staticmethod(stands_out)
    summarize = staticmethod(summarize)
    pinned_board = staticmethod(pinned_board)
    ask = staticmethod(ask)
    board = staticmethod(board)
    preview = staticmethod(preview)

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def parse(self, verb: str, words: Sequence[str], view: State, viewer: Viewer) -> str | Refusal:
        if verb == ROLL:
            return Refusal("roll_takes_nothing") if words else ROLL
        if words:
            return _named_move(words) or Refusal("no_such_piece")
        if view.roll is not None:
            _, team, roll = view.question()
            first, *others = choices(team, roll)
            if not others:
                return LINE_OF[first]
        # The rules know who is asking, and so what is missing: the turn, the roll or the piece.
        return MOVE

    def answer(self, words: Sequence[str], view: State, viewer: Viewer) -> str | Refusal | None:
        if _piece_number(words) is None:
            return None
        return _named_move(words) or Refusal("no_such_piece")

    def rules(self, viewer: Viewer) -> Text:
        return manual.full_rules(self._settings, viewer)

    def short_rules(self, viewer: Viewer) -> Text:
        return manual.short_rules(self._settings, viewer)

    def topics(self) -> Mapping[str, Text]:
        return manual.TOPICS

    def statistics(self, counters: Mapping[str, int]) -> Text:
        return statistics(counters)


def _piece_number(words: Sequence[str]) -> int | None:
    match words:
        case [word] | ["figur" | "stein" | "mit", word] | ["mit", "figur" | "stein", word]:
            return number(word)
    return None


def _named_move(words: Sequence[str]) -> str | None:
    return LINE_OF.get(_piece_number(words) or 0)
