"""All rooms: the hall, those of the config, and those that players open."""

import asyncio
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from msgspec.structs import replace

from tafelrunde.config.schema import RoomConfig
from tafelrunde.game import AnyGame, closest, fold, listing, number
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.closing import RoomCloser
from tafelrunde.house.rooms.room import GameRoom, Hall, Room
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.tables.tables import Tables
from tafelrunde.output.hints import hint, hinted
from tafelrunde.play.edition import Edition
from tafelrunde.store import rooms as stored_rooms
from tafelrunde.store.database import Database
from tafelrunde.store.erasure import IsTheirs
from tafelrunde.store.rooms import OpenedRoom
from tafelrunde.store.unfinished import GameSetup

T = TypeVar("T")

HALL_DESCRIPTION = (
    "Unter rußigen Balken steht eine große runde Tafel, und an den Wänden hängen alte Wappen. "
    "Hier trifft man sich, bevor es zum Spielen in eine der Stuben geht."
)
_FIRST_OPENED_NUMBER = 100
_ANNEX = "Nebenraum"
_ANNEX_ID = re.compile(r"partie ?([0-9]{1,12})")
_NUMBERED_NAME = re.compile(r"(tisch ?|partie ?)?\d+")
_GIVEN_NAME = re.compile(r"tisch von \S+( \(\d+\))?|nebenraum (fuer|von) .*")
_DEFAULT_NAME = re.compile(r"Tisch von (\S+)(?: \(\d+\))?")


def opened_room_id(room_number: int) -> str:
    return f"tisch{room_number}"


def _annex_name(edition: Edition, setup: GameSetup) -> str:
    """An annex is named after its people, unless that would tell who plays a private game."""
    people = [entrant.name for entrant in setup.entrants if entrant.level is None]
    if people and setup.audience is None:
        return f"{_ANNEX} von {listing(people)}"
    return f"{_ANNEX} für {edition.game.title}"


def annex_id(game_id: int) -> str:
    """The room id that leads to a running game, wherever it is shown and even while it sleeps."""
    return f"partie{game_id}"


def game_id_of(words: str) -> int | None:
    """The game that an `annex_id` stands for."""
    found = _ANNEX_ID.fullmatch(_key(words))
    return int(found[1]) if found else None


@dataclass(eq=False)
class Rooms:
    _config: LiveConfig
    _database: Database
    _clock: Clock
    _tables: Tables

    def __post_init__(self) -> None:
        self.closer = RoomCloser(self._config, self._clock, self._close)
        self.closed: Publisher[GameRoom] = Publisher()
        self.changed: Publisher[Room] = Publisher()
        """Rooms that have opened or closed, or whose people, table or terms may be different."""
        self.hall = Hall(HALL_DESCRIPTION)
        self.configured: list[GameRoom] = []
        self.editions: dict[str, Edition] = {}
        """By game name: what `eroeffne` sets up, taken from the first room with that game."""
        self._by_number: dict[int, Room] = {}
        self._by_word: dict[str, Room] = {}
        """The rooms by folded id and by folded name."""
        self._revision_lock = asyncio.Lock()
        self._claimed: set[str] = set()
        self._opened_by: Counter[str] = Counter()
        """How many open rooms each identity has, and each address through its guests."""
        self._guest_addresses: dict[Room, str] = {}
        self._last_number = _FIRST_OPENED_NUMBER - 1
        self._register(self.hall)

    def __iter__(self) -> Iterator[Room]:
        return iter(self._by_number.values())

    def __len__(self) -> int:
        return len(self._by_number)

    def game_rooms(self) -> list[GameRoom]:
        return [room for room in self if isinstance(room, GameRoom)]

    def newest(self, count: int) -> list[GameRoom]:
        """The latest of the rooms that are not in the config, the oldest first."""
        latest = islice(reversed(self._by_number.values()), count)
        return [room for room in latest if isinstance(room, GameRoom) and room.temporary][::-1]

    def get(self, words: str) -> Room | None:
        """The room with exactly this id, name or number."""
        return self._by_word.get(_key(words)) or self._by_number.get(number(words) or 0)

    def named(self, words: str) -> Room | None:
        """Like `get`, and a configured room may also be abbreviated, or named by its game."""
        if room := self.get(words) or _only_match(words, self._permanent()):
            return room
        edition = self.edition_named(words)
        return self.home_of(edition.game) if edition else None

    def word_for(self, room: GameRoom) -> str:
        """What players are told to type for a room. A game's other name would only puzzle them."""
        title = fold(room.edition.game.title)
        return title if room.id == room.edition.game.name and self.named(title) is room else room.id

    def find(self, words: str) -> Room:
        """Like `named`, but it refuses words that name no room."""
        if room := self.named(words):
            return room
        known = self._permanent()
        guess = closest(_key(words), known)
        way = f"Meintest du '{known[guess].id}'?" if guess else "'raeume' zeigt alle."
        raise Refused(Code.UNKNOWN_ROOM, hinted("Diesen Raum gibt es nicht.", way))

    def _permanent(self) -> dict[str, Room]:
        return {
            _key(w): room for room in (self.hall, *self.configured) for w in (room.id, room.name)
        }

    def edition_named(self, words: str) -> Edition | None:
        """The game with this name or title, or the only one that is abbreviated so."""
        known = self._games_by_word()
        return known.get(_key(words)) or _only_match(words, known)

    def _games_by_word(self) -> dict[str, Edition]:
        return {_key(w): e for e in self.editions.values() for w in (e.game.name, e.game.title)}

    def edition(self, words: str) -> Edition:
        """Like `edition_named`, but it refuses words that name no game."""
        if found := self.edition_named(words):
            return found
        titles = (edition.game.title for edition in self.editions.values())
        games = ", ".join(hint(f"'{fold(title)}'", title) for title in titles) or "keines"
        raise Refused(
            Code.UNKNOWN_GAME, f"Dieses Spiel gibt es hier nicht; zur Wahl stehen: {games}."
        )

    def title_of(self, game: str) -> str:
        """The title of the game with this name, or the name if no room plays it any more."""
        return self.editions[game].game.title if game in self.editions else game

    def home_of(self, game: AnyGame) -> GameRoom:
        """The first configured room in which one of the `editions` is played."""
        return next(room for room in self.configured if room.edition.game is game)

    def configure(self, configs: tuple[RoomConfig, ...], editions: Mapping[str, Edition]) -> None:
        """Set up the config's rooms. One that is gone from it stays until it is empty and idle."""
        former = {(r.id, r.edition.module): r for r in self.game_rooms() if not r.opened}
        for room in former.values():
            self._unregister(room)
        self.configured, self.editions = [], {}
        for config in configs:
            edition = editions[config.id]
            self.editions.setdefault(edition.game.name, edition)
            kept = former.pop((config.id, edition.module), None)
            room = kept or GameRoom(0, config.id, config.name, edition)
            room.number = len(self.configured) + 2
            if room.number >= _FIRST_OPENED_NUMBER:
                room.number = self._next_number()
            room.name, room.edition, room.temporary = config.name, edition, False
            room.description = config.description or edition.game.room_description
            self.configured.append(room)
            self._register(room)
        for room in former.values():
            self._make_temporary(room)
            self.closer.review(room)
        for room in self.game_rooms():
            if room.opened:
                room.edition = self.editions.get(room.edition.game.name, room.edition)

    def annex(self, edition: Edition, setup: GameSetup, id_: str = "") -> GameRoom:
        """Make a temporary room for a game that has none of its own, or none any more."""
        room = GameRoom(0, id_, _annex_name(edition, setup), edition)
        room.audience = setup.audience
        self._make_temporary(room)
        return room

    def rename_annex(self, room: GameRoom, is_theirs: IsTheirs) -> None:
        """Name an annex anew if its name has that of someone who has been erased from its game."""
        if (
            room.temporary
            and not room.opened
            and room.table
            and any(map(is_theirs, re.split("[, ]+", room.name)))
        ):
            self._unregister(room)
            room.name = _annex_name(room.edition, room.table.game.setup)
            self._register(room)

    def restore(self, opened: OpenedRoom, edition: Edition) -> GameRoom:
        room = GameRoom(opened.number, opened_room_id(opened.number), opened.name, edition)
        room.opened, room.temporary = opened, True
        self._last_number = max(self._last_number, opened.number)
        if opened.opener:
            self._opened_by[opened.opener] += 1
        if holder := self._by_number.get(opened.number):  # a config of very many rooms
            self._unregister(holder)
            holder.number = self._next_number()
            self._register(holder)
        self._register(room)
        return room

    def check_not_reserved(self, name: str, opener: Player) -> None:
        """Refuse a name for a new room that the server hands out itself, or that names a game."""
        key = _key(name).rstrip(".,!? ")
        if _NUMBERED_NAME.fullmatch(key):
            raise Refused(
                Code.BAD_NAME, "Dieser Raumname ließe sich mit einer Raumnummer verwechseln."
            )
        is_given = _GIVEN_NAME.fullmatch(key) and key != _key(f"Tisch von {opener.name}")
        if is_given or (key in self._games_by_word() and not self._taken(key)):
            raise Refused(Code.BAD_NAME, "Diesen Raumnamen vergibt nur der Server.")

    async def open(
        self, opener: Player, edition: Edition, name: str, invited: tuple[str, ...] | None = None
    ) -> GameRoom:
        """Open a room for a player. With `invited`, it is private."""
        limits = self._config.current.limits
        if 0 < limits.rooms <= len(self):
            raise Refused(Code.LIMIT_REACHED, "Das Haus hat keinen Platz für einen weiteren Raum.")
        limit = limits.rooms_per_player
        if 0 < limit <= self._opened_by[opener.identity]:
            raise Refused(
                Code.LIMIT_REACHED, f"Du hast schon so viele Räume offen wie erlaubt: {limit}."
            )
        address = opener.budget_key if opener.account is None else None
        if address and 0 < limit * limits.connections_per_address <= self._opened_by[address]:
            raise Refused(
                Code.LIMIT_REACHED, "Gäste von deiner Adresse haben zu viele Räume offen."
            )
        if name and self._taken(name):
            raise Refused(Code.NAME_TAKEN, "Einen Raum mit diesem Namen gibt es schon.")
        room_number = self._next_number()
        if not name:
            name = f"Tisch von {opener.name}"
            name = f"{name} ({room_number})" if self._taken(name) else name
        opened = OpenedRoom(
            room_number, name, edition.module, opener.identity, invited is not None, invited or ()
        )
        opened = replace(opened, after_game=self._tables.last_id)
        self._claimed.add(_key(name))
        try:
            await self._database.write(stored_rooms.save, opened)
        finally:
            self._claimed.discard(_key(name))
        room = self.restore(opened, edition)
        if address:
            self._guest_addresses[room] = address
            self._opened_by[address] += 1
        return room

    async def amend(self, room: Room, **changes: Any) -> None:
        """Change fields of an opened room."""
        await self.revise(room, partial(replace, **changes))

    async def revise(self, room: Room, change: Callable[[OpenedRoom], OpenedRoom]) -> None:
        """Change an opened room and save it.

        Changes run one at a time, since guests with a key change a room while its opener does.
        """
        async with self._revision_lock:
            if room.opened is None or self._by_number.get(room.number) is not room:
                raise Refused(Code.UNKNOWN_ROOM, "Dieser Raum wurde gerade geschlossen.")
            opened = change(room.opened)
            await self._database.write(stored_rooms.save, opened)
            room.opened = opened
            self.changed.publish(room)

    async def disown(self, identities: Collection[str], is_theirs: Callable[[str], bool]) -> None:
        """Take a person out of every room's opener, invitations and name."""
        for room in self.game_rooms():
            if (old := room.opened) is None:
                continue
            new = replace(old, invited=tuple(i for i in old.invited if i not in identities))
            new = replace(new, host=None if old.host in identities else old.host)
            named_after = _DEFAULT_NAME.fullmatch(old.name)
            if old.opener in identities or (named_after and is_theirs(named_after[1])):
                new = replace(new, opener="", name=f"Tisch {old.number}")
            if new != old and self._by_number.get(room.number) is room:
                self._unregister(room)
                self._release_quota(old.opener if not new.opener else None)
                room.opened, room.name = new, new.name
                self._register(room)
                await self._database.write(stored_rooms.save, new)

    def _taken(self, name: str) -> bool:
        return _key(name) in self._by_word or _key(name) in self._claimed

    def _next_number(self) -> int:
        self._last_number += 1
        while opened_room_id(self._last_number) in self._by_word:
            self._last_number += 1
        return self._last_number

    def _make_temporary(self, room: GameRoom) -> None:
        room.number = self._next_number()
        if not room.id or self._taken(room.id):
            room.id = opened_room_id(room.number)
        room.temporary = True
        self._register(room)

    def _register(self, room: Room) -> None:
        self._by_number[room.number] = room
        self._by_word[_key(room.id)] = room
        if not (room.opened and game_id_of(room.name)):  # 1.1.0 has stored such names
            self._by_word.setdefault(_key(room.name), room)
        self.changed.publish(room)

    def _unregister(self, room: Room) -> None:
        del self._by_number[room.number]
        for word in (_key(room.id), _key(room.name)):
            if self._by_word.get(word) is room:
                del self._by_word[word]

    def _close(self, room: GameRoom) -> None:
        self._unregister(room)
        self.closed.publish(room)
        self.changed.publish(room)
        if room.opened:
            self._release_quota(room.opened.opener)
            self._release_quota(self._guest_addresses.pop(room, None))
            self._database.write_behind(stored_rooms.delete, room.number)

    def _release_quota(self, owner: str | None) -> None:
        if owner:
            self._opened_by[owner] -= 1
            if not self._opened_by[owner]:
                del self._opened_by[owner]


def _key(words: str) -> str:
    return " ".join(fold(words).split())


def _only_match(words: str, known: Mapping[str, T]) -> T | None:
    """The one thing whose name begins so, or else has words that do: 'stube', 'merlin erben'."""
    key = _key(words)
    typed = key.replace("-", " ").split()

    def has_words(name: str) -> bool:
        parts = name.replace("-", " ").split()
        return all(len(word) > 2 and any(p.startswith(word) for p in parts) for word in typed)

    matches = {thing for name, thing in known.items() if name.startswith(key)}
    matches = matches or {thing for name, thing in known.items() if typed and has_words(name)}
    return matches.pop() if len(matches) == 1 else None
