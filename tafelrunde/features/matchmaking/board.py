"""The hall's notice board: who is looking for a game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter

from tafelrunde.features.matchmaking.messages import GameSeeks, SeekPinned, describe_game
from tafelrunde.features.matchmaking.queries import Seek
from tafelrunde.features.matchmaking.terms import words_for
from tafelrunde.game import Text
from tafelrunde.house.pairing.entrants import usual_players
from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.session import Session
from tafelrunde.output.hints import hinted

MOST_LISTED = 40
_MOST_IN_THE_HALL = 5


@dataclass(eq=False)
class SeekBoard:
    _rooms: Rooms
    _following: Following

    def __post_init__(self) -> None:
        self.seeks: dict[int, Seek] = {}
        """The open seeks by id, the oldest first."""
        self._followed = self._following.add(self._followed_list)
        self._rooms.hall.boards.append(self.lines)

    def __iter__(self) -> Iterator[Seek]:
        return iter(self.seeks.values())

    def pin(self, seek: Seek) -> None:
        self.seeks[seek.id] = seek
        self._followed.changed()

    def unpin(self, seeks: Iterable[Seek]) -> None:
        for seek in seeks:
            self.seeks.pop(seek.id, None)
            self._followed.changed()

    def package(self, reader: Player) -> GameSeeks:
        return GameSeeks([seek.listed() for seek in islice(self._visible(reader), MOST_LISTED)])

    def lines(self, reader: Player, most: int = _MOST_IN_THE_HALL) -> Text:
        """The seeks as sentences. Seeks for a live game come first."""
        seeks = sorted(self._visible(reader), key=attrgetter("fern"))
        lines = [
            f"Du suchst {describe_game(self._rooms.title_of(seek.game), seek.terms, seek.players)}."
            if reader.entered_as(seek.seeker)
            else self.notice(seek).sentence(reader.name)
            for seek in seeks[:most]
        ]
        if seeks[most:]:
            lines.append(hinted(f"Dazu {len(seeks) - most} weitere.", "; 'suche' zeigt mehr."))
        return lines

    def notice(self, seek: Seek) -> SeekPinned:
        edition = self._rooms.editions.get(seek.game)
        usual = edition is not None and seek.players == usual_players(edition.game)
        join = " ".join(
            ["suche", seek.game, *[str(seek.players)] * (not usual), *words_for(seek.options)]
        )
        join += " mit programmen" * seek.seeker.script
        return SeekPinned(seek.listed(), self._rooms.title_of(seek.game), join)

    def _visible(self, reader: Player) -> Iterator[Seek]:
        return (seek for seek in self if not reader.ignores(seek.seeker.name))

    async def _followed_list(self, session: Session, player: Player) -> GameSeeks:
        return self.package(player)
