"""The way to each kind of text."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from druiden.rules.components import Components
from druiden.rules.kit import Kit
from druiden.rules.refusals import ECHO
from druiden.rules.state import View
from druiden.text import holdings, manual, moving, parsing, vocabulary
from druiden.text.layout import room_below
from druiden.text.narration import narrate
from druiden.text.picture import Rings
from druiden.text.questions import Asking
from druiden.text.refusals import explain
from druiden.text.spoken import tell_board
from druiden.text.targets import marks, target_rows
from tafelrunde.game import Event, Presenter, Refusal, Text, Viewer


class DruidPresenter(Presenter[View]):
    def __init__(self, components: Components) -> None:
        self._kit = Kit(components)

    @cached_property
    def _rings(self) -> Rings:
        return Rings(self._kit)

    @cached_property
    def _topics(self) -> Mapping[str, Text]:
        return manual.topics(self._kit)

    def parse(self, verb: str, words: Sequence[str], view: View, viewer: Viewer) -> str | Refusal:
        return parsing.parse(self._kit, verb, words, view, viewer)

    def answer(self, words: Sequence[str], view: View, viewer: Viewer) -> str | Refusal | None:
        return parsing.answer(self._kit, words, view, viewer)

    def show(
        self, verb: str, words: Sequence[str], view: View | None, viewer: Viewer
    ) -> Text | Refusal:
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

    def _targets(self, words: Sequence[str], view: View, viewer: Viewer) -> Text | Refusal:
        """All targets; or one figure's, with a picture that marks only those."""
        rows = target_rows(self._kit, view)
        if not rows:
            return Refusal("no_targets")
        if not words:
            others = (
                [] if view.begun else moving.other_uses(view, viewer, moving.count_groups(rows))
            )
            return moving.all_targets(self._kit, viewer, rows) + others
        name = vocabulary.figure(self._kit, view, words[0])
        if name is None:
            return Refusal("unknown_figure", {"word": words[0][:ECHO]})
        own = [row for row in rows if row.figure.id == name]
        if not own:
            return Refusal("figure_has_no_targets", {"figure": name})
        first = moving.count_groups(rows[: rows.index(own[0])]) + 1
        if not viewer.graphics:
            return moving.all_targets(self._kit, viewer, own, first)
        fields = [field for row in own for group in row.groups for field in group.fields]
        picture = [self._rings.draw(view, viewer, fields)]
        return [*picture, *moving.target_lines(self._kit, viewer, own, room_below(picture), first)]

    def explain(self, refusal: Refusal, viewer: Viewer) -> str:
        return explain(self._kit, refusal, viewer)

    def narrate(self, event: Event, viewer: Viewer) -> Text:
        return narrate(self._kit, event, viewer)

    def ask(self, view: View, viewer: Viewer) -> Text:
        assert view.question is not None
        return Asking(self._kit, self._rings, view, viewer, view.question).text()

    def board(self, view: View, viewer: Viewer) -> Text:
        if viewer.graphics:
            return self._rings.board(view, viewer, marks(view))
        return tell_board(self._kit, view, viewer)

    def rules(self, viewer: Viewer) -> Text:
        return manual.full_rules(self._kit, viewer)

    def short_rules(self, viewer: Viewer) -> Text:
        return manual.short_rules(self._kit, viewer)

    def topics(self) -> Mapping[str, Text]:
        return self._topics

    def statistics(self, counters: Mapping[str, int]) -> Text:
        return manual.statistics(counters)
