"""Friends, and letters."""

from tafelrunde.commands.grammar import bare, without_leading_fillers
from tafelrunde.commands.listings import report
from tafelrunde.commands.people import whereabouts
from tafelrunde.commands.registry import Call, command
from tafelrunde.commands.talking import send_letter
from tafelrunde.features.friends import queries as friends
from tafelrunde.game import listing
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.names import name_key
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.sessions.inbox import Post
from tafelrunde.house.views.times import moment
from tafelrunde.output.meeting_packages import CharFriends, CharPost, Friend, Letter
from tafelrunde.output.message import Speech
from tafelrunde.store.database import Database

_LETTERS_SHOWN_AGAIN = 5


@command(
    "freund",
    "[weg] <name>",
    "Mitspieler",
    "Nimmt jemanden in deine Freundesliste auf, oder wieder heraus.",
)
async def befriend(call: Call, *, database: Database, directory: Directory, quotas: Quotas) -> None:
    account, words = call.account("Für eine Freundesliste"), call.words
    removes = len(words) == 2 and "weg" in words
    if removes:
        words.remove("weg")
    if len(words) != 1:
        raise call.misused("Nenne einen Namen")
    friend, friend_account = await directory.require_account(words[0])
    if friend_account == account:
        raise Refused(Code.BAD_ARGUMENT, "Dich selbst hast du ja immer dabei.")
    quotas.sign_up(call.player)
    if removes:
        if not await database.write(friends.remove, account, friend_account):
            raise Refused(Code.BAD_ARGUMENT, f"{friend.name} steht nicht in deiner Freundesliste.")
        call.tell(f"{friend.name} steht nicht mehr in deiner Freundesliste.")
    elif await database.write(friends.add, account, friend_account):
        call.tell(f"{friend.name} steht in deiner Freundesliste; du erfährst jede Ankunft.")
    else:
        raise Refused(
            Code.LIMIT_REACHED, f"In eine Freundesliste passen {friends.MOST_FRIENDS} Namen."
        )


@command("freunde", "", "Mitspieler", "Zeigt deine Freunde, und wer von ihnen da ist.")
async def list_friends(
    call: Call, *, database: Database, roster: Roster, locations: Locations
) -> None:
    names = await database.read(friends.of, call.account("Für eine Freundesliste"))
    here = {name: player for name in names if (player := roster.online.get(name_key(name)))}
    away = [name for name in names if name not in here]
    text = ["Deine Freunde:", *(whereabouts(player, locations) for player in here.values())]
    text += [f"  Nicht da: {listing(away)}."] if away else []
    rooms = {name: locations.of(player) for name, player in here.items()}
    listed = [Friend(name, room.id if (room := rooms.get(name)) else None) for name in names]
    empty = ["Deine Freundesliste ist leer; 'freund <name>' nimmt jemanden auf."]
    report(call, text if names else empty, CharFriends(listed))


@command(
    "post",
    "[name] [text]",
    "Mitspieler",
    "Zeigt deine Briefe, oder schreibt jemandem, auch wenn er nicht da ist.",
    free_text=True,
)
async def use_post(call: Call, *, directory: Directory, post: Post) -> None:
    if not call.text:
        await _read(call, post)
        return
    for words in without_leading_fillers(call.text):  # 'post an anna: hallo'
        name, _, text = words.partition(" ")
        if await directory.find(bare(name)):
            break
    recipient = await directory.require(bare(name))
    if not text.strip():
        raise call.misused("Da fehlt der Text")
    await send_letter(call, post, recipient, text.strip())


async def _read(call: Call, post: Post) -> None:
    letters = await post.read(call.player, call.account("Für Post"))
    old, new = [e for e in letters if e.read], [e for e in letters if not e.read]
    shown = old[-_LETTERS_SHOWN_AGAIN:] + new if new else old
    text: list[str] = [
        Speech(f"{'Neu: ' * (not e.read)}{e.sender} schrieb am {moment(e.sent)}: {e.text}")
        for e in shown
    ]
    text.append(
        ("" if letters else "Du hast keine Post. ") + "Du schreibst mit 'post <name> <text>'."
    )
    report(call, text, CharPost([Letter(e.sender, e.sent, e.text, not e.read) for e in letters]))
