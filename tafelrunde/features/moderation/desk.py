"""Taking in reports, showing them to moderators, and closing them."""

import logging
from dataclasses import dataclass
from itertools import islice, starmap

from tafelrunde.features.moderation import queries
from tafelrunde.features.moderation.messages import (
    ListedReport,
    ListedSanction,
    QuotedLine,
    ReportClosed,
    ReportFiled,
    ServerReports,
)
from tafelrunde.features.moderation.queries import Report
from tafelrunde.game import counted
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.people.sanctions import Sanctions
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.hooks import StatusLine
from tafelrunde.house.sessions.inbox import Inbox
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.output.hints import hinted
from tafelrunde.store import accounts
from tafelrunde.store.database import Database, StoreError
from tafelrunde.store.name_keys import name_key

log = logging.getLogger(__name__)

_MOST_REPORTS_SHOWN = 30
_MOST_SANCTIONS_SHOWN = 100


@dataclass(eq=False)
class ReportDesk:
    _database: Database
    _roster: Roster
    _sanctions: Sanctions
    _sessions: Sessions
    _inbox: Inbox
    _following: Following

    def __post_init__(self) -> None:
        self._followed = self._following.add(self._followed_list)

    async def file(self, report: Report) -> bool:
        """Store a report and tell the moderators who are here. False if too many are open."""
        if (id_ := await self._database.write(queries.file, report)) is None:
            return False
        log.warning(
            "report %d: %s reports %s; 'reports' shows it", id_, report.reporter, report.reported
        )
        for moderator in self._moderators():
            if _may_read(moderator, report):
                self._sessions.notify(moderator, ReportFiled(id_, report.reporter, report.reported))
        self._changed()
        return True

    async def close(self, id_: int, report: Report) -> None:
        """Delete a report, and tell who has filed it."""
        if await self._database.write(queries.delete, id_):
            self._changed()
            if reporter := await self._reporter(report):
                self._inbox.notify(
                    reporter.entrant(), ReportClosed(report.reported), report.reported
                )

    async def readable_by(self, moderator: Player) -> dict[int, Report]:
        found = await self._database.read(queries.load)
        return {id_: report for id_, report in found.items() if _may_read(moderator, report)}

    async def package(self, moderator: Player) -> ServerReports:
        found = await self.readable_by(moderator)
        reports = [
            ListedReport(
                id_, r.filed, r.reporter, r.reported, r.reason, [*starmap(QuotedLine, r.lines)]
            )
            for id_, r in islice(found.items(), _MOST_REPORTS_SHOWN)
        ]
        sanctions = [
            ListedSanction(s.kind, s.target, None if s.until is None else int(s.until), s.reason)
            for s in self._sanctions.in_force()
            if s.kind != "ban_address"
        ]
        return ServerReports(len(found), reports, sanctions[-_MOST_SANCTIONS_SHOWN:])

    async def on_login(self, session: Session, player: Player) -> None:
        if player.moderator and (count := len(await self.readable_by(player))):
            waiting = counted(count, "Meldung wartet", "Meldungen warten")
            session.screen.tell(hinted(f"{waiting} auf die Aufsicht.", "; 'aufsicht' zeigt mehr."))

    async def status(self) -> StatusLine:
        try:
            count = await self._database.read(queries.count)
        except StoreError:  # the status is needed most when the database fails
            return StatusLine("reports", None, None)
        return StatusLine(
            "reports", count, f"{count} open; 'reports' shows them" if count else None
        )

    async def _reporter(self, report: Report) -> Player | None:
        """Who has filed it, unless the name is someone else's by now."""
        account = await self._database.read(accounts.find, name_key(report.reporter))
        if account and (report.filed_by == account.identity or account.created <= report.filed):
            return Player.from_account(account)
        guests = self._roster.named(report.reporter)
        return next((guest for guest in guests if guest.identity == report.filed_by), None)

    def _moderators(self) -> list[Player]:
        return [player for player in self._roster.online.values() if player.moderator]

    def _changed(self) -> None:
        self._followed.changed(moderator.identity for moderator in self._moderators())

    async def _followed_list(self, session: Session, player: Player) -> ServerReports | None:
        return await self.package(player) if player.moderator else None


def _may_read(moderator: Player, report: Report) -> bool:
    return name_key(report.reported) != moderator.key
