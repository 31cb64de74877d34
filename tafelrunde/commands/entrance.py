"""The greeting, logging in and leaving."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tafelrunde.commands.grammar import tidy
from tafelrunde.commands.passwords import ask_new_password
from tafelrunde.commands.registry import Call, When, command
from tafelrunde.commands.reserved import is_kept_from_names
from tafelrunde.config.schema import Access
from tafelrunde.game import fold
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.people.authenticator import AS_GUEST, Authenticator
from tafelrunde.house.people.names import check_name, check_not_misleading
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.house.sessions.movement import Movement
from tafelrunde.house.sessions.preferences import Preferences
from tafelrunde.house.sessions.reception import Reception
from tafelrunde.house.sessions.session import Identify, Question, Session, Work
from tafelrunde.output.hints import hint, hinted
from tafelrunde.output.message import Message
from tafelrunde.output.packages import CharLoginResult
from tafelrunde.store.database import StoreError
from tafelrunde.store.name_keys import name_key

_way_in = partial(command, when=When.LOGGED_OUT, secret=True)


def greet(
    session: Session,
    first_prompt: Callable[[Session, str], Work],
    *,
    config: LiveConfig,
    rooms: Rooms,
    hooks: Hooks,
) -> None:
    games = ", ".join(edition.game.title for edition in rooms.editions.values())
    session.screen.tell(
        "",
        f"{config.current.name} - Brettspiele am Terminal: {games}",
        hint("Mit einem Screenreader tippst du zuerst 'grafik aus'."),
        "",
        _ways_in(config.current.access),
    )
    session.screen.tell(*(line for greeting in hooks.greeting for line in greeting()))
    session.ask(Question("name", "Dein Name: ", partial(first_prompt, session)))


async def let_in(
    session: Session, identify: Identify, greet: Callable[[Session], None], *, reception: Reception
) -> None:
    """Log in whom a door has identified. If that is refused, show the first prompt."""
    try:
        await reception.admit(session, await identify(session))
    except Refused as refused:
        session.screen.send(CharLoginResult(False, refused.text(hints=False)).message())
        raise
    finally:
        if session.player is None and not session.closed:
            greet(session)


def _ways_in(access: Access) -> str:
    name = "deinen Namen, ob alt oder neu" if access.new_accounts else "den Namen deines Kontos"
    ways = f"Nenne {name}, oder schau als {AS_GUEST} herein." if access.guests else f"Nenne {name}."
    return ways if access.new_accounts else hinted(ways, "Neue Mitglieder tippen 'einlass <code>'.")


async def take_name(
    session: Session,
    name: str,
    *,
    hooks: Hooks,
    auth: Authenticator,
    reception: Reception,
    preferences: Preferences,
) -> None:
    """Take the first prompt's answer as a name: ask for its password, or offer a new account."""
    first_prompt = session.question

    async def log_in(password: str) -> None:
        session.ask(first_prompt)
        if password:
            await reception.admit(session, await auth.log_in(session, name, password))

    if not name:
        return
    if await auth.account(name):
        session.ask(Question("password", "Passwort: ", log_in))
        return
    check_new_name(name)
    auth.check_free(name)
    check_not_misleading(name)
    no_account = "Zu diesem Namen gibt es kein Konto, und neue gibt es nur auf Einladung."
    auth.check_open(session, Refused(Code.UNKNOWN_PLAYER, no_account))

    async def register(password: str) -> None:
        player = await auth.register(session, name, password)
        await _admit_new(session, player, reception, preferences)

    def confirm(answer: str) -> None:
        if tidy(fold(answer)) in ("j", "ja", "y", "yes"):
            ask_new_password(session, first_prompt, register)
        elif not answer.strip() or tidy(fold(answer)) in ("n", "nein", "no"):
            session.ask(first_prompt)
        else:
            raise Refused(
                Code.BAD_ARGUMENT,
                "Antworte bitte mit " + hint("'ja' oder 'nein'.", "Ja oder Nein."),
            )

    tell_terms(session, hooks)
    # The name is not repeated: it may be a password, typed again after a wrong one.
    session.ask(Question("confirm", "Dieser Name ist neu hier. Konto anlegen? (ja/nein) ", confirm))


def tell_terms(session: Session, hooks: Hooks) -> None:
    if lines := [line for terms in hooks.terms for line in terms()]:
        session.reply(Message(lines))


async def _admit_new(
    session: Session, player: Player, reception: Reception, preferences: Preferences
) -> None:
    """Admit a new account, and store the output settings that it was made with."""
    await reception.admit(session, player)
    if chosen := dict(session.screen.overrides):
        try:
            await preferences.change(session, **chosen)
        except StoreError:
            session.screen.tell("Deine Einstellungen gelten vorerst nur für diese Verbindung.")


def check_new_name(name: str) -> None:
    check_name(name)
    if is_kept_from_names(name_key(name)):
        raise Refused(Code.BAD_NAME, "Dieses Wort ist ein Kommando und taugt nicht als Name.")


def _name_and_secret(call: Call) -> tuple[str, str]:
    name, _, secret = call.text.partition(" ")
    if not secret:
        raise call.misused()
    return name, secret.strip()


@_way_in("erstelle", "<name> <passwort>", "Anmeldung", "Legt ein Konto an.")
async def create(
    call: Call, *, auth: Authenticator, reception: Reception, preferences: Preferences, hooks: Hooks
) -> None:
    name, password = _name_and_secret(call)
    check_new_name(name)
    player = await auth.register(call.session, name, password)
    await _admit_new(call.session, player, reception, preferences)
    tell_terms(call.session, hooks)
    if (count := len(password.split())) > 1:
        call.tell(
            hinted(
                f"Dein Name ist {name}. Alles dahinter ist dein Passwort, es hat also "
                f"{'zwei' if count == 2 else count} Wörter.",
                "; 'passwort' ändert es.",
            )
        )


@_way_in("verbinde", "<name> <passwort>", "Anmeldung", "Meldet dich an.")
async def connect(call: Call, *, auth: Authenticator, reception: Reception) -> None:
    name, password = _name_and_secret(call)
    await reception.admit(call.session, await auth.log_in(call.session, name, password))


@_way_in(
    "gast",
    "[name] [code]",
    "Anmeldung",
    "Lässt dich ohne Konto ein; mit dem Code kommst du an deinen Tisch zurück.",
)
async def enter_as_guest(
    call: Call, *, auth: Authenticator, roster: Roster, reception: Reception
) -> None:
    name, _, code = call.text.partition(" ")
    returns = code and any(holder.account is None for holder in roster.named(name))
    if name and not returns:
        check_new_name(name)
    if code:
        player = await auth.returning_guest(call.session, name, code.strip())
    else:
        player = await auth.guest(call.session, name or None)
    await reception.admit(call.session, player)
    if code and code.strip().lower() != player.guest_code:
        call.tell(f"Dein Name ist {player.name}. Was dahinter stand, war kein Gastcode.")


async def log_in_by_gmcp(
    session: Session, name: str, password: str, *, auth: Authenticator, reception: Reception
) -> None:
    """Log in through GMCP's `Char.Login`, and send the result."""
    try:
        if session.player is not None:
            raise Refused(Code.ALREADY_LOGGED_IN, "Du bist schon angemeldet.")
        player = await auth.log_in(session, name, password)
    except Refused as refused:
        cause = refused.text(session.screen.profile.hints)
        session.screen.send(CharLoginResult(False, cause).message())
        raise
    session.screen.send(CharLoginResult(True).message())
    await reception.admit(session, player)


@command(
    "ende quit exit logout einschlafen", "", "Sonstiges", "Trennt die Verbindung.", When.ALWAYS
)
async def leave(call: Call, *, movement: Movement, signups: SignUps) -> None:
    if len(call.session.siblings) == 1 and isinstance(room := call.room, GameRoom):
        player = call.player
        movement.require_free(player)
        with suppress(StoreError):  # then the sign-up lapses later
            await signups.withdraw(room, player)
        movement.require_free(player)  # their game may have started meanwhile
    call.session.close("Bis bald!")
