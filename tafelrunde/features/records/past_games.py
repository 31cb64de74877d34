"""The lists of a player's games: finished, running, or shared with one opponent."""

from collections import Counter
from collections.abc import Sequence

from tafelrunde.commands.listings import show_list, table_or, tabulate
from tafelrunde.commands.registry import Call, Names, command
from tafelrunde.features.records import history
from tafelrunde.features.records.messages import GameArchive, GameScore, PastGame, PastPlayer
from tafelrunde.features.records.summaries import own_account, past_game
from tafelrunde.game import BOLD, Picture, Text, counted, listing, number, paint
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.player_games import PlayerGames, way_on
from tafelrunde.output.hints import hint
from tafelrunde.output.lobby_packages import GameList
from tafelrunde.output.times import day
from tafelrunde.store.database import Database

GAMES_ON_A_PAGE = 10

_OPPONENT_COLUMNS = 19


@command(
    "partien",
    "[seite|laufend|name]",
    "Listen",
    "Zeigt deine beendeten Partien, die laufenden, oder die gegen jemanden.",
    names=Names.KNOWN,
)
async def list_any(
    call: Call, *, database: Database, directory: Directory, player_games: PlayerGames
) -> None:
    match call.words:
        case ["laufend"]:
            await _list_running(call, player_games)
        case ["gegen", name]:
            await _list_shared(call, database, directory, name)
        case [name] if name[0].isalpha():
            await _list_shared(call, database, directory, name)
        case _:
            await _list_finished(call, database)


async def _list_running(call: Call, player_games: PlayerGames) -> None:
    games = await player_games.games_of(call.player)
    text = ["Du hast keine laufende Partie."]
    if games:
        heading = paint(BOLD, "Deine laufenden Partien")
        text = [heading, *player_games.lines(games), hint(way_on(games))]
    show_list(call, text, GameList(games))


async def _list_shared(call: Call, database: Database, directory: Directory, name: str) -> None:
    account = own_account(call)
    other = await directory.find(name)
    if other is None or other.account in (None, account):
        raise call.misused("Nenne eine Seite ab 1, oder das Konto von jemand anderem")
    summaries = await database.read(history.shared, account, other.account or 0)
    games = [past_game(summary, call.player.identity) for summary in summaries]
    leads = Counter(_lead(game, other.name) for game in games)
    score = GameScore(other.name, len(games), leads[1], leads[-1], leads[0])
    text = [f"Mit {other.name} hast du noch keine Partie beendet."]
    if games:
        text = [
            paint(BOLD, f"{counted(len(games), 'Partie', 'Partien')} gegen {other.name}"),
            f"Du lagst {score.ahead}-mal vorn, {other.name} {score.behind}-mal, "
            f"und {score.level}-mal keiner.",
            *_rows(call, games[:GAMES_ON_A_PAGE], summaries),
        ]
    show_list(call, text, GameArchive(1, 1, games[:GAMES_ON_A_PAGE]), score)


def _lead(game: PastGame, other: str) -> int | None:
    """1 if the reader was placed above the other, -1 if below. None if the game does not count."""
    own, theirs = _own(game), next(p for p in game.players if p.name == other)
    if (
        own.place is None
        or theirs.place is None
        or game.voided
        or not (own.counts and theirs.counts)
    ):
        return None
    return (own.place < theirs.place) - (own.place > theirs.place)


async def _list_finished(call: Call, database: Database) -> None:
    account = own_account(call)
    page = number(call.text) if call.text else 1
    if not page:
        raise call.misused("Die Seite ist eine Zahl ab 1")
    total, summaries = await database.read(history.page, account, page, GAMES_ON_A_PAGE)
    pages = max(1, -(-total // GAMES_ON_A_PAGE))
    if page > pages:
        raise Refused(Code.BAD_ARGUMENT, f"Die Liste deiner Partien endet mit Seite {pages}.")
    games = [past_game(summary, call.player.identity) for summary in summaries]
    text = ["Du hast noch keine Partie beendet."]
    if games:
        older = f" Ältere zeigt 'partien {page + 1}'." if page < pages else ""
        text = [
            paint(BOLD, "Deine Partien" + (f", Seite {page} von {pages}" if pages > 1 else "")),
            *_rows(call, games, summaries),
            hint(f"Mit 'partie {games[0].id}' siehst du dir eine an.{older}"),
        ]
    show_list(call, text, GameArchive(page, pages, games))


def _rows(call: Call, games: Sequence[PastGame], summaries: Sequence[history.GameSummary]) -> Text:
    titled = [(game, summary.title) for game, summary in zip(games, summaries, strict=False)]
    return table_or(
        call, _table(titled, call.timezone), [_sentence(*each, call.timezone) for each in titled]
    )


def _table(titled: Sequence[tuple[PastGame, str]], timezone: str) -> Picture:
    rows = [("Nr.", "Datum", "Spiel", "Ergebnis", "Punkte", "Gegen")]
    for game, title in titled:
        points = "" if (earned := _earned(game)) is None else str(earned)
        opponents = _shortened(_opponents(game))
        ended = day(game.ended, timezone)
        rows.append((str(game.id), ended, title, _outcome(game), points, opponents))
    return tabulate(rows, "><<<><")


def _sentence(game: PastGame, title: str, timezone: str) -> str:
    earned, opponents = _earned(game), _opponents(game)
    against = f" gegen {listing(opponents)}" if opponents else ""
    points = "" if earned is None else f", {counted(earned, 'Punkt', 'Punkte')}"
    ended = day(game.ended, timezone)
    return f"  Partie {game.id}: {title} am {ended}{against}; {_outcome(game)}{points}."


def _own(game: PastGame) -> PastPlayer:
    return next(player for player in game.players if player.seat == game.you)


def _earned(game: PastGame) -> int | None:
    """The reader's points, or None if the game does not count for them."""
    own = _own(game)
    return own.points if own.counts and not game.voided else None


def _opponents(game: PastGame) -> list[str]:
    """The names of the reader's opponents, people before bots."""
    ordered = sorted(game.players, key=lambda player: player.bot)
    return [player.name for player in ordered if player.seat != game.you]


def _shortened(names: Sequence[str]) -> str:
    """As many names as fit the column, and the number of the rest: 'Anna, Bert +2'."""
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
    if not player.counts:
        return "zählt nicht"
    return "Sieg" if player.won else f"Platz {player.place}"
