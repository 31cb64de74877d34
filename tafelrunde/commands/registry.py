"""The one list of commands. Each declares its words, help and permission where it is written."""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from functools import cache

from msgspec import Struct

from tafelrunde.game import AnyGame, Verb, fold
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom, Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.session import Session, Work

GROUPS = ("Räume", "Leute", "Tisch", "Listen", "Einstellungen", "Sonstiges", "Anmeldung")


class When(Enum):
    LOGGED_IN = auto()
    IN_GAME_ROOM = auto()
    LOGGED_OUT = auto()
    ALWAYS = auto()


class Call(Struct, frozen=True):
    """One use of a command."""

    session: Session
    usage: str
    text: str
    """What follows the command's word, as it was typed."""

    @property
    def words(self) -> list[str]:
        return fold(self.text).split()

    @property
    def player(self) -> Player:
        if self.session.player is None:
            raise _not_logged_in()
        return self.session.player

    @property
    def room(self) -> Room:
        if self.session.feed is None:
            raise _not_logged_in()
        return self.session.feed.room

    @property
    def game_room(self) -> GameRoom:
        """For a command that is declared `IN_GAME_ROOM`."""
        room = self.room
        assert isinstance(room, GameRoom)
        return room

    def tell(self, *lines: str) -> None:
        self.session.screen.tell(*lines)

    def misused(self, cause: str = "Da fehlt etwas") -> Refused:
        return Refused(Code.BAD_ARGUMENT, f"{cause}; so geht es: {self.usage}")

    def choice(self, *options: str) -> str | None:
        """The one option that was typed, or None if nothing was."""
        words = self.words
        if words and (len(words) > 1 or words[0] not in options):
            raise self.misused("Diese Angabe passt nicht")
        return words[0] if words else None


def _not_logged_in() -> Refused:
    return Refused(Code.NOT_LOGGED_IN, "Dafür musst du dich erst anmelden.")


Handler = Callable[..., Work]
"""It takes the `Call`, and by keyword the parts of the server that it uses (see `wiring.bind`)."""


class Command(Struct, frozen=True):
    forms: tuple[str, ...]
    """'start[en]' stands for every prefix from 'start' to 'starten'."""
    arguments: str
    usage: str
    help: str
    group: str
    when: When
    handler: Handler

    @property
    def before_login(self) -> bool:
        return self.when in (When.LOGGED_OUT, When.ALWAYS)


COMMANDS: list[Command] = []
BY_WORD: dict[str, Command] = {}


def command(
    forms: str, arguments: str, group: str, help_: str, when: When = When.LOGGED_IN
) -> Callable[[Handler], Handler]:
    """Register a handler. One without `arguments` refuses any."""

    def register(handler: Handler) -> Handler:
        all_forms = tuple(forms.split())
        usage = f"{whole_word(all_forms[0])} {arguments}".strip()
        entry = Command(all_forms, arguments, usage, help_, group, when, handler)
        COMMANDS.append(entry)
        for word in spellings(all_forms):
            if BY_WORD.setdefault(word, entry) is not entry:
                raise ValueError(f"two commands answer to {word!r}")
        return handler

    return register


def whole_word(form: str) -> str:
    return form.replace("[", "").replace("]", "")


def spellings(forms: Iterable[str]) -> Iterator[str]:
    for form in forms:
        word, shortest = whole_word(form), form.partition("[")[0]
        yield from (word[:length] for length in range(len(shortest), len(word) + 1))


@cache
def verbs_of(game: AnyGame) -> dict[str, Verb]:
    return {word: verb for verb in game.verbs for word in spellings(verb.forms)}


def wrong_room(rooms: Rooms, games: Iterable[AnyGame] = ()) -> Refused:
    """Names the way to these games, or else to all."""
    games = games or [edition.game for edition in rooms.editions.values()]
    ways = [f"'gehe {rooms.home_of(game).id}' führt zu {game.title}" for game in games]
    return Refused(
        Code.WRONG_ROOM, f"Das geht hier nicht: {', '.join(ways) or 'es gibt kein Spiel'}."
    )
