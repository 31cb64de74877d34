"""Why a bot plays a line, as one German sentence for `tipp`."""

from collections.abc import Sequence
from typing import cast

from druiden.bots.cards import brew, plants_of
from druiden.bots.places import Places
from druiden.bots.scorer import Scorer
from druiden.bots.worth import Worth
from druiden.rules.board import BIT
from druiden.rules.components import CULTS, Cult, Deck, Power, Symbol
from druiden.rules.state import Figure, druid_of, seat_of
from druiden.text import grammar
from druiden.text.grammar import ACCUSATIVE, DATIVE, NOMINATIVE, Case
from tafelrunde.game import counted, listing

_CULT: dict[Cult, str] = {"sonne": "die Sonne", "mond": "der Mond"}
_OF_CULT: dict[Cult, str] = {"sonne": "der Sonne", "mond": "des Mondes"}
_A_FIELD: dict[Symbol, str] = {
    "star": "einen Stern",
    "plant": "ein Pflanzenfeld",
    "ghost": "ein Geisterfeld",
    "sun": "ein Sonnenfeld",
    "moon": "ein Mondfeld",
}
_POWER: dict[Power | None, str] = {
    "two_plants": "ziehst du auf Pflanzenfeldern zwei Karten",
    "pass_druids": "kommen deine Figuren an Druiden vorbei",
    "one_less": "darf eine gewürfelte Zahl eins weniger zählen",
    "either_deck": "wählst du auf Zauberfeldern den Stapel",
    "reroll": "darfst du in jedem Zug einen Würfel neu werfen",
    "protect": "sind deine anderen Geister geschützt",
    "free_vote": "hast du eine Figur mehr, deren Stimme auf dem Platz du vergibst",
    "thief": "kannst du einen Druiden bestehlen und ihm die Minuspunkte anhängen",
    None: "hast du eine Figur mehr, die auf dem Platz Punkte bringt",
}
_WORTH_TELLING = 0.5


def reason(scorer: Scorer, line: str) -> str:
    verb, *words = line.split(" ")
    if verb == "ziehe":
        clause = _move(scorer.worth, scorer.places(words[0]), words[1])
    elif verb == "zaubere":
        clause = _spell(scorer, words[0], words[1:])
    elif verb in ("tausche", "gib", "stiehl"):
        clause = _cards(scorer.worth, verb, words)
    else:
        clause = _other(scorer, verb, words)
    return f"{clause[0].upper()}{clause[1:]}."


def comparison(scorer: Scorer, played: str, better: str) -> str:
    """Why one line is better than another: its reason, and what is wrong with the other move."""
    verb, *words = played.split(" ")
    flaw = _flaw(scorer.worth, scorer.places(words[0]), words[1]) if verb == "ziehe" else ""
    return f"{reason(scorer, better)} {flaw}".rstrip()


def _flaw(worth: Worth, places: Places, field: str) -> str:
    met, symbol = places.others.get(field), worth.kit.symbols.get(field)
    if symbol == "star":
        if worth.entering(places.figure) >= 0:
            return ""
        if worth.ends_game:
            return "Dein Zug beendet das Spiel, obwohl du dafür noch nicht gut genug stehst."
        return "Wer den Platz betritt, bleibt dort und kann nichts mehr sammeln."
    if met and met.id == worth.kit.thief and places.lures(met):
        thief = _name(worth, met.id, ACCUSATIVE)
        return f"Auf {field} bekommst du {thief} samt {worth.kit.points.thief} Minuspunkten."
    if met is None and symbol is None:
        return f"Auf {field} gibt es dagegen nichts zu holen."
    return ""


def _other(scorer: Scorer, verb: str, words: Sequence[str]) -> str:
    worth = scorer.worth
    match verb:
        case "setze":
            return _position(scorer.places(druid_of(worth.seat)), words[0])
        case "versetze":
            return _setting(scorer, words[0], words[1])
        case "nimm":
            return _taking(worth, cast(Sequence[Deck], words))
        case "nochmal":
            return "ein neuer Wurf dieses Würfels bringt im Schnitt mehr als dein bester Zug jetzt"
        case "beschwoere":
            return _summoning(worth, words[0])
        case "vertreibe":
            return _banishing(worth, worth.figures[words[0]])
        case "stimme":
            return _voting(worth, cast(Cult, words[0]))
        case "wuerfel" if len(worth.view.choices) > 1:
            return "deine Zauber bringen gerade wenig, heb sie dir auf"
        case "wuerfel":
            return "vor dem Wurf gibt es nichts zu entscheiden"
    return _passing(worth)


def _move(worth: Worth, places: Places, field: str) -> str:
    clauses = []
    met = places.others.get(field)
    if met and (meeting := _meeting(worth, places, met)):
        clauses.append(meeting)
    if worth.kit.symbols.get(field) == "star":
        if not (met and places.passes_thief(met)):
            clauses.append(_entering(worth, places.figure))
    elif places.landing(field) > 0:
        clauses.append(_symbol(worth, field, met))
    return f"auf {field} {', außerdem '.join(clauses)}" if clauses else _position(places, field)


def _meeting(worth: Worth, places: Places, met: Figure) -> str:
    if places.passes_thief(met):
        thief = _name(worth, places.figure.id, ACCUSATIVE)
        theft = " und stiehlst dabei" if worth.view.hand_sizes[seat_of(met.id)] else ""
        return f"wirst du {thief} samt {worth.kit.points.thief} Minuspunkten los{theft}"
    if places.lures(met):
        return f"nimmst du einem Gegner {_name(worth, met.id, ACCUSATIVE)} ab"
    if places.meeting(met) > 0:
        return "darfst du Karten tauschen und die besseren behalten"
    return ""


def _entering(worth: Worth, figure: Figure) -> str:
    points = counted(worth.kit.points.figure, "Punkt", "Punkte")
    if worth.ends_game:
        ahead = worth.forecast.ending_with(figure) > 0
        moment = ", und der Zeitpunkt ist günstig für dich" if ahead else ""
        return f"beendest du das Spiel und bekommst für die Figur {points}{moment}"
    if figure.kind == "druid":
        votes = counted(worth.kit.numbers.druid_votes, "Stimme", "Stimmen")
        return f"betritt dein Druide den Platz und sichert dir {points} und {votes}"
    return f"betritt {_name(worth, figure.id)} den Platz und sichert dir {points}"


def _symbol(worth: Worth, field: str, met: Figure | None) -> str:
    kit, view, symbol = worth.kit, worth.view, worth.kit.symbols[field]
    if met:
        # The meeting may change who owns which ghost and power, so the details are still open.
        return f"ist das {_A_FIELD[symbol]}"
    if symbol == "ghost":
        ghost = worth.figures[worth.ghost_choice(True)[1]]
        deed = "beschwören" if ghost.owner is None else "vertreiben"
        return f"kannst du {_name(worth, ghost.id, ACCUSATIVE)} {deed}"
    if symbol == "plant":
        two = kit.has(view.figures, worth.seat, "two_plants") and view.decks.pflanze > 1
        return f"ziehst du {'zwei Pflanzen' if two else 'eine Pflanze'}{_near_potion(worth)}"
    if kit.has(view.figures, worth.seat, "either_deck"):
        return "ziehst du einen Zauber"
    return f"ziehst du {grammar.from_deck('sonne' if symbol == 'sun' else 'mond', 1)}"


def _near_potion(worth: Worth) -> str:
    for cult in CULTS:
        if brew(worth.kit, plants_of(worth.kit, worth.hand, cult)).missing == 1:
            return f", und zu einem Zaubertrank {_OF_CULT[cult]} fehlt dir nur eine Karte"
    return ""


def _position(places: Places, field: str) -> str:
    start = places.figure.at
    if start in BIT and places.danger(start) - places.danger(field) > _WORTH_TELLING:
        return f"auf {field} ist die Figur vor den Gegnern sicherer als auf {start}"
    if aim := places.aim(field):
        target, chance = aim
        return (
            f"von {field} aus erreichst du bei freier Bahn mit {round(100 * chance)} Prozent"
            f" der Würfe {_A_FIELD[target]}"
        )
    return f"gerade ist nichts zu holen, und auf {field} vergibst du am wenigsten"


def _setting(scorer: Scorer, name: str, field: str) -> str:
    worth = scorer.worth
    if worth.figures[name].owner == worth.seat:
        return _position(scorer.places(name), field)
    if scorer.setting(name, field) <= 0:
        return "gerade ist nichts zu holen, und so bleiben deine Figuren, wo sie sind"
    met = scorer.places(druid_of(worth.seat)).meeting(worth.figures[name])
    how = "leichter zu erreichen" if met > 0 else "weniger im Weg"
    return f"auf {field} ist {_name(worth, name)} für deinen Druiden {how}"


def _taking(worth: Worth, decks: Sequence[Deck]) -> str:
    cards = listing([grammar.from_deck(deck, 1) for deck in decks])
    if len(decks) > len(set(decks)):
        cards = "zwei Pflanzen" if decks[0] == "pflanze" else f"zwei {cards.split()[-1]}"
    near = _near_potion(worth) if "pflanze" in decks else ""
    return f"{cards} zu ziehen, bringt im Schnitt am meisten{near}"


def _summoning(worth: Worth, ghost: str) -> str:
    clause = f"mit {_name(worth, ghost, DATIVE)} {_POWER[worth.kit.ghosts[ghost].power]}"
    cards = [grammar.from_deck(deck, count) for deck, count in worth.gift(ghost)]
    return f"{clause}, außerdem ziehst du sofort {listing(cards)}" if cards else clause


def _banishing(worth: Worth, ghost: Figure) -> str:
    name = _name(worth, ghost.id, ACCUSATIVE)
    if ghost.owner != worth.seat:
        return f"so verliert ein Gegner {name}"
    penalty = f" samt {worth.kit.points.thief} Minuspunkten" if ghost.id == worth.kit.thief else ""
    return f"so wirst du {name}{penalty} los"


def _cards(worth: Worth, verb: str, words: Sequence[str]) -> str:
    if verb == "tausche":
        return "beim Tausch verlierst du nichts, denn du darfst auch die gezogenen Karten abgeben"
    if verb == "stiehl":
        if words[0] == "2":
            return "zwei Karten bringen im Schnitt mehr als eine"
        return "in dieser Hand ist wenig zu holen, also nimm nur eine Karte"
    cards = [worth.kit.cards[card] for card in words]
    if any(card.value < 0 for card in cards):
        return f"so wirst du {worth.kit.points.curse} Minuspunkte los"
    names = dict.fromkeys(f"{c.name} {_OF_CULT[c.cult]}" if c.cult else c.name for c in cards)
    return f"{listing(list(names))} kannst du am ehesten entbehren"


def _voting(worth: Worth, cult: Cult) -> str:
    liking = worth.stakes.liking
    if liking["sonne"] == liking["mond"]:
        return "für dich sind beide Kulte gleich gut"
    return f"wenn {_CULT[cult]} gewinnt, stehst du voraussichtlich besser da"


def _spell(scorer: Scorer, spell: str, targets: Sequence[str]) -> str:
    worth = scorer.worth
    match worth.kit.cards[spell].effect:
        case "harvest" if not targets:
            return f"der Zauber bringt dir eine Pflanze{_near_potion(worth)}"
        case "harvest" | "rob":
            return "in dieser Hand ist im Schnitt die beste Karte zu holen"
        case "peek":
            cards = counted(worth.unseen.unknown(seat_of(targets[0])), "Karte", "Karten")
            return f"du siehst {cards} mehr und kannst die Abstimmung besser einschätzen"
        case "banish":
            return _banishing(worth, worth.figures[targets[0]])
        case "wind":
            return _move(worth, scorer.places(targets[0]), targets[1])
        case "swap":
            one, other = (worth.figures[name] for name in targets)
            options = ((one.id, other.at), (other.id, one.at))
            return _setting(scorer, *max(options, key=lambda option: scorer.setting(*option)))
        case "add_vote":
            return _voting(worth, cast(Cult, targets[0]))
    return _voting(worth, "mond" if targets[0] == "sonne" else "sonne")


def _passing(worth: Worth) -> str:
    match worth.view.question.kind if worth.view.question else None:
        case "exchange":
            return "ein Tausch würde deine Hand nicht verbessern"
        case "ghost":
            return "gerade lohnt es sich nicht, einen Geist zu beschwören oder zu vertreiben"
        case "vote_spell":
            return "du hast keinen Zauber, der dir bei dieser Abstimmung hilft"
    return "keine deiner Figuren kann mit diesem Wurf ziehen"


def _name(worth: Worth, figure: str, case: Case = NOMINATIVE) -> str:
    if figure not in worth.kit.ghosts:
        return "der fremde Druide"
    return grammar.ghost(worth.kit, figure, case)
