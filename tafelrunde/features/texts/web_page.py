"""One of the operator's texts as a web page that needs no JavaScript."""

from collections.abc import Iterable
from html import escape

from tafelrunde.features.texts.files import HEADINGS, TextKind

_PAGE = """<!doctype html>
<html lang="de">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title} &ndash; {server}</title>
<link rel="icon" href="page/icon.svg">
<link rel="stylesheet" href="page/styles/theme.css">
<link rel="stylesheet" href="page/styles/controls.css">
<link rel="stylesheet" href="page/styles/shell.css">
<main class="screen document">
<p><a href="./">&larr; {server}</a></p>
<h1>{title}</h1>
<div class="panel own-words">{text}</div>
<nav class="small-print" aria-label="Rechtliches">{links}</nav>
</main>
</html>
"""


def web_page(server: str, kind: TextKind, text: str, all_kinds: Iterable[TextKind]) -> str:
    others = (HEADINGS[other] for other in all_kinds if other != kind)
    links = " ".join(f'<a href="{word}">{title}</a>' for word, title in others)
    return _PAGE.format(
        server=escape(server), title=HEADINGS[kind].title, text=escape(text), links=links
    )
