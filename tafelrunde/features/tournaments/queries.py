"""Tournaments, their games' outcomes, and the titles that they give."""

from collections.abc import Iterator, Sequence
from functools import partial
from sqlite3 import Connection

import msgspec
from msgspec.structs import replace

from tafelrunde.features.tournaments import scoring
from tafelrunde.features.tournaments.messages import Title, TournamentsExport
from tafelrunde.features.tournaments.model import Games, SeatResult, Tournament, TournamentGame
from tafelrunde.game import Result
from tafelrunde.play.match import Match
from tafelrunde.play.record import Ending
from tafelrunde.store import credits
from tafelrunde.store.accounts import Account
from tafelrunde.store.database import Change, together
from tafelrunde.store.erasure import IsTheirs, nameless
from tafelrunde.store.standings import MAIN
from tafelrunde.store.unfinished import GameSetup

FIELD_FOR_A_TITLE = 3

_decode = msgspec.json.Decoder(Tournament).decode
_decode_outcome = msgspec.json.Decoder(tuple[SeatResult, ...]).decode


def last_id(db: Connection) -> int:
    last: int = db.execute("SELECT coalesce(max(id), 0) FROM tournaments").fetchone()[0]
    return last


def _load_all(db: Connection) -> Iterator[Tournament]:
    return (_decode(text) for (text,) in db.execute("SELECT tournament FROM tournaments"))


def load_open(db: Connection) -> list[Tournament]:
    query = "SELECT tournament FROM tournaments WHERE phase IN ('signup', 'running') ORDER BY id"
    return [_decode(text) for (text,) in db.execute(query)]


def latest_over(db: Connection, most: int) -> list[Tournament]:
    """The latest tournaments that are over, without those that never began."""
    rows = db.execute(
        "SELECT tournament FROM tournaments WHERE phase = 'over'"
        " AND id IN (SELECT tournament FROM tournament_games) ORDER BY id DESC LIMIT ?",
        (most,),
    )
    return [_decode(text) for (text,) in rows]


def load(db: Connection, id_: int) -> Tournament | None:
    row = db.execute("SELECT tournament FROM tournaments WHERE id = ?", (id_,)).fetchone()
    return _decode(row[0]) if row else None


def games(db: Connection, id_: int) -> Games:
    rows = db.execute(
        "SELECT pairing, game_id, outcome, game_id IN voided FROM tournament_games"
        " WHERE tournament = ?",
        (id_,),
    )
    return {
        pairing: TournamentGame(
            game_id, _decode_outcome(outcome) if outcome else None, bool(voided)
        )
        for pairing, game_id, outcome, voided in rows
    }


def save(db: Connection, tournament: Tournament) -> None:
    query = "SELECT 1 FROM tournaments WHERE id = ? AND phase = 'over'"
    was_over = db.execute(query, (tournament.id,)).fetchone()
    row = (tournament.id, tournament.phase, msgspec.json.encode(tournament).decode())
    db.execute("INSERT OR REPLACE INTO tournaments VALUES (?, ?, ?)", row)
    if not was_over:
        award_titles(db, tournament)


def pause_live(db: Connection) -> None:
    """Have the running live tournaments wait for their players. A series' game waits by itself."""
    for t in load_open(db):
        if t.phase == "running" and not t.fern and not (t.is_series and t.in_mid_round):
            save(db, replace(t, paused=True, paused_until=None, ready=(), round_ends=None))


def add_game(db: Connection, id_: int, pairing: int, game_id: int) -> None:
    db.execute("INSERT INTO tournament_games VALUES (?, ?, ?, NULL)", (id_, pairing, game_id))


def set_outcome(db: Connection, game_id: int, outcome: Sequence[SeatResult]) -> None:
    """Store a game's outcome, unless it has one already."""
    row = (msgspec.json.encode(outcome).decode(), game_id)
    db.execute("UPDATE tournament_games SET outcome = ? WHERE game_id = ? AND outcome IS NULL", row)


def award_titles(db: Connection, tournament: Tournament) -> None:
    """Give a finished tournament's titles afresh, since a voided game may change who has won."""
    if tournament.phase != "over":
        return
    db.execute("DELETE FROM titles WHERE tournament = ?", (tournament.id,))
    if not gives_title(db, tournament):
        return
    for winner in scoring.winners(tournament, games(db, tournament.id)):
        row = (tournament.id, tournament.players[winner].entrant.account)
        db.execute("INSERT INTO titles SELECT id, ? FROM accounts WHERE id = ? AND NOT script", row)


def gives_title(db: Connection, t: Tournament) -> bool:
    """Whether enough accounts have each finished a game of it that counts on the main list."""
    if not t.needs_field:
        return True
    query = "SELECT credits FROM tournament_games JOIN credits USING (game_id) WHERE tournament = ?"
    given = (credit for (text,) in db.execute(query, (t.id,)) for credit in credits.decode(text))
    field = {c.account for c in given if c.list == MAIN and not c.placing.left}
    return len(field) >= FIELD_FOR_A_TITLE and not t.is_series


def titles(db: Connection, account: int) -> list[Title]:
    """The tournaments that an account has won, the latest first."""
    rows = db.execute(
        "SELECT id, json_extract(t.tournament, '$.name'), json_extract(t.tournament, '$.game'),"
        " json_array_length(t.tournament, '$.players') FROM titles"
        " CROSS JOIN tournaments AS t ON id = titles.tournament WHERE account = ? ORDER BY id DESC",
        (account,),
    )
    return [Title(*row) for row in rows]


def ids_naming(db: Connection, is_theirs: IsTheirs) -> list[int]:
    """The tournaments that name a person. It reads every row, so it is for `Database.scan`."""
    return [each.id for each in _load_all(db) if anonymised(each, is_theirs) != each]


def anonymised(t: Tournament, is_theirs: IsTheirs) -> Tournament:
    """The tournament with a person's name taken out.

    It also withdraws them, since only the tournament knows of a guest who has gone.
    """
    for number, player in reversed(list(enumerate(t.players))):
        if is_theirs(player.entrant.name):
            renamed = replace(player, entrant=nameless(player.entrant, number + 1))
            t = replace(t, players=(*t.players[:number], renamed, *t.players[number + 1 :]))
            t = t if t.phase == "over" else t.without(number)
    if t.organiser and is_theirs(t.organiser.name):
        t = replace(t, organiser=None)
    if t.named_by and is_theirs(t.named_by):
        t = replace(t, name="ohne Namen", named_by=None)
    return t


def outcome_change(setup: GameSetup, match: Match, ending: Ending, result: Result | None) -> Change:
    """What the end of any game stores for its tournament, if it has one."""
    if setup.tournament is None:
        return together
    outcome = scoring.outcome_of(setup, match, ending, result)
    return partial(set_outcome, game_id=setup.id, outcome=outcome)


def export(db: Connection, account: Account) -> TournamentsExport:
    identity = account.identity
    own = [
        t.id
        for t in _load_all(db)
        if identity in (*t.invited, *t.barred, *(person.identity for person in t.people()))
    ]
    return TournamentsExport(titles(db, account.id), own)


def delete_titles(db: Connection, account: int) -> None:
    db.execute("DELETE FROM titles WHERE account = ?", (account,))
