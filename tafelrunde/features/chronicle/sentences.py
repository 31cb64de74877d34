"""The chronicle's lines in German."""

from collections.abc import Sequence

from tafelrunde.features.chronicle.messages import Happening
from tafelrunde.features.tournaments import views
from tafelrunde.features.tournaments.model import Tournament
from tafelrunde.game import listing
from tafelrunde.output.hints import hinted
from tafelrunde.output.message import Speech
from tafelrunde.output.times import ago


def happened(entry: Happening, game_title: str, now: float) -> str:
    winners = listing(entry.winners)
    win = "gewinnt" if len(entry.winners) == 1 else "gewinnen"
    if entry.kind == "leader":
        news = f"{winners} führt jetzt die Bestenliste von {game_title} an."
    elif entry.kind == "tournament":
        news = f"{winners} {win} Turnier {entry.id} ({entry.name}){' und den Titel' * entry.title}."
    else:
        against = f" gegen {_opponents(entry.others)}" if entry.others else ""
        news = f"{winners} {win} {game_title}{against} (Partie {entry.id})."
    when = ago(now - entry.at)
    return Speech(f"  {when[0].upper()}{when[1:]}: {news}")


def coming(t: Tournament, game_title: str) -> str:
    return Speech(
        hinted(
            f"  {t.heading.title}, {game_title}: {views.state(t)}.",
            f"; 'turnier {t.id}' zeigt mehr.",
        )
    )


def _opponents(names: Sequence[str]) -> str:
    bots = [name for name in names if name.startswith("Bot-")]
    if len(bots) < 2:
        return listing(names)
    return listing([*(name for name in names if name not in bots), f"{len(bots)} Bots"])
