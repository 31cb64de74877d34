"""What Tab offers for a half-typed line, on a door that edits lines."""

import re
from collections.abc import Iterator
from itertools import islice

from tafelrunde.commands.registry import COMMANDS, Command, When, command_for, whole_word
from tafelrunde.game import fold
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.session import Session

_MOST_PEOPLE = 200
_PLACEHOLDER = re.compile(r"<[^>]*>|\[\w+\]")


def completions(session: Session, line: str, *, rooms: Rooms) -> list[str]:
    """The words that may replace the line's last one. They reveal only what the player can see."""
    *before, begun = fold(line).lstrip().split(" ")
    if session.question and session.question.kind != "name":
        return []
    if not before:
        words = set(_first_words(session))
    elif not (words := set(_legal_after(session, before))):
        words = set(_arguments(session, command_for(before[0]), rooms))
    return sorted(word for word in words if fold(word).startswith(begun))


def _first_words(session: Session) -> Iterator[str]:
    for entry in COMMANDS:
        if entry.when is not When.LOGGED_OUT if session.player else entry.before_login:
            yield whole_word(entry.forms[0])
    if session.feed and isinstance(room := session.feed.room, GameRoom):
        yield from (verb.name for verb in room.played_edition.game.verbs)


def _legal_after(session: Session, before: list[str]) -> Iterator[str]:
    room = session.feed.room if session.feed else None
    if room and session.player and (table := room.running):
        for line in table.game.legal(room.seat_of(session.player)):
            if (words := line.split())[: len(before)] == before:
                yield from words[len(before) : len(before) + 1]


def _arguments(session: Session, entry: Command | None, rooms: Rooms) -> Iterator[str]:
    """The words that a command takes, as read from its usage, such as 'an|aus' or '<raum>'."""
    if entry is None:
        return
    usage = entry.arguments
    yield from re.findall(r"[\w-]+", _PLACEHOLDER.sub("", usage))
    if "raum" in usage:
        yield from (room.id for room in (rooms.hall, *rooms.configured))
    if re.search(r"\bspiel\b", usage):
        yield from rooms.editions
    if "thema" in usage:
        yield from _first_words(session)
    if re.search("name|text", usage) and session.feed:
        yield from (player.name for player in islice(session.feed.room.present, _MOST_PEOPLE))
