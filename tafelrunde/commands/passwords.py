"""Choosing a new password."""

from collections.abc import Callable
from functools import partial

from tafelrunde.commands.registry import Call, command
from tafelrunde.game import Text
from tafelrunde.house.people.authenticator import Authenticator
from tafelrunde.house.people.passwords import MIN_LENGTH, Passwords, check_new
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.house.sessions.session import Question, Session, Work
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.sessions.turns import Turns
from tafelrunde.output.hints import hinted
from tafelrunde.store import accounts, keys
from tafelrunde.store.database import Database


def ask_new_password(session: Session, after: Question | None, use: Callable[[str], Work]) -> None:
    """Ask for a new password twice, and `use` it. An empty line leads back to `after`."""

    def first(password: str) -> None:
        if not password:
            session.ask(after)
            session.screen.tell("Abgebrochen.")
            return
        check_new(password)
        session.ask(Question("repeat_password", "Noch einmal: ", partial(second, password)))

    def second(password: str, repeated: str) -> Work:
        if repeated != password:
            ask_new_password(session, after, use)
            raise Refused(Code.PASSWORDS_DIFFER, "Die beiden Passwörter sind verschieden.")
        session.ask(after)
        return use(password)

    prompt = f"Neues Passwort (mindestens {MIN_LENGTH} Zeichen): "
    session.ask(Question("new_password", prompt, first))


def ask_password(
    call: Call,
    auth: Authenticator,
    turns: Turns,
    then: Callable[[], Work],
    prompt: str = "Dein Passwort: ",
    broken_off: str = "Abgebrochen.",
) -> None:
    """Ask for the account's password before a deed, since the connection may be unattended."""
    session, player = call.session, call.player

    async def check(password: str) -> None:
        session.ask(None)
        if not password:
            call.tell(broken_off)
            return
        await auth.check_password(session, player.name, password)
        if not session.closed and (work := turns.run(session, player, then)):
            await work

    session.ask(Question("password", prompt, check))


async def other_ways_in(account: int, database: Database, hooks: Hooks) -> Text:
    """The lines that follow a new password: what can still get into the account without it."""
    ways = [line for ways_in in hooks.ways_in for line in await ways_in(account)]
    ways += [
        hinted(f"  der SSH-Schlüssel {key.fingerprint}.", f"; 'schluessel weg {n}' entfernt ihn.")
        for n, key in enumerate(await database.read(keys.of, account), 1)
    ]
    return ["Außer dem Passwort führt noch in dein Konto:", *ways] if ways else []


@command("passwort", "", "Einstellungen", "Ändert dein Passwort.", secret=True)
def change_password(
    call: Call,
    *,
    database: Database,
    passwords: Passwords,
    auth: Authenticator,
    hooks: Hooks,
    sessions: Sessions,
    turns: Turns,
) -> None:
    session, player = call.session, call.player
    account = player.account
    if account is None:
        raise Refused(Code.ACCOUNT_NEEDED, "Als Gast hast du kein Passwort.")

    async def save(password: str) -> None:
        hashed = await passwords.hash(password, session.address_group)
        if session.closed:  # perhaps by another new password, or by a kick
            return
        await database.write(accounts.set_password, account, hashed, *hooks.new_password)
        sessions.disconnect(
            player, "Dein Passwort wurde geändert. Melde dich neu an.", keep=session
        )
        call.tell("Dein Passwort ist geändert.", *await other_ways_in(account, database, hooks))

    def ask_new() -> None:
        ask_new_password(session, None, lambda new: turns.run(session, player, partial(save, new)))

    ask_password(call, auth, turns, ask_new, "Bisheriges Passwort: ")
