"""Reading the operator's texts, also before the login."""

from tafelrunde.commands.listings import show_list
from tafelrunde.commands.registry import Call, When, command
from tafelrunde.features.texts.files import HEADINGS, TextKind
from tafelrunde.features.texts.messages import ServerText
from tafelrunde.features.texts.service import HouseTexts
from tafelrunde.game import BOLD, paint
from tafelrunde.house.runtime.config import LiveConfig

_HELP: dict[TextKind, str] = {
    "imprint": "Sagt, wer diesen Server betreibt.",
    "privacy": "Sagt, was über dich gespeichert wird.",
    "rules": "Zeigt, was in diesem Haus gilt.",
    "news": "Zeigt, was die Spielleitung zu berichten hat.",
}


def _register(kind: TextKind) -> None:
    word, title = HEADINGS[kind]

    @command(word, "", "Haus", _HELP[kind], When.ALWAYS)
    def show(call: Call, *, texts: HouseTexts, config: LiveConfig) -> None:
        text = texts.text(kind)
        lines = [paint(BOLD, title), *text.split("\n")] if text else [texts.absence(kind)]
        if text and kind == "imprint" and config.contact_line:
            lines += "", config.contact_line.lstrip()
        show_list(call, lines, ServerText(kind, text))


for _kind in HEADINGS:
    _register(_kind)
