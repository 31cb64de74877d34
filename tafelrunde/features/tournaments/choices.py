"""The words with which an organiser changes a tournament before its start."""

from collections.abc import Callable
from datetime import datetime

from msgspec.structs import replace

from tafelrunde.commands.options import clock_wanted
from tafelrunde.commands.registry import Call
from tafelrunde.commands.signing_up import bots_wanted
from tafelrunde.features.tournaments import entries
from tafelrunde.features.tournaments.dates import read_date
from tafelrunde.features.tournaments.model import Tournament
from tafelrunde.game import AnyGame, listing, number
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.uptime import DAY
from tafelrunde.house.tables.autopilot import TEMPOS

_LONGEST_LIMIT_MINUTES = 1440
_LONGEST_BREAK_SECONDS = 3600
_MOST_DAYS_AHEAD = 180


def _count(call: Call, least: int, most: int, what: str) -> int:
    count = number(call.words[0]) if call.words else None
    if count is None or not least <= count <= most:
        raise call.misused(f"{what} ist eine Zahl von {least} bis {most}")
    return count


def _is_on(call: Call) -> bool:
    return call.choice("an", "aus") != "aus"


def _bots(call: Call, game: AnyGame, t: Tournament) -> Tournament:
    if call.words == ["weg"]:
        return entries.without_a_bot(t)
    count, level, rest = bots_wanted(call)
    if rest or count == 0:
        raise call.misused("Diese Angabe passt nicht")
    return entries.with_bots(t, count or 1, level)


def _table_size(call: Call, game: AnyGame, t: Tournament) -> Tournament:
    least = max(2, game.min_players)
    return replace(t, table_size=_count(call, least, game.max_players, "Die Größe eines Tisches"))


def _clock(call: Call, game: AnyGame, t: Tournament) -> Tournament:
    options = replace(
        entries.table_options(**clock_wanted(call, call.words)), tempo=t.options.tempo
    )
    if (options.clock == "fern") == t.fern:
        options = replace(options, stand_in=t.options.stand_in)
    if options.terms != t.options.terms and any(not p.entrant.level for p in t.players):
        raise Refused(
            Code.ALREADY_SIGNED_UP,
            "Das Spiel über Tage lässt sich nur ändern, solange niemand angemeldet ist.",
        )
    return replace(t, options=options)


def _tempo(call: Call, game: AnyGame, t: Tournament) -> Tournament:
    tempo = next((tempo for tempo in TEMPOS if [tempo] == call.words), None)
    if tempo is None:
        raise call.misused(f"Das Tempo ist {listing(list(TEMPOS), 'oder')}")
    return replace(t, options=replace(t.options, tempo=tempo))


def _stand_in(call: Call, game: AnyGame, t: Tournament) -> Tournament:
    if not (_is_on(call) or t.fern):
        raise Refused(Code.NOT_ALLOWED, "Ohne Vertretung müssten alle auf einen Abwesenden warten.")
    return replace(t, options=replace(t.options, stand_in=_is_on(call)))


def _time_limit(call: Call, game: AnyGame, t: Tournament) -> Tournament:
    if t.fern:
        raise Refused(
            Code.NOT_ALLOWED, "Im Fernturnier hat jeder Zug seine Frist, die Runde nicht."
        )
    if call.words == ["aus"]:
        return replace(t, minutes=0)
    return replace(t, minutes=_count(call, 1, _LONGEST_LIMIT_MINUTES, "Die Zeit in Minuten"))


def _break(call: Call, game: AnyGame, t: Tournament) -> Tournament:
    if t.fern:
        raise Refused(Code.NOT_ALLOWED, "Im Fernturnier laufen alle Runden zugleich, ohne Pause.")
    seconds = _count(call, 0, _LONGEST_BREAK_SECONDS, "Die Pause in Sekunden")
    return replace(t, break_seconds=seconds)


def _final(call: Call, game: AnyGame, t: Tournament) -> Tournament:
    return replace(t, final=_is_on(call))


def _private(call: Call, game: AnyGame, t: Tournament) -> Tournament:
    """Make the tournament private or open. Those who have signed up count as invited."""
    signed_up = filter(None, (player.entrant.identity for player in t.players))
    return replace(entries.inviting(t, signed_up), private=_is_on(call))


def dating(call: Call, now: datetime, t: Tournament) -> Tournament:
    """Give the tournament the date at which it starts, or take that away."""
    if call.words == ["aus"]:
        return replace(t, dated=False, due=now.timestamp() + entries.SIGN_UP_DAYS * DAY)
    if (moment := read_date(call.text, now)) is None:
        raise call.misused("Nenne Tag und Uhrzeit, etwa Freitag 19:30 oder 3.1. 20 Uhr")
    if not 0 < moment.timestamp() - now.timestamp() <= _MOST_DAYS_AHEAD * DAY:
        raise Refused(
            Code.BAD_ARGUMENT,
            f"Ein Termin liegt in der Zukunft, höchstens {_MOST_DAYS_AHEAD} Tage weit.",
        )
    return replace(t, dated=True, due=moment.timestamp(), timezone=str(now.tzinfo))


CHANGES: dict[str, Callable[[Call, AnyGame, Tournament], Tournament]] = {
    "bot": _bots,
    "tisch": _table_size,
    "uhr": _clock,
    "tempo": _tempo,
    "vertretung": _stand_in,
    "zeit": _time_limit,
    "pause": _break,
    "finale": _final,
    "privat": _private,
}
