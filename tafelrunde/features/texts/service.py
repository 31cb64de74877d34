"""The operator's texts as they stand, and where they are shown unasked."""

import hashlib
import logging
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import ip_address

from tafelrunde.config.schema import Config
from tafelrunde.features.texts import files
from tafelrunde.features.texts.files import HEADINGS, TextKind
from tafelrunde.features.texts.messages import News
from tafelrunde.features.texts.web_page import web_page
from tafelrunde.game import Text, listing
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.sessions.hooks import Document
from tafelrunde.house.sessions.preferences import Preferences
from tafelrunde.house.sessions.session import Session
from tafelrunde.output.hints import hint

log = logging.getLogger(__name__)

GAP = "[["
"""How the gaps of the shipped privacy notice begin."""


@dataclass(eq=False)
class HouseTexts:
    _config: LiveConfig
    _preferences: Preferences

    def __post_init__(self) -> None:
        self._texts: dict[TextKind, str] = {}

    async def load(self) -> None:
        self.prepare(self._config.current)()
        if _is_open_to_a_network(self._config.current):
            self._warn_of_gaps()

    def prepare(self, config: Config) -> Callable[[], None]:
        texts = files.read_all(config.texts)

        def apply() -> None:
            self._texts = texts

        return apply

    def text(self, kind: TextKind) -> str:
        """The text, or the empty string if the operator has none."""
        return self._texts.get(kind, "")

    def absence(self, kind: TextKind) -> str:
        """What is said in place of a text that the operator has not written."""
        if kind == "news":
            return "Es gibt keine Neuigkeiten."
        missing = f"Die Spielleitung hat keinen Text für „{HEADINGS[kind].title}“ hinterlegt."
        return missing + self._config.contact_line

    def page(self, kind: TextKind) -> Document:
        if not self.text(kind):
            raise Refused(Code.UNKNOWN_TOPIC, self.absence(kind))
        html = web_page(self._config.current.name, kind, self.text(kind), self._written())
        return Document("text/html; charset=utf-8", html.encode())

    def greeting(self) -> Text:
        words = [f"'{HEADINGS[kind].word}'" for kind in self._written()]
        return [hint(f"Schon vorher kannst du lesen: {', '.join(words)}.")] if words else []

    def terms(self) -> Text:
        """The line that points a new account to the privacy notice and the house rules."""
        named = [HEADINGS[kind] for kind in self._written() if kind in ("privacy", "rules")]
        ways = [hint(f"'{each.word}'", each.title) for each in named]
        return [f"Was für ein Konto gilt, steht unter {listing(ways)}."] if ways else []

    async def on_login(self, session: Session, player: Player) -> None:
        news = self._texts.get("news", "")
        mark = hashlib.sha256(news.encode()).hexdigest()[:16]
        if news and player.settings.news_seen != mark:
            session.screen.notify(News(news))
            await self._preferences.change(session, news_seen=mark)

    def _written(self) -> list[TextKind]:
        return [kind for kind, text in self._texts.items() if text]

    def _warn_of_gaps(self) -> None:
        lacking = {
            "texts.imprint": self._texts.get("imprint"),
            "contact": self._config.current.contact,
        }
        if keys := [key for key, value in lacking.items() if not value]:
            log.warning(
                "the server is open to a network, and players cannot tell who runs it; set %s",
                " and ".join(keys),
            )
        if GAP in self._texts.get("privacy", ""):
            log.warning("texts.privacy still has gaps, which begin with %s", GAP)


def _is_open_to_a_network(config: Config) -> bool:
    hosts = [config.listen.host, *([] if config.web.port is None else [config.web.host])]
    return config.web.is_public or bool(config.proxy.trusted) or not all(map(_is_local, hosts))


def _is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
