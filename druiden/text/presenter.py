"""The presenter, which so far only passes lines through."""

from collections.abc import Sequence

from druiden.rules.components import Components
from druiden.rules.kit import Kit
from druiden.rules.state import View
from tafelrunde.game import YOUR_TURN, Event, Presenter, Refusal, Text, Viewer


class DruidPresenter(Presenter[View]):
    def __init__(self, components: Components) -> None:
        self.kit = Kit(components)

    def parse(self, verb: str, words: Sequence[str], view: View) -> str | Refusal:
        return " ".join((verb, *words))

    def explain(self, refusal: Refusal, viewer: Viewer) -> str:
        return refusal.code

    def narrate(self, event: Event, viewer: Viewer) -> Text:
        return ()

    def ask(self, view: View, viewer: Viewer) -> Text:
        return (f"{YOUR_TURN}: {', '.join(view.choices)}",)

    def board(self, view: View, viewer: Viewer) -> Text:
        return ()

    def rules(self, viewer: Viewer) -> Text:
        return ()

    def short_rules(self, viewer: Viewer) -> Text:
        return ()
