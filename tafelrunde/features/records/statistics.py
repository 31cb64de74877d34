"""A player's figures over all their games."""

from tafelrunde.commands.listings import show_list
from tafelrunde.commands.registry import Call, Names, command
from tafelrunde.features.records.messages import Figures, Standing
from tafelrunde.features.records.queries import statistics_of
from tafelrunde.features.records.summaries import own_account
from tafelrunde.game import BOLD, Text, counted, paint
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.output.message import Speech
from tafelrunde.play.edition import Edition
from tafelrunde.store.database import Database
from tafelrunde.store.name_keys import name_key

_TITLES_SHOWN = 5


@command(
    "statistik",
    "[name]",
    "Listen",
    "Zeigt Partien, Siege, Wertung, Serie und Würfe.",
    names=Names.KNOWN,
)
async def show_statistics(call: Call, *, database: Database, rooms: Rooms) -> None:
    if not call.text:
        own_account(call)
    key = name_key(call.text or call.player.name)
    found = await database.read(statistics_of, key)
    if found is None:
        raise Refused(
            Code.UNKNOWN_PLAYER,
            "Ein Konto mit diesem Namen gibt es nicht, und Gäste und Bots haben keine Statistik.",
        )
    text = [paint(BOLD, f"Statistik für {found.name}")]
    for figures in found.games:
        text += _text(figures, rooms.editions.get(figures.game))
    if found.titles:
        text.append(f"{counted(len(found.titles), 'Turniersieg', 'Turniersiege')}:")
        text += (
            Speech(f"  Turnier {title.id}, {title.players} Spieler: {title.name}")
            for title in found.titles[:_TITLES_SHOWN]
        )
    if not found.games:
        who = "Du hast" if key == call.player.key else f"{found.name} hat"
        text.append(f"{who} noch keine Partie beendet.")
    show_list(call, text, found)


def _text(figures: Figures, edition: Edition | None) -> Text:
    """One game's figures as sentences. `edition` is None if no room plays the game any more."""
    games, wins = (
        counted(figures.games, "Partie", "Partien"),
        counted(figures.wins, "Sieg", "Siege"),
    )
    left = f", {figures.left}-mal ausgestiegen" if figures.left else ""
    rating = "noch keine" if figures.rating is None else figures.rating
    lines = [
        f"{games}, {wins} ({figures.wins / figures.games * 100:.0f} %){left}.",
        f"Siege in Folge: zurzeit {figures.streak}, bisher höchstens {figures.best_streak}.",
        f"Wertung: {rating}.",
        *_rank("Bestenliste", figures.main),
        *_rank("Allein gegen Bots und Gäste", figures.solo),
        *_rank("Unter den Programmen", figures.scripts),
        *luck_and_skill(figures),
        *(edition.presenter.statistics(figures.counters) if edition else ()),
    ]
    return [f"{edition.game.title if edition else figures.game}:", *(f"  {line}" for line in lines)]


def luck_and_skill(figures: Figures) -> Text:
    if (sums := figures.analysed) is None:
        return ()
    luck, lost = (round(100 * total / sums.games) for total in (sums.luck, sums.lost))
    games = "einer analysierten Partie" if sums.games == 1 else f"{sums.games} analysierten Partien"
    fate = (
        f"{counted(abs(luck), 'Prozentpunkt', 'Prozentpunkte')} {'Pech' if luck < 0 else 'Glück'}"
    )
    return (f"In {games}{' im Schnitt' * (sums.games > 1)}: {fate}, {lost} verschenkt.",)


def _rank(list_name: str, standing: Standing | None) -> Text:
    if standing is None:
        return ()
    points = counted(standing.points, "Punkt", "Punkten")
    return (f"{list_name}: Platz {standing.rank} mit {points}.",)
