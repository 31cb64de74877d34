"""The narration of `kurz`: a line for each turn, and in full only what concerns the reader."""

from tafelrunde.game import Event, Text, Viewer
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.tables.updates import Progress
from tafelrunde.house.views import narration


class BriefNarrator:
    """Holds back one connection's events until the turn that they belong to is over."""

    __slots__ = ("_held",)

    def __init__(self) -> None:
        self._held: list[Event] = []

    def tell(self, update: Progress, viewer: Viewer) -> Text:
        game, presenter = update.game, update.game.edition.presenter
        lines: list[str] = []
        is_own_move = viewer.seat is not None and update.typed_by == viewer.seat
        for event in update.events:
            if not event.visible_to(viewer.seat):
                continue
            in_full = is_own_move and event.seat == viewer.seat
            if in_full or narration.is_servers(event) or presenter.stands_out(event, viewer.seat):
                lines += (
                    *self._release(game, viewer),
                    *narration.narrate(game.edition, event, viewer),
                )
                continue
            if self._held and self._held[0].seat != event.seat:
                lines += self._release(game, viewer)
            self._held.append(event)
        if self._held and (self._held[0].seat not in game.turn or viewer.seat in game.waiting):
            lines += self._release(game, viewer)
        return lines

    def _release(self, game: RunningGame, viewer: Viewer) -> Text:
        held, self._held = self._held, []
        if not held or game.ending == "failed":
            return ()
        return game.edition.presenter.summarize(held, game.view(viewer.seat), viewer)
