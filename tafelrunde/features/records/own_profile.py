"""What a player says of themselves in their profile, and what they hide."""

from tafelrunde.commands.grammar import split_list
from tafelrunde.commands.registry import Call, subcommand
from tafelrunde.game import fold
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.preferences import Preferences
from tafelrunde.output.hints import hinted
from tafelrunde.output.message import Speech

LONGEST_MOTTO = 120


@subcommand("profil", "text( .*)?")
async def set_motto(call: Call, *, chat: Chat, preferences: Preferences) -> None:
    call.account("Für eine Zeile im Profil")
    motto = call.text.partition(" ")[2].strip()
    if fold(motto) in ("", "aus"):
        await preferences.change(call.session, motto="")
        call.tell(hinted("Dein Profil hat keine Zeile.", "; 'profil text <text>' schreibt eine."))
        return
    if len(motto) > LONGEST_MOTTO:
        raise Refused(Code.LIMIT_REACHED, f"Die Zeile hat höchstens {LONGEST_MOTTO} Zeichen.")
    chat.allow(call.player)
    await preferences.change(call.session, motto=motto)
    call.tell(Speech(f"In deinem Profil steht jetzt: {motto}"))


@subcommand("profil", "(besuche )?(an|aus)")
async def show_visits(
    call: Call, *, preferences: Preferences, following: Following, quotas: Quotas
) -> None:
    """Show or hide when the player was here. A plain 'profil aus' removes their line too."""
    call.account("Dafür")
    words, motto = split_list(fold(call.text)), call.player.settings.motto
    quotas.charge_change(call.player)
    is_all_off = words == ["aus"]
    await preferences.change(
        call.session, shows_visits=words[-1] == "an", motto="" if is_all_off else motto
    )
    following.refresh()
    if words[-1] == "an":
        call.tell("Andere sehen ungefähr, wann du zuletzt da warst, und dich in der Chronik.")
    else:
        call.tell("Niemand sieht, wann du zuletzt da warst, und die Chronik nennt dich nicht.")
    if is_all_off and motto:
        call.tell(Speech(f"Aus deinem Profil ist diese Zeile entfernt: {motto}"))
