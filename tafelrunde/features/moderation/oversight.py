"""`aufsicht`: what a moderator does from inside the game."""

import logging
import re
from dataclasses import dataclass

from msgspec.structs import replace

from tafelrunde.admin.durations import format_duration
from tafelrunde.commands.grammar import bare
from tafelrunde.commands.listings import show_list
from tafelrunde.commands.registry import Call, command
from tafelrunde.features.moderation.conflicts import Conflicts
from tafelrunde.features.moderation.desk import ReportDesk
from tafelrunde.features.moderation.enforcer import Enforcer
from tafelrunde.game import BOLD, fold, number, paint
from tafelrunde.game.style import printable
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.people.sanctions import Sanctions
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.output.hints import hint, hinted
from tafelrunde.output.message import Speech
from tafelrunde.output.times import ago, span
from tafelrunde.store import accounts
from tafelrunde.store.database import Database
from tafelrunde.store.name_keys import name_key

log = logging.getLogger(__name__)

_LONGEST_REASON = 300
_LONGEST_SECONDS = 10 * 365 * 86400
_DURATION = re.compile(r"([0-9]{1,6}) ?([a-z]+)(?: |$)", re.IGNORECASE)
_SECONDS = {
    word: seconds
    for words, seconds in (
        ("s sek sekunde sekunden", 1),
        ("m min minute minuten", 60),
        ("h std stunde stunden", 3600),
        ("d t tag tage", 86400),
        ("w woche wochen", 604800),
    )
    for word in words.split()
}
_DEEDS = (
    "  aufsicht erledigt <nr>                  Schließt eine Meldung.",
    "  aufsicht stumm <name> [dauer] [grund]   Verbietet das Reden, etwa für 2h.",
    "  aufsicht raus <name> [grund]            Nimmt aus dem Spiel und trennt.",
    "  aufsicht sperre <name> [dauer] [grund]  Sperrt den Namen aus, etwa für 7d.",
    "  aufsicht frei <name>                    Hebt beides auf.",
)


@dataclass(eq=False)
class Oversight:
    _clock: Clock
    _roster: Roster
    _directory: Directory
    _sanctions: Sanctions
    _desk: ReportDesk
    _conflicts: Conflicts
    _enforcer: Enforcer

    async def show(self, call: Call) -> None:
        data, now = await self._desk.package(call.player), self._clock.unix_time()
        text = [paint(BOLD, f"Offene Meldungen: {data.open or 'keine'}.")]
        for report in data.reports:
            heading = f"Meldung {report.id}, {ago(now - report.filed)}"
            text.append(
                Speech(f"{heading}: {report.reporter} meldet {report.reported}: {report.reason}")
            )
            text += (Speech(f"  | {line.text}") for line in report.lines)
        for each in data.sanctions:
            state = "stumm" if each.kind == "mute" else "gesperrt"
            left = f"noch {span(each.until - now)}" if each.until else "bis auf Weiteres"
            reason = f" Grund: {each.reason}" * bool(each.reason)
            text.append(Speech(f"Der Name {each.name.capitalize()} ist {state}, {left}.{reason}"))
        show_list(call, [*text, *map(hint, _DEEDS)], data)

    async def close(self, call: Call, word: str) -> None:
        if (id_ := number(word)) is None:
            raise call.misused("Nenne die Nummer der Meldung")
        report = (await self._desk.readable_by(call.player)).get(id_)
        if report is None:
            raise Refused(Code.BAD_ARGUMENT, "Eine offene Meldung mit dieser Nummer gibt es nicht.")
        await self._desk.close(id_, report)
        _log(call, f"closes report {id_}")
        call.tell(f"Meldung {id_} ist erledigt.")

    async def act(self, call: Call, deed: str, name: str, rest: str) -> None:
        if not name:
            raise call.misused("Da fehlt der Name")
        key = name_key(name)
        await self._conflicts.require_no_moderator(key)
        if deed == "frei":
            await self._release(call, key)
            return
        seconds, reason = (None, rest) if deed == "raus" else _duration_and_reason(call, rest)
        if len(reason) > _LONGEST_REASON:
            raise call.misused(f"Der Grund hat höchstens {_LONGEST_REASON} Zeichen")
        name = (
            next(iter(self._roster.named(key)), None) or await self._directory.require(key)
        ).name
        if deed != "stumm":
            await self._conflicts.require_no_rival(call.player, key)
        if deed == "raus" and not self._roster.named(key):
            raise Refused(Code.UNKNOWN_PLAYER, f"{name} ist nicht da.")
        verb = {"stumm": "mutes", "raus": "kicks", "sperre": "bans"}[deed]
        _log(
            call, f"{verb} {name}" + (f" for {format_duration(seconds)}" if seconds else ""), reason
        )
        how_long = f"für {span(seconds)}" if seconds else "bis auf Weiteres"
        if deed == "stumm":
            await self._enforcer.mute(key, seconds, reason)
            call.tell(f"{name} ist {how_long} stumm.")
        elif deed == "raus":
            await self._enforcer.kick(key, reason)
            call.tell(f"{name} ist draußen und darf wiederkommen.")
        else:
            await self._enforcer.ban(key, seconds, reason)
            call.tell(f"{name} ist {how_long} gesperrt.")

    async def _release(self, call: Call, key: str) -> None:
        found = [
            *filter(None, (self._sanctions.find("mute", key), self._sanctions.find("ban", key)))
        ]
        if not found:
            raise Refused(Code.BAD_ARGUMENT, "Dieser Name ist weder stumm noch gesperrt.")
        for sanction in found:
            _log(call, f"lifts the {sanction.kind} of {key}")
            await self._enforcer.lift(sanction.kind, key)
        call.tell(f"{key.capitalize()} ist wieder frei.")


@command(
    "aufsicht",
    "[erledigt|stumm|raus|sperre|frei]",
    "Haus",
    "Nur für die Aufsicht: zeigt Meldungen und greift ein.",
    free_text=True,
)
async def oversee(call: Call, *, database: Database, oversight: Oversight) -> None:
    # As it is stored, so that no connection outlasts the end of the office.
    account = await database.read(accounts.by_id, call.player.account or 0)
    if not (account and account.moderator):
        raise Refused(
            Code.NOT_ALLOWED,
            hinted("Das darf nur die Aufsicht.", "; mit 'melde <name> <grund>' erreichst du sie."),
        )
    deed, subject, rest = (*call.text.split(maxsplit=2), "", "", "")[:3]
    deed, subject = bare(fold(deed)), bare(subject)
    if not deed:
        await oversight.show(call)
    elif deed == "erledigt":
        await oversight.close(replace(call, usage="aufsicht erledigt <nr>"), subject)
    elif deed in ("stumm", "raus", "sperre", "frei"):
        more = {"frei": "", "raus": " [grund]"}.get(deed, " [dauer] [grund]")
        await oversight.act(
            replace(call, usage=f"aufsicht {deed} <name>{more}"), deed, subject, rest
        )
    else:
        raise call.misused("Diese Angabe passt nicht")


def _duration_and_reason(call: Call, text: str) -> tuple[int | None, str]:
    """A text that begins with a digit must begin with a duration, or a slip would last for good."""
    if not text[:1].isdigit():
        return None, text
    found = _DURATION.match(text)
    seconds = int(found[1]) * _SECONDS.get(found[2].lower(), 0) if found else 0
    if not (found and 0 < seconds <= _LONGEST_SECONDS):
        raise call.misused("Eine Dauer sieht aus wie 30m, 2h oder 7 Tage, bis zu zehn Jahren")
    return seconds, text[found.end() :].strip()


def _log(call: Call, deed: str, reason: str = "") -> None:
    log.info("moderator %s %s%s", call.player.name, deed, f": {printable(reason)}" * bool(reason))
