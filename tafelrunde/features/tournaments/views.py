"""A tournament as data and as German sentences."""

from collections.abc import Iterable

from tafelrunde.features.tournaments import scoring
from tafelrunde.features.tournaments.admission import is_welcome
from tafelrunde.features.tournaments.messages import (
    GameTournament,
    GameTournaments,
    ListedTournament,
    TournamentTable,
)
from tafelrunde.features.tournaments.model import FILLER, Games, Pairing, Tournament, TournamentGame
from tafelrunde.game import counted
from tafelrunde.house.people.player import Player
from tafelrunde.house.views import options
from tafelrunde.output.times import moment, span

FILLER_NAME = "Bot-Ersatz"


def package(t: Tournament, games: Games, round_ends: int | None) -> GameTournament:
    """A tournament with its present round's tables. Over days, all rounds until the final."""
    first = 1 if t.fern and t.round <= t.rounds else t.round
    return GameTournament(
        id=t.id,
        name=t.name,
        game=t.game,
        phase=t.phase,
        round=t.round,
        rounds=t.rounds,
        tables=tables(t, games, first),
        standings=list(scoring.standings(t, games).values()),
        organiser=t.organiser.name if t.organiser else None,
        fern=t.fern,
        final=t.final,
        aborted=t.aborted,
        starts=starts(t),
        round_ends=round_ends,
        winners=scoring.winner_names(t, games),
        paused=t.paused,
        series=t.is_series,
        table_size=t.table_size,
        clock=t.options.clock,
        days=t.options.days if t.fern else None,
        tempo=t.options.tempo,
        stand_in=t.options.stand_in,
        minutes=t.minutes if t.has_time_limit else None,
        break_seconds=t.break_seconds,
        private=t.private,
    )


def tables(t: Tournament, games: Games, first_round: int = 1) -> list[TournamentTable]:
    return [
        _table(t, pairing, games.get(index))
        for index, pairing in enumerate(t.pairings)
        if pairing.round >= first_round
    ]


def _table(t: Tournament, pairing: Pairing, game: TournamentGame | None) -> TournamentTable:
    outcome = game.outcome if game and not game.voided else None
    return TournamentTable(
        id=game.game_id if game else None,
        players=names(t, pairing.players),
        round=pairing.round,
        over=game is not None and game.outcome is not None,
        places=[result.place for result in outcome] if outcome else None,
        points=[round(points, 2) for points in scoring.points(outcome)] if outcome else None,
    )


def list_package(tournaments: Iterable[Tournament], reader: Player) -> GameTournaments:
    return GameTournaments([_listed(t, reader) for t in tournaments])


def _listed(t: Tournament, reader: Player) -> ListedTournament:
    yours, inviter = t.concerns(reader.identity), None
    if t.phase != "over" and reader.identity in t.unanswered and is_welcome(t, reader):
        inviter = t.organiser.name if t.organiser else None
    players = len(t.players)
    return ListedTournament(
        t.id, t.name, t.game, t.phase, players, yours, t.fern, starts(t), inviter
    )


def starts(tournament: Tournament) -> int | None:
    return int(tournament.due) if tournament.has_date and tournament.phase == "signup" else None


def names(tournament: Tournament, players: Iterable[int]) -> list[str]:
    return [FILLER_NAME if p == FILLER else tournament.players[p].entrant.name for p in players]


def state(t: Tournament) -> str:
    if t.phase == "over":
        return "abgebrochen" if t.aborted else "beendet"
    if t.phase == "signup":
        return f"beginnt am {moment(t.due, t.timezone)}" if t.has_date else "Anmeldung offen"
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
