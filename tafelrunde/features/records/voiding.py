"""Taking back what a finished game has given.

Ratings build on each other, so every later game that the voided one has touched is rated again.
That may be many, so `plan` does it while only reading, and `carry_out` catches up and writes.
"""

from sqlite3 import Connection

from msgspec import Struct
from msgspec.structs import replace

from tafelrunde.features.records import history
from tafelrunde.features.records.history import GameSummary
from tafelrunde.features.tournaments import queries as tournaments
from tafelrunde.store import careers, credits, standings
from tafelrunde.store.credits import Credit
from tafelrunde.store.placings import placing_of
from tafelrunde.store.ratings import Skill
from tafelrunde.store.standings import MAIN, SOLO


class Plan(Struct):
    summary: GameSummary
    credits: list[Credit]
    skills: dict[int, Skill] = {}
    """The skill of each account that is touched, as it would be without the game."""
    rewritten: list[tuple[str, int]] = []
    """The rows of later games, whose skills before the game have changed."""
    read_up_to: int | None = None
    """The last row of `credits` read. None for a game too old to have one, whose ratings stay."""


def plan(db: Connection, summary: GameSummary) -> Plan:
    query = "SELECT id, credits FROM credits WHERE game_id = ?"
    row = db.execute(query, (summary.setup.id,)).fetchone()
    if row is None:
        return Plan(summary, _as_format_2_gave(summary))
    given = credits.decode(row[1])
    skills = {credit.account: credit.skill or Skill() for credit in given if credit.rated_against}
    planned = Plan(summary, given, skills, read_up_to=row[0])
    _rate_later_games(db, planned)
    return planned


def carry_out(db: Connection, planned: Plan) -> None:
    summary, game_id = planned.summary, planned.summary.setup.id
    if not history.mark_voided(db, game_id):
        return
    _rate_later_games(db, planned)
    for credit in planned.credits:
        rated = bool(credit.rated_against)
        standings.take_back(
            db, summary.game, summary.ended, credit.account, credit.list, credit.placing, rated
        )
        careers.take_back(db, summary.game, credit.account, credit.placing)
    standings.set_skills(db, summary.game, planned.skills)
    db.executemany("UPDATE credits SET credits = ? WHERE id = ?", planned.rewritten)
    db.execute("DELETE FROM credits WHERE game_id = ?", (game_id,))
    db.execute("DELETE FROM meetings WHERE game_id = ?", (game_id,))
    if tournament := tournaments.load(db, summary.setup.tournament or 0):
        tournaments.award_titles(db, tournament)


def _rate_later_games(db: Connection, planned: Plan) -> None:
    skills = planned.skills
    if not skills:
        return
    query = "SELECT id, credits FROM credits WHERE id > ? AND game = ? ORDER BY id"
    for row_id, text in db.execute(query, (planned.read_up_to, planned.summary.game)).fetchall():
        planned.read_up_to, given = row_id, credits.decode(text)
        if any(credit.account in skills for credit in given):
            given = [replace(c, skill=skills.get(c.account, c.skill)) for c in given]
            planned.rewritten.append((credits.encode(given), row_id))
            skills.update(credits.skills_after(given))


def _as_format_2_gave(summary: GameSummary) -> list[Credit]:
    seated = zip(summary.setup.seats, summary.setup.entrants, strict=True)
    seat_of = {entrant.account: seat for seat, entrant in seated if entrant.account is not None}
    list_, result = SOLO if len(seat_of) == 1 else MAIN, summary.result
    return [Credit(a, list_, placing_of(result, seat)) for a, seat in seat_of.items() if result]
