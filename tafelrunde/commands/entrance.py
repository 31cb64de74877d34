"""The greeting, logging in, passwords and leaving."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tafelrunde.commands.registry import BY_WORD, Call, When, command
from tafelrunde.game import fold
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.people.gate import Gate
from tafelrunde.house.people.names import check_name, name_key
from tafelrunde.house.people.passwords import MIN_LENGTH, Passwords, check_new
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.sessions.reception import Reception
from tafelrunde.house.sessions.session import Question, Session, Work
from tafelrunde.output.packages import CharLoginResult
from tafelrunde.store import accounts
from tafelrunde.store.database import Database, StoreError


def greet(
    session: Session,
    first_prompt: Callable[[Session, str], Work],
    *,
    config: LiveConfig,
    rooms: Rooms,
) -> None:
    games = ", ".join(edition.game.title for edition in rooms.editions.values())
    session.screen.tell(
        "",
        f"{config.current.name} - Brettspiele am Terminal: {games}",
        "Mit einem Screenreader tippst du zuerst 'grafik aus'.",
        "",
        "Nenne deinen Namen, ob alt oder neu, oder schau als 'gast' herein.",
    )
    session.ask(Question("name", "Dein Name: ", partial(first_prompt, session)))


async def take_name(session: Session, name: str, *, gate: Gate, reception: Reception) -> None:
    """The first prompt's answer, if it is no command."""
    first_prompt = session.question

    async def log_in(password: str) -> None:
        session.ask(first_prompt)
        if password:
            reception.admit(session, await gate.log_in(session, name, password))

    if not name:
        return
    if await gate.account(name):
        session.ask(Question("password", "Passwort: ", log_in))
        return
    _check_new_name(name)
    gate.check_free(name)

    async def register(password: str) -> None:
        reception.admit(session, await gate.register(session, name, password))

    def confirm(answer: str) -> None:
        if fold(answer) in ("j", "ja", "y", "yes"):
            _ask_new_password(session, first_prompt, register)
        elif fold(answer) in ("", "n", "nein", "no"):
            session.ask(first_prompt)
        else:
            raise Refused(Code.BAD_ARGUMENT, "Antworte bitte mit 'ja' oder 'nein'.")

    # The name is not repeated: it may be a password, typed again after a wrong one.
    session.ask(Question("confirm", "Dieser Name ist neu hier. Konto anlegen? (ja/nein) ", confirm))


def _ask_new_password(session: Session, after: Question | None, use: Callable[[str], Work]) -> None:
    """Ask twice. An empty line gives up, and leads back to `after`."""

    def first(password: str) -> None:
        if not password:
            session.ask(after)
            session.screen.tell("Abgebrochen.")
            return
        check_new(password)
        session.ask(Question("repeat_password", "Noch einmal: ", partial(second, password)))

    def second(password: str, repeated: str) -> Work:
        if repeated != password:
            _ask_new_password(session, after, use)
            raise Refused(Code.PASSWORDS_DIFFER, "Die beiden Passwörter sind verschieden.")
        session.ask(after)
        return use(password)

    prompt = f"Neues Passwort (mindestens {MIN_LENGTH} Zeichen): "
    session.ask(Question("new_password", prompt, first))


def _check_new_name(name: str) -> None:
    check_name(name)
    entry = BY_WORD.get(name_key(name))
    if entry and entry.before_login:
        raise Refused(Code.BAD_NAME, "Dieses Wort ist ein Kommando und taugt nicht als Name.")


def _name_and_secret(call: Call) -> tuple[str, str]:
    name, _, secret = call.text.partition(" ")
    if not secret:
        raise call.misused()
    return name, secret.strip()


@command("erstelle", "<name> <passwort>", "Anmeldung", "Legt ein Konto an.", When.LOGGED_OUT)
async def create(call: Call, *, gate: Gate, reception: Reception) -> None:
    name, password = _name_and_secret(call)
    _check_new_name(name)
    reception.admit(call.session, await gate.register(call.session, name, password))


@command("verbinde", "<name> <passwort>", "Anmeldung", "Meldet dich an.", When.LOGGED_OUT)
async def connect(call: Call, *, gate: Gate, reception: Reception) -> None:
    name, password = _name_and_secret(call)
    reception.admit(call.session, await gate.log_in(call.session, name, password))


@command(
    "gast",
    "[name] [code]",
    "Anmeldung",
    "Lässt dich ohne Konto ein; mit dem Code kommst du an deinen Tisch zurück.",
    When.LOGGED_OUT,
)
async def visit(call: Call, *, gate: Gate, reception: Reception) -> None:
    name, _, code = call.text.partition(" ")
    if name:
        _check_new_name(name)
    if code:
        player = await gate.returning_guest(call.session, name, code.strip())
    else:
        player = await gate.guest(call.session, name or None)
    reception.admit(call.session, player)


async def log_in_beside_text(
    session: Session, name: str, password: str, *, gate: Gate, reception: Reception
) -> None:
    """GMCP's `Char.Login`."""
    try:
        if session.player is not None:
            raise Refused(Code.ALREADY_LOGGED_IN, "Du bist schon angemeldet.")
        player = await gate.log_in(session, name, password)
    except Refused as refused:
        session.screen.send(CharLoginResult(False, refused.text).message())
        raise
    session.screen.send(CharLoginResult(True).message())
    reception.admit(session, player)


@command("passwort", "", "Einstellungen", "Ändert dein Passwort.")
def change_password(call: Call, *, database: Database, passwords: Passwords, gate: Gate) -> None:
    session, player = call.session, call.player
    account = player.account
    if account is None:
        raise Refused(Code.ACCOUNT_NEEDED, "Als Gast hast du kein Passwort.")

    async def save(password: str) -> None:
        hashed = await passwords.hash(password, session.address_group)
        await database.write(accounts.set_password, account, hashed)
        call.tell("Dein Passwort ist geändert.")

    async def check_old(password: str) -> None:
        session.ask(None)
        if not password:
            call.tell("Abgebrochen.")
            return
        await gate.check_password(session, player.name, password)
        _ask_new_password(session, None, save)

    session.ask(Question("password", "Bisheriges Passwort: ", check_old))


@command("ende", "", "Sonstiges", "Trennt die Verbindung.", When.ALWAYS)
async def leave(call: Call, *, reception: Reception, signups: SignUps) -> None:
    if call.session.player and isinstance(room := call.room, GameRoom):
        player = call.player
        reception.require_free(player)
        with suppress(StoreError):  # then the sign-up lapses later
            await signups.withdraw(room, player)
        reception.require_free(player)  # their round may have started meanwhile
    call.session.close("Bis bald!")
