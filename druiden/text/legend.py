"""The column beside the rings: the round, the votes, who owns what, and what the signs mean."""

from functools import lru_cache

from druiden.rules.kit import Kit
from druiden.rules.state import CENTRE, DeckSizes, View, druid_of
from druiden.text import glossary, grammar
from druiden.text.layout import BOARD_ROWS, clipped, columns
from druiden.text.pieces import framed, tinted
from druiden.text.votes import public_votes
from tafelrunde.game import Viewer

COLUMNS = 25
_CARDS_HEAD, _POINTS_HEAD = (
    "Spieler".ljust(COLUMNS - len(what)) + what for what in ("Karten", "Punkte")
)


def legend(kit: Kit, view: View, viewer: Viewer, marked: bool) -> list[str]:
    """The legend's rows, no more than the rings have. The more ghosts, the terser it gets."""
    head, votes = _head(kit, view), _votes(kit, view)
    full, short = _keys(view.decks, marked)
    room = BOARD_ROWS - len(head) - len(votes)
    players = _players(kit, view, viewer, room - len(short))
    spare = room - len(players)
    key = full if spare >= len(full) + 2 else short
    gaps = spare - len(key)
    return head + [""] * (gaps > 2) + votes + [""] * (gaps > 1) + players + [""] * (gaps > 0) + key


def _head(kit: Kit, view: View) -> list[str]:
    row = f"Runde {view.turn.round} von {kit.numbers.last_round}"
    # Whoever is asked reads the rest in the question.
    if view.question is None or view.seat in view.question.seats:
        return [row]
    waiting = " ".join(druid_of(seat).upper() for seat in view.question.seats)
    if len(view.question.seats) > 1:
        return [f"Es wählen: {waiting}"]
    shown = [(grammar.move(die.move), die.circle) for die in view.dice if not die.used]
    dice = " ".join(f"({text})" if circle else text for text, circle in shown)
    return [f"{row}, dran: {waiting}", *([clipped(f"Wurf: {dice}", COLUMNS)] if dice else [])]


def _votes(kit: Kit, view: View) -> list[str]:
    if view.votes:
        head = f"Der {grammar.CULT_NAME[view.cult]} siegt:" if view.cult else "Aufgedeckte Stimmen:"
        return [head, grammar.vote_count(view.votes)]
    fixed, undecided = public_votes(kit, view)
    return ["Stimmen auf dem Platz:", f"{grammar.vote_count(fixed)}, offen {undecided}"]


def _players(kit: Kit, view: View, viewer: Viewer, room: int) -> list[str]:
    """Each player with their ghosts. Without room for all, those on the Platz give way first."""
    totals = {score.seat: score.total for score in view.scores}
    sizes = {seat: size for seat, size in enumerate(view.hand_sizes) if size is not None}
    ghosts = [f for f in view.figures if f.kind == "ghost" and f.owner in sizes]
    room -= 1 + len(sizes)
    more = [viewer.hint("Mehr zeigt 'geister'.", "Es gibt mehr Geister.")] * (len(ghosts) > room)
    if more:
        ghosts = sorted(ghosts, key=lambda ghost: ghost.at == CENTRE)[: room - 1]
    rows = [_POINTS_HEAD if totals else _CARDS_HEAD]
    for seat, size in sizes.items():
        rows.append(_player(seat, viewer.names[seat], seat == view.seat, totals.get(seat, size)))
        for ghost in ghosts:
            if ghost.owner == seat:
                rows.append(_ghost(kit, ghost.id, seat))
    return rows + more


@lru_cache(maxsize=8192)
def _player(seat: int, name: str | None, own: bool, count: int) -> str:
    piece, amount = framed(druid_of(seat).upper(), own), str(count)
    room = COLUMNS - len(piece) - len(amount) - 2
    name = clipped(name or "", room)
    return f"{tinted(seat, piece)} {name}{' ' * (room - len(name))} {amount}"


@lru_cache(maxsize=256)
def _ghost(kit: Kit, name: str, seat: int) -> str:
    piece, text = f"{kit.ghosts[name].token}{seat + 1}", glossary.ghost_title(kit, name)
    if columns(f" {piece} {text}") > COLUMNS:
        text = kit.ghosts[name].name
    return f" {tinted(seat, piece)} {text}"


@lru_cache(maxsize=1024)
def _keys(decks: DeckSizes, marked: bool) -> tuple[list[str], list[str]]:
    """The signs in full and in short, with the cards that each deck has left."""
    last = "* Stern   [ ] Ziel" if marked else "* Stern"
    full = [
        f"P Pflanze, noch {decks.pflanze}",
        f"S Sonnenzauber, noch {decks.sonne}",
        f"M Mondzauber, noch {decks.mond}",
        "G Geisterfeld",
        last,
    ]
    short = [
        f"P Pflanze ({decks.pflanze})  G Geist",
        f"S Sonne ({decks.sonne})  M Mond ({decks.mond})",
        last,
    ]
    return full, short
