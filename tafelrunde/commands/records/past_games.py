"""The list of a player's finished games."""

from collections.abc import Sequence

from tafelrunde.commands.records.reports import own_account, report, table, table_or
from tafelrunde.commands.records.summaries import day, past_game
from tafelrunde.commands.registry import Call, command
from tafelrunde.game import BOLD, Picture, counted, listing, number, paint
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.output.record_packages import GameArchive, PastGame, PastPlayer
from tafelrunde.store import history
from tafelrunde.store.database import Database

GAMES_ON_A_PAGE = 10

_OPPONENT_COLUMNS = 19


@command("partien", "[seite]", "Listen", "Zeigt deine beendeten Partien, die neueste zuerst.")
async def list_games(call: Call, *, database: Database) -> None:
    account = own_account(call)
    page = number(call.text) if call.text else 1
    if not page:
        raise call.misused("Die Seite ist eine Zahl ab 1")
    total, summaries = await database.read(history.page, account, page, GAMES_ON_A_PAGE)
    pages = max(1, -(-total // GAMES_ON_A_PAGE))
    if page > pages:
        raise Refused(Code.BAD_ARGUMENT, f"Die Liste deiner Partien endet mit Seite {pages}.")
    games = [past_game(summary, call.player) for summary in summaries]
    titled = [(game, summary.title) for game, summary in zip(games, summaries, strict=True)]
    text = ["Du hast noch keine Partie beendet."]
    if games:
        older = f" Ältere zeigt 'partien {page + 1}'." if page < pages else ""
        text = [
            paint(BOLD, "Deine Partien" + (f", Seite {page} von {pages}" if pages > 1 else "")),
            *table_or(call, _table(titled), [_sentence(*entry) for entry in titled]),
            f"Mit 'partie {games[0].id}' siehst du dir eine an.{older}",
        ]
    report(call, text, GameArchive(page, pages, games))


def _table(titled: Sequence[tuple[PastGame, str]]) -> Picture:
    rows = [("Nr.", "Datum", "Spiel", "Ergebnis", "Punkte", "Gegen")]
    for game, title in titled:
        own = _own(game)
        points = "" if own.points is None or game.voided else str(own.points)
        opponents = _shortened(_opponents(game))
        rows.append((str(game.id), day(game.ended), title, _outcome(game), points, opponents))
    return table(rows, "><<<><")


def _sentence(game: PastGame, title: str) -> str:
    own, opponents = _own(game), _opponents(game)
    against = f" gegen {listing(opponents)}" if opponents else ""
    points = (
        "" if own.points is None or game.voided else f", {counted(own.points, 'Punkt', 'Punkte')}"
    )
    return f"  Partie {game.id}: {title} am {day(game.ended)}{against}; {_outcome(game)}{points}."


def _own(game: PastGame) -> PastPlayer:
    return next(player for player in game.players if player.seat == game.you)


def _opponents(game: PastGame) -> list[str]:
    """People before bots."""
    ordered = sorted(game.players, key=lambda player: player.bot)
    return [player.name for player in ordered if player.seat != game.you]


def _shortened(names: Sequence[str]) -> str:
    """'Anna, Bert +2'."""
    text = ", ".join(names)
    for kept in range(len(names) - 1, 0, -1):
        if len(text) > _OPPONENT_COLUMNS:
            text = f"{', '.join(names[:kept])} +{len(names) - kept}"
    return text


def _outcome(game: PastGame) -> str:
    player = _own(game)
    if game.voided:
        return "annulliert"
    if player.place is None:
        return "abgebrochen"
    if player.left:
        return "ausgestiegen"
    return "Sieg" if player.won else f"Platz {player.place}"
