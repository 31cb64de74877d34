"""One line on each card, ghost, field and die face. Every number comes from the components."""

from collections import Counter
from functools import lru_cache

from druiden.rules.board import SPOKES, Shape
from druiden.rules.components import Symbol
from druiden.rules.kit import Kit
from druiden.text import grammar
from druiden.text.grammar import ACCUSATIVE, CULT, NOMINATIVE
from tafelrunde.game import Viewer, counted, listing

AIM = (
    "Sammle Pflanzen für Sonne oder Mond. Am Ende wird abgestimmt, und nur die Pflanzen des "
    "siegreichen Kults zählen."
)
MEETINGS = {
    "exchange": "Tausch: Du ziehst blind bis zu 2 Karten und gibst ebenso viele zurück.",
    "lure": "Abwerben: Landet dein Druide bei einem fremden Geist, gehört der Geist dir.",
    "steal": "Bestehlen: Du nimmst blind 1 oder 2 Karten, der Bestohlene bekommt den Geist.",
    "burden": "Übernehmen: Der Geist gehört dann dir, samt seinen Minuspunkten am Ende.",
}
SHAPES: dict[Shape, str] = {
    "gerade": "Gerade: beliebig weit auf dem Ring oder der Speiche, ohne abzubiegen.",
    "knick": "Knick: beliebig weit, genau einmal zwischen Ring und Speiche wechseln.",
    "doppelknick": "Doppelknick: beliebig weit, genau zweimal zwischen Ring und Speiche wechseln.",
}
NUMBER = "Zahl: genau so viele Schritte, abbiegen darfst du nach Belieben."
CIRCLES = "Zwei Kreise: ziehen, 2 Karten nehmen oder einen Geist versetzen."
LAYOUT = (
    "Drei Ringe umgeben den Platz: innen a1 bis a12, dann b1 bis b18, außen c1 bis c24. Sechs "
    f"Speichen verbinden sie: {'; '.join(map(', '.join, SPOKES))}."
)
FIELDS: dict[Symbol, str] = {
    "plant": "Du ziehst eine Pflanze.",
    "sun": "Du ziehst einen Sonnenzauber.",
    "moon": "Du ziehst einen Mondzauber.",
    "ghost": "Du darfst einen Geist beschwören oder vertreiben.",
    "star": "Die Figur betritt den Platz und bleibt dort.",
}


def explain_once(viewer: Viewer, subject: str, text: str) -> list[str]:
    """The explanation, if this is the first time that its subject matters to the viewer."""
    return [f"  {text}"] if viewer.first_time(subject) else []


@lru_cache(maxsize=256)
def effect(kit: Kit, spell: str) -> str:
    card = kit.cards[spell]
    steps = kit.numbers.wind_steps
    far = f"1 bis {steps} Felder" if steps > 1 else "1 Feld"
    return {
        "harvest": "eine Pflanze ziehen; ist ihr Stapel leer, blind eine fremde Karte",
        "wind": f"eine eigene Figur {far} weit ziehen",
        "peek": "die Karten eines Mitspielers ansehen",
        "banish": "einen Geist von den Ringen vertreiben",
        "swap": "zwei Figuren auf den Ringen vertauschen; kein Feld wirkt",
        "rob": "einem Mitspieler blind eine Karte wegnehmen",
        "add_vote": "bei der Abstimmung einem Kult eine Stimme mehr geben",
        "strike_vote": "bei der Abstimmung einem Kult eine Stimme streichen",
        "curse": f"kostet am Ende {grammar.points(-card.value)}; nur Tausch oder Diebstahl hilft",
    }[card.effect or "curse"]


def spell_line(kit: Kit, spell: str) -> str:
    return f"{kit.cards[spell].name}: {effect(kit, spell)}."


@lru_cache(maxsize=256)
def power(kit: Kit, ghost: str) -> str:
    """What a ghost does for its owner, and what it brings its summoner."""
    cards = gift(kit, ghost)
    return _ability(kit, ghost) + (f"; bringt beim Beschwören {cards}" if cards else "")


def gift(kit: Kit, ghost: str) -> str:
    """The cards that a ghost brings, if any: '2 Pflanzen und einen Mondzauber'."""
    decks = Counter(kit.ghosts[ghost].gift)
    return listing([grammar.from_deck(*cards) for cards in decks.items()]) if decks else ""


def _ability(kit: Kit, ghost: str) -> str:
    match kit.ghosts[ghost].power:
        case "two_plants":
            return "auf Pflanzenfeldern zwei Karten statt einer"
        case "pass_druids":
            return "eigene Figuren dürfen an Druiden vorbei"
        case "one_less":
            return "jede gewürfelte Zahl über 1 darf eins weniger zählen"
        case "either_deck":
            return "auf Zauberfeldern freie Wahl zwischen Sonne und Mond"
        case "reroll":
            return "einmal pro Zug einen Würfel neu werfen"
        case "protect":
            but = f" außer {grammar.ghost(kit, kit.thief, grammar.DATIVE)}" if kit.thief else ""
            return f"schützt die anderen eigenen Geister{but}"
        case "free_vote":
            return "auf dem Platz eine Stimme nach Wahl des Besitzers"
        case "thief":
            cost = grammar.points(kit.points.thief)
            return f"stiehlt Karten und wechselt zum Opfer; kostet am Ende {cost}"
    return "keine besondere Kraft"


def ghost_title(kit: Kit, ghost: str) -> str:
    entry = kit.ghosts[ghost]
    return f"{entry.name} ({CULT[entry.cult]})" if entry.cult else entry.name


def ghost_line(kit: Kit, ghost: str) -> str:
    return f"{ghost_title(kit, ghost)}: {power(kit, ghost)}."


def thief_rule(kit: Kit, thief: str) -> str:
    return (
        f"Landet {grammar.ghost(kit, thief, NOMINATIVE)} bei einem fremden Druiden, stiehlt der "
        "Besitzer dort blind eine oder zwei Karten, und der Geist gehört fortan dem Bestohlenen. "
        f"Trifft ein Druide auf {grammar.ghost(kit, thief, ACCUSATIVE)}, übernimmt er den Geist, "
        "und nichts wird gestohlen."
    )


def recipe(kit: Kit) -> str:
    kinds = counted(kit.numbers.potion_kinds, "andere Sorte", "andere Sorten")
    return f"{kit.mistletoe} und {kinds}, alle vom selben Kult"


def potion_rule(kit: Kit) -> str:
    return (
        f"Ein Trank braucht {recipe(kit)}. Er bringt eine Stimme und, wenn sein Kult siegt, "
        f"{grammar.points(kit.points.potion)}."
    )


def ending_rule(kit: Kit) -> str:
    return f"Betritt die {kit.numbers.figures_to_end}. Figur den Platz, endet das Spiel."


@lru_cache(maxsize=64)
def vote_rule(kit: Kit) -> str:
    free = kit.ghost_with.get("free_vote")
    chosen = f", {grammar.ghost(kit, free.id, NOMINATIVE)} nach Wahl des Besitzers" if free else ""
    return (
        f"Dein Druide auf dem Platz hat {grammar.votes(kit.numbers.druid_votes)}, jeder deiner "
        f"Tränke eine. Jeder Kultgeist auf dem Platz stimmt für seinen Kult{chosen}."
    )


def score_rows(kit: Kit) -> list[str]:
    worth = kit.points
    rows = [
        (str(worth.figure), "je eigene Figur auf dem Platz"),
        (str(worth.ghost), "je eigener Geist des Siegerkults auf den Ringen"),
        ("Wert", "jeder Pflanze des Siegerkults"),
        (str(worth.potion), "je Trank des Siegerkults"),
    ]
    if kit.thief:
        rows.append((str(-worth.thief), f"für {grammar.ghost(kit, kit.thief, ACCUSATIVE)}"))
    curses = [card for card in kit.cards.values() if card.effect == "curse"]
    rows += [(str(card.value), f"je Karte {card.name}") for card in curses]
    return [f"  {amount:>4}  {reason}" for amount, reason in rows]


def explain_cards(kit: Kit, viewer: Viewer, cards: tuple[str, ...]) -> list[str]:
    lines = []
    for card in cards:
        if kit.cards[card].effect:
            if viewer.first_time(f"card:{card}"):
                lines.append(f"  {spell_line(kit, card)}")
        elif viewer.first_time("plants"):
            lines.append("  Eine Pflanze zählt ihren Wert nur, wenn am Ende ihr Kult siegt.")
            lines.append(f"  {potion_rule(kit)}" + viewer.hint(" 'hand' zeigt, was dir fehlt."))
    return lines


@lru_cache(maxsize=64)
def rest_rule(kit: Kit) -> str:
    """The rule on how long a summoned ghost rests. Empty if it moves in the very next round."""
    rounds = kit.numbers.rest_rounds
    span = "die nächste Runde" if rounds == 1 else f"die nächsten {rounds} Runden"
    if not rounds or not any(ghost.rests for ghost in kit.ghosts.values()):
        return ""
    awake = [grammar.ghost(kit, g.id, grammar.DATIVE) for g in kit.ghosts.values() if not g.rests]
    but = f" außer {listing(awake)}" if awake else ""
    return f"Ein beschworener Geist{but} ruht {span}; seine Kraft wirkt sofort"


@lru_cache(maxsize=64)
def ghost_rule(kit: Kit) -> str:
    worth = kit.points
    rests = kit.numbers.rest_rounds
    rest = f"nach {grammar.amount(rests, 'einer Runde', 'Runden')} Ruhe"
    if awake := [ghost.name for ghost in kit.ghosts.values() if not ghost.rests]:
        rest += f" ({listing(awake)} ohne)"
    return (
        "Ein Geist gibt dir seine Kraft und zieht "
        f"{rest if rests else 'ab deinem nächsten Zug'} mit. Auf dem Platz "
        f"bringt er {grammar.points(worth.figure)}, auf den Ringen {worth.ghost}, "
        "falls sein Kult siegt."
    )


def explain_ghost(kit: Kit, viewer: Viewer, ghost: str) -> list[str]:
    return [f"  {ghost_line(kit, ghost)}"] if viewer.first_time(f"ghost:{ghost}") else []
