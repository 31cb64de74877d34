"""The chronicle's rows. They hold no name, so an erased or voided game needs no change here."""

from collections.abc import Collection
from sqlite3 import Connection

from msgspec import Struct

from tafelrunde.features.chronicle.messages import ChronicleExport, Happening
from tafelrunde.features.tournaments import queries as tournaments
from tafelrunde.features.tournaments import scoring
from tafelrunde.store import accounts, archive
from tafelrunde.store.accounts import Account
from tafelrunde.store.editions import name_and_title
from tafelrunde.store.name_keys import name_key
from tafelrunde.store.standings import MAIN

_GAMES_KEPT = 50
_OTHERS_KEPT = 10


class Entry(Struct, frozen=True):
    happening: Happening
    names: frozenset[str]
    """The name keys of all whom it is about."""


def add_game(db: Connection, now: int, game_id: int) -> None:
    _add(db, now, "game", game_id, "", _GAMES_KEPT)


def add_tournament(db: Connection, now: int, id_: int) -> None:
    _add(db, now, "tournament", id_, "", _OTHERS_KEPT)


def note_leader(db: Connection, now: int, game: str, gainers: Collection[int | None]) -> None:
    """Note if one of the accounts that have just gained points has come to lead alone."""
    query = (
        "SELECT account, score FROM standings WHERE game = ? AND list = ?"
        " ORDER BY score DESC LIMIT 2"
    )
    best = db.execute(query, (game, MAIN)).fetchall()
    if not best or best[0][0] not in gainers or best[0][1] in [score for _, score in best[1:]]:
        return
    query = "SELECT subject FROM chronicle WHERE kind = 'leader' AND game = ? ORDER BY id DESC"
    if db.execute(query, (game,)).fetchone() != (best[0][0],):
        _add(db, now, "leader", best[0][0], game, 1)


def _add(db: Connection, now: int, kind: str, subject: int, game: str, kept: int) -> None:
    db.execute("INSERT INTO chronicle VALUES (NULL, ?, ?, ?, ?)", (now, kind, subject, game))
    db.execute(
        "DELETE FROM chronicle WHERE id IN (SELECT id FROM chronicle WHERE kind = ? AND game = ?"
        " ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (kind, game, kept),
    )


def load(db: Connection) -> list[Entry]:
    """What may be shown, the latest first. Of the same people's games only the last one is."""
    rows = db.execute("SELECT at, kind, subject, game FROM chronicle ORDER BY id DESC").fetchall()
    entries: dict[object, Entry] = {}
    for at, kind, subject, game in rows:
        if kind == "game":
            entry = _game(db, at, subject)
        elif kind == "tournament":
            entry = _tournament(db, at, subject)
        else:
            entry = _leader(db, at, subject, game)
        if entry and not any(_hides(db, key) for key in entry.names):
            same = entry.names if kind == "game" else subject
            entries.setdefault((kind, entry.happening.game, same), entry)
    return list(entries.values())


def _game(db: Connection, at: int, id_: int) -> Entry | None:
    game = archive.ended_game(db, id_)
    if not (game and game.result and game.result.winners) or game.setup.audience is not None:
        return None
    if db.execute("SELECT 1 FROM voided WHERE game_id = ?", (id_,)).fetchone():
        return None
    if (t := tournaments.load(db, game.setup.tournament or 0)) and t.private and not t.is_series:
        return None
    seated = list(zip(game.setup.seats, game.setup.entrants, strict=True))
    winners = [entrant.name for seat, entrant in seated if seat in game.result.winners]
    others = [entrant.name for seat, entrant in seated if seat not in game.result.winners]
    names = frozenset(name_key(entrant.name) for _, entrant in seated if entrant.level is None)
    return Entry(Happening("game", at, name_and_title(game.module)[0], id_, winners, others), names)


def _tournament(db: Connection, at: int, id_: int) -> Entry | None:
    t = tournaments.load(db, id_)
    winners = scoring.winner_names(t, tournaments.games(db, id_)) if t else []
    if not (t and winners):
        return None
    title = db.execute("SELECT 1 FROM titles WHERE tournament = ?", (id_,)).fetchone() is not None
    names = frozenset(name_key(name) for name in (*winners, t.named_by) if name)
    return Entry(Happening("tournament", at, t.game, id_, winners, (), t.name, title), names)


def _leader(db: Connection, at: int, account_id: int, game: str) -> Entry | None:
    """The entry, for as long as nobody is ahead of its account."""
    query = (
        "SELECT 1 FROM standings WHERE account = :own AND game = :game AND list = :list"
        " AND score = (SELECT max(score) FROM scores WHERE game = :game AND list = :list)"
    )
    leads = db.execute(query, {"own": account_id, "game": game, "list": MAIN}).fetchone()
    if not (leads and (account := accounts.by_id(db, account_id))):
        return None
    return Entry(
        Happening("leader", at, game, None, [account.name]), frozenset([name_key(account.name)])
    )


def _hides(db: Connection, key: str) -> bool:
    account = accounts.find(db, key)
    return account is not None and not account.settings.shows_visits


def export(db: Connection, account: Account) -> ChronicleExport:
    query = "SELECT game FROM chronicle WHERE kind = 'leader' AND subject = ?"
    return ChronicleExport([game for (game,) in db.execute(query, (account.id,))])


def delete(db: Connection, account: int) -> None:
    db.execute("DELETE FROM chronicle WHERE kind = 'leader' AND subject = ?", (account,))
