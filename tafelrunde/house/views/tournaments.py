"""A tournament as data and as German sentences."""

from collections.abc import Iterable, Sequence

from tafelrunde.game import counted, listing
from tafelrunde.house.views import options
from tafelrunde.house.views.times import moment
from tafelrunde.output.tournament_packages import (
    GameTournament,
    TournamentStanding,
    TournamentTable,
)
from tafelrunde.store import scoring
from tafelrunde.store.tournament import FILLER, Games, Tournament

FILLER_NAME = "Bot-Ersatz"


def package(tournament: Tournament, games: Games, round_ends: int | None) -> GameTournament:
    """Over days all rounds are the present one, until the final."""
    t = tournament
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
        *(t.id, t.name, t.game, t.phase, t.round, t.rounds, tables),
        standings=list(scoring.standings(t, games).values()),
        organiser=t.organiser.name if t.organiser else None,
        fern=t.fern,
        final=t.final,
        aborted=t.aborted,
        starts=starts(t),
        round_ends=round_ends,
    )


def starts(tournament: Tournament) -> int | None:
    return int(tournament.due) if tournament.recurring and tournament.phase == "signup" else None


def names(tournament: Tournament, players: Iterable[int]) -> list[str]:
    return [FILLER_NAME if p == FILLER else tournament.players[p].entrant.name for p in players]


def title(tournament: Tournament) -> str:
    """A name that a player chose never begins a line."""
    return f"Turnier {tournament.id} ({tournament.name})"


def round_name(tournament: Tournament, number: int) -> str:
    if number > tournament.rounds:
        return "das Finale"
    if tournament.fern:
        return "alle Runden" if tournament.rounds > 1 else "die Runde"
    return f"Runde {number} von {tournament.rounds}"


def state(tournament: Tournament) -> str:
    if tournament.phase == "over":
        return "abgebrochen" if tournament.aborted else "beendet"
    if tournament.phase == "running":
        return (
            "läuft" if tournament.fern else f"es läuft {round_name(tournament, tournament.round)}"
        )
    return f"beginnt am {moment(tournament.due)}" if tournament.recurring else "Anmeldung offen"


def terms(tournament: Tournament, game_title: str) -> str:
    t = tournament
    parts = [game_title, counted(t.rounds, "Runde", "Runden") + " und Finale" * t.final]
    parts += [f"bis zu {t.table_size} je Tisch", options.in_short(t.options)]
    parts += [f"{counted(t.minutes, 'Minute', 'Minuten')} je Runde"] * bool(
        t.minutes and not t.fern
    )
    parts += ["nur mit Einladung"] * (t.invited is not None)
    parts += [f"Leitung: {t.organiser.name}"] if t.organiser else []
    return f"{', '.join(parts)}."


def points(amount: float) -> str:
    return f"{amount:g}".replace(".", ",")


def standing(row: TournamentStanding) -> str:
    word = "Punkt" if row.points == 1 else "Punkte"
    return f"Platz {row.rank}: {row.name}, {points(row.points)} {word}"


def top(rows: Sequence[TournamentStanding], most: int = 5) -> list[str]:
    return [f"  {standing(row)}" for row in rows[:most]]


def verdict(tournament: Tournament, games: Games) -> str:
    winners = names(tournament, scoring.winners(tournament, games))
    if not winners:
        return "Niemand gewinnt."
    return f"Es {'gewinnt' if len(winners) == 1 else 'gewinnen'} {listing(winners)}!"
