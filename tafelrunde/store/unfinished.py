"""Games that are not over: sign-ups and running games. The table `rounds` holds them.

Each action is a row at the end of the journal, so a commit for many tables touches few pages. Now
and then a checkpoint stores a game's whole log, and its rows are then spent. The journal keeps only
its latest rows; of the older ones, those not yet spent go to the stragglers. The actions of a
parked game go there at once, since only the stragglers can be looked up by game.
"""

from collections import defaultdict
from collections.abc import Sequence
from sqlite3 import Connection
from typing import Literal

import msgspec
from msgspec import Struct

from tafelrunde.game import Level
from tafelrunde.play.edition import Edition
from tafelrunde.play.record import Action, Proxy
from tafelrunde.store import editions
from tafelrunde.store.rows import insert

JournalEntry = tuple[int, int, bytes]
"""The game's id, the action's `seq`, and the action as a line of the log."""

ROWS_AT_ONCE = 128
JOURNAL_ROWS = 100_000
"""The rows that the journal keeps: enough for 3,000 tables from one checkpoint to the next."""

_UNSPENT = (
    "journal CROSS JOIN rounds INDEXED BY rounds_logged"
    " ON rounds.id = journal.round AND seq > logged"
)

_AWAKE = "SELECT id FROM rounds INDEXED BY rounds_logged WHERE id NOT IN (SELECT round FROM parked)"

Tempo = Literal["langsam", "normal", "schnell", "sofort"]
ClockKind = Literal["schnell", "standard", "gemuetlich", "fern"]
USUAL_DAYS = 3


class _LogLine(Struct, array_like=True, gc=False):
    seat: int
    line: str
    chance: tuple[int, ...]
    by: Proxy | None = None


_LOG_LINES = msgspec.json.Decoder(_LogLine)


class Entrant(Struct, frozen=True, omit_defaults=True):
    """Someone who is signed up or seated: an account, a guest or a bot."""

    name: str
    role: str = ""
    account: int | None = None
    guest_code_hash: str | None = None
    level: Level | None = None
    brought_by: str | None = None
    """For a bot that is signed up, the identity of who has fetched it."""
    skill: tuple[float, float] | None = None
    """For an account that is erased in mid-game: its skill, against which the others are rated."""
    script: bool = False
    """Whether the account is marked as a script. In a game: whether it was at the start."""

    @property
    def identity(self) -> str | None:
        """The person's identity, or None for a bot."""
        return None if self.level else identity_of(self.account, self.guest_code_hash)


def identity_of(account: int | None, guest_code_hash: str | None) -> str:
    """The string that tells a person from earlier or later namesakes. Rooms store it.

    A guest who makes an account keeps theirs. `accounts.IDENTITY` says the same in SQL.
    """
    return f"account {account}" if account and not guest_code_hash else f"guest {guest_code_hash}"


class TimeControl(Struct, frozen=True):
    """How long after a question a player is warned, and how long until they are removed."""

    warn_seconds: int | float
    kick_seconds: int | float
    """Whole seconds stay an `int`, since scripts get them in `idle_warning`."""
    most_actions: int = 0
    """A game that gets longer ends without a result. 0 is no limit."""


class TableOptions(Struct, frozen=True, omit_defaults=True):
    """What a table's host chooses."""

    clock: ClockKind = "standard"
    days: int = USUAL_DAYS
    """The days allowed for a move while the game is parked."""
    tempo: Tempo = "normal"
    stand_in: bool = False
    series: int = 1
    """How many games the table plays."""
    rated: bool = True

    @property
    def needs_stand_in(self) -> bool:
        """Whether it is a live series, in which all would otherwise wait for one who has gone."""
        return self.series > 1 and self.clock != "fern"

    @property
    def has_stand_in(self) -> bool:
        return self.stand_in or self.needs_stand_in

    @property
    def terms(self) -> tuple[int | None, int, bool]:
        """What a person must have agreed to: any days for a move, how many games, and the stake."""
        return self.days if self.clock == "fern" else None, self.series, self.rated


class Word(Struct, frozen=True):
    """What a player has mixed into the dice."""

    name: str
    """Who has mixed it in. Empty once the game has started."""
    text: str


class GameSetup(Struct, frozen=True, omit_defaults=True):
    id: int
    room: str
    """The id of the room in which a restart shows it again."""
    seed: bytes
    entrants: tuple[Entrant, ...] = ()
    words: tuple[Word, ...] = ()
    seats: tuple[int, ...] = ()
    """The seat of each entrant, once the game has started."""
    started: int | None = None
    clock: TimeControl | None = None
    """The time control, set at the start. A game stored without one takes the config's."""
    options: TableOptions = TableOptions()
    host: str | None = None
    """The host's identity, for a sign-up in a room without an opener. None is the first person."""
    audience: tuple[str, ...] | None = None
    """For a game from a private room, the identities that may watch it in any other room."""
    tournament: int | None = None
    unasked: tuple[str, ...] = ()
    """The identities of those whom another's `revanche` has signed up, until they agree."""
    reseeds: tuple[bytes, ...] = ()
    """The new seed that each restore has given it."""
    unrated: bool = False
    """Whether it counts for nobody: by its options, or since a restore may have shown its hands."""
    uncounted: tuple[int, ...] = ()
    """Once it is over: the seats for which it counts neither way."""
    seconds_used: tuple[tuple[int, float], ...] = ()
    """In a tournament: seats, each with how long the table has waited for that seat alone."""
    slow: int | None = None
    """The seat that ranks last among the people, for using up a tournament round's time."""

    @property
    def is_against_bots(self) -> bool:
        """Whether one person plays, and all others are bots."""
        return 1 == sum(entrant.level is None for entrant in self.entrants) < len(self.entrants)

    @property
    def seeds(self) -> tuple[bytes, ...]:
        """All of its seeds. The last is the one in use."""
        return (self.seed, *self.reseeds)

    @property
    def people_seats(self) -> list[int]:
        return [seat for seat, e in zip(self.seats, self.entrants, strict=True) if not e.level]


decode = msgspec.json.Decoder(GameSetup).decode


class StoredGame(Struct, frozen=True):
    setup: GameSetup
    edition: editions.StoredEdition
    log: bytes
    """The actions up to the checkpoint."""
    checkpoint: bytes | None
    journal: bytes
    """The actions since the checkpoint."""


def log_line(seat: int, line: str, chance: tuple[int, ...], by: Proxy | None = None) -> bytes:
    return msgspec.json.encode((seat, line, chance, by) if by else (seat, line, chance)) + b"\n"


def actions_of(log: bytes) -> list[Action]:
    return [Action(*msgspec.structs.astuple(line)) for line in _LOG_LINES.decode_lines(log)]


def last_id(db: Connection) -> int:
    row = db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'rounds'").fetchone()
    return row[0] if row else 0


def save(db: Connection, setup: GameSetup, edition: Edition) -> None:
    """Store a game that has no actions yet."""
    row = (setup.id, editions.keep(db, edition), msgspec.json.encode(setup).decode())
    db.execute("INSERT OR REPLACE INTO rounds (id, edition, round) VALUES (?, ?, ?)", row)


def save_sign_ups(db: Connection, sign_ups: Sequence[tuple[GameSetup, Edition]]) -> None:
    """Store these sign-ups, and delete those that have no entrants."""
    for setup, edition in sign_ups:
        if setup.entrants:
            save(db, setup, edition)
        else:
            delete(db, setup.id)


def amend(db: Connection, setup: GameSetup) -> None:
    """Replace the setup of a stored game, and leave its actions alone."""
    row = (msgspec.json.encode(setup).decode(), setup.id)
    db.execute("UPDATE rounds SET round = ? WHERE id = ?", row)


def append(db: Connection, entries: Sequence[JournalEntry]) -> None:
    for start in range(0, len(entries), ROWS_AT_ONCE):
        insert(db, "journal (round, seq, entry)", entries[start : start + ROWS_AT_ONCE])


def append_parked(db: Connection, entry: JournalEntry) -> None:
    db.execute("INSERT OR REPLACE INTO stragglers VALUES (?, ?, ?)", entry)


def trim_journal(db: Connection) -> None:
    (last_old,) = db.execute("SELECT max(id) - ? FROM journal", (JOURNAL_ROWS,)).fetchone()
    db.execute(
        f"INSERT OR REPLACE INTO stragglers SELECT journal.round, seq, entry FROM {_UNSPENT}"
        " WHERE journal.id <= ? ORDER BY journal.id",
        (last_old,),
    )
    db.execute("DELETE FROM journal WHERE id <= ?", (last_old,))


def checkpoint(db: Connection, game_id: int, seq: int, log: bytes, snapshot: bytes) -> None:
    row = (log, seq, snapshot, game_id)
    db.execute("UPDATE rounds SET log = ?, logged = ?, checkpoint = ? WHERE id = ?", row)
    db.execute("DELETE FROM stragglers WHERE round = ? AND seq <= ?", (game_id, seq))


def delete(db: Connection, game_id: int) -> None:
    db.execute("DELETE FROM rounds WHERE id = ?", (game_id,))
    for table in ("stragglers", "parked", "seats"):
        db.execute(f"DELETE FROM {table} WHERE round = ?", (game_id,))


def load(db: Connection) -> list[StoredGame]:
    """Load all sign-ups and running games, except the parked ones."""
    journals: defaultdict[int, dict[int, bytes]] = defaultdict(dict)
    # A commit that was reported as failed may have reached the disk, so a seq's last row counts.
    for game_id, seq, _, entry in db.execute(
        f"SELECT round, seq, 0, entry FROM stragglers WHERE round IN ({_AWAKE}) UNION ALL"
        f" SELECT journal.round, seq, journal.id, entry FROM {_UNSPENT} ORDER BY 1, 2, 3"
    ):
        journals[game_id][seq] = entry
    known = editions.load_all(db)
    rows = db.execute(
        f"SELECT id, round, edition, log, checkpoint FROM rounds WHERE id IN ({_AWAKE}) ORDER BY id"
    )
    return [
        StoredGame(decode(setup), known[edition], log, snapshot, b"".join(journals[id_].values()))
        for id_, setup, edition, log, snapshot in rows
    ]


def load_parked(db: Connection, game_id: int) -> StoredGame:
    """Load a parked game. Use a transaction, or a checkpoint may come between the two reads."""
    setup, log, snapshot, *edition = db.execute(
        "SELECT round, log, checkpoint, module, version, settings"
        " FROM rounds JOIN editions ON editions.id = edition WHERE rounds.id = ?",
        (game_id,),
    ).fetchone()
    entries = db.execute("SELECT entry FROM stragglers WHERE round = ? ORDER BY seq", (game_id,))
    journal = b"".join(entry for (entry,) in entries)
    return StoredGame(decode(setup), editions.StoredEdition(*edition), log, snapshot, journal)
