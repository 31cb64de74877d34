"""The presenter of Merlins Erben, which hands each kind of text to its module."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from druiden.rules.components import Components
from druiden.rules.events import Moved, Relocated
from druiden.rules.kit import Kit
from druiden.rules.refusals import ECHO
from druiden.rules.state import View
from druiden.text import holdings, manual, moving, parsing, summary, vocabulary
from druiden.text.layout import WIDTH, too_narrow
from druiden.text.menu import marks, menu_of
from druiden.text.narration import addressed, narrate
from druiden.text.picture import Rings
from druiden.text.preview import preview
from druiden.text.questions import QuestionText
from druiden.text.refusals import explain
from druiden.text.spoken import tell_board
from druiden.text.targets import ranked_targets
from tafelrunde.game import Confirm, Event, Presenter, Preview, Refusal, Text, Viewer


def _fitted(viewer: Viewer) -> Viewer:
    """The viewer, without graphics if their window is too narrow for the board."""
    return replace(viewer, graphics=False) if too_narrow(viewer) else viewer


def _why_no_board(viewer: Viewer) -> str:
    return (
        f"Das Brett braucht {WIDTH + 1} Spalten, dein Fenster hat {viewer.width}. Darum "
        + viewer.hint("beschreibt 'stand' die Lage in Sätzen.", "liest du die Lage in Sätzen.")
    )


class DruidPresenter(Presenter[View]):
    def __init__(self, components: Components) -> None:
        self._kit = Kit(components)

    @cached_property
    def _rings(self) -> Rings:
        return Rings(self._kit)

    @cached_property
    def _topics(self) -> Mapping[str, Text]:
        return manual.topics(self._kit)

    def parse(
        self, verb: str, words: Sequence[str], view: View, viewer: Viewer
    ) -> str | Confirm | Refusal:
        return parsing.parse(self._kit, verb, words, view, viewer)

    def answer(
        self, words: Sequence[str], view: View, viewer: Viewer
    ) -> str | Confirm | Refusal | None:
        return parsing.answer(self._kit, words, view, viewer)

    def show(
        self, verb: str, words: Sequence[str], view: View | None, viewer: Viewer
    ) -> Text | Refusal:
        viewer = _fitted(viewer)
        if words and verb != "zuege":
            return Refusal("takes_nothing", {"word": verb})
        if verb == "uebersicht":
            return manual.overview(self._kit, viewer)
        if verb == "geister":
            return holdings.ghosts(self._kit, view, viewer)
        if view is None:
            return Refusal("no_game")
        if verb == "zuege":
            return self._targets(vocabulary.split(words), view, viewer)
        if view.seat is None or view.hand_sizes[view.seat] is None:
            return Refusal("no_hand")
        return holdings.hand(self._kit, view, viewer)

    def hand(self, view: View, viewer: Viewer) -> Text:
        if view.seat is None or view.hand_sizes[view.seat] is None:
            return ()
        return holdings.hand(self._kit, view, _fitted(viewer))

    def _targets(self, words: Sequence[str], view: View, viewer: Viewer) -> Text | Refusal:
        """Answer `zuege`: all targets, or one figure's with a picture that marks only those."""
        targets = ranked_targets(self._kit, view)
        if not targets:
            return Refusal("no_targets")
        if not words:
            return moving.all_choices(self._kit, view, viewer, menu_of(self._kit, view))
        name = vocabulary.figure(self._kit, view, words[0])
        if name is None:
            return Refusal("unknown_figure", {"word": words[0][:ECHO]})
        own = [target for target in targets if target.figure.id == name]
        if not own:
            return Refusal("figure_has_no_targets", {"figure": name})
        if viewer.pinned:  # a second board would not fit below it
            viewer = replace(viewer, graphics=False)
        lines = moving.figure_targets(self._kit, view, viewer, own)
        if not viewer.graphics:
            return lines
        fields = {field: field for target in own for field in target.fields}
        return [self._rings.draw(view, viewer, fields), *lines]

    def explain(self, refusal: Refusal, viewer: Viewer) -> str:
        return explain(self._kit, refusal, viewer)

    def narrate(self, event: Event, viewer: Viewer) -> Text:
        return narrate(self._kit, event, viewer)

    def addressed(self, event: Event) -> Collection[int] | None:
        return addressed(event)

    def stands_out(self, event: Event, seat: int | None) -> bool:
        return summary.stands_out(self._kit, event, seat)

    def summarize(self, events: Sequence[Event], view: View, viewer: Viewer) -> Text:
        return summary.summarize(self._kit, events, viewer)

    def ask(self, view: View, viewer: Viewer) -> Text:
        assert view.question is not None
        lines = QuestionText(self._kit, self._rings, view, _fitted(viewer), view.question).text()
        # The opening is long, and would push the reason off the screen.
        if view.question.kind == "move" and too_narrow(viewer) and viewer.first_time("narrow"):
            return [_why_no_board(viewer), *lines]
        return lines

    def board(self, view: View, viewer: Viewer) -> Text:
        if too_narrow(viewer):
            return [*tell_board(self._kit, view, viewer), _why_no_board(viewer)]
        if not viewer.graphics:
            return tell_board(self._kit, view, viewer)
        return self.pinned_board(view, viewer, ())

    def pinned_board(self, view: View, viewer: Viewer, recent: Sequence[Event]) -> Text:
        if too_narrow(viewer):
            return ()
        asked = view.question is not None and view.seat in view.question.seats
        numbers = marks(view, menu_of(self._kit, view)) if asked else {}
        moves = (event for event in reversed(recent) if isinstance(event, Moved | Relocated))
        last = next(moves, None)
        return [self._rings.draw(view, viewer, numbers, (last.origin, last.target) if last else ())]

    def preview(self, view: View, legal: Sequence[str], viewer: Viewer) -> Preview:
        return preview(self._kit, view, legal, viewer)

    def rules(self, viewer: Viewer) -> Text:
        return manual.full_rules(self._kit, viewer)

    def short_rules(self, viewer: Viewer) -> Text:
        return manual.short_rules(self._kit, viewer)

    def topics(self) -> Mapping[str, Text]:
        return self._topics

    def statistics(self, counters: Mapping[str, int]) -> Text:
        return manual.statistics(counters)
