"""The sentence that `tipp` gives with a move. Each clause is checked against the position."""

from collections.abc import Iterator

from eladin.outlook import Option, option, options, prey, seats_of, threats
from eladin.races import race_of
from eladin.rules import PIECE_OF
from eladin.state import State, Teams
from eladin.track import ALL_IN_HOUSE, FIELDS, GOAL, HOUSE, PIECES, on_track, recount
from tafelrunde.game import counted, listing

_MOST_MERITS = 2


def reason(view: State, line: str) -> str:
    if line not in PIECE_OF:
        if view.turn is not None and view.pieces[view.turn] == ALL_IN_HOUSE:
            return "Du brauchst eine 6, um aus dem Haus zu kommen."
        return "Vor dem Ziehen musst du würfeln."
    move = option(view, PIECE_OF[line])
    others = [other for other in options(view) if other.origin != move.origin]
    if not others:
        return f"Einen anderen Zug erlaubt die {view.roll} nicht."
    after = move.played(view.pieces)
    if merits := list(_merits(view, move, after))[:_MOST_MERITS]:
        return f"Figur {move.piece} {listing(merits)}."
    return _by_comparison(view, move, others) or _by_progress(view, move)


def comparison(view: State, played: str, better: str) -> str:
    """Why one move is better than another: its merits, and what the other leaves in danger."""
    move, other = option(view, PIECE_OF[better]), option(view, PIECE_OF[played])
    after, instead = move.played(view.pieces), other.played(view.pieces)
    merits = list(_merits(view, move, after))[:_MOST_MERITS]
    sentences = [f"Figur {move.piece} {listing(merits)}."] if merits else []
    places = zip(PIECES, after[move.seat] or (), instead[move.seat] or (), strict=True)
    exposed = [
        (there, piece)
        for piece, here, there in places
        if _danger(instead, move.seat, there) > _danger(after, move.seat, here)
        and piece != move.piece
    ]
    if exposed:
        position, piece = max(exposed)
        hunters = _hunters(view, instead, move.seat, position)
        sentences.append(f"Nach deinem Zug ist Figur {piece} von den {hunters} bedroht.")
    elif other.origin == HOUSE and not merits:
        sentences.append("Eine weitere Figur im Rennen bringt hier weniger als sechs Felder.")
    return " ".join(sentences) or _by_comparison(view, move, [other]) or _by_progress(view, move)


def _merits(view: State, move: Option, after: Teams) -> Iterator[str]:
    """What speaks for the move itself, the weightiest first."""
    before = _danger(view.pieces, move.seat, move.origin)
    danger = _danger(after, move.seat, move.target)
    if move.victim:
        yield _capture(view, move, move.victim[0])
    if move.origin < GOAL <= move.target:
        yield "erreicht das sichere Ziel"
    if before and not danger:
        yield f"entkommt den {_hunters(view, view.pieces, move.seat, move.origin)}"
    elif danger < before:
        yield "ist danach von weniger Würfen bedroht"
    if move.origin == HOUSE:
        yield "geht aus dem Haus ins Rennen"
    if move.origin >= GOAL:
        yield "rückt im Ziel auf, um Platz für die nächste zu machen"
    if hunted := _new_prey(view, move, after):
        yield f"bedroht danach die {hunted}"


def _capture(view: State, move: Option, victim: int) -> str:
    text = f"schlägt eine Figur der {race_of(view, victim)}"
    left = FIELDS - recount(move.target, move.seat, victim)
    if left > FIELDS // 2:
        return text
    return f"{text} {'ein Feld' if left == 1 else f'{left} Felder'} vor deren Ziel"


def _new_prey(view: State, move: Option, after: Teams) -> str:
    if prey(view.pieces, move.seat, move.origin):
        return ""
    seats = seats_of(prey(after, move.seat, move.target))
    return listing([race_of(view, seat) for seat in seats])


def _by_comparison(view: State, move: Option, others: list[Option]) -> str | None:
    """What speaks against moving another piece instead."""
    seat = move.seat
    after = move.played(view.pieces)
    for other in others:
        if not on_track(other.origin):
            continue
        instead = other.played(view.pieces)
        risk = _danger(instead, seat, other.target)
        if risk > _danger(after, seat, other.origin) and risk > _danger(after, seat, move.target):
            hunters = _hunters(view, instead, seat, other.target)
            return (
                f"Mit Figur {other.piece} würdest du den {hunters} vor die Füße laufen; "
                f"mit Figur {move.piece} riskierst du weniger."
            )
        seats = seats_of(prey(after, seat, other.origin))
        if seats and not prey(instead, seat, other.target):
            hunted = listing([race_of(view, victim) for victim in seats])
            return f"Zieht Figur {move.piece}, bedroht Figur {other.piece} weiter die {hunted}."
    return None


def _by_progress(view: State, move: Option) -> str:
    runners = [position for position in view.team(move.seat) if position < GOAL]
    left = counted(GOAL - move.target, "Schritt", "Schritte")
    if move.origin == max(runners):
        return f"Figur {move.piece} liegt vorn und hat danach noch {left} bis ins Ziel."
    if not _danger(move.played(view.pieces), move.seat, move.target):
        return f"Figur {move.piece} holt auf und ist danach nicht bedroht."
    return f"Figur {move.piece} holt auf und hat danach noch {left} bis ins Ziel."


def _danger(teams: Teams, seat: int, position: int) -> int:
    return len(threats(teams, seat, position))


def _hunters(view: State, teams: Teams, seat: int, position: int) -> str:
    """The races that threaten a position, in the dative, in which only the Zwerge change."""
    seats = seats_of(threats(teams, seat, position))
    return listing([race_of(view, hunter).replace("Zwerge", "Zwergen") for hunter in seats])
