"""A whole turn in one line, for `kurz`."""

from collections.abc import Sequence

from druiden.rules import events
from druiden.rules.kit import Kit
from druiden.text import grammar
from druiden.text.grammar import ACCUSATIVE
from tafelrunde.game import Event, Text, Viewer, listing

_ROUTINE = (
    *(events.TurnBegan, events.Entered, events.Rolled, events.Moved, events.Lapsed, events.Drew),
    *(events.Took, events.Passed, events.Summoned, events.Banished, events.Gained),
    *(events.Resisted, events.Relocated, events.Cast, events.Voted, events.Arrived),
)
_OTHER_PARTIES = ("seat", "giver", "owner", "previous", "other")


def stands_out(kit: Kit, event: Event, seat: int | None) -> bool:
    """All that is no routine does, and all in which the seat has a part."""
    if isinstance(event, events.Arrived) and event.count == kit.numbers.figures_to_end - 1:
        return True  # the warning that the end is near
    parties = (getattr(event, field, None) for field in _OTHER_PARTIES)
    return not isinstance(event, _ROUTINE) or (seat is not None and seat in parties)


def summarize(kit: Kit, told: Sequence[Event], viewer: Viewer) -> Text:
    """As in 'Bert: Druide nach b5, nimmt eine Pflanze, Lugh nach c2.'"""
    facts = [fact for event in told if (fact := _fact(kit, event, viewer))]
    return [f"{viewer.name(told[0].seat or 0)}: {', '.join(facts)}."] if facts else []


def _fact(kit: Kit, event: Event, viewer: Viewer) -> str:
    match event:
        case events.Entered(field=field):
            return f"Druide auf {field}"
        case events.Moved(figure=figure, target=to) | events.Relocated(ghost=figure, target=to):
            return f"{grammar.label(kit, figure)} nach {to}"
        case events.Lapsed(dice=dice):
            return f"kein Zug mit {listing([grammar.move(die) for die in dice])}"
        case events.Drew(deck=deck, count=count) if count:
            return f"nimmt {grammar.from_deck(deck, count)}"
        case events.Took(cause="exchange", giver=giver):
            return f"tauscht mit {viewer.name(giver)}"
        case events.Took(cause="thief" | "spell", giver=giver, count=count):
            return f"stiehlt {viewer.name(giver)} {grammar.some_cards(count)}"
        case events.Cast(spell=spell):
            return f"wirkt {kit.cards[spell].name}"
        case events.Voted():
            return "hat gewählt"
        case events.Passed(question="vote_spell"):
            return "passt"
    return _about_figures(kit, event)


def _about_figures(kit: Kit, event: Event) -> str:
    match event:
        case events.Arrived(count=count):
            return f"betritt den Platz ({count} von {kit.numbers.figures_to_end})"
        case events.Summoned(ghost=ghost):
            return f"beschwört {grammar.ghost(kit, ghost, ACCUSATIVE)}"
        case events.Banished(ghost=ghost):
            return f"vertreibt {grammar.ghost(kit, ghost, ACCUSATIVE)}"
        case events.Gained(ghost=ghost):
            return f"bekommt {grammar.ghost(kit, ghost, ACCUSATIVE)}"
    return ""
