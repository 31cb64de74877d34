"""What each finished game has given its accounts, kept so that it can be taken back."""

from collections.abc import Collection, Mapping, Sequence
from sqlite3 import Connection

import msgspec
from msgspec import Struct

from tafelrunde.store import ratings, standings
from tafelrunde.store.placings import Placing
from tafelrunde.store.ratings import Skill
from tafelrunde.store.rows import insert, marks
from tafelrunde.store.standings import MAIN, SCRIPTS, SOLO

GAMES_A_DAY = 10
LEFT_GAMES_A_DAY = 1
"""In how many games one account can gain from another, and in how many that the other left."""
_DAY_SECONDS = 86400


class Credit(Struct, frozen=True, array_like=True):
    account: int
    list: str
    placing: Placing
    capped: bool = False
    """Whether it is on the solo list because of the limit on gains from one opponent."""
    skill: Skill | None = None
    """The account's skill before the game."""
    rated_against: tuple[int, ...] = ()


class Award(Struct, frozen=True):
    """What a game has done for one account, as players are told."""

    list: str
    placing: Placing
    capped: bool
    rating: int | None
    """The rating after the game. None if the game has left it alone."""
    rating_change: int | None


decode = msgspec.json.Decoder(list[Credit]).decode


def encode(credits: Sequence[Credit]) -> str:
    return msgspec.json.encode(credits).decode()


def award(
    db: Connection,
    game_id: int,
    game: str,
    placings: Mapping[int, Placing],
    existing: Collection[int],
    erased: Mapping[int, Skill],
    ended: int,
    scripts: Collection[int],
) -> dict[int, Award]:
    """Put a game on the lists, and return what each of the `existing` accounts has got.

    The placings go by account. One that is gone counts with the skill that it had when `erased`.
    For the others, the accounts of `scripts` count as bots do.
    """
    people = {account: placing for account, placing in placings.items() if account not in scripts}
    if len(people) < 2:
        credits = [
            Credit(account, SOLO, people[account]) for account in people if account in existing
        ]
    else:
        credits = _contested(db, game_id, game, people, existing, erased, ended)
    credits += (Credit(a, SCRIPTS, placings[a]) for a in existing if a in scripts)
    given = [credit for credit in credits if credit.account in existing]
    standings.add_points(db, game, ended, [(c.account, c.list, c.placing) for c in given])
    skills = {a: skill for a, skill in skills_after(credits).items() if a in existing}
    standings.add_ratings(db, game, [(a, placings[a].won, skill) for a, skill in skills.items()])
    row = (game_id, game, encode(credits))
    db.execute("INSERT INTO credits (game_id, game, credits) VALUES (?, ?, ?)", row)
    return _awards(given, skills)


def awarded(db: Connection, game_id: int) -> dict[int, Award] | None:
    """What a finished game has given, by account. None if nothing is stored of that."""
    row = db.execute("SELECT credits FROM credits WHERE game_id = ?", (game_id,)).fetchone()
    credits = decode(row[0]) if row else []
    return _awards(credits, skills_after(credits)) if credits else None


def _awards(credits: Sequence[Credit], skills: Mapping[int, Skill]) -> dict[int, Award]:
    awards = {}
    for credit in credits:
        rating = skills[credit.account].rating if credit.account in skills else None
        change = None if rating is None else rating - (credit.skill or Skill()).rating
        awards[credit.account] = Award(credit.list, credit.placing, credit.capped, rating, change)
    return awards


def skills_after(credits: Sequence[Credit]) -> dict[int, Skill]:
    """The new skill of each rated account, from a game of itself and its `rated_against`."""
    games: dict[frozenset[int], dict[int, Skill]] = {}
    skills = {}
    for credit in credits:
        if credit.rated_against:
            group = frozenset((credit.account, *credit.rated_against))
            if group not in games:
                games[group] = _rate([other for other in credits if other.account in group])
            skills[credit.account] = games[group][credit.account]
    return skills


def _rate(credits: Sequence[Credit]) -> dict[int, Skill]:
    after = ratings.after_game([c.skill or Skill() for c in credits], [c.placing for c in credits])
    return {credit.account: skill for credit, skill in zip(credits, after, strict=True)}


def _contested(
    db: Connection,
    game_id: int,
    game: str,
    placings: Mapping[int, Placing],
    existing: Collection[int],
    erased: Mapping[int, Skill],
    ended: int,
) -> list[Credit]:
    """The credits for a game of several accounts.

    A leaver is rated against everyone. The others gain only from opponents not yet used up.
    """
    used_up = _used_up(db, placings, ended)
    skills = {**erased, **standings.skills(db, game, list(placings))}
    rated = not all(placing.left for placing in placings.values())
    credits, meetings = [], []
    for account, placing in placings.items():
        others = [other for other in placings if other != account]
        counted = [o for o in others if placing.left or (account, o) not in used_up]
        if account in existing and not placing.left:
            meetings += [
                (account, other, game_id, ended, placings[other].left) for other in counted
            ]
        capped = not counted
        against = tuple(counted if rated else ())
        list_ = SOLO if capped else MAIN
        credits.append(Credit(account, list_, placing, capped, skills.get(account), against))
    insert(db, "meetings", meetings)
    return credits


def _used_up(db: Connection, placings: Mapping[int, Placing], now: int) -> set[tuple[int, int]]:
    """The pairs in which the first account may gain nothing more from the second in this game."""
    db.execute("DELETE FROM meetings WHERE ended <= ?", (now - _DAY_SECONDS,))
    accounts = marks(len(placings))
    counts = db.execute(
        "SELECT account, other, count(*), sum(other_left) FROM meetings"
        f" WHERE account IN ({accounts}) AND other IN ({accounts}) GROUP BY account, other",
        (*placings, *placings),
    )
    return {
        (account, other)
        for account, other, games, left in counts
        if games >= GAMES_A_DAY or (placings[other].left and left >= LEFT_GAMES_A_DAY)
    }
