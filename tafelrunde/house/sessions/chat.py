"""Talk between players."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from tafelrunde.game import BOLD, paint
from tafelrunde.house.people.ignoring import require_not_ignored
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.people.sanctions import Sanctions
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import Room
from tafelrunde.house.runtime.clock import Clock, sleep
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.runtime.throttle import Allowances
from tafelrunde.house.sessions.screen import broadcast
from tafelrunde.house.sessions.session import Session, Work
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.views.narration import spoken
from tafelrunde.output.message import Message, Speech
from tafelrunde.output.packages import ChannelText

OPERATORS = "Spielleitung"
_LISTENERS_AT_ONCE = 250
_PAUSE_SECONDS = 0.03


@dataclass(eq=False)
class Chat:
    _config: LiveConfig
    _clock: Clock
    _sanctions: Sanctions
    _sessions: Sessions
    _roster: Roster

    def __post_init__(self) -> None:
        self._crowd_lock = asyncio.Lock()
        self._shouts = Allowances(60)
        self.unheard: Publisher[tuple[RunningGame, ChannelText]] = Publisher()
        """What is said at a game's table while some of its people are away."""
        self.for_the_absent: Callable[[Session, str, str], Awaitable[None]] | None = None
        """Takes the name and the text of a private word to someone who is not here."""

    def say(self, talker: Player, room: Room, text: str) -> Work:
        self.allow(talker)
        said = ChannelText("say", talker.name, text)
        self._publish_unheard(room, said)
        heard = _message(said, spoken(said))
        return self._relay(talker, _message(said, f"Du sagst: {text}"), heard, room.present)

    def emote(self, talker: Player, room: Room, text: str) -> Work:
        self.allow(talker)
        said = ChannelText("emote", talker.name, text)
        self._publish_unheard(room, said)
        message = _message(said, spoken(said))
        return self._relay(talker, message, message, room.present)

    def shout(self, talker: Player, text: str) -> Work:
        self.allow(talker)
        limits = self._config.current.limits
        limit = limits.rate(limits.shouts_per_minute)
        if self._shouts.take(talker.budget_key, limit, self._clock.now()):
            raise Refused(Code.TOO_FAST, f"Rufen kannst du höchstens {limit}-mal in der Minute.")
        said = ChannelText("shout", talker.name, text)
        heard = _message(said, f"{talker.name} ruft: {text}")
        own = _message(said, f"Du rufst: {text}")
        return self._relay(talker, own, heard, self._roster.online.values())

    def tell(self, talker: Player, listener: Player, text: str) -> None:
        self.allow(talker)
        require_not_ignored(talker, listener)
        listener.reply_to = talker.key, talker.identity
        said = ChannelText("tell", talker.name, text, listener.name)
        line = f"{paint(BOLD, talker.name)} teilt dir mit: {text}"
        self._send([listener], talker if listener is not talker else None, _message(said, line))
        self._sessions.send(talker, _message(said, f"Du teilst {listener.name} mit: {text}"))
        for player in {talker, listener}:
            player.keep_tell(replace(said, sent=int(self._clock.unix_time())))

    def tell_for_operator(self, listener: Player, text: str) -> None:
        said = ChannelText("tell", OPERATORS, text, listener.name)
        line = f"{paint(BOLD, 'Die Spielleitung')} teilt dir mit: {text}"
        self._sessions.send(listener, _message(said, line))
        listener.keep_tell(replace(said, sent=int(self._clock.unix_time())))

    async def announce(self, text: str) -> None:
        """Send the operator's announcement to everyone who is logged in."""
        line = f"{paint(BOLD, 'Durchsage:')} {text}"
        message = ChannelText("announce", OPERATORS, text).message(line)
        await self._send_in_batches(list(self._roster.online.values()), None, message)

    def allow(self, talker: Player) -> None:
        """Count one chat line against the talker's limit. Refuses if they are muted or over it."""
        if self._sanctions.find("mute", talker.key):
            raise Refused(
                Code.MUTED, f"Die Spielleitung hat dich stummgeschaltet.{self._config.contact_line}"
            )
        limits = self._config.current.limits
        limit = limits.rate(limits.chats_per_minute)
        if talker.rates.chats.take(limit, self._clock.now()):
            raise Refused(
                Code.TOO_FAST, f"Du redest zu viel: erlaubt sind {limit} Zeilen je Minute."
            )

    def _publish_unheard(self, room: Room, said: ChannelText) -> None:
        if room.table and room.table.game.away:
            self.unheard.publish((room.table.game, said))

    def _relay(self, talker: Player, own: Message, heard: Message, to: Collection[Player]) -> Work:
        self._sessions.send(talker, own)
        if len(to) > _LISTENERS_AT_ONCE + 1:
            return self._send_in_batches(list(to), talker, heard)
        self._send(to, talker, heard)
        return None

    async def _send_in_batches(
        self, listeners: list[Player], talker: Player | None, message: Message
    ) -> None:
        """Send to many listeners in batches, one message at a time, so that games go on."""
        async with self._crowd_lock:
            for start in range(0, len(listeners), _LISTENERS_AT_ONCE):
                if start:
                    await sleep(self._clock, _PAUSE_SECONDS)
                self._send(listeners[start : start + _LISTENERS_AT_ONCE], talker, message)

    def _send(self, listeners: Iterable[Player], talker: Player | None, message: Message) -> None:
        """Send to the listeners, except the talker, those who ignore them, and any who left."""
        key, screens = talker.key if talker else None, []
        assert isinstance(message.data, ChannelText)
        for player in listeners:
            sessions = self._sessions.of(player)
            if sessions and player is not talker and key not in player.settings.ignored:
                player.hear(message.data)
                for session in sessions:
                    screens.append(session.screen)
        broadcast(screens, message)


def _message(said: ChannelText, line: str) -> Message:
    return said.message(Speech(line))
