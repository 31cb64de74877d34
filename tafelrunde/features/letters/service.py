"""Delivering letters, which wait for their recipient."""

from dataclasses import dataclass
from functools import partial

from tafelrunde.commands.people import nobody_of_that_name
from tafelrunde.features.letters import queries
from tafelrunde.features.letters.messages import CharUnread
from tafelrunde.game import counted, listing
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.ignoring import require_not_ignored
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.uptime import DAY
from tafelrunde.house.sessions.alerts import Alerts
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.offers import offer_if_idle
from tafelrunde.house.sessions.session import PendingOffer, Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.output.alert import Alert
from tafelrunde.output.hints import hinted
from tafelrunde.output.message import Message
from tafelrunde.output.packages import ChannelText
from tafelrunde.store.database import Database
from tafelrunde.store.post import Item

LONGEST_LETTER = 1000
_SENDERS_NAMED = 5
_NEWS_SECONDS = 7 * DAY


@dataclass(eq=False)
class Letters:
    _database: Database
    _clock: Clock
    _roster: Roster
    _directory: Directory
    _sessions: Sessions
    _chat: Chat
    _following: Following
    _alerts: Alerts

    def __post_init__(self) -> None:
        self._followed = self._following.add(self._unread)
        self._chat.for_the_absent = self._offer_letter

    async def send(self, session: Session, recipient: Player, text: str) -> None:
        """Deliver a letter from the session's player, and tell them so."""
        sender = session.player
        if sender is None or sender.account is None:
            raise Refused(Code.ACCOUNT_NEEDED, "Post verschicken kannst du nur mit einem Konto.")
        if recipient.account is None:
            raise Refused(Code.ACCOUNT_NEEDED, f"{recipient.name} ist Gast und bekommt keine Post.")
        if len(text) > LONGEST_LETTER:
            raise Refused(Code.LIMIT_REACHED, f"Ein Brief hat höchstens {LONGEST_LETTER} Zeichen.")
        self._chat.allow(sender)
        require_not_ignored(sender, recipient)
        letter = Item("letter", sender.name, text, int(self._clock.unix_time()))
        if not await self._database.write(queries.send, recipient.account, letter):
            raise Refused(
                Code.LIMIT_REACHED,
                f"{recipient.name} hat schon zu viele ungelesene Briefe: Platz ist für "
                f"{queries.MOST_UNREAD}, und für {queries.MOST_FROM_ONE_SENDER} von dir.",
            )
        self._alerts.changed([recipient.identity])
        if here := self._roster.here(recipient.entrant()):
            news = hinted(f"Du hast Post von {sender.name}.", "; 'post' zeigt sie.")
            self._sessions.send(here, ChannelText("post", sender.name, text).message(news))
            self._followed.changed([here.identity])
        session.reply(Message((f"Dein Brief an {recipient.name} ist zugestellt.",)))

    async def read(self, player: Player, account: int) -> list[Item]:
        """Mark the letters as read, and give them as they were before, the oldest first."""
        letters = await self._database.read(queries.letters, account)
        if unread := [letter.id for letter in letters if not letter.read]:
            self._database.write_behind(queries.mark_read, unread)
            self._followed.changed([player.identity])
        letters = [letter for letter in letters if not player.ignores(letter.sender)]
        for letter in letters:
            player.hear(ChannelText("post", letter.sender, letter.text))  # so it can be reported
        return letters

    async def on_login(self, session: Session, player: Player) -> None:
        if (unread := await self._unread(session, player)) and unread.letters:
            count = counted(unread.letters, "neuen Brief", "neue Briefe")
            session.screen.tell(hinted(f"Du hast {count}.", "; 'post' zeigt deine Post."))
            session.screen.send(unread.message())

    async def alerts(self, player: Player) -> list[Alert]:
        letters = await self._database.read(queries.unread, player.account or 0)
        letters = [letter for letter in letters if not player.ignores(letter.sender)]
        if not letters:
            return []
        senders = listing(
            list(dict.fromkeys(letter.sender for letter in letters))[-_SENDERS_NAMED:]
        )
        alert = Alert(
            kind="letter",
            topic="post",
            mark=str(letters[-1].id),
            title="Du hast Post",
            text=f"Post von {senders}",
            link="#/",
            age=self._clock.unix_time() - letters[-1].sent,
            seconds_left=_NEWS_SECONDS,
        )
        return [alert]

    async def _unread(self, session: Session, player: Player) -> CharUnread | None:
        if player.account is None:
            return None
        letters = await self._database.read(queries.unread, player.account)
        return CharUnread(sum(not player.ignores(letter.sender) for letter in letters))

    async def _offer_letter(self, session: Session, name: str, text: str) -> None:
        """Refuse a private word to someone who is away, and offer to send it as a letter."""
        absent, talker = await self._directory.find(name), session.player
        if not (absent and absent.account and talker and talker.account):
            raise nobody_of_that_name()
        way = f"; mit 'post {absent.name} <text>' schreibst du einen Brief."
        send = partial(self.send, recipient=absent, text=text)
        if offer_if_idle(session, PendingOffer(f"Als Post an {absent.name} schicken?", send)):
            way = "; mit 'ja' schickst du es als Post."
        raise Refused(Code.UNKNOWN_PLAYER, hinted(f"{absent.name} ist nicht da.", way))
