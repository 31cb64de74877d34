"""Stored analyses, the mistakes that are left to practise, and streaks of puzzles."""

import zlib
from datetime import date
from sqlite3 import Connection

import msgspec

from tafelrunde.features.learning.messages import AnalysedGame, LearningExport, Streak
from tafelrunde.play.analysis.results import Analysis
from tafelrunde.store import accounts, archive
from tafelrunde.store.accounts import Account

GAMES_TO_PRACTISE = 20

_decode_steps = msgspec.json.Decoder(list[int]).decode


def load(db: Connection, game_id: int) -> Analysis | None:
    row = db.execute("SELECT analysis FROM analyses WHERE game_id = ?", (game_id,)).fetchone()
    return msgspec.json.decode(zlib.decompress(row[0]), type=Analysis) if row else None


def save(db: Connection, game: str, analysis: Analysis) -> None:
    # The seats are read here, since the game may have been pruned or a player erased meanwhile.
    setup = archive.setup_of(db, analysis.id)
    if setup is None:
        return
    packed = zlib.compress(msgspec.json.encode(analysis))
    db.execute("INSERT OR IGNORE INTO analyses VALUES (?, ?)", (analysis.id, packed))
    identity_at = {s: e.identity for s, e in zip(setup.seats, setup.entrants, strict=True)}
    for player in analysis.players:
        if identity := identity_at[player.seat]:
            steps = [mistake.step for mistake in analysis.mistakes if mistake.seat == player.seat]
            sums = player.luck, player.lost, player.choices
            row = identity, analysis.id, game, *sums, msgspec.json.encode(steps).decode()
            db.execute("INSERT OR IGNORE INTO analysed_seats VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def unsolved(db: Connection, identity: str) -> dict[int, list[int]]:
    """By game, the latest first, the steps of a person's mistakes that are left to practise."""
    rows = db.execute(
        "SELECT game_id, unsolved FROM analysed_seats WHERE identity = ? AND unsolved != '[]'"
        " ORDER BY game_id DESC LIMIT ?",
        (identity, GAMES_TO_PRACTISE),
    )
    return {game_id: _decode_steps(steps) for game_id, steps in rows}


def mark_solved(db: Connection, identity: str, game_id: int, step: int) -> None:
    db.execute(
        "UPDATE analysed_seats"
        " SET unsolved = (SELECT json_group_array(value) FROM json_each(unsolved) WHERE value != ?)"
        " WHERE identity = ? AND game_id = ?",
        (step, identity, game_id),
    )


def streak(db: Connection, account: int, game: str, day: date) -> tuple[int, bool]:
    """The streak as it stands on this day, and whether that day's puzzle has been answered."""
    query = "SELECT day, streak FROM puzzle_streaks WHERE account = ? AND game = ?"
    last, days = db.execute(query, (account, game)).fetchone() or (0, 0)
    return days if last >= day.toordinal() - 1 else 0, last >= day.toordinal()


def answer_puzzle(db: Connection, account: int, game: str, day: date, right: bool) -> int:
    """Count the first answer to a day's puzzle, and give the streak."""
    days, answered = streak(db, account, game, day)
    if answered:
        return days
    row = {"account": account, "game": game, "day": day.toordinal(), "days": (days + 1) * right}
    db.execute(
        "INSERT INTO puzzle_streaks SELECT id, :game, :day, :days, :days FROM accounts"
        " WHERE id = :account"
        " ON CONFLICT DO UPDATE SET day = :day, streak = :days, best = max(best, :days)",
        row,
    )
    return (days + 1) * right


def export(db: Connection, account: Account) -> LearningExport:
    query = "SELECT game_id, luck, lost, choices, unsolved FROM analysed_seats WHERE identity = ?"
    analysed = [
        AnalysedGame(id_, luck, lost, choices, _decode_steps(steps))
        for id_, luck, lost, choices, steps in db.execute(query, (account.identity,))
    ]
    query = "SELECT game, day, streak, best FROM puzzle_streaks WHERE account = ?"
    streaks = [
        Streak(game, date.fromordinal(day).isoformat(), days, best)
        for game, day, days, best in db.execute(query, (account.id,))
    ]
    return LearningExport(analysed, streaks)


def delete(db: Connection, account: int) -> None:
    db.execute("DELETE FROM analysed_seats WHERE identity = ?", (accounts.identity(db, account),))
    db.execute("DELETE FROM puzzle_streaks WHERE account = ?", (account,))
