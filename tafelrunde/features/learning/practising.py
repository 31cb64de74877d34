"""The commands that pose a position, and the one that answers it."""

from datetime import date

from msgspec.structs import replace

from tafelrunde.commands.listings import show_list
from tafelrunde.commands.registry import Call, command
from tafelrunde.features.learning import queries
from tafelrunde.features.learning.analyses import Analyses
from tafelrunde.features.learning.analysing import own_mistakes
from tafelrunde.features.learning.exercises import Exercise, Exercises
from tafelrunde.features.learning.finding import FinishedGames
from tafelrunde.features.learning.puzzles import Puzzles
from tafelrunde.features.learning.verdicts import Verdicts
from tafelrunde.features.records.bookmarks import Bookmarks
from tafelrunde.features.records.replays import load
from tafelrunde.features.records.steps import open_step
from tafelrunde.features.records.summaries import past_game
from tafelrunde.game import BOLD, Text, Viewer, counted, paint, plain
from tafelrunde.house.people.names import KNIGHTS
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.output.hints import hint, hinted
from tafelrunde.play.analysis.position import Verdict
from tafelrunde.play.analysis.sentences import correction
from tafelrunde.play.edition import Edition
from tafelrunde.store.database import Database


@command("uebe", "[nr]", "Lernen", "Stellt dir einen deiner Fehler noch einmal als Aufgabe.")
async def practise(
    call: Call,
    *,
    database: Database,
    bookmarks: Bookmarks,
    games: FinishedGames,
    analyses: Analyses,
    exercises: Exercises,
) -> None:
    if call.words:
        summary = await games.named(call, call.words)
        sources = [(summary.setup.id, m.step) for m in await own_mistakes(call, analyses, summary)]
    else:
        sources = await _unsolved(call, database, games, analyses)
    # The next one after the last that was shown, whether or not that is still among them.
    last = exercises.last_mistake.get(call.session)
    later = (each for each in sources if last and (-each[0], each[1]) > (-last[0], last[1]))
    game_id, step = exercises.last_mistake[call.session] = next(later, sources[0])

    summary, record = await load(call, database, bookmarks, game_id)
    game = past_game(summary, call.player.identity)
    shown = await open_step(game, record, step, call.session.screen.looks)
    match, names = shown.match, shown.viewer.names
    place = f"{sources.index((game_id, step)) + 1} von {len(sources)}"
    title = f"Übung {place}: Partie {game_id}, Schritt {step}"
    seat = record.actions[step].seat
    _pose(
        call, exercises, Exercise((game_id, step), title, match.edition, match.state, seat, names)
    )


async def _unsolved(
    call: Call, database: Database, games: FinishedGames, analyses: Analyses
) -> list[tuple[int, int]]:
    """The game and the step of each mistake that is left, with those of the game at hand."""
    cause = "Du hast alle Fehler aus deinen analysierten Partien geübt."
    try:
        await own_mistakes(call, analyses, await games.named(call, ()))
    except Refused as refused:  # older games may still have some
        cause = refused.line
    left = await database.read(queries.unsolved, call.player.identity)
    if not left:
        raise Refused(Code.NO_PUZZLE, cause + hint(" Eine andere Aufgabe stellt dir 'raetsel'."))
    return [(game_id, step) for game_id, steps in left.items() for step in steps]


@command("raetsel", "[spiel]", "Lernen", "Zeigt das Rätsel des Tages: Finde den besten Zug.")
async def pose_puzzle(
    call: Call, *, database: Database, rooms: Rooms, puzzles: Puzzles, exercises: Exercises
) -> None:
    account, day, streak = call.player.account, puzzles.today(), None
    edition = rooms.edition(call.text) if call.text else await _due(call, database, rooms, day)
    puzzle = await puzzles.of(edition, day)
    if account:
        streak, _ = await database.read(queries.streak, account, edition.game.name, day)
    names = tuple(
        call.player.name if seat == puzzle.seat else f"Bot-{KNIGHTS[seat % len(KNIGHTS)]}"
        for seat in range(len(puzzle.roles))
    )
    title = f"Rätsel vom {day.day}.{day.month}.: {edition.game.title}"
    exercise = Exercise(day, title, edition, puzzle.state, puzzle.seat, names, puzzle.why, streak)
    _pose(call, exercises, exercise)


async def _due(call: Call, database: Database, rooms: Rooms, day: date) -> Edition:
    """The room's game, or in the hall the first whose puzzle the player has not yet answered."""
    if isinstance(call.room, GameRoom):
        return rooms.edition(call.room.edition.game.name)
    judged = [edition for edition in rooms.editions.values() if edition.judge]
    if not judged:
        raise Refused(Code.NO_ANALYSIS, "Zu den Spielen dieses Servers gibt es keine Rätsel.")
    if account := call.player.account:
        for edition in judged:
            _, answered = await database.read(queries.streak, account, edition.game.name, day)
            if not answered:
                return edition
    return judged[0]


def _pose(call: Call, exercises: Exercises, exercise: Exercise) -> None:
    exercises.pose(call.session, exercise)
    heading = [] if exercise.draft else [paint(BOLD, exercise.title)]
    show_list(call, [*heading, *exercise.text(call.session.screen.looks)], exercise.package())


@command(
    "loese loesung",
    "<zug>",
    "Lernen",
    "Beantwortet eine Übung oder das Rätsel.",
    free_text=True,
    never_a_move=True,
)
async def solve(
    call: Call, *, database: Database, verdicts: Verdicts, exercises: Exercises
) -> None:
    exercise, player = exercises.open.get(call.session), call.player
    if exercise is None:
        way = "; 'raetsel' und 'uebe' stellen dir eine."
        raise Refused(Code.NO_PUZZLE, hinted("Gerade wartet keine Aufgabe auf dich.", way))
    if not call.words:
        raise call.misused("Nenne deinen Zug")
    line = exercise.line_meant(call.text)
    if line not in exercise.legal:
        _pose(call, exercises, exercise.begun(line))
        return
    viewer = Viewer(exercise.seat, exercise.names)
    said = await verdicts.on(player, exercise.edition, exercise.state, line, viewer)
    exercise = await _count(database, player, replace(exercise, draft=None), not said.mistake)
    exercises.close(call.session)
    explanation = _explanation(exercise, said)
    text = [explanation, *_streak(exercise), _next_steps(exercise)]
    answered = {"right": not said.mistake, "better": said.better, "cost": said.cost}
    show_list(call, text, replace(exercise.package(), explanation=explanation, **answered))


async def _count(database: Database, player: Player, exercise: Exercise, right: bool) -> Exercise:
    """Store what an answer has achieved, and give the exercise with its new streak."""
    source, game = exercise.source, exercise.edition.game.name
    if not isinstance(source, date):
        if right:
            await database.write(queries.mark_solved, player.identity, *source)
    elif player.account:
        streak = await database.write(queries.answer_puzzle, player.account, game, source, right)
        return replace(exercise, streak=streak)
    return exercise


def _explanation(exercise: Exercise, said: Verdict) -> str:
    if said.mistake:
        return f"Leider nicht. {correction(said)}"
    if said.cost:
        return f"Gut: {said.played_text}. Kaum besser wäre: {said.better_text}."
    return f"Richtig: {said.played_text}. {plain(exercise.why)}".strip()


def _streak(exercise: Exercise) -> Text:
    if not isinstance(exercise.source, date):
        return ()
    if exercise.streak is None:
        return ("Mit einem Konto zählt der Server, wie viele Tage in Folge du es löst.",)
    days = counted(exercise.streak, "Tag", "Tage")
    return (f"Deine Serie: {days}. Es zählt jeden Tag die erste Antwort.",)


def _next_steps(exercise: Exercise) -> str:
    if isinstance(exercise.source, date):
        return hint("Morgen gibt es ein neues. 'raetsel <spiel>' zeigt das eines anderen Spiels.")
    return hint("Die nächste Aufgabe stellt dir 'uebe'.")
