"""A position that waits for `loese`: showing it, and reading the answer."""

from collections.abc import Sequence
from datetime import date
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Struct
from msgspec.structs import replace

from tafelrunde.commands.grammar import tidy
from tafelrunde.commands.registry import verb_for
from tafelrunde.features.learning.messages import ExerciseKind, GamePuzzle
from tafelrunde.game import YOUR_TURN, Chance, Confirm, Refusal, Text, Viewer, fold
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.views import previews
from tafelrunde.house.views.looks import Looks
from tafelrunde.output.hints import hint, hinted
from tafelrunde.play.edition import Edition


class Exercise(Struct, frozen=True):
    """The puzzle of a day, or the position before a mistake: its game's number and its step."""

    source: date | tuple[int, int]
    title: str
    edition: Edition
    state: Any
    seat: int
    names: tuple[str | None, ...]
    why: str = ""
    """What speaks for the best line."""
    streak: int | None = None
    draft: Any = None
    """The state after a half-typed answer."""

    @property
    def view(self) -> Any:
        return self.edition.rules.view(self.draft or self.state, self.seat)

    @property
    def legal(self) -> Sequence[str]:
        return self.edition.rules.legal(self.state, self.seat)

    def package(self) -> GamePuzzle:
        edition, seat, view, legal = self.edition, self.seat, self.view, self.legal
        viewer = Viewer(seat, self.names, hints=False)
        drawn = previews.preview(edition, 0, 1, [seat], view, viewer, legal)
        kind: ExerciseKind = "puzzle" if isinstance(self.source, date) else "mistake"
        return GamePuzzle(
            edition.game.name, kind, self.title, seat, view, legal, drawn, self.streak
        )

    def text(self, looks: Looks) -> Text:
        """The position and the question. Neither names a line that a table would take."""
        viewer = replace(looks.viewer(self.seat, self.names), hints=False)
        presenter, view = self.edition.presenter, self.view
        asked = presenter.ask(view, viewer)
        position = [*presenter.board(view, viewer), *presenter.hand(view, viewer)]
        position = [] if self.draft else position
        lines = [*position, *(line for line in asked if line not in position)]
        # Indented, so that no trigger takes the question for a table's.
        lines = [f"  {line}" if line.startswith(YOUR_TURN) else line for line in lines]
        return [*lines, hint(f"Antworte mit 'loese <nummer>' oder etwa 'loese {self.legal[0]}'.")]

    def line_meant(self, text: str) -> str:
        """The action that a player's words mean, be it legal or not."""
        words = fold(text).split()
        if " ".join(words) in self.legal:
            return " ".join(words)
        reply = self._parsed(words)
        if not isinstance(reply, str | Confirm) and (fewer := tidy(fold(text)).split()):
            reply = self._parsed(fewer) or reply
        if reply is None:
            raise Refused(Code.BAD_ARGUMENT, "Das ist hier kein Zug.")
        if isinstance(reply, Refusal):
            raise self._refused(reply)
        return reply.line if isinstance(reply, Confirm) else reply

    def begun(self, line: str) -> "Exercise":
        """The exercise after half a choice. Any other line that is not legal is refused."""
        step = self.edition.rules.act(self.draft or self.state, self.seat, line, Chance(b""))
        if isinstance(step, Refusal):
            raise self._refused(step)
        if not step.draft:
            raise Refused(Code.BAD_ARGUMENT, "Das ist hier kein Zug.")
        return replace(self, draft=step.state)

    def _parsed(self, words: Sequence[str]) -> str | Confirm | Refusal | None:
        presenter, viewer = self.edition.presenter, Viewer(self.seat, self.names, hints=False)
        if (verb := verb_for(self.edition.game, words[0])) and verb.acts:
            return presenter.parse(verb.name, words[1:], self.view, viewer)
        return presenter.answer(words, self.view, viewer)

    def _refused(self, refusal: Refusal) -> Refused:
        viewer = Viewer(self.seat, self.names, hints=False)
        return Refused(refusal.code, self.edition.presenter.explain(refusal, viewer))


class Exercises:
    def __init__(self) -> None:
        self.open: WeakKeyDictionary[Session, Exercise] = WeakKeyDictionary()
        self.last_mistake: WeakKeyDictionary[Session, tuple[int, int]] = WeakKeyDictionary()
        """The source of the one that each connection was shown last, so that the next differs."""

    def pose(self, session: Session, exercise: Exercise) -> None:
        self.open[session] = exercise
        session.instead_of_moves = hinted(
            "Du sitzt an keinem Tisch.", "; auf die Aufgabe antwortest du mit 'loese <zug>'."
        )

    def close(self, session: Session) -> None:
        self.open.pop(session, None)
        session.instead_of_moves = ""
