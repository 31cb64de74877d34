"""What a person is looking at, as far as their connections tell."""

import math
from typing import NamedTuple

from tafelrunde.house.sessions.session import Glance, Session

ATTENTION_SECONDS = 120
"""For how long after the last touch someone is taken to be still looking."""


class Look(NamedTuple):
    """What one connection has shown. Its times are the clock's."""

    game: int | None
    touched_at: float
    until: float
    """When its person has stopped looking, or will be taken to have."""

    def shows(self, game: int | None) -> bool:
        return game is None or game == self.game


def glance_of(session: Session) -> Glance:
    if session.glance is None and session.screen.client.lines_show_attention:
        return Glance(session.deadlines.last_line_at, in_view=True)
    return session.glance or Glance()


def look_of(session: Session) -> Look:
    table = session.feed.room.table if session.feed else None
    touched_at, in_view = glance_of(session)
    until = touched_at + ATTENTION_SECONDS if in_view else -math.inf
    return Look(table.game.id if table else None, touched_at, until)
