"""How the board and its legend write a figure."""

from druiden.rules.kit import Kit
from druiden.rules.state import Figure
from tafelrunde.game import BOLD, SEAT_COLOURS, paint


def sign(kit: Kit, figure: Figure) -> str:
    """A figure's sign on the board, without colour: 'D2' or 'Lu2'. The digit is the owner's."""
    if figure.kind == "druid":
        return figure.id.upper()
    return f"{kit.ghosts[figure.id].token}{'' if figure.owner is None else figure.owner + 1}"


def framed(text: str, own: bool) -> str:
    """A sign in brackets, so that it stands out without colour. The reader's own get arrows."""
    return f">{text}<" if own else f"({text})"


def tinted(seat: int | None, text: str) -> str:
    return text if seat is None else paint(BOLD + SEAT_COLOURS[seat % len(SEAT_COLOURS)], text)
