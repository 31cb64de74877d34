"""What a game must offer to be played in German. A presenter sees views, never the state."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Generic, Literal

from msgspec import Struct
from msgspec.structs import replace

from tafelrunde.game.preview import Choice, Preview
from tafelrunde.game.rules import Event, Refusal, ViewT
from tafelrunde.game.style import BOLD, SEAT_COLOURS, Text, paint

DiceMode = Literal["standard", "an", "aus"]

YOUR_TURN = paint(BOLD, "Du bist dran")
"""How one line of every question begins, so that a client can trigger on it."""


class Viewer(Struct, frozen=True):
    """The player or spectator for whom text is written. A spectator's seat is None."""

    seat: int | None
    names: tuple[str | None, ...]
    """The players' names, indexed by seat. A player who has left keeps their name here."""
    graphics: bool = True
    """Whether to use pictures, ruled lines and colour that carries meaning by itself."""
    dice: DiceMode = "standard"
    explained: set[str] | None = None
    """The subjects that this player has had explained. None for those who get no explanations."""
    width: int | None = None
    """The columns of the window. A `Picture` must be narrower. None where any width will do."""
    hints: bool = True
    """Whether to say what to type. Without hints, no text quotes a command line."""
    brief: bool = False
    """Whether they have chosen `kurz`."""
    pinned: bool = False
    """Whether `pinned_board` stands on their screen, so that no other text need draw the board."""

    def hint(self, text: str, otherwise: str = "") -> str:
        """The text that says what to type, or `otherwise` for a viewer who wants no hints."""
        return text if self.hints else otherwise

    def name(self, seat: int) -> str:
        """A player's name in the colour of their seat."""
        return paint(SEAT_COLOURS[seat % len(SEAT_COLOURS)], self.names[seat] or "")

    def sees_dice_of(self, seat: int) -> bool:
        """Whether that seat's dice are drawn as a graphic, besides the line of text."""
        return self.graphics and (
            self.dice == "an" or (self.dice == "standard" and seat == self.seat)
        )

    def first_time(self, subject: str) -> bool:
        """Whether to explain this subject now. Asking marks it as explained to this player."""
        if self.explained is None or subject in self.explained:
            return False
        self.explained.add(subject)
        return True


class Confirm(Struct, frozen=True):
    """An action that a player may not have meant. The server asks once before it plays it."""

    line: str
    consequence: str
    """A sentence that says what the action will do."""


class Verb(Struct, frozen=True):
    """A command of one game."""

    name: str
    forms: tuple[str, ...]
    """What may be typed. 'wuerfel[n]' stands for every prefix from 'wuerfel' to 'wuerfeln'."""
    usage: str
    help: str
    acts: bool = True
    """Whether it is an action, for `Presenter.parse`, or only a look, for `Presenter.show`."""


class Presenter(ABC, Generic[ViewT]):
    """The German side of one game under one set of settings. Typed words arrive folded."""

    @abstractmethod
    def parse(
        self, verb: str, words: Sequence[str], view: ViewT, viewer: Viewer
    ) -> str | Confirm | Refusal:
        """The action line that a seated player means. Whether it is legal is for the rules.

        Here and in `answer` the viewer has only its seat, the names and `hints`.
        """

    def answer(
        self, words: Sequence[str], view: ViewT, viewer: Viewer
    ) -> str | Confirm | Refusal | None:
        """The action meant by a line that is no command, such as the number of a choice.

        Only asked for a seat that is to act. None if the line is no answer either.
        """
        return None

    def show(
        self, verb: str, words: Sequence[str], view: ViewT | None, viewer: Viewer
    ) -> Text | Refusal:
        """Answer a verb that only looks. The view is None while no game is on the table."""
        raise NotImplementedError(f"{type(self).__name__} declares {verb!r} but cannot show it")

    @abstractmethod
    def explain(self, refusal: Refusal, viewer: Viewer) -> str:
        """One sentence, without colour, that names the rule or cause."""

    @abstractmethod
    def narrate(self, event: Event, viewer: Viewer) -> Text:
        """Tell an event that the viewer may see."""

    def addressed(self, event: Event) -> Collection[int] | None:
        """The seats that may see this event and read it in other words than a spectator would.

        The server narrates once for all other viewers with equal graphics, dice, width and hints.
        So a seat is addressed if it may get a `first_time` explanation. None means any seat.
        """
        return None

    def comment(self, events: Sequence[Event], view: Callable[[], ViewT], viewer: Viewer) -> Text:
        """What to add to one step's narration while the game goes on, such as threats or the board.

        `events` are those just told to this viewer, and may include the server's own. `view()`
        gives the position after them, which is only built if asked for. Replays get no comments.
        """
        return ()

    def stands_out(self, event: Event, seat: int | None) -> bool:
        """Whether this seat, or a spectator, reads the event in full even with `kurz`.

        It is asked about others' events, and about those of the seat's own forced moves.
        """
        return event.seat is None or (event.seat != seat and seat in (self.addressed(event) or ()))

    def summarize(self, events: Sequence[Event], view: ViewT, viewer: Viewer) -> Text:
        """Tell a run of one seat's events in one line, for `kurz`. They have led to the view."""
        terse = replace(viewer, graphics=False, explained=None)
        line = " ".join(line for event in events for line in self.narrate(event, terse))
        return [line] if line else []

    @abstractmethod
    def ask(self, view: ViewT, viewer: Viewer) -> Text:
        """Tell a seat that is to act what its choices are and what to type."""

    @abstractmethod
    def board(self, view: ViewT, viewer: Viewer) -> Text:
        """The position, for `stand`: a picture, or short sentences without graphics."""

    def pinned_board(self, view: ViewT, viewer: Viewer, recent: Sequence[Event]) -> Text:
        """The position as it stands at the top of a terminal, for `ansicht fest`.

        `recent` has the latest events that the viewer may see, so that the last move can be
        marked. The viewer has graphics. An empty text says that their window is too narrow.
        """
        return self.board(view, viewer)

    def hand(self, view: ViewT, viewer: Viewer) -> Text:
        """What only the viewer's seat holds. Replays, exercises and a pinned board show it."""
        return ()

    def preview(self, view: ViewT, legal: Sequence[str], viewer: Viewer) -> Preview:
        """What the web page shows of each legal line, and what else `Game.drawing` needs.

        Spectators and replays ask too, with no legal lines. The view may be a draft's.
        """
        return Preview("Du bist dran." if legal else "", [Choice(line, line) for line in legal])

    @abstractmethod
    def rules(self, viewer: Viewer) -> Text:
        """The whole rules."""

    @abstractmethod
    def short_rules(self, viewer: Viewer) -> Text:
        """As much of the rules as a newcomer needs to begin, short enough for one screen."""

    def topics(self) -> Mapping[str, Text]:
        """Further pages for `hilfe`, by their folded name."""
        return {}

    def statistics(self, counters: Mapping[str, int]) -> Text:
        """Describe a player's counters: what `Rules.tally` gave, summed over their games."""
        return ()
