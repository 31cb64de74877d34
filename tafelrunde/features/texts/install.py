"""What the operator's texts add to the server."""

from functools import partial

from tafelrunde.features.texts import commands  # noqa: F401 - registers the commands
from tafelrunde.features.texts.files import HEADINGS
from tafelrunde.features.texts.service import HouseTexts
from tafelrunde.house.runtime.wiring import Parts
from tafelrunde.house.sessions.hooks import Hooks


def install(parts: Parts, hooks: Hooks) -> None:
    texts = parts.add(HouseTexts)
    hooks.load.append(texts.load)
    hooks.prepare_reload.append(texts.prepare)
    hooks.greeting.append(texts.greeting)
    hooks.terms.append(texts.terms)
    hooks.login.append(texts.on_login)
    hooks.open_pages |= {each.word: partial(texts.page, kind) for kind, each in HEADINGS.items()}
