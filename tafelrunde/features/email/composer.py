"""The text of each mail, written at the moment of sending so that it is still true."""

import math
from dataclasses import dataclass
from urllib.parse import urlsplit

from tafelrunde.features.email import codes, queries
from tafelrunde.features.email.queries import QueuedMail
from tafelrunde.features.email.transport import MailText
from tafelrunde.house.people.authenticator import new_code
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.uptime import Uptime
from tafelrunde.house.runtime.wiring import RandomBytes
from tafelrunde.house.sessions.alerts import Alerts
from tafelrunde.output.alert import Alert
from tafelrunde.output.times import span
from tafelrunde.store.database import Database

_NO_ADDRESSES = ("0.0.0.0", "::", "127.0.0.1", "::1", "localhost")
_VALID = f"Der Code gilt {span(codes.VALID_SECONDS)}."
_OPENINGS = {
    "waiting": "hier bist du am Zug:",
    "deadline": "deine Zeit wird knapp. Wer sie verstreichen lässt, verliert seinen Platz:",
    "news": "das ist geschehen, während du fort warst:",
}
_HOW_TO_STOP = (
    "Welche Mails du bekommst, wählst du im Spiel mit 'benachrichtigung', oder\n"
    "im Browser unter Konto. 'email aus' bestellt alle ab."
)
_NEW_WAYS_IN = {
    "replaced": (
        "Dein Konto hat eine neue Adresse",
        "die Mails deines Kontos gehen ab jetzt an eine andere Adresse.",
    ),
    "key": ("Ein neuer SSH-Schlüssel", "in dein Konto führt jetzt ein neuer SSH-Schlüssel."),
}
_IF_NOT_YOU = (
    "Warst du das nicht, kennt jemand dein Passwort. Ändere es sofort mit\n"
    "'passwort', oder wende dich an die Spielleitung."
)


@dataclass(eq=False)
class MailComposer:
    _config: LiveConfig
    _database: Database
    _clock: Clock
    _uptime: Uptime
    _directory: Directory
    _alerts: Alerts
    _random_bytes: RandomBytes

    async def write(self, queued: QueuedMail) -> MailText | None:
        """The text of a queued mail, or None if there is nothing left to say."""
        if queued.kind in ("confirm", "reset"):
            return await self._with_code(queued)
        if queued.kind in _NEW_WAYS_IN:
            return self._mail(
                queued, *_NEW_WAYS_IN[queued.kind], _IF_NOT_YOU + self._config.contact_line
            )
        return await self._of_alerts(queued)

    async def _with_code(self, queued: QueuedMail) -> MailText | None:
        code, expires = new_code(self._random_bytes), self._clock.unix_time() + codes.VALID_SECONDS
        if not await self._database.write(queries.set_code, queued.id, codes.digest(code), expires):
            return None
        if queued.kind == "confirm":
            return self._mail(
                queued,
                "Bestätige deine Adresse",
                "um diese Adresse zu bestätigen, tippe im Spiel:",
                f"    email {code}",
                f"{_VALID} Hast du nicht darum gebeten, musst du nichts tun.",
            )
        return self._mail(
            queued,
            "Dein neues Passwort",
            "um ein neues Passwort zu wählen, tippe an Stelle deines Namens:",
            f"    passwort vergessen {queued.name} {code}",
            f"{_VALID} Hast du nicht darum gebeten, musst du nichts tun;\ndein Passwort bleibt.",
        )

    async def _of_alerts(self, queued: QueuedMail) -> MailText | None:
        player = await self._directory.find(queued.name)
        alerts = [a for a in await self._alerts.of(player) if not a.live] if player else []
        games = [alert for alert in alerts if alert.kind in ("turn", "deadline")]
        told = sorted(games, key=lambda alert: alert.seconds_left)
        leading = [alert for alert in told if queued.kind != "deadline" or alert.kind == "deadline"]
        if queued.kind == "news" and player:
            one = await self._database.read(queries.subscriber, queued.account)
            absent_for = self._uptime.now() - one.seen if one and one.seen is not None else math.inf
            wanted = (a for a in alerts if a.kind in player.settings.mailed and a not in games)
            leading = told = [alert for alert in wanted if alert.age <= absent_for]
        if not leading:
            return None
        rows = "\n".join(line for alert in told for line in self._rows(alert))
        subject = min(leading, key=lambda alert: alert.age if queued.kind == "news" else 0).title
        way_on = ["Melde dich an; 'naechste' führt dich zur dringendsten Partie."] * (
            queued.kind != "news"
        )
        return self._mail(queued, subject, _OPENINGS[queued.kind], rows, *way_on, _HOW_TO_STOP)

    def _rows(self, alert: Alert) -> list[str]:
        page = self._config.current.web.address
        return [f"    {alert.text}", *([f"    {page}{alert.link}"] if page else [])]

    def _ways_in(self) -> list[str]:
        """The server's addresses, as far as the config names them."""
        config = self._config.current
        url, listens = config.web.public_url, config.listen.host
        host = urlsplit(url).hostname if url and listens in ("0.0.0.0", "::") else listens
        has_telnet = config.access.plain_telnet and host not in _NO_ADDRESSES
        return [*([url] if url else []), *[f"telnet {host} {config.listen.port}"] * has_telnet]

    def _mail(self, queued: QueuedMail, subject: str, *paragraphs: str) -> MailText:
        house = self._config.current.name
        text = "\n\n".join(
            (f"Hallo {queued.name},", *paragraphs, "\n".join(("-- ", house, *self._ways_in())))
        )
        return MailText(f"{house}: {subject}", text)
