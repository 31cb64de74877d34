"""The commands that show an analysis, and its mistakes on the board."""

from msgspec.structs import replace

from tafelrunde.commands.listings import show_list
from tafelrunde.commands.registry import TOPICS, Call, Topic, command
from tafelrunde.features.learning.analyses import Analyses, Order
from tafelrunde.features.learning.finding import FinishedGames
from tafelrunde.features.learning.messages import GameAnalysis
from tafelrunde.features.records.bookmarks import Bookmarks
from tafelrunde.features.records.history import GameSummary
from tafelrunde.features.records.replays import load, open_at
from tafelrunde.features.records.steps import names_of
from tafelrunde.features.records.summaries import past_game
from tafelrunde.game import BOLD, Viewer, number, paint
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.views import previews
from tafelrunde.output.hints import hint
from tafelrunde.play.analysis.report import report
from tafelrunde.play.analysis.results import Analysis, Mistake, named
from tafelrunde.play.analysis.sentences import correction, sections
from tafelrunde.store.database import Database

_MOST_WAITED_FOR = 5
"""With more games ahead, a person at a terminal gets their prompt back meanwhile."""

TOPICS["lernen"] = Topic(
    "Analyse, Übungen und das Rätsel des Tages",
    "Nach einer Partie rechnet der Server aus, wie die Siegchancen standen, was der Zufall daran "
    "geändert hat und was die Entscheidungen gekostet haben. Einen Zug beurteilt er nur nach dem, "
    "was du sehen konntest.",
)


@command(
    "analyse", "[nr] [vormerken]", "Lernen", "Zeigt, was in einer Partie Glück und Können war."
)
async def show_analysis(call: Call, *, games: FinishedGames, analyses: Analyses) -> None:
    words, session = [word for word in call.words if word != "vormerken"], call.session
    summary = await games.named(call, words)
    found = await analyses.ask_for(session, call.player, summary)
    if isinstance(found, Order):
        is_far = analyses.ahead_of(found) > _MOST_WAITED_FOR and not session.screen.wants_data
        if is_far or words != call.words:
            found.gone_on.add(session)
            call.tell("Die Analyse ist vorgemerkt. Du hörst, wenn sie fertig ist.")
            return
        found = await found.result()
    game = past_game(summary, call.player.identity)
    viewer = session.screen.looks.viewer(game.you, names_of(game, len(found.chances[0])))
    text = [*report(found, viewer), _next_steps(found, game.you)]
    show_list(call, text, _package(found, game.game, viewer))


def _package(analysis: Analysis, game: str, viewer: Viewer) -> GameAnalysis:
    return GameAnalysis(
        id=analysis.id,
        game=game,
        you=viewer.seat,
        names=viewer.names,
        chances=analysis.chances,
        players=analysis.players,
        mistakes=[_with_names(mistake, viewer) for mistake in analysis.mistakes],
        turning_points=[turn.step for turn in analysis.turning_points],
        sections=sections(analysis, viewer),
        rough=analysis.rough,
    )


def _with_names(mistake: Mistake, viewer: Viewer) -> Mistake:
    played, better = (named(t, viewer.names) for t in (mistake.played_text, mistake.better_text))
    return replace(mistake, played_text=played, better_text=better)


def _next_steps(analysis: Analysis, you: int | None) -> str:
    id_ = analysis.id
    if any(mistake.seat == you for mistake in analysis.mistakes):
        return hint(f"'fehler {id_}' zeigt deine Fehler am Brett, 'uebe {id_}' stellt sie dir neu.")
    return hint(f"Eine Stellung zeigt 'partie {id_} <schritt>'.")


@command("fehler", "[nr] [schritt]", "Lernen", "Springt in einer Partie zu deinem nächsten Fehler.")
async def show_mistake(
    call: Call,
    *,
    database: Database,
    bookmarks: Bookmarks,
    games: FinishedGames,
    analyses: Analyses,
) -> None:
    if call.words[2:] or any(number(word) is None for word in call.words):
        raise call.misused("Partie und Schritt sind Zahlen")
    summary = await games.named(call, call.words[:1])
    own = await own_mistakes(call, analyses, summary)
    bookmark = bookmarks.of(call.session)
    start = bookmark.step + 1 if bookmark and bookmark.game_id == summary.setup.id else 0
    start = int(call.words[1]) if call.words[1:] else start
    mistake = next((each for each in own if each.step >= start), own[0])

    _, record = await load(call, database, bookmarks, summary.setup.id)
    after = await open_at(call, bookmarks, summary, record, mistake.step + 1)
    shown = await open_at(call, bookmarks, summary, record, mistake.step)
    edition, viewer, view = shown.match.edition, shown.viewer, shown.data.view
    said = named(correction(mistake), viewer.names)
    place = f"Fehler {own.index(mistake) + 1} von {len(own)}"
    text = [
        paint(BOLD, f"Partie {record.id}, Schritt {mistake.step}: {place}"),
        *shown.position(),
        said,
        hint("'vor' zeigt deinen Zug" + ", 'fehler' den nächsten Fehler" * (len(own) > 1) + "."),
    ]
    turn, better = [mistake.seat], [mistake.better]
    drawn = previews.preview(
        edition, record.id, mistake.step + 1, turn, view, viewer, better, [said]
    )
    drawn = replace(drawn, question="Das war besser:", events=after.data.events)
    show_list(call, text, shown.data, drawn)


async def own_mistakes(call: Call, analyses: Analyses, summary: GameSummary) -> list[Mistake]:
    """The caller's mistakes in a game, in its order. Refuses if there are none."""
    you = past_game(summary, call.player.identity).you
    if you is None:
        raise Refused(Code.NOT_PLAYING, "In dieser Partie hast du nicht mitgespielt.")
    analysis = await analyses.of(call.session, call.player, summary)
    if own := [mistake for mistake in analysis.mistakes if mistake.seat == you]:
        return own
    raise Refused(Code.NO_PUZZLE, f"In Partie {analysis.id} hast du keinen klaren Fehler gemacht.")
