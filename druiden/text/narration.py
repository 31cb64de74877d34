"""Telling the events of a turn."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any

from druiden.rules import events
from druiden.rules.components import Face
from druiden.rules.kit import Kit
from druiden.text import finale, glossary, grammar
from druiden.text.grammar import ACCUSATIVE, DATIVE, NOMINATIVE, capital, does, player
from tafelrunde.game import ALERT, PIPS, Event, Picture, Text, Viewer, draw_dice, listing, paint

_SHAPES = {
    "gerade": ("     ", "---->", "     "),
    "knick": (" +-->", " |   ", " |   "),
    "doppelknick": ("  +->", "  |  ", "--+  "),
}


def _drawn(face: Face) -> tuple[str, str, str]:
    if isinstance(face.move, str):
        top, middle, bottom = _SHAPES[face.move]
        return (top, f"({middle[1:4]})", bottom) if face.circle else (top, middle, bottom)
    if face.circle:
        return " .-. ", f"( {face.move} )", " '-' "
    return PIPS.get(face.move, ("     ", f"  {face.move}  ", "     "))


@lru_cache(maxsize=256)
def _dice_picture(faces: tuple[Face, ...]) -> Picture:
    return draw_dice([_drawn(face) for face in faces])


def _first_chosen(kit: Kit, event: events.FirstChosen, viewer: Viewer) -> Text:
    return (f"Das Los fällt auf {player(viewer, event.seat, ACCUSATIVE)}.",)


def _turn_began(kit: Kit, event: events.TurnBegan, viewer: Viewer) -> Text:
    # The player whose turn it is gets the question instead.
    if event.seat == viewer.seat:
        return ()
    return (f"{viewer.name(event.seat)} ist am Zug (Runde {event.round}).",)


def _end_nears(kit: Kit, event: events.EndNears, viewer: Viewer) -> Text:
    left = f"Noch {event.rounds} Runden" if event.rounds > 1 else "Die letzte Runde beginnt"
    return (paint(ALERT, f"{left}, dann wird abgestimmt."),)


def _entered(kit: Kit, event: events.Entered, viewer: Viewer) -> Text:
    who = does(viewer, event.seat, "setzt deinen", "setzt den")
    return (f"{who} Druiden auf den Stern {event.field}.",)


def _rolled(kit: Kit, event: events.Rolled, viewer: Viewer) -> Text:
    faces = " und ".join([grammar.face(face) for face in event.dice])
    again = "einen Würfel neu: " if event.again else ""
    line = f"{does(viewer, event.seat, 'würfelst', 'würfelt')} {again}{faces}."
    # One's own magic roll is explained by the question.
    magic = event.seat != viewer.seat and _is_magic(event)
    explanations = glossary.explain_once(viewer, "circles", glossary.CIRCLES) if magic else ()
    if viewer.sees_dice_of(event.seat):
        return _dice_picture(event.dice), line, *explanations
    return (line, *explanations)


def _is_magic(event: events.Rolled) -> bool:
    return not event.again and event.dice[0].circle and event.dice[1].circle


def _moved(kit: Kit, event: events.Moved, viewer: Viewer) -> Text:
    figure = grammar.figure(kit, viewer, event.figure, ACCUSATIVE, event.seat)
    die = f" mit {grammar.move(event.die)}" if event.die else ""
    who = does(viewer, event.seat, "ziehst", "zieht")
    return (f"{who} {figure}{die} von {event.origin} nach {event.target}.",)


def _lapsed(kit: Kit, event: events.Lapsed, viewer: Viewer) -> Text:
    dice = listing([grammar.move(die) for die in event.dice])
    verb = "verfällt" if len(event.dice) == 1 else "verfallen"
    whose = (
        "deiner Figuren" if event.seat == viewer.seat else f"Figur von {viewer.name(event.seat)}"
    )
    return (f"{dice} {verb}: Keine {whose} kann damit ziehen.",)


def _drew(kit: Kit, event: events.Drew, viewer: Viewer) -> Text:
    if not event.count:
        return (f"Der {grammar.DECK[event.deck]} ist leer.",)
    if event.seat == viewer.seat:
        return ()
    return (f"{viewer.name(event.seat)} nimmt {grammar.from_deck(event.deck, event.count)}.",)


def _cards_drawn(kit: Kit, event: events.CardsDrawn, viewer: Viewer) -> Text:
    what = grammar.from_deck(event.deck, len(event.cards))
    line = (
        f"{does(viewer, event.seat, 'nimmst', 'nimmt')} {what}: {grammar.cards(kit, event.cards)}."
    )
    return (line, *glossary.explain_cards(kit, viewer, event.cards))


def _transfer(viewer: Viewer, taker: int, giver: int, count: int, cause: events.Cause) -> str:
    cards = grammar.some_cards(count)
    if cause in ("return", "undone"):
        gives = f"{does(viewer, giver, 'gibst', 'gibt')} {player(viewer, taker, DATIVE)} {cards}"
        return gives if cause == "return" else f"Der Tausch platzt. {gives} zurück"
    victim = player(viewer, giver, DATIVE)
    if cause == "exchange":
        return f"{does(viewer, taker, 'ziehst', 'zieht')} zum Tausch {cards} bei {victim}"
    return f"{does(viewer, taker, 'stiehlst', 'stiehlt')} {victim} {cards}"


def _took(kit: Kit, event: events.Took, viewer: Viewer) -> Text:
    if event.count and viewer.seat in (event.seat, event.giver):
        return ()
    return (f"{_transfer(viewer, event.seat, event.giver, event.count, event.cause)}.",)


def _cards_taken(kit: Kit, event: events.CardsTaken, viewer: Viewer) -> Text:
    told = _transfer(viewer, event.seat, event.giver, len(event.cards), event.cause)
    explanations = (
        glossary.explain_cards(kit, viewer, event.cards) if event.seat == viewer.seat else ()
    )
    return (f"{told}: {grammar.cards(kit, event.cards)}.", *explanations)


def _passed(kit: Kit, event: events.Passed, viewer: Viewer) -> Text:
    if event.question == "exchange":
        return (f"{does(viewer, event.seat, 'verzichtest', 'verzichtet')} auf den Tausch.",)
    if event.question == "ghost":
        return (f"{does(viewer, event.seat, 'lässt', 'lässt')} die Geister in Ruhe.",)
    return (f"{does(viewer, event.seat, 'passt', 'passt')}.",)


def _summoned(kit: Kit, event: events.Summoned, viewer: Viewer) -> Text:
    who = does(viewer, event.seat, "beschwörst", "beschwört")
    line = f"{who} {grammar.ghost(kit, event.ghost, ACCUSATIVE)} auf {event.field}."
    rest = glossary.rest_rule(kit) if kit.ghosts[event.ghost].rests else ""
    explanation = glossary.explain_once(viewer, "rest", f"{rest}.") if rest else []
    return (line, *glossary.explain_ghost(kit, viewer, event.ghost), *explanation)


def _banished(kit: Kit, event: events.Banished, viewer: Viewer) -> Text:
    who = does(viewer, event.seat, "vertreibst", "vertreibt")
    line = f"{who} {grammar.ghost(kit, event.ghost, ACCUSATIVE)} von den Ringen."
    if event.owner == event.seat:
        return (line,)
    return (f"{line} {does(viewer, event.owner, 'verlierst', 'verliert')} den Geist.",)


def _gained(kit: Kit, event: events.Gained, viewer: Viewer) -> Text:
    ghost, loser = grammar.ghost(kit, event.ghost, ACCUSATIVE), event.previous
    if event.cause == "lured":
        who = does(viewer, event.seat, "wirbst", "wirbt")
        line = f"{who} {ghost} von {player(viewer, loser, DATIVE)} ab."
    else:
        ghost = capital(grammar.ghost(kit, event.ghost, NOMINATIVE))
        owner = player(viewer, event.seat, DATIVE)
        line = f"{ghost} verlässt {player(viewer, loser, ACCUSATIVE)} und gehört jetzt {owner}."
    return (line, *glossary.explain_ghost(kit, viewer, event.ghost))


def _resisted(kit: Kit, event: events.Resisted, viewer: Viewer) -> Text:
    guard = capital(grammar.ghost(kit, kit.ghost_with["protect"].id, NOMINATIVE))
    ghost = grammar.ghost(kit, event.ghost, ACCUSATIVE)
    return (
        f"{guard} schützt {ghost}: Der Geist bleibt bei {player(viewer, event.owner, DATIVE)}.",
    )


def _relocated(kit: Kit, event: events.Relocated, viewer: Viewer) -> Text:
    who = does(viewer, event.seat, "versetzt", "versetzt")
    ghost = grammar.ghost(kit, event.ghost, ACCUSATIVE)
    return (f"{who} {ghost} magisch von {event.origin} nach {event.target}.",)


def _cast(kit: Kit, event: events.Cast, viewer: Viewer) -> Text:
    target = "" if event.other is None else f" gegen {player(viewer, event.other, ACCUSATIVE)}"
    who = does(viewer, event.seat, "wirkst", "wirkt")
    line = f"{who} den Zauber {kit.cards[event.spell].name}{target}."
    return (line, *glossary.explain_cards(kit, viewer, (event.spell,)))


def _hand_seen(kit: Kit, event: events.HandSeen, viewer: Viewer) -> Text:
    return (f"{does(viewer, event.other, 'hältst', 'hält')}: {grammar.cards(kit, event.cards)}.",)


def _swapped(kit: Kit, event: events.Swapped, viewer: Viewer) -> Text:
    one, other = (grammar.figure(kit, viewer, name, NOMINATIVE) for name in event.figures)
    return (f"{capital(one)} steht jetzt auf {event.fields[0]}, {other} auf {event.fields[1]}.",)


def _arrived(kit: Kit, event: events.Arrived, viewer: Viewer) -> Text:
    figure = capital(grammar.figure(kit, viewer, event.figure, NOMINATIVE))
    goal = kit.numbers.figures_to_end
    lines = [f"{figure} betritt den Platz der Entscheidung: Figur {event.count} von {goal}."]
    if event.count == goal - 1:
        lines.append(paint(ALERT, "Die nächste Figur auf dem Platz beendet das Spiel."))
    elif event.count < goal and viewer.first_time("ending"):
        lines.append(
            f"  {glossary.ending_rule(kit)} Wer keine Figur auf den Ringen hat, setzt aus."
        )
    return lines


def _withdrew(kit: Kit, event: events.Withdrew, viewer: Viewer) -> Text:
    lines = []
    if event.figures:
        names = listing([grammar.figure(kit, viewer, f, NOMINATIVE) for f in event.figures])
        verb = "verlässt" if len(event.figures) == 1 else "verlassen"
        lines.append(f"{capital(names)} {verb} die Ringe.")
    if event.cards:
        where = "kommt unter ihren Stapel" if event.cards == 1 else "kommen unter ihre Stapel"
        whose = player(viewer, event.seat, DATIVE)
        lines.append(f"{capital(grammar.some_cards(event.cards))} von {whose} {where}.")
    return lines


def _won_alone(kit: Kit, event: events.WonAlone, viewer: Viewer) -> Text:
    who = does(viewer, event.seat, "bleibst", "bleibt")
    return (
        f"{who} allein übrig. Gewertet wird, als hätte der {grammar.CULT_NAME[event.cult]} "
        "gesiegt: Der andere Kult brächte nicht mehr Punkte.",
    )


_TELLERS: dict[type[Event], Callable[[Kit, Any, Viewer], Text]] = {
    events.FirstChosen: _first_chosen,
    events.TurnBegan: _turn_began,
    events.EndNears: _end_nears,
    events.Entered: _entered,
    events.Rolled: _rolled,
    events.Moved: _moved,
    events.Lapsed: _lapsed,
    events.Drew: _drew,
    events.CardsDrawn: _cards_drawn,
    events.Took: _took,
    events.CardsTaken: _cards_taken,
    events.Passed: _passed,
    events.Summoned: _summoned,
    events.Banished: _banished,
    events.Gained: _gained,
    events.Resisted: _resisted,
    events.Relocated: _relocated,
    events.Cast: _cast,
    events.HandSeen: _hand_seen,
    events.Swapped: _swapped,
    events.Arrived: _arrived,
    events.Withdrew: _withdrew,
    events.WonAlone: _won_alone,
    events.VoteBegan: finale.vote_began,
    events.Voted: finale.voted,
    events.VotesShown: finale.votes_shown,
    events.VotesChanged: finale.votes_changed,
    events.RunoffBegan: finale.runoff_began,
    events.CultWon: finale.cult_won,
    events.Scored: finale.scored,
}


def _nobody(event: Event) -> Collection[int]:
    return ()


def _actor(event: events.Deed) -> Collection[int]:
    return (event.seat,)


def _actor_and_giver(event: events.Took | events.CardsTaken) -> Collection[int]:
    return event.seat, event.giver


def _actor_and_owner(event: events.Banished | events.Resisted) -> Collection[int]:
    return {event.seat, event.owner}


_ADDRESSED: dict[type[Event], Callable[[Any], Collection[int] | None]] = {
    events.FirstChosen: _actor,
    events.TurnBegan: _actor,
    events.EndNears: _nobody,
    events.Entered: _actor,
    events.Rolled: lambda event: None if _is_magic(event) else (event.seat,),
    events.Moved: _actor,
    events.Lapsed: _actor,
    events.Drew: _actor,
    events.CardsDrawn: _actor,
    events.Took: _actor_and_giver,
    events.CardsTaken: _actor_and_giver,
    events.Passed: _actor,
    events.Banished: _actor_and_owner,
    events.Resisted: _actor_and_owner,
    events.Relocated: _actor,
    events.HandSeen: _actor,
    events.Withdrew: _actor,
    events.WonAlone: _actor,
    events.Voted: _actor,
    events.VotesChanged: _nobody,
    events.RunoffBegan: _nobody,
    events.CultWon: _nobody,
}
"""The events that are not here may explain something to anyone, or name any player."""


def narrate(kit: Kit, event: Event, viewer: Viewer) -> Text:
    return _TELLERS[type(event)](kit, event, viewer)


def addressed(event: Event) -> Collection[int] | None:
    """The seats that read "du" in an event. None if any seat may, or may get an explanation."""
    seats = _ADDRESSED.get(type(event))
    return seats(event) if seats else None
