"""Notices and invitations, which wait for an account that is away until its next login."""

from dataclasses import dataclass

from tafelrunde.game import plain
from tafelrunde.house.notices import Invited, WhileAway
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.sessions.catch_up import as_chat
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.views.narration import spoken
from tafelrunde.output.hints import worded
from tafelrunde.output.message import Speech
from tafelrunde.output.notice import Notice
from tafelrunde.output.times import moment
from tafelrunde.store import post
from tafelrunde.store.database import Database
from tafelrunde.store.post import Item
from tafelrunde.store.unfinished import Entrant


@dataclass(eq=False)
class Inbox:
    _database: Database
    _clock: Clock
    _config: LiveConfig
    _roster: Roster
    _rooms: Rooms
    _sessions: Sessions

    def notify(self, person: Entrant, notice: Notice, about: str = "") -> None:
        """Tell a person now, or at their next login. `about` is a name in the sentence."""
        if player := self._roster.here(person):
            self._sessions.notify(player, notice)
        else:
            self.keep(person, notice.sentence(person.name), about)

    def keep(self, person: Entrant, line: str, about: str = "") -> None:
        """Store a line for an account's next login. It goes if the name `about` is erased."""
        if person.account:
            self._database.write_behind(post.keep, [person.account], self._item(line, about))

    async def keep_surely(self, person: Entrant, line: str) -> None:
        """Like `keep`, but raise `StoreError` if the line is not saved."""
        if person.account:
            await self._database.write(post.keep, [person.account], self._item(line, ""))

    def _item(self, line: str, about: str) -> Item:
        return Item("notice", about, line, int(self._clock.unix_time()))

    async def greet(self, session: Session, player: Player) -> None:
        if player.account is None:
            return
        news = await self._database.read(post.news, player.account)
        if news and not session.closed:
            heeded = (item for item in news if not player.ignores(item.sender))
            lines = dict.fromkeys(self._line(item, player) for item in heeded)
            session.screen.tell(*lines)
            if lines:
                session.screen.notify(
                    WhileAway([plain(worded(str(line), False)) for line in lines])
                )
            self._database.write_behind(post.delete, [item.id for item in news])

    def _line(self, item: Item, reader: Player) -> str:
        if item.kind == "notice":
            return item.text
        if item.kind != "invitation":
            return Speech(f"Aus Partie {item.game}: {spoken(as_chat(item))}")
        room = self._rooms.get(item.text)
        if room and room.opened and reader.identity in room.opened.invited:
            return Invited(item.sender, room.id).sentence(reader.name)
        when = moment(item.sent, self._config.current.timezone)
        return f"{item.sender} hatte dich am {when} eingeladen; das ist vorbei."
