"""A tournament as data and as German sentences."""

from collections.abc import Iterable

from tafelrunde.features.tournaments import scoring
from tafelrunde.features.tournaments.messages import (
    GameTournament,
    GameTournaments,
    ListedTournament,
    TournamentTable,
)
from tafelrunde.features.tournaments.model import FILLER, Games, Tournament
from tafelrunde.features.tournaments.notices import date
from tafelrunde.game import counted
from tafelrunde.house.views import options
from tafelrunde.output.times import span

FILLER_NAME = "Bot-Ersatz"


def package(t: Tournament, games: Games, round_ends: int | None) -> GameTournament:
    """A tournament with its present round's tables. Over days, all rounds until the final."""
    first = 1 if t.fern and t.round <= t.rounds else t.round
    tables = [
        TournamentTable(
            game.game_id if (game := games.get(index)) else None,
            names(t, pairing.players),
            pairing.round,
            game is not None and game.outcome is not None,
        )
        for index, pairing in enumerate(t.pairings)
        if pairing.round >= first
    ]
    return GameTournament(
        id=t.id,
        name=t.name,
        game=t.game,
        phase=t.phase,
        round=t.round,
        rounds=t.rounds,
        tables=tables,
        standings=list(scoring.standings(t, games).values()),
        organiser=t.organiser.name if t.organiser else None,
        fern=t.fern,
        final=t.final,
        aborted=t.aborted,
        starts=starts(t),
        round_ends=round_ends,
        winners=scoring.winner_names(t, games),
        paused=t.paused,
    )


def list_package(tournaments: Iterable[Tournament], identity: str) -> GameTournaments:
    return GameTournaments([_listed(t, t.concerns(identity)) for t in tournaments])


def _listed(t: Tournament, yours: bool) -> ListedTournament:
    return ListedTournament(t.id, t.name, t.game, t.phase, len(t.players), yours, t.fern, starts(t))


def starts(tournament: Tournament) -> int | None:
    return int(tournament.due) if tournament.recurring and tournament.phase == "signup" else None


def names(tournament: Tournament, players: Iterable[int]) -> list[str]:
    return [FILLER_NAME if p == FILLER else tournament.players[p].entrant.name for p in players]


def state(t: Tournament) -> str:
    if t.phase == "over":
        return "abgebrochen" if t.aborted else "beendet"
    if t.phase == "signup":
        return f"beginnt am {date(t.due, t.timezone)}" if t.recurring else "Anmeldung offen"
    if t.paused:
        return "wartet auf seine Spieler"
    if t.in_break:
        return f"Pause nach {t.heading.round_name(t.round)}"
    if t.fern and t.round <= t.rounds:
        return "läuft"
    return f"es läuft {t.heading.round_name(t.round)}"


def terms(t: Tournament, game_title: str) -> str:
    rounds = counted(t.rounds, "Runde", "Runden")
    parts = [game_title, f"{rounds} und Finale" if t.final else rounds]
    parts += [f"Tische für {t.table_size}", options.in_short(t.options)]
    if t.has_time_limit:
        parts.append(f"{counted(t.minutes, 'Minute', 'Minuten')} je Runde")
    if t.rounds + t.final > 1 and not t.fern:
        parts.append(f"{span(t.break_seconds)} Pause" if t.break_seconds else "keine Pause")
    if t.private and not t.is_series:
        parts.append("nur mit Einladung")
    if t.organiser:
        parts.append(f"Leitung: {t.organiser.name}")
    return f"{', '.join(parts)}."
