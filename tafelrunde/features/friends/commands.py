"""Keeping and showing the list of friends."""

from tafelrunde.commands.listings import show_list
from tafelrunde.commands.people import whereabouts
from tafelrunde.commands.registry import Call, Names, command
from tafelrunde.features.friends import queries
from tafelrunde.features.friends.service import Friends
from tafelrunde.game import listing
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.output.hints import hinted
from tafelrunde.output.times import last_seen_words
from tafelrunde.store.name_keys import name_key


@command(
    "freund",
    "[weg] <name>",
    "Mitspieler",
    "Nimmt jemanden in deine Freundesliste auf, oder wieder heraus.",
    names=Names.KNOWN,
)
async def befriend(call: Call, *, friends: Friends, directory: Directory, quotas: Quotas) -> None:
    account, words = call.account("Für eine Freundesliste"), call.words
    removes = len(words) == 2 and "weg" in words
    if removes:
        words.remove("weg")
    if len(words) != 1:
        raise call.misused("Nenne einen Namen")
    friend, friend_account = await directory.require_account(words[0])
    if friend_account == account:
        raise Refused(Code.BAD_ARGUMENT, "Dich selbst hast du ja immer dabei.")
    quotas.charge_change(call.player)
    if removes:
        if not await friends.remove(call.player, account, friend_account):
            raise Refused(Code.BAD_ARGUMENT, f"{friend.name} steht nicht in deiner Freundesliste.")
        call.tell(f"{friend.name} steht nicht mehr in deiner Freundesliste.")
    elif await friends.add(call.player, account, friend_account):
        call.tell(f"{friend.name} steht in deiner Freundesliste; du erfährst jede Ankunft.")
    else:
        raise Refused(
            Code.LIMIT_REACHED, f"In eine Freundesliste passen {queries.MOST_FRIENDS} Namen."
        )


@command("freunde", "", "Mitspieler", "Zeigt deine Freunde, und wer von ihnen da ist.")
async def list_friends(
    call: Call, *, friends: Friends, roster: Roster, locations: Locations
) -> None:
    listed = await friends.of(call.player, call.account("Für eine Freundesliste"))
    here = [roster.online[name_key(friend.name)] for friend in listed.friends if friend.room]
    away = [friend.name for friend in listed.friends if not (friend.room or friend.last_seen)]
    text = ["Deine Freunde:", *(whereabouts(player, locations) for player in here)]
    text += (
        f"  {friend.name:<16}  zuletzt {last_seen_words(friend.last_seen)} da"
        for friend in listed.friends
        if friend.last_seen
    )
    text += [f"  Nicht da: {listing(away)}."] if away else []
    empty = hinted("Deine Freundesliste ist leer.", "; 'freund <name>' nimmt jemanden auf.")
    show_list(call, text if listed.friends else [empty], listed)
