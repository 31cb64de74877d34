"""The one list of commands. Each declares its words, help and permission where it is written."""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from tafelrunde.commands.grammar import FILLERS, Inflections, split_list
from tafelrunde.game import AnyGame, Verb, fold
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom, Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.session import Session, Work
from tafelrunde.output.hints import hint, hinted
from tafelrunde.output.message import Message

GROUPS = ("Räume", "Leute", "Tisch", "Listen", "Einstellungen", "Sonstiges", "Anmeldung")
"""The groups that `kommandos` lists. Any other is a topic of `hilfe`, to keep that list short."""
_FILLERS_AT_THE_TABLE = FILLERS | {"spiel", "partie", "runde"}


class When(Enum):
    LOGGED_IN = auto()
    IN_GAME_ROOM = auto()
    LOGGED_OUT = auto()
    ALWAYS = auto()


class Names(Enum):
    """Whom a command may name. Their name is then no filler word, even if it looks like one."""

    NOBODY = auto()
    HERE = auto()
    KNOWN = auto()
    ANY = auto()


class Call(Struct, frozen=True):
    """One use of a command."""

    session: Session
    usage: str
    text: str
    """What follows the command's word, as it was typed."""
    word: str = ""
    """The command's word, folded."""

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
        """The caller's game room, for a command that is declared `IN_GAME_ROOM`."""
        room = self.room
        if not isinstance(room, GameRoom):  # an operator has closed it since the line was read
            raise Refused(Code.WRONG_ROOM, "Du hast den Raum inzwischen verlassen.")
        return room

    @property
    def timezone(self) -> str:
        return self.session.timezone

    def account(self, purpose: str) -> int:
        """The caller's account. A guest's refusal begins with `purpose`, as in 'Für Post'."""
        if self.player.account is None:
            raise Refused(Code.ACCOUNT_NEEDED, f"{purpose} brauchst du ein Konto.")
        return self.player.account

    def tell(self, *lines: str) -> None:
        self.session.reply(Message(lines))

    def send(self, *messages: Message) -> None:
        self.session.reply(*messages)

    def misused(self, cause: str = "Da fehlt etwas") -> Refused:
        return Refused(Code.BAD_ARGUMENT, hinted(f"{cause}.", f"; so geht es: {self.usage}"))

    def choice(self, *options: str) -> str | None:
        """The one option that was typed, or None if nothing was."""
        words = self.words
        if words and (len(words) > 1 or words[0] not in options):
            raise self.misused("Diese Angabe passt nicht")
        return words[0] if words else None


def _not_logged_in() -> Refused:
    return Refused(Code.NOT_LOGGED_IN, "Dafür musst du dich erst anmelden.")


Handler = Callable[..., Work]
"""Runs a command. It takes the `Call`, and by keyword the parts that it uses (`wiring.bind`)."""


class Command(Struct, frozen=True):
    forms: tuple[str, ...]
    """The command's words. 'start[en]' stands for every prefix from 'start' to 'starten'."""
    arguments: str
    usage: str
    help: str
    group: str
    when: When
    handler: Handler
    free_text: bool
    secret: bool
    fillers: frozenset[str]
    names: Names
    never_a_move: bool

    @property
    def before_login(self) -> bool:
        return self.when in (When.LOGGED_OUT, When.ALWAYS)


class Subcommand(Struct, frozen=True):
    """A use of a command that has a handler of its own, such as one that a feature adds."""

    word: str
    arguments: re.Pattern[str]
    handler: Handler
    before_login: bool


class Topic(NamedTuple):
    """What `hilfe` says about a group of commands, in short and at length."""

    summary: str
    introduction: str


COMMANDS: list[Command] = []
SUBCOMMANDS: list[Subcommand] = []
TOPICS: dict[str, Topic] = {}
"""The groups that `kommandos` leaves to `hilfe`, by their folded names."""
BY_WORD: dict[str, Command] = {}
_INFLECTIONS = Inflections(BY_WORD, ())


def command(
    forms: str,
    arguments: str,
    group: str,
    help_: str,
    when: When = When.LOGGED_IN,
    *,
    free_text: bool = False,
    secret: bool = False,
    names: Names = Names.NOBODY,
    keeps: str = "",
    never_a_move: bool = False,
) -> Callable[[Handler], Handler]:
    """Register a handler. One without `arguments` refuses any.

    It gets its words without punctuation and fillers, apart from those in `arguments` and `keeps`.
    With `free_text` it gets them as they were typed.
    `secret` is for a line that may hold a password: it is free text too, and is never kept.
    With `never_a_move`, the room's game is not asked whether it would take the line for an answer.
    """

    def register(handler: Handler) -> Handler:
        all_forms = tuple(forms.split())
        usage = f"{whole_word(all_forms[0])} {arguments}".strip()
        usual = _FILLERS_AT_THE_TABLE if group == "Tisch" else FILLERS
        entry = Command(
            all_forms,
            arguments,
            usage,
            help_,
            group,
            when,
            handler,
            free_text or secret,
            secret,
            fillers_beside(f"{usage} {keeps}", usual),
            names,
            never_a_move,
        )
        COMMANDS.append(entry)
        for word in spellings(all_forms):
            if BY_WORD.setdefault(word, entry) is not entry:
                raise ValueError(f"two commands answer to {word!r}")
        for form in all_forms:
            _INFLECTIONS.add(whole_word(form))
        return handler

    return register


def subcommand(
    word: str, arguments: str, before_login: bool = False
) -> Callable[[Handler], Handler]:
    """Register the handler for a command whose folded words match the pattern `arguments`."""

    def register(handler: Handler) -> Handler:
        SUBCOMMANDS.append(Subcommand(word, re.compile(arguments), handler, before_login))
        return handler

    return register


def subcommand_for(entry: Command, call: Call) -> Handler | None:
    for each in _subcommands_of(entry.forms[0]):
        applies = each.before_login == (not call.session.player)
        if applies and each.arguments.fullmatch(" ".join(split_list(fold(call.text)))):
            return each.handler
    return None


@cache
def _subcommands_of(first_form: str) -> list[Subcommand]:
    return [each for each in SUBCOMMANDS if BY_WORD[each.word].forms[0] == first_form]


def command_for(word: str) -> Command | None:
    """The command that a folded word names, in any form of its verb."""
    return _INFLECTIONS.get(word)


@cache
def fillers_beside(usage: str, fillers: frozenset[str] = FILLERS) -> frozenset[str]:
    """The fillers that mean nothing here: in 'grafik an|aus', 'an' is none."""
    return fillers.difference(re.findall(r"\w+", usage))


def whole_word(form: str) -> str:
    return form.replace("[", "").replace("]", "")


def spellings(forms: Iterable[str]) -> Iterator[str]:
    for form in forms:
        word, shortest = whole_word(form), form.partition("[")[0]
        yield from (word[:length] for length in range(len(shortest), len(word) + 1))


@cache
def verbs_of(game: AnyGame) -> dict[str, Verb]:
    return {word: verb for verb in game.verbs for word in spellings(verb.forms)}


def verb_for(game: AnyGame, word: str) -> Verb | None:
    """The game's verb that a folded word names, in any form."""
    return _inflections_of(game).get(word)


@cache
def _inflections_of(game: AnyGame) -> Inflections[Verb]:
    forms = (form for verb in game.verbs for form in verb.forms)
    return Inflections(verbs_of(game), map(whole_word, forms))


def wrong_room(rooms: Rooms, games: Iterable[AnyGame] = ()) -> Refused:
    """The refusal of a command in the wrong room. It names the way to these games, or to all."""
    games = games or [edition.game for edition in rooms.editions.values()]
    ways = [f"'gehe {rooms.word_for(rooms.home_of(game))}' führt zu {game.title}" for game in games]
    way = hint(f": {', '.join(ways)}") if ways else ": es gibt kein Spiel"
    return Refused(Code.WRONG_ROOM, f"Das geht hier nicht{way}.")
