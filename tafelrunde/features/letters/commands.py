"""Reading and writing letters."""

from tafelrunde.commands.grammar import bare, without_leading_fillers
from tafelrunde.commands.listings import show_list
from tafelrunde.commands.registry import Call, command
from tafelrunde.features.letters.messages import CharPost, Letter
from tafelrunde.features.letters.service import Letters
from tafelrunde.house.people.directory import Directory
from tafelrunde.output.hints import hint
from tafelrunde.output.message import Speech
from tafelrunde.output.times import moment

_LETTERS_SHOWN_AGAIN = 5


@command(
    "post",
    "[name] [text]",
    "Mitspieler",
    "Zeigt deine Briefe, oder schreibt jemandem, auch wenn er nicht da ist.",
    free_text=True,
)
async def use_post(call: Call, *, directory: Directory, letters: Letters) -> None:
    if not call.text:
        await _read(call, letters)
        return
    for words in without_leading_fillers(call.text):  # 'post an anna: hallo'
        name, _, text = words.partition(" ")
        if await directory.find(bare(name)):
            break
    recipient = await directory.require(bare(name))
    if not text.strip():
        raise call.misused("Da fehlt der Text")
    await letters.send(call.session, recipient, text.strip())


async def _read(call: Call, letters: Letters) -> None:
    kept = await letters.read(call.player, call.account("Für Post"))
    old, new = [e for e in kept if e.read], [e for e in kept if not e.read]
    shown = old[-_LETTERS_SHOWN_AGAIN:] + new if new else old
    text: list[str] = [
        Speech(f"{'Neu: ' * (not e.read)}{e.sender} schrieb am {moment(e.sent)}: {e.text}")
        for e in shown
    ]
    text.append(
        ("" if kept else "Du hast keine Post. ") + hint("Du schreibst mit 'post <name> <text>'.")
    )
    show_list(call, text, CharPost([Letter(e.sender, e.sent, e.text, not e.read) for e in kept]))
