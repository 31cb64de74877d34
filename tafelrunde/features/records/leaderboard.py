"""The Bestenliste: by points, by a month's points, or by rating."""

import re
from collections.abc import Sequence

from tafelrunde.commands.listings import show_list, table_or, tabulate
from tafelrunde.commands.registry import Call, command
from tafelrunde.features.records import queries
from tafelrunde.features.records.messages import GameLeaderboard, Order, Standing
from tafelrunde.features.records.queries import TOP
from tafelrunde.game import BOLD, AnyGame, Picture, Text, counted, fold, paint
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.output.hints import hint
from tafelrunde.store import standings
from tafelrunde.store.database import Database

_MONTHS = (
    *("Januar", "Februar", "März", "April", "Mai", "Juni"),
    *("Juli", "August", "September", "Oktober", "November", "Dezember"),
)
_MONTH_NUMBERS = {fold(name): index for index, name in enumerate(_MONTHS, 1)}
_DIGITS = re.compile(r"[0-9./-]+")
_MONTH_SPELLINGS = (
    re.compile(r"(?P<year>[0-9]{4})-(?P<month>[0-9]{1,2})"),
    re.compile(r"(?P<month>[0-9]{1,2}|[a-z]+)(?:[./ ](?P<year>[0-9]{4}))?"),
)


@command(
    "best[enliste] rangliste highscore",
    "[spiel] [monat [JJJJ-MM]|wertung]",
    "Listen",
    "Zeigt die Besten nach Punkten, nach den Punkten eines Monats oder nach Wertung.",
)
async def show_leaderboard(call: Call, *, database: Database, clock: Clock, rooms: Rooms) -> None:
    games, order, month = _parse(call, rooms, clock.unix_time())
    names = [game.name for game in games]
    boards = await database.read(queries.leaderboards, names, order, month, call.player.account)
    text = []
    if not call.session.screen.json:
        for game, board in zip(games, boards, strict=True):
            text += [*_text(call, game, board), ""]
        text.append(_footer(call, order, month))
    show_list(call, text, *boards)


def _parse(call: Call, rooms: Rooms, now: float) -> tuple[list[AnyGame], Order, str | None]:
    """The games, the order and the month that the words ask for, in any sequence."""
    words = [word for word in call.words if word not in ("monat", "wertung")]
    dated = [word for word in words if _DIGITS.fullmatch(word) or word in _MONTH_NUMBERS]
    order: Order = "rating" if "wertung" in call.words else "points"
    month = _month(call, " ".join(dated), now) if dated or "monat" in call.words else None
    if month and order == "rating":
        raise call.misused("Die Wertung gibt es nicht nach Monaten")
    if named := " ".join(word for word in words if word not in dated):
        return [rooms.edition(named).game], order, month
    if isinstance(call.room, GameRoom):
        return [call.room.edition.game], order, month
    return [edition.game for edition in rooms.editions.values()], order, month


def _month(call: Call, typed: str, now: float) -> str:
    """Read '2027-01', '1.2027' or 'januar 2027'. Without a year, it is the latest such month."""
    current = standings.month_of(now)
    if not typed:
        return current
    found = next(filter(None, (spelling.fullmatch(typed) for spelling in _MONTH_SPELLINGS)), None)
    month = found and (_MONTH_NUMBERS.get(found["month"]) or int(found["month"]))
    if not found or not month or month > len(_MONTHS):
        raise call.misused("Diesen Monat gibt es nicht")
    this_year, this_month = map(int, current.split("-"))
    return f"{found['year'] or this_year - (month > this_month)}-{month:02}"


def _text(call: Call, game: AnyGame, board: GameLeaderboard) -> Text:
    title = f"Bestenliste für {game.title}"
    if board.month:
        year, month = board.month.split("-")
        title += f" im {_MONTHS[int(month) - 1]} {year}"
    elif board.order == "rating":
        title += " nach Wertung"
    lines = [paint(BOLD, title), *_rows(call, board.entries, with_rating=True)]
    if not board.entries:
        lines.append(
            "  Die Hauptliste ist noch leer; für sie zählen Partien mit mindestens zwei Konten."
        )
    if board.solo:
        lines += ["Allein gegen Bots und Gäste:", *_rows(call, board.solo, with_rating=False)]
    if board.scripts:
        lines += ["Programme:", *_rows(call, board.scripts, with_rating=False)]
    return lines


def _rows(call: Call, entries: Sequence[Standing], with_rating: bool) -> Text:
    if not entries:
        return ()
    sentences = [_sentence(entry, with_rating) for entry in entries]
    return table_or(call, _table(entries, with_rating, call.player.name), sentences)


def _table(entries: Sequence[Standing], with_rating: bool, own_name: str) -> Picture:
    rows = [("Platz", "Name", "Punkte", "Partien", "Siege", "Wertung" if with_rating else "")]
    own = None
    for index, entry in enumerate(entries):
        if index == TOP and entry.rank > TOP + 1:
            rows.append(("...", "", "", "", "", ""))
        if entry.name == own_name:
            own = len(rows)
        points, games, wins = map(str, (entry.points, entry.games, entry.wins))
        rating = str(entry.rating) if with_rating and entry.rating is not None else ""
        rows.append((f"{entry.rank}.", entry.name, points, games, wins, rating))
    return tabulate(rows, "><>>>>", own)


def _sentence(entry: Standing, with_rating: bool) -> str:
    facts = [
        counted(entry.points, "Punkt", "Punkte"),
        counted(entry.games, "Partie", "Partien"),
        counted(entry.wins, "Sieg", "Siege"),
    ]
    if with_rating and entry.rating is not None:
        facts.append(f"Wertung {entry.rating}")
    return f"  Platz {entry.rank}: {entry.name}, {', '.join(facts)}."


def _footer(call: Call, order: Order, month: str | None) -> str:
    if call.player.account is None:
        return "Gäste stehen auf keiner Liste; dafür brauchst du ein Konto."
    shown = "bestenliste" + (" monat" if month else " wertung" if order == "rating" else "")
    views = ("bestenliste", "bestenliste monat", "bestenliste wertung")
    others = ", ".join(f"'{view}'" for view in views if view != shown)
    return hint(f"Mehr zeigen {others} und 'statistik'.")
