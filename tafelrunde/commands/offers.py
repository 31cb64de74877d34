"""Saying yes or no to what a player has been offered."""

from tafelrunde.commands.registry import Call, command
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.house.sessions.offers import end_offer
from tafelrunde.house.sessions.session import PendingOffer, Session, Work
from tafelrunde.house.tables.pauses import Pauses
from tafelrunde.output.hints import hinted


def confirms(session: Session, word: str) -> bool:
    """Whether the word answers a move's confirmation, even in a game that knows it too."""
    offer = session.offer
    return bool(offer and offer.confirms_move and not offer.answered) and word in (
        "ja",
        "j",
        "nein",
    )


def _take(call: Call, hooks: Hooks, pauses: Pauses) -> PendingOffer:
    session, offer = call.session, call.session.offer
    if not (offer and offer.confirms_move) and (pause := _pause_asked(call, pauses)):
        return pause
    if offer is None:
        for find in hooks.standing_offers:
            if standing := find(call.player, call.room):
                return standing
        raise Refused(
            Code.UNKNOWN_COMMAND,
            hinted(
                "Gerade wartet keine Frage auf ein Ja oder Nein.",
                "; zu anderen sprichst du mit 'sage'.",
            ),
        )
    is_late = offer.answered
    end_offer(session)
    if is_late:
        raise Refused(Code.STALE, "Das hast du schon über eine andere Verbindung entschieden.")
    return offer


def _pause_asked(call: Call, pauses: Pauses) -> PendingOffer | None:
    table, identity = call.room.running, call.player.identity
    wish = pauses.wish_of(table.game) if table and identity in table.game.people else None
    if not (table and wish and wish.kind == "pause" and call.player.name in wish.undecided):
        return None
    return PendingOffer(
        "", lambda _: pauses.pause(table, identity), lambda _: pauses.decline(table, identity)
    )


@command("ja j", "", "Sonstiges", "Nimmt eine Einladung an oder bestätigt eine Rückfrage.")
def accept(call: Call, *, hooks: Hooks, pauses: Pauses) -> Work:
    return _take(call, hooks, pauses).accept(call.session)


@command("nein", "", "Sonstiges", "Lehnt eine Einladung oder Rückfrage ab.")
def decline(call: Call, *, hooks: Hooks, pauses: Pauses) -> Work:
    if decline := _take(call, hooks, pauses).decline:
        return decline(call.session)
    call.tell("Gut, dann nicht.")
    return None
