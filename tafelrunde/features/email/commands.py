"""A player's mail address, and the way back in after a forgotten password."""

from functools import partial

from tafelrunde.commands.grammar import bare, split_list
from tafelrunde.commands.passwords import ask_new_password, ask_password, other_ways_in
from tafelrunde.commands.registry import Call, command, subcommand
from tafelrunde.features.email import addresses, queries
from tafelrunde.features.email.codes import VALID_SECONDS
from tafelrunde.features.email.service import MailCodes
from tafelrunde.game import fold
from tafelrunde.house.people.authenticator import Authenticator
from tafelrunde.house.people.passwords import Passwords
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.sessions.alerts import Alerts
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.house.sessions.reception import Reception
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.sessions.turns import Turns
from tafelrunde.output.hints import hint, hinted
from tafelrunde.output.times import span
from tafelrunde.store.database import Database

_NO_MAIL = "Dieser Server verschickt keine Mails"
_USES = (
    "Du erfährst dann, wenn eine Fernpartie auf dich wartet oder deine Zeit knapp wird, und kannst "
    "ein vergessenes Passwort ersetzen."
)


@command(
    "email e-mail",
    "[adresse|code|aus]",
    "Einstellungen",
    "Hinterlegt eine Adresse für Erinnerungen.",
    secret=True,
)
async def manage(
    call: Call,
    *,
    database: Database,
    mail_codes: MailCodes,
    following: Following,
    auth: Authenticator,
    turns: Turns,
    alerts: Alerts,
) -> None:
    typed = bare(call.text)
    if not (mail_codes.enabled or call.player.account):
        raise Refused(Code.NOT_ALLOWED, f"{_NO_MAIL}.")
    account = call.account("Für Mails")
    stored = await database.read(queries.addresses_of, account)
    if any(stored) and fold(typed) == "aus":  # also after the operator has turned mail off
        await database.write(queries.delete, account)
        call.tell("Deine Adresse ist gelöscht; du bekommst keine Mails mehr.")
    elif not mail_codes.enabled:
        way_out = hint("; 'email aus' löscht deine Adresse") * any(stored)
        raise Refused(Code.NOT_ALLOWED, f"{_NO_MAIL}{way_out}.")
    elif fold(typed) in ("", "aus", "an"):
        call.tell(*_state(*stored))
    elif typed.isalnum():
        address = await mail_codes.confirm(call.session, account, typed)
        alerts.subscribe([call.player.entrant()])
        call.tell(f"Deine Adresse {address} ist bestätigt.")
    else:
        propose = partial(_propose, call, account, addresses.checked(typed), mail_codes, following)
        ask_password(call, auth, turns, propose)
    following.refresh(call.player)


async def _propose(
    call: Call, account: int, address: str, mail_codes: MailCodes, following: Following
) -> None:
    player = call.player
    await mail_codes.propose(call.session, account, address)
    call.tell(
        hinted(f"Ein Code geht an {address}.", "Bestätige die Adresse mit 'email <code>'.")
        + " Kommt keiner, sieh im Spam nach oder versuch es später noch einmal."
    )
    following.refresh(player)


def _state(confirmed: str | None, proposed: str | None) -> list[str]:
    lines = []
    if confirmed:
        lines.append(
            hinted(f"Deine Mails gehen an {confirmed}.", "; 'email aus' löscht die Adresse.")
        )
    if proposed:
        lines.append(hinted(f"{proposed} ist noch nicht bestätigt.", "; tippe 'email <code>'."))
    way = f"; das geht mit 'email <adresse>'. {_USES}"
    return lines or [hinted("Du hast keine Adresse hinterlegt.", way)]


@subcommand("passwort", "vergessen( .*)?", before_login=True)
async def reset_password(
    call: Call,
    *,
    mail_codes: MailCodes,
    auth: Authenticator,
    passwords: Passwords,
    roster: Roster,
    sessions: Sessions,
    reception: Reception,
    database: Database,
    hooks: Hooks,
    config: LiveConfig,
) -> None:
    """Handle 'passwort vergessen NAME [CODE]' at the first prompt."""
    session, words = call.session, split_list(call.text)[1:]
    if not mail_codes.enabled:
        raise Refused(
            Code.NOT_ALLOWED,
            f"{_NO_MAIL}; ein neues Passwort gibt dir die Spielleitung.{config.contact_line}",
        )
    if len(words) not in (1, 2):
        raise Refused(
            Code.BAD_ARGUMENT,
            hint("So geht es: passwort vergessen <name> [code]", "Nenne deinen Namen."),
        )
    if len(words) == 1:
        mail_codes.forgot(session, words[0])
        session.screen.tell(
            hinted(
                "Hat dieses Konto eine bestätigte Adresse, geht ein Code dorthin, allerdings "
                f"nicht beliebig oft. Der neueste gilt {span(VALID_SECONDS)}, auch in einer "
                "neuen Verbindung.",
                "Tippe dann 'passwort vergessen <name> <code>'.",
            )
        )
        return
    name, code = words

    async def save(password: str) -> None:
        hashed = await passwords.hash(password, session.address_group)
        account = await mail_codes.reset(name, code, hashed)
        if player := roster.holder(name, account):
            sessions.disconnect(player, "Dein Passwort wurde neu gesetzt. Melde dich neu an.")
        ways_in = await other_ways_in(account, database, hooks)
        session.screen.tell("Dein Passwort ist geändert.", *ways_in)
        await reception.admit(session, await auth.log_in(session, name, password))

    await mail_codes.check_reset(session, name, code)
    ask_new_password(session, session.question, save)
