"""Long texts, a window at a time. Any command ends the paging and runs as usual."""

from tafelrunde.commands.registry import Call, command
from tafelrunde.game import Text
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.session import Session
from tafelrunde.output.message import Message
from tafelrunde.output.render import render

_ROWS_BELOW_THE_TEXT = 2


def show_long(session: Session, text: Text) -> None:
    if session.held_back is not None:
        session.reply(Message(text))
        return
    session.pages = list(text)
    turn_page(session)


def turn_page(session: Session) -> None:
    screen, lines = session.screen, session.pages
    count = len(lines)
    if screen.scrolling_rows and not screen.json and session.player:
        count = _lines_that_fit(session, screen.scrolling_rows)
    session.pages = lines[count:]
    if lines:
        screen.tell(*lines[:count])
    if session.pages:
        screen.tell("(Weiter mit der Eingabetaste.)")


def _lines_that_fit(session: Session, height: int) -> int:
    """How many lines fit on the page: at least one, since paragraphs and pictures are not cut."""
    rows = 0
    for count, line in enumerate(session.pages):
        rows += render([Message((line,))], session.screen.profile).count(b"\n")
        is_last = count == len(session.pages) - 1
        if count and rows > height - _ROWS_BELOW_THE_TEXT + is_last:
            return count
    return len(session.pages)


@command("weiter", "", "Sonstiges", "Zeigt die nächste Seite eines langen Textes.")
def more(call: Call) -> None:
    if not call.session.pages:
        raise Refused(Code.BAD_ARGUMENT, "Es wartet keine weitere Seite auf dich.")
    turn_page(call.session)
