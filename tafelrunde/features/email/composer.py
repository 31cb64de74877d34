"""The text of each mail, written at the moment of sending so that it is still true."""

from dataclasses import dataclass

from tafelrunde.features.email import codes, queries
from tafelrunde.features.email.queries import QueuedMail
from tafelrunde.features.email.transport import MailText
from tafelrunde.game import listing
from tafelrunde.house.people.authenticator import new_code
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.wiring import RandomBytes
from tafelrunde.house.tables.day_clocks import DayClocks
from tafelrunde.output.times import span
from tafelrunde.store import accounts, parking
from tafelrunde.store.database import Database
from tafelrunde.store.editions import name_and_title

_VALID = f"Der Code gilt {span(codes.VALID_SECONDS)}."
_HOW_TO_PLAY_ON = (
    "Melde dich an; 'naechste' führt dich zur dringendsten Partie.",
    "Mit 'email aus' bestellst du dort diese Mails ab.",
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
    _days: DayClocks
    _random_bytes: RandomBytes

    async def write(self, queued: QueuedMail) -> MailText | None:
        """The text of a queued mail, or None if there is nothing left to say."""
        if queued.kind in ("confirm", "reset"):
            return await self._with_code(queued)
        if queued.kind in _NEW_WAYS_IN:
            return self._mail(queued, *_NEW_WAYS_IN[queued.kind], _IF_NOT_YOU)
        return await self._of_games(queued)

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

    async def _of_games(self, queued: QueuedMail) -> MailText | None:
        identity = await self._database.read(accounts.identity, queued.account)
        games = await self._database.read(parking.games_of, identity)
        rows = []
        for game in sorted(games, key=lambda game: game.deadline or 0):
            if game.deadline is not None:
                others = [e.name for e in game.setup.entrants if e.identity != identity]
                end = self._days.unix_deadline(queued.account, game.deadline)
                rows.append(
                    f"    Partie {game.setup.id}, {name_and_title(game.module)[1]} gegen "
                    f"{listing(others)}: noch {span(end - self._clock.unix_time())}"
                )
        if queued.kind == "waiting":
            subject, news = "Du bist am Zug", "hier bist du am Zug:"
        elif await self._database.read(queries.is_reminded, queued.account):
            subject = "Deine Zeit läuft bald ab"
            news = "deine Zeit wird knapp. Wer sie verstreichen lässt, verliert seinen Platz:"
        else:
            return None
        if not rows:
            return None
        return self._mail(queued, subject, news, "\n".join(rows), "\n".join(_HOW_TO_PLAY_ON))

    def _mail(self, queued: QueuedMail, subject: str, *paragraphs: str) -> MailText:
        house = self._config.current.name
        text = "\n\n".join((f"Hallo {queued.name},", *paragraphs, f"-- \n{house}"))
        return MailText(f"{house}: {subject}", text)
