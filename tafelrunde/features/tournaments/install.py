"""What tournaments and series add to the server."""

from tafelrunde.features.tournaments import commands, queries  # noqa: F401 - registers the commands
from tafelrunde.features.tournaments.actions import Actions
from tafelrunde.features.tournaments.alerts import RoundAlerts
from tafelrunde.features.tournaments.calendar import Calendar
from tafelrunde.features.tournaments.calendar_files import CalendarFiles
from tafelrunde.features.tournaments.director import Director
from tafelrunde.features.tournaments.entries import Entries
from tafelrunde.features.tournaments.notifier import TournamentNotifier
from tafelrunde.features.tournaments.seating import TournamentSeating
from tafelrunde.features.tournaments.series import SeriesStarter
from tafelrunde.features.tournaments.service import Tournaments
from tafelrunde.features.tournaments.steering import Steering
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.runtime.wiring import Parts
from tafelrunde.house.sessions.audiences import Audiences
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.house.tables.journal import Journal
from tafelrunde.house.tables.pauses import Pauses


def install(parts: Parts, hooks: Hooks) -> None:
    tournaments = parts.add(Tournaments)
    parts.add(TournamentNotifier)
    entries, seating = parts.add(Entries), parts.add(TournamentSeating)
    director = parts.add(Director)
    hooks.login.append(parts.add(Steering).on_login)
    parts.add(Actions)
    calendar = parts.add(Calendar)
    parts.of(SignUps).adapters.append(parts.add(SeriesStarter).adapt)
    parts.of(Audiences).further_games.append(tournaments.follow_room)
    parts.of(Pauses).vetoes.append(tournaments.forbid_pause)
    parts.of(Journal).with_the_end.append(queries.outcome_change)
    hooks.rewind.append(queries.pause_live)
    hooks.load.append(tournaments.load)
    hooks.start += director.on_start, calendar.review_soon
    hooks.reload.append(calendar.review_soon)
    hooks.login.append(calendar.on_login)
    hooks.logout.append(seating.on_logout)
    hooks.rivals.append(tournaments.are_rivals)
    hooks.downloads["turnier"] = parts.add(CalendarFiles).download
    hooks.ban.append(entries.withdraw)
    hooks.alerts.append(parts.add(RoundAlerts).of)
    hooks.export.append(queries.export)
    hooks.delete.append(queries.delete_titles)
    hooks.erase.append(tournaments.erase_name)
