"""Lines and steps in a few words, for the analysis of a game."""

from collections.abc import Sequence
from typing import cast

from druiden.rules import events as told
from druiden.rules.choices import SIDES, voters
from druiden.rules.components import Cult, Deck
from druiden.rules.kit import Kit
from druiden.rules.state import Question, View, seat_of
from druiden.text import grammar
from druiden.text.grammar import ACCUSATIVE, CULT_NAME, DATIVE
from tafelrunde.game import Event, Viewer, listing

Words = Sequence[str]

_PASSING = {
    "move": "die Würfel verfallen lassen",
    "exchange": "nicht tauschen",
    "ghost": "keinen Geist beschwören oder vertreiben",
    "vote_spell": "nicht zaubern",
}
_MOST_DEEDS = 2


def describe(kit: Kit, view: View, line: str, viewer: Viewer) -> str:
    """A legal line as an infinitive: 'mit deinem Druiden auf das Pflanzenfeld c11 ziehen'."""
    assert view.question is not None
    match line.split(" "):
        case ["ziehe", figure, field, *die]:
            using = f" (Würfel: {grammar.move(die[0])})" if die else ""
            return f"{_going(kit, view, figure, field, viewer)} ziehen{using}"
        case ["setze", star]:
            return f"deinen Druiden auf den Stern {star} setzen"
        case ["versetze", ghost, field]:
            return f"{grammar.ghost(kit, ghost, ACCUSATIVE)} nach {field} versetzen"
        case ["nimm", *names]:
            decks = cast(list[Deck], names)
            cards = [grammar.from_deck(deck, decks.count(deck)) for deck in dict.fromkeys(decks)]
            return f"{listing(cards)} nehmen"
        case ["nochmal", side]:
            return f"den Würfel {side} ({grammar.face(view.dice[SIDES.index(side)])}) neu werfen"
        case ["beschwoere" | "vertreibe" as verb, ghost]:
            deed = "vertreiben" if verb == "vertreibe" else "beschwören"
            return f"{grammar.ghost(kit, ghost, ACCUSATIVE)} {deed}"
        case ["zaubere", spell, *targets]:
            return _casting(kit, view, spell, targets, viewer)
        case ["stimme", *cults]:
            return _voting(kit, view, view.question, cast(list[Cult], cults), viewer)
        case words:
            return _answering(kit, view.question, words, viewer)


def _going(kit: Kit, view: View, figure: str, field: str, viewer: Viewer) -> str:
    symbol = kit.symbols.get(field)
    where = f"auf das {grammar.FIELD[symbol]} {field}" if symbol else f"nach {field}"
    if symbol == "star":
        where = f"über {field} auf den Platz"
    met = [other.id for other in view.figures if other.at == field and other.id != figure]
    if met and symbol != "star":
        where += f" zu {grammar.figure(kit, viewer, met[0], DATIVE)}".replace(" zu dem ", " zum ")
    return f"mit {grammar.figure(kit, viewer, figure, DATIVE)} {where}"


def _casting(kit: Kit, view: View, spell: str, targets: Words, viewer: Viewer) -> str:
    name = kit.cards[spell].name
    match kit.cards[spell].effect:
        case "wind":
            return f"{name} zaubern und {_going(kit, view, targets[0], targets[1], viewer)} ziehen"
        case "swap":
            pair = listing([grammar.figure(kit, viewer, each, ACCUSATIVE) for each in targets])
            return f"{name} zaubern und {pair} vertauschen"
        case "banish":
            return f"{name} zaubern und {grammar.ghost(kit, targets[0], ACCUSATIVE)} vertreiben"
        case "add_vote" | "strike_vote" as effect:
            side = "für" if effect == "add_vote" else "gegen"
            return f"{name} {side} den {CULT_NAME[cast(Cult, targets[0])]} zaubern"
    return (
        f"{name} gegen {viewer.name(seat_of(targets[0]))} zaubern" if targets else f"{name} zaubern"
    )


def _voting(kit: Kit, view: View, asked: Question, cults: Sequence[Cult], viewer: Viewer) -> str:
    if len(set(cults)) == 1:
        return f"für den {CULT_NAME[cults[0]]} stimmen"
    figures = voters(kit, view.figures, view.seat or 0, asked.kind == "runoff")
    votes = [
        f"mit {grammar.figure(kit, viewer, figure, DATIVE)} für den {CULT_NAME[cult]}"
        for figure, cult in zip(figures, cults, strict=True)
    ]
    return f"{listing(votes)} stimmen"


def _answering(kit: Kit, asked: Question, words: Words, viewer: Viewer) -> str:
    other = "" if asked.other is None else viewer.name(asked.other)
    match words:
        case ["tausche"]:
            return f"mit {other} Karten tauschen"
        case ["gib", *cards]:
            return f"{grammar.cards(kit, cards)} an {other} geben"
        case ["stiehl", count]:
            return f"{other} {grammar.some_cards(int(count))} stehlen"
        case ["wuerfel"]:
            return "würfeln, ohne zu zaubern"
    return _PASSING[asked.kind]


def recount(kit: Kit, events: Sequence[Event], later: Sequence[Event], viewer: Viewer) -> str:
    """The weightiest things that happened in a step, secrets included."""
    first = events[0]
    if isinstance(first, told.Rolled):
        return _recount_roll(kit, first, later, viewer)
    for event in reversed(events):
        if isinstance(event, told.CultWon):
            return f"Der {CULT_NAME[event.cult]} siegt{' durch das Los' * event.by_lot}."
        if isinstance(event, told.VotesShown):
            return f"Die Stimmen werden aufgedeckt: {grammar.vote_count(event.total)}."
    if isinstance(first, told.Took) and first.cause == "return":
        cards = next(event.cards for event in events if isinstance(event, told.CardsTaken))
        giving = grammar.does(viewer, first.giver, "gibst", "gibt")
        return f"{giving} {grammar.player(viewer, first.seat, DATIVE)} {grammar.cards(kit, cards)}."
    assert first.seat is not None
    own = [event for event in events if event.seat == first.seat or event.seat is None]
    deeds = [deed for event in own if (deed := _deed(kit, event, viewer))][-_MOST_DEEDS:]
    you = first.seat == viewer.seat
    predicates = [f"{forms.split()[not you]} {rest}" for forms, rest in deeds]
    if not predicates:
        predicates = ["passt"]
    return f"{'Du' if you else viewer.name(first.seat)} {listing(predicates)}."


def _recount_roll(kit: Kit, rolled: told.Rolled, later: Sequence[Event], viewer: Viewer) -> str:
    """A roll, and what the player then made of it."""
    faces = listing([grammar.face(face) for face in rolled.dice])
    text = f"{grammar.does(viewer, rolled.seat, 'würfelst', 'würfelt')} {faces}."
    if later and later[0].seat == rolled.seat and isinstance(later[0], told.Moved | told.Drew):
        # Which cards came is the luck of the next step.
        deeds = [event for event in later if isinstance(event, told.Moved | told.Gained)]
        if not deeds:
            return f"{text} Das erlaubt den magischen Zug."
        text += f" {recount(kit, deeds, (), viewer)}"
    return text


def _deed(kit: Kit, event: Event, viewer: Viewer) -> tuple[str, str] | None:
    """What the player did, as the verb's second and third person, and the rest of the clause."""
    match event:
        case told.Moved(figure=figure, target=field) if kit.symbols.get(field) == "star":
            mover = grammar.figure(kit, viewer, figure, ACCUSATIVE, event.seat)
            return "bringst bringt", f"{mover} auf den Platz"
        case told.Moved(target=field) | told.Entered(field=field):
            symbol = kit.symbols.get(field) if isinstance(event, told.Moved) else None
            return (
                "gehst geht",
                f"auf das {grammar.FIELD[symbol]} {field}" if symbol else f"nach {field}",
            )
        case told.Cast(spell=spell):
            return "zauberst zaubert", kit.cards[spell].name
        case told.Voted():
            return "stimmst stimmt", "geheim ab"
        case told.VoteBegan():
            return "löst löst", "die Abstimmung aus"
    return _gain(kit, event, viewer)


def _gain(kit: Kit, event: Event, viewer: Viewer) -> tuple[str, str] | None:
    match event:
        case told.CardsDrawn(cards=cards):
            return "ziehst zieht", grammar.cards(kit, cards)
        case told.CardsTaken(giver=giver, cards=cards):
            victim = grammar.player(viewer, giver, DATIVE)
            return "nimmst nimmt", f"{victim} {grammar.cards(kit, cards)} ab"
        case told.Summoned(ghost=ghost):
            return "beschwörst beschwört", grammar.ghost(kit, ghost, ACCUSATIVE)
        case told.Banished(ghost=ghost):
            return "vertreibst vertreibt", grammar.ghost(kit, ghost, ACCUSATIVE)
        case told.Relocated(ghost=ghost):
            return "versetzt versetzt", grammar.ghost(kit, ghost, ACCUSATIVE)
        case told.Gained(ghost=ghost):
            return "bekommst bekommt", grammar.ghost(kit, ghost, ACCUSATIVE)
    return None
