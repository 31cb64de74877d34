"""Letters, notices and invitations, which wait for an account that is away."""

from dataclasses import dataclass

from tafelrunde.game import counted
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.sessions.catch_up import as_chat
from tafelrunde.house.sessions.chat import Chat, require_heeded
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.views.narration import spoken
from tafelrunde.house.views.times import moment
from tafelrunde.output.meeting_packages import CharUnread
from tafelrunde.output.message import Speech
from tafelrunde.output.packages import ChannelText
from tafelrunde.store import post
from tafelrunde.store.database import Database
from tafelrunde.store.post import Item
from tafelrunde.store.unfinished import Entrant

LONGEST_LETTER = 1000


@dataclass(eq=False)
class Post:
    _database: Database
    _clock: Clock
    _roster: Roster
    _rooms: Rooms
    _sessions: Sessions
    _chat: Chat

    async def send(self, sender: Player, recipient: Player, text: str) -> None:
        if sender.account is None:
            raise Refused(Code.ACCOUNT_NEEDED, "Post verschicken kannst du nur mit einem Konto.")
        if recipient.account is None:
            raise Refused(Code.ACCOUNT_NEEDED, f"{recipient.name} ist Gast und bekommt keine Post.")
        if len(text) > LONGEST_LETTER:
            raise Refused(Code.LIMIT_REACHED, f"Ein Brief hat höchstens {LONGEST_LETTER} Zeichen.")
        self._chat.allow(sender)
        require_heeded(sender, recipient)
        letter = self._item("letter", sender.name, text)
        if not await self._database.write(post.send, recipient.account, letter):
            raise Refused(
                Code.LIMIT_REACHED,
                f"{recipient.name} hat schon zu viele ungelesene Briefe: Platz ist für "
                f"{post.MOST_UNREAD}, und für {post.MOST_FROM_ONE_SENDER} von dir.",
            )
        if here := self._roster.here(recipient.entrant()):
            news = f"Du hast Post von {sender.name}; 'post' zeigt sie."
            self._sessions.send(here, ChannelText("post", sender.name, text).message(news))

    async def read(self, player: Player, account: int) -> list[Item]:
        """The letters as they were before this reading, the oldest first."""
        letters = await self._database.read(post.letters, account)
        if unread := [letter.id for letter in letters if not letter.read]:
            self._database.write_behind(post.mark_read, unread)
        letters = [letter for letter in letters if not player.ignores(letter.sender)]
        for letter in letters:
            player.hear(ChannelText("post", letter.sender, letter.text))  # so it can be reported
        return letters

    def notify(self, person: Entrant, line: str, about: str = "") -> None:
        """Now or at their next login. A line that names someone goes when they are erased."""
        if player := self._roster.here(person):
            self._sessions.tell(player, line)
        elif person.account:
            notice = self._item("notice", about, line)
            self._database.write_behind(post.keep, [person.account], notice)

    async def invite(self, host: Player, account: int, room: Room) -> None:
        await self._database.write(
            post.keep, [account], self._item("invitation", host.name, room.id)
        )

    async def greet(self, player: Player) -> None:
        if player.account is None:
            return
        news = await self._database.read(post.news, player.account)
        heeded = [item for item in news if not player.ignores(item.sender)]
        lines = list(dict.fromkeys(self._told(i, player) for i in heeded if i.kind != "letter"))
        if letters := sum(item.kind == "letter" for item in heeded):
            count = counted(letters, "neuen Brief", "neue Briefe")
            lines.append(f"Du hast {count}; 'post' zeigt deine Post.")
        if lines and player in self._sessions.of:
            self._sessions.tell(player, *lines)
        if letters and player in self._sessions.of:
            self._sessions.send(player, CharUnread(letters).message())
        if player in self._sessions.of and (told := [i.id for i in news if i.kind != "letter"]):
            self._database.write_behind(post.delete, told)

    def _told(self, item: Item, reader: Player) -> str:
        if item.kind == "notice":
            return item.text
        if item.kind != "invitation":
            return Speech(f"Aus Partie {item.game}: {spoken(as_chat(item))}")
        room = self._rooms.get(item.text)
        if room and room.opened and reader.identity in room.opened.invited:
            return invitation(item.sender, room)
        return f"{item.sender} hatte dich am {moment(item.sent)} eingeladen; das ist vorbei."

    def _item(self, kind: post.ItemKind, sender: str, text: str) -> Item:
        return Item(kind, sender, text, int(self._clock.unix_time()))


def invitation(host: str, room: Room) -> str:
    return f"{host} lädt dich ein: Mit 'gehe {room.id}' kommst du dazu."
