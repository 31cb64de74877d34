"""A finished game in short, as data and in German."""

from tafelrunde.commands.registry import Call
from tafelrunde.features.records.history import GameSummary
from tafelrunde.features.records.messages import PastGame, PastPlayer
from tafelrunde.game import BOLD, Text, counted, paint
from tafelrunde.house.people.privacy import share_code
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.output.hints import hint
from tafelrunde.output.times import wall_time
from tafelrunde.store.placings import placing_of
from tafelrunde.store.unfinished import Entrant

_ENDINGS = {
    "abandoned": "Am Ende saß kein Mensch mehr am Tisch.",
    "timeout": "Die Zeit der Turnierrunde war um, und die Stellung hat entschieden.",
    "aborted": "Die Spielleitung hat die Partie abgebrochen; sie zählt nicht.",
    "failed": "Ein Fehler im Server hat die Partie gestoppt; sie zählt nicht.",
}


def past_game(summary: GameSummary, reader: str | None) -> PastGame:
    """The game as the person of this identity sees it."""
    seated = sorted(zip(summary.setup.seats, summary.setup.entrants, strict=True))
    you = next((s for s, e in seated if e.level is None and e.identity == reader), None)
    players = [_past_player(summary, seat, entrant) for seat, entrant in seated]
    code = None if you is None else share_code(summary.setup)
    return PastGame(
        summary.setup.id,
        summary.game,
        summary.ended,
        summary.ending,
        you,
        players,
        summary.voided,
        code,
    )


def _past_player(summary: GameSummary, seat: int, entrant: Entrant) -> PastPlayer:
    who, result = (seat, entrant.name, entrant.level is not None), summary.result
    if result is None:
        return PastPlayer(*who, place=None, won=False, left=False, score=None, points=None)
    placing = placing_of(result, seat)
    return PastPlayer(
        *who,
        placing.place,
        placing.won,
        placing.left,
        result.scores[seat],
        placing.points,
        seat not in summary.setup.uncounted,
    )


def overview(game: PastGame, title: str, timezone: str) -> Text:
    ended = f"{wall_time(game.ended, timezone):%d.%m.%Y um %H:%M} Uhr"
    ranked = sorted(game.players, key=lambda player: player.place or 0)
    return [
        f"{paint(BOLD, f'Partie {game.id}')}: {title}, beendet am {ended}.",
        *(f"  {_result_line(player)}" for player in ranked),
        *([_ENDINGS[game.ending]] if game.ending in _ENDINGS else []),
        *(["Die Spielleitung hat die Partie annulliert; sie zählt nicht."] if game.voided else []),
        *([_how_to_share(game)] if game.code else []),
    ]


def _how_to_share(game: PastGame) -> str:
    way = f"Andere öffnen sie mit 'partie {game.id} {game.code}'."
    return f"Die Partie ist privat. {hint(way, f'Ihr Code für andere ist {game.code}.')}"


def _result_line(player: PastPlayer) -> str:
    if player.place is None:
        return f"{player.name} saß am Tisch."
    if player.left:
        return f"{player.name} ist ausgestiegen."
    place = "Sieg" if player.won else f"Platz {player.place}"
    if player.bot:  # who is on no list
        return f"{place}: {player.name}, Spielstand {player.score}."
    if not player.counts:
        return f"{place}: {player.name}, Spielstand {player.score}; zählt nicht."
    score = "" if player.score == player.points else f", Spielstand {player.score}"
    points = counted(player.points or 0, "Punkt", "Punkte")
    return f"{place}: {player.name}{score}, {points}."


def own_account(call: Call) -> int:
    if call.player.account is None:
        raise Refused(
            Code.ACCOUNT_NEEDED, "Für Gäste wird nicht Buch geführt; dafür brauchst du ein Konto."
        )
    return call.player.account
