"""Telling the operators about another player."""

from tafelrunde.commands.registry import Call, command
from tafelrunde.features.moderation.desk import ReportDesk
from tafelrunde.features.moderation.queries import Report
from tafelrunde.game import counted
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.output.hints import hint, hinted
from tafelrunde.store import accounts
from tafelrunde.store.database import Database
from tafelrunde.store.name_keys import name_key

_LONGEST_REASON = 300
_MOST_LINES = 10


@command("meld[e]", "<name> <grund>", "Leute", "Meldet jemanden der Spielleitung.", free_text=True)
async def report(
    call: Call,
    *,
    database: Database,
    clock: Clock,
    roster: Roster,
    quotas: Quotas,
    desk: ReportDesk,
    config: LiveConfig,
) -> None:
    player, (name, _, reason) = call.player, call.text.partition(" ")
    key, reason = name_key(name.rstrip(":,")), reason.strip()
    if not reason:
        raise call.misused("Nenne den Namen und den Grund")
    if len(reason) > _LONGEST_REASON:
        raise call.misused(f"Der Grund hat höchstens {_LONGEST_REASON} Zeichen")
    if key == player.key:
        raise Refused(Code.BAD_ARGUMENT, "Dich selbst kannst du nicht melden.")
    heard = [said for said in player.heard if name_key(said.talker) == key][-_MOST_LINES:]
    names = [*(said.talker for said in heard), *(known.name for known in roster.named(key))]
    if account := await database.read(accounts.find, key):
        names.append(account.name)
    if not names:
        raise Refused(
            Code.UNKNOWN_PLAYER,
            hinted("Diesen Namen kenne ich nicht.", "; 'wer' zeigt, wer da ist."),
        )
    quotas.report(player)
    lines: tuple[tuple[str, str], ...] = tuple((said.channel, said.text) for said in heard)
    if account and account.settings.motto:
        lines += (("profile", account.settings.motto),)
    filed = Report(int(clock.unix_time()), player.name, names[0], reason, lines, player.identity)
    if not await desk.file(filed):
        raise Refused(
            Code.LIMIT_REACHED,
            "Die Spielleitung hat zu viele offene Meldungen; versuch es später."
            + config.contact_line,
        )
    proof = f" Sie enthält {counted(len(lines), 'Zeile', 'Zeilen')} von {names[0]}." * bool(lines)
    call.tell(f"Deine Meldung liegt bei der Spielleitung.{proof}")
    if key not in player.settings.ignored:
        call.tell(hint(f"Mit 'ignoriere {names[0]}' hast du sofort Ruhe."))
