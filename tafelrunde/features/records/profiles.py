"""A player's profile: their ratings with their course, their games and their titles."""

from collections.abc import Sequence

from msgspec.structs import replace

from tafelrunde.commands.grammar import split_list
from tafelrunde.commands.listings import show_list
from tafelrunde.commands.registry import Call, command
from tafelrunde.features.records import queries
from tafelrunde.features.records.messages import CharProfile, Figures
from tafelrunde.features.records.statistics import luck_and_skill
from tafelrunde.game import BOLD, Picture, Text, counted, paint
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.output.hints import hint
from tafelrunde.output.message import Speech
from tafelrunde.output.times import day, last_seen_words
from tafelrunde.store import accounts
from tafelrunde.store.database import Database
from tafelrunde.store.name_keys import name_key

_LEVELS = "▁▂▃▄▅▆▇█"
_ASCII_LEVELS = "_.-~'^"
_MOST_COLUMNS = 50


@command(
    "profil",
    "[name]",
    "Mitspieler",
    "Zeigt ein Profil. Deines ändern 'profil text <text>', 'profil aus' und 'profil an'.",
    free_text=True,
)
async def show_profile(
    call: Call, *, database: Database, roster: Roster, directory: Directory, rooms: Rooms
) -> None:
    name = [call.player.name, *split_list(call.text)][-1]  # as in 'profil von anna'
    profile = await _as_read_by(
        call.player, await profile_of(name, database, roster), database, directory
    )
    facts = ["gerade da" if profile.online else "gerade nicht da"]
    facts += [f"zuletzt {last_seen_words(profile.last_seen)}"] if profile.last_seen else []
    facts += ["Aufsicht"] * profile.moderator + ["Programm"] * profile.script
    text = [f"{paint(BOLD, f'Profil von {profile.name}')}: {', '.join(facts)}."]
    if profile.motto:
        text.append(Speech(f"Über sich: {profile.motto}"))
    if profile.guest:
        text.append("Gäste haben keine Wertung und stehen auf keiner Liste.")
    elif not profile.games:
        text.append("Noch keine beendete Partie.")
    for figures in profile.games:
        text += _game_lines(call, rooms.title_of(figures.game), figures, profile)
    if profile.titles:
        text.append(f"{counted(len(profile.titles), 'Turniersieg', 'Turniersiege')}.")
    if profile.games:
        text.append(hint(f"Mehr zeigt 'statistik {profile.name}'."))
    show_list(call, text, profile)


async def _as_read_by(
    reader: Player, profile: CharProfile, database: Database, directory: Directory
) -> CharProfile:
    """The profile with what only someone who is logged in may learn."""
    account = await database.read(accounts.find, name_key(profile.name))
    if account is None:
        return profile
    seen = None if profile.online else directory.last_seen(account, reader)
    return replace(
        profile, motto=directory.motto(Player.from_account(account), reader), last_seen=seen
    )


async def profile_of(name: str, database: Database, roster: Roster) -> CharProfile:
    key = name_key(name)
    stored, here = await database.read(queries.profile_of, key), roster.online.get(key)
    if stored:
        return replace(stored, online=here is not None)
    if here is None:
        raise Refused(
            Code.UNKNOWN_PLAYER, "Mit diesem Namen ist niemand da, und ein Konto heißt nicht so."
        )
    return CharProfile(here.name, guest=True, online=True, games=(), titles=(), ratings={})


def _game_lines(call: Call, title: str, figures: Figures, profile: CharProfile) -> Text:
    facts = [counted(figures.games, "Partie", "Partien"), counted(figures.wins, "Sieg", "Siege")]
    facts.append("noch keine Wertung" if figures.rating is None else f"Wertung {figures.rating}")
    lines = [f"{title}: {', '.join(facts)}.", *(f"  {line}" for line in luck_and_skill(figures))]
    if course := profile.ratings.get(figures.game):
        ratings, screen = [point.rating for point in course], call.session.screen
        lines.append(
            f"  Seit dem {day(course[0].at, call.timezone)} von {ratings[0]} auf {ratings[-1]}; "
            f"am tiefsten {min(ratings)}, am höchsten {max(ratings)}."
        )
        if screen.looks.graphics and len(ratings) > 2:
            levels = _LEVELS if screen.profile.charset == "utf-8" else _ASCII_LEVELS
            columns = min(_MOST_COLUMNS, screen.profile.width - 3)
            lines.append(Picture(f"  {_sparkline(ratings, columns, levels)}"))
    return lines


def _sparkline(values: Sequence[int], columns: int, levels: str) -> str:
    """One sign for each value, or for evenly spread ones if there are more than columns."""
    count, low, spread = min(columns, len(values)), min(values), max(values) - min(values) or 1
    shown = (values[round(n * (len(values) - 1) / (count - 1))] for n in range(count))
    return "".join(levels[round((value - low) * (len(levels) - 1) / spread)] for value in shown)
