"""Reading and writing letters."""

import re

from tafelrunde.commands.grammar import bare, without_leading_fillers
from tafelrunde.commands.listings import show_list
from tafelrunde.commands.registry import Call, command
from tafelrunde.features.letters.messages import CharPost, Letter
from tafelrunde.features.letters.service import Letters
from tafelrunde.game import Text
from tafelrunde.house.people.directory import Directory
from tafelrunde.output.hints import hint
from tafelrunde.output.message import Speech
from tafelrunde.output.times import moment
from tafelrunde.store.post import Item

_LETTERS_SHOWN_AGAIN = 5
_LINE_BREAK = re.compile(r" //(?= )")
"""A command is one line, so this stands for a line's end. The blanks spare web addresses."""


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
    text: list[str] = [line for letter in shown for line in _sheet(letter, call.timezone)]
    text.append(
        ("" if kept else "Du hast keine Post. ")
        + hint("Du schreibst mit 'post <name> <text>'; // beginnt eine neue Zeile.")
    )
    data = [Letter(e.sender, e.sent, "\n".join(_lines(e.text)), not e.read) for e in kept]
    show_list(call, text, CharPost(data))


def _lines(text: str) -> list[str]:
    return [line.strip() for line in _LINE_BREAK.split(text)]


def _sheet(letter: Item, timezone: str) -> Text:
    """A letter in a terminal. Further lines have a margin, so that none passes for the server's."""
    first, *rest = _lines(letter.text)
    when = moment(letter.sent, timezone)
    heading = f"{'Neu: ' * (not letter.read)}{letter.sender} schrieb am {when}:"
    return [Speech(f"{heading} {first}"), *(Speech(f"  | {line}".rstrip()) for line in rest)]
