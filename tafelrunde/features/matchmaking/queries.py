"""Games that somebody has asked for and that have not begun: seeks and challenges."""

from collections.abc import Iterable, Sequence
from sqlite3 import Connection

import msgspec
from msgspec import Struct

from tafelrunde.features.matchmaking.messages import (
    ChallengeStatus,
    GameChallenge,
    ListedSeek,
    MatchmakingExport,
    Terms,
)
from tafelrunde.store.accounts import Account
from tafelrunde.store.unfinished import Entrant, TableOptions


class _Wish(Struct, frozen=True, kw_only=True):
    id: int
    game: str
    fern: bool
    expires: float
    """When it lapses, in Unix time."""
    chosen: TableOptions | None = None
    """Database format 3 has stored no terms but `fern`."""

    @property
    def options(self) -> TableOptions:
        return self.chosen or TableOptions(clock="fern" if self.fern else "standard")

    @property
    def terms(self) -> Terms:
        return Terms.of(self.options)


class Seek(_Wish, frozen=True, kw_only=True):
    seeker: Entrant
    players: int
    with_scripts: bool = False
    """Whether the seeker would play against an account that is marked as a script."""

    def listed(self) -> ListedSeek:
        return ListedSeek(
            self.seeker.name,
            self.game,
            self.players,
            self.fern,
            self.terms,
            self.seeker.script,
            self.with_scripts,
        )


class Challenge(_Wish, frozen=True, kw_only=True):
    people: tuple[Entrant, ...]
    """The people who are to play, the challenger first."""
    undecided: tuple[Entrant, ...]
    made: float = 0
    bots: tuple[Entrant, ...] = ()
    private: bool = False
    """These two are taken over from the game or the room that has led to it."""

    def is_like(self, game: str, options: TableOptions, people: Iterable[Entrant]) -> bool:
        identities = [{entrant.identity for entrant in some} for some in (self.people, people)]
        return (self.game, self.options, identities[0]) == (game, options, identities[1])

    def includes(self, person: Entrant) -> bool:
        return any(entrant.identity == person.identity for entrant in self.people)

    def awaits(self, person: Entrant) -> bool:
        return any(entrant.identity == person.identity for entrant in self.undecided)

    def package(self, status: ChallengeStatus, game_id: int | None = None) -> GameChallenge:
        names = [entrant.name for entrant in (*self.people, *self.bots)]
        undecided = [entrant.name for entrant in self.undecided]
        return GameChallenge(
            names[0], self.game, names, status, self.fern, undecided, game_id, self.id, self.terms
        )


def load_seeks(db: Connection) -> list[Seek]:
    rows = db.execute("SELECT seek FROM seeks ORDER BY id")
    return [msgspec.json.decode(text, type=Seek) for (text,) in rows]


def save_seek(db: Connection, seek: Seek) -> None:
    row = (seek.id, msgspec.json.encode(seek).decode())
    db.execute("INSERT OR REPLACE INTO seeks VALUES (?, ?)", row)


def delete_seeks(db: Connection, ids: Sequence[int]) -> None:
    for id_ in ids:
        db.execute("DELETE FROM seeks WHERE id = ?", (id_,))


def load_challenges(db: Connection) -> list[Challenge]:
    rows = db.execute("SELECT challenge FROM challenges ORDER BY id")
    return [msgspec.json.decode(text, type=Challenge) for (text,) in rows]


def save_challenge(db: Connection, challenge: Challenge) -> None:
    row = (challenge.id, msgspec.json.encode(challenge).decode())
    db.execute("INSERT OR REPLACE INTO challenges VALUES (?, ?)", row)


def delete_challenge(db: Connection, id_: int) -> None:
    db.execute("DELETE FROM challenges WHERE id = ?", (id_,))


def export(db: Connection, account: Account) -> MatchmakingExport:
    seeks = [seek for seek in load_seeks(db) if seek.seeker.account == account.id]
    challenges = [c for c in load_challenges(db) if account.id in (e.account for e in c.people)]
    return MatchmakingExport([s.listed() for s in seeks], [c.package("open") for c in challenges])
