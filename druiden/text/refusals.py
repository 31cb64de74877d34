"""The sentence for each refusal: the rule, and where it helps, what to type instead."""

from collections.abc import Callable

from druiden.rules.components import Power
from druiden.rules.kit import Kit
from druiden.text import glossary, grammar
from druiden.text.grammar import ACCUSATIVE, NOMINATIVE, capital
from tafelrunde.game import Refusal, Viewer, counted, listing, plain

_NOW = {
    "enter": "Wähle zuerst deinen Stern: 'setze <feld>'.",
    "roll": "Dein Zug beginnt mit 'wuerfel'; davor darfst du nur einen Zauber wirken.",
    "move": "Du hast gewürfelt und musst nun ziehen; siehe 'zuege'.",
    "deck": "Wähle einen Stapel: 'nimm <stapel>'.",
    "exchange": "Entscheide dich für 'tausche' oder 'passe'.",
    "give": "Du musst so viele Karten zurückgeben, wie du gezogen hast: 'gib <karte>'.",
    "steal": "Wähle 'stiehl 1' oder 'stiehl 2'.",
    "ghost": "Du stehst auf einem Geisterfeld: Nenne einen Geist, oder 'passe'.",
    "vote": "Es wird abgestimmt: 'stimme sonne' oder 'stimme mond'.",
    "vote_spell": "Jetzt wirken nur Zauber für die Abstimmung; sonst tippe 'passe'.",
    "runoff": "Die Stichwahl läuft: 'stimme sonne' oder 'stimme mond'.",
}
_NOW_WITHOUT_HINTS = {
    "enter": "Wähle zuerst deinen Stern.",
    "roll": "Dein Zug beginnt mit dem Würfeln; davor darfst du nur einen Zauber wirken.",
    "move": "Du hast gewürfelt und musst nun ziehen.",
    "deck": "Wähle einen Stapel.",
    "exchange": "Entscheide, ob du tauschen willst.",
    "give": "Du musst so viele Karten zurückgeben, wie du gezogen hast.",
    "steal": "Wähle, ob du eine oder zwei Karten stiehlst.",
    "ghost": "Du stehst auf einem Geisterfeld: Wähle einen Geist, oder verzichte.",
    "vote": "Es wird abgestimmt: Wähle Sonne oder Mond.",
    "vote_spell": "Jetzt wirken nur Zauber für die Abstimmung; sonst verzichte.",
    "runoff": "Die Stichwahl läuft: Wähle Sonne oder Mond.",
}

# {word}, {field} and {count} are the refusal's details; the other names are made from them.
_SENTENCES = {
    "game_over": "Das Spiel ist schon zu Ende.",
    "no_game": "Hier läuft gerade kein Spiel.",
    "no_hand": "Du spielst nicht mit und hast darum keine Karten.",
    "takes_nothing": "Tippe '{word}' allein; einzelne Karten und Geister erklärt 'hilfe <name>'.",
    "no_targets": "Gerade steht kein Feld zur Wahl; Ziele gibt es nach dem Würfeln.",
    "figure_has_no_targets": "{Figure} kann gerade nicht ziehen.",
    "wrong_moment": "Das geht jetzt nicht. {now}",
    "not_a_choice": "Das steht nicht zur Wahl; 'stand' wiederholt die Frage. {now}",
    "finish_line": "Du hast schon eine Wahl begonnen. Nenne darum alles auf einmal: '{line}'.",
    "unknown_field": "Ein Feld '{word}' gibt es nicht: Die Ringe sind a1-a12, b1-b18 und c1-c24.",
    "unknown_figure": "Eine Figur '{word}' gibt es nicht. Nenne 'druide' oder einen Geist.",
    "unknown_target": "'{word}' ist weder Feld noch Figur. So geht es: 'ziehe [figur] <feld>'.",
    "needs_field": "Nenne das Zielfeld: 'ziehe [figur] <feld>'. 'zuege' zeigt alle Ziele.",
    "no_such_target": "Ein Ziel '{word}' steht mit diesem Wurf nicht zur Wahl; 'zuege' zeigt alle.",
    "not_a_star": "Dein Druide beginnt auf einem Stern, und {field} ist keiner.",
    "field_full": "Auf einem Feld stehen höchstens zwei Figuren, und {field} ist voll.",
    "not_your_figure": "Du ziehst nur eigene Figuren, und {figure} gehört dir nicht.",
    "not_on_rings": "{Figure} steht nicht auf den Ringen.",
    "on_the_platz": "{Figure} steht auf dem Platz und bleibt dort bis zum Ende.",
    "no_such_die": "Keiner deiner offenen Würfel zeigt '{word}'.",
    "die_not_needed": "Hier ist der Würfel nicht zu wählen: 'ziehe {figure_id} {field}' genügt.",
    "must_leave_field": "Die Figur muss ihr Feld verlassen.",
    "druid_in_the_way": "An Druiden kommt keine Figur vorbei, und auf jedem Weg nach {field} "
    "steht einer.",
    "nobody_reaches": "Keine Figur, die du noch ziehen darfst, kommt so nach {field}. "
    "'zuege' zeigt alle Ziele.",
    "must_move": "Wer ziehen kann, muss ziehen. 'zuege' zeigt alle Ziele.",
    "no_magic": "Magisch ziehen darfst du nur, wenn beide Würfel einen Kreis zeigen und du noch "
    "keine Figur gezogen hast.",
    "wrong_deck": "Auf einem Zauberfeld wählst du nur zwischen 'sonne' und 'mond'.",
    "not_a_ghost": "Das geht nur mit Geistern, nicht mit Druiden.",
    "no_ghost_on_star": "Auf einen Stern darfst du keinen Geist versetzen.",
    "no_reroll": "Neu werfen darf nur, wer {reroller} besitzt.",
    "already_rerolled": "Du darfst nur einmal pro Zug neu werfen.",
    "die_used": "Mit diesem Würfel hast du schon gezogen.",
    "ghost_not_outside": "Beschwören kannst du nur Geister von draußen, und {figure} ist schon "
    "im Spiel.",
    "ghost_protected": "{Figure} ist durch {protector} geschützt und lässt sich nicht vertreiben.",
    "wrong_card_count": "Du gibst so viele Karten zurück, wie du gezogen hast: {count}.",
    "which_card": "{card} hast du von beiden Kulten: '{card_word} sonne' oder '{card_word} mond'?",
    "steal_one_or_two": "Du stiehlst eine oder zwei Karten: 'stiehl 1' oder 'stiehl 2'.",
    "needs_spell": "Nenne den Zauber: 'zaubere <zauber>'. 'hand' zeigt, welche du hast.",
    "not_a_spell": "Pflanzen spielst du nicht aus; sie zählen am Ende.",
    "curse_unplayable": "Die Karte {card} lässt sich nicht ausspielen; nur Tausch oder Diebstahl "
    "befreit dich von ihr.",
    "spell_for_vote": "Den Zauber {card} wirkst du erst nach dem Aufdecken der Stimmen.",
    "spell_before_roll": "Den Zauber {card} wirkst du nur in deinem Zug, vor dem Würfeln.",
    "one_spell_a_turn": "Du darfst nur einen Zauber pro Zug wirken.",
    "no_vote_to_strike": "Dieser Kult hat keine Stimme, die sich streichen ließe.",
    "harvest_from_deck": "Solange der Pflanzenstapel Karten hat, zieht dieser Zauber von dort. "
    "Lass das Ziel weg.",
    "empty_hand": "{player} hat keine Karte, und der Zauber braucht ein Ziel mit Karten.",
    "same_field": "Vertauschen lassen sich nur Figuren auf verschiedenen Feldern.",
}
# These repeat no mistyped word either, since it could be a command.
_WITHOUT_HINTS = _SENTENCES | {
    "takes_nothing": "Das gibt es nur im Ganzen, nicht für einzelne Karten oder Geister.",
    "not_a_choice": "Das steht nicht zur Wahl. {now}",
    "finish_line": "Du hast schon eine Wahl begonnen. Nenne darum alles auf einmal.",
    "unknown_field": "Dieses Feld gibt es nicht: Die Ringe sind a1-a12, b1-b18 und c1-c24.",
    "unknown_figure": "Diese Figur gibt es nicht. Wähle einen Druiden oder einen Geist.",
    "unknown_target": "Das ist weder ein Feld noch eine Figur.",
    "no_such_die": "Das zeigt keiner deiner offenen Würfel.",
    "needs_field": "Wähle das Zielfeld.",
    "no_such_target": "Ein solches Ziel steht mit diesem Wurf nicht zur Wahl.",
    "die_not_needed": "Hier ist der Würfel nicht zu wählen: Figur und Feld genügen.",
    "nobody_reaches": "Keine Figur, die du noch ziehen darfst, kommt so nach {field}.",
    "must_move": "Wer ziehen kann, muss ziehen.",
    "wrong_deck": "Auf einem Zauberfeld wählst du nur zwischen Sonne und Mond.",
    "which_card": "{card} hast du von beiden Kulten: Meinst du Sonne oder Mond?",
    "steal_one_or_two": "Du stiehlst eine oder zwei Karten.",
    "needs_spell": "Wähle einen deiner Zauber.",
}
_TARGETS = {
    "wind": "eine deiner Figuren und ein freies Feld in ihrer Nähe",
    "swap": "zwei Figuren auf den Ringen",
    "banish": "einen ungeschützten Geist auf den Ringen",
}

Placeholders = dict[str, str]


def _not_your_turn(kit: Kit, details: Placeholders, viewer: Viewer) -> str:
    names = [viewer.name(int(seat)) for seat in details["seats"].split()]
    return f"Du bist nicht dran: Das Spiel wartet auf {listing(names)}."


def _out_of_reach(kit: Kit, details: Placeholders, viewer: Viewer) -> str:
    dice = details["dice"].split()
    rules = [text for shape, text in glossary.SHAPES.items() if shape in dice]
    if any(die.isdigit() for die in dice):
        rules.insert(0, "Eine Zahl gilt genau, und kein Feld wird zweimal betreten.")
    shown = listing([grammar.move(die) for die in dice], "oder")
    return f"Mit {shown} kommt {details['figure']} nicht nach {details['field']}. {' '.join(rules)}"


def _figure_spent(kit: Kit, details: Placeholders, viewer: Viewer) -> str:
    name = capital(details["figure"])
    if "wakes" in details:
        return f"{name} ruht nach der Beschwörung und zieht erst in Runde {details['wakes']}."
    return (
        f"{name} zieht in diesem Zug nicht mehr: Jeder Würfel zieht eine andere Figur, und ein "
        "neuer Geist zieht erst im nächsten Zug."
    )


def _which_figure(kit: Kit, details: Placeholders, viewer: Viewer) -> str:
    names = [name if name in kit.ghosts else "druide" for name in details["figures"].split()]
    lines = listing([f"'{name} {details['field']}'" for name in names], "oder")
    which = viewer.hint(f"Nenne auch die Figur: {lines}.", "Wähle auch die Figur.")
    return f"Mehrere deiner Figuren kommen dorthin. {which}"


def _no_such_number(kit: Kit, details: Placeholders, viewer: Viewer) -> str:
    if details["count"] == "1":
        return "Zur Wahl steht nur die Nummer 1."
    hint = viewer.hint("; 'stand' zeigt sie")
    return f"Zur Wahl stehen die Nummern 1 bis {details['count']}{hint}."


def _deck_empty(kit: Kit, details: Placeholders, viewer: Viewer) -> str:
    deck = next(name for key, name in grammar.DECK.items() if key == details["deck"])
    return f"Der {deck} {'ist leer' if details['count'] == '0' else 'hat zu wenige Karten'}."


def _card_not_held(kit: Kit, details: Placeholders, viewer: Viewer) -> str:
    word = details["word"]
    card = viewer.hint(f"Die Karte '{word}'", "Diese Karte")
    if word in kit.cards:
        card = f"Die Karte {grammar.card(kit, word)}"
    held = "nicht" if details["count"] == "0" else f"nur {details['count']}-mal"
    return f"{card} hast du {held}." + viewer.hint(" 'hand' zeigt deine Karten.")


def _wrong_vote(kit: Kit, details: Placeholders, viewer: Viewer) -> str:
    count = int(details["count"])
    if count == 1:
        cults = viewer.hint("'stimme sonne' oder 'stimme mond'", "Sonne oder Mond")
        return f"Nenne genau einen Kult: {cults}."
    figures = counted(count, "Figur", "Figuren")
    hint = viewer.hint(f", etwa 'stimme{' mond' * count}'")
    return f"Du wählst für {figures} und nennst für jede einen Kult{hint}."


def _needs_player(kit: Kit, details: Placeholders, viewer: Viewer) -> str:
    return (
        f"Der Zauber {details['card']} trifft genau einen Mitspieler, der noch im Spiel ist."
        + viewer.hint(" Nenne seinen ganzen Namen; 'stand' zeigt die Wahl.")
    )


def _spell_needs_target(kit: Kit, details: Placeholders, viewer: Viewer) -> str:
    effect = kit.cards[details["card_id"]].effect or ""
    target = _TARGETS.get(effect, "einen Mitspieler mit Karten")
    if effect in ("add_vote", "strike_vote"):
        target = "einen Kult, " + viewer.hint("'sonne' oder 'mond'", "Sonne oder Mond")
    elif effect == "swap":
        target += viewer.hint("; nenne beide in einer Zeile")
    return f"Der Zauber {details['card']} braucht als Ziel {target}."


_COMPOSED: dict[str, Callable[[Kit, Placeholders, Viewer], str]] = {
    "not_your_turn": _not_your_turn,
    "out_of_reach": _out_of_reach,
    "figure_spent": _figure_spent,
    "which_figure": _which_figure,
    "no_such_number": _no_such_number,
    "deck_empty": _deck_empty,
    "card_not_held": _card_not_held,
    "wrong_vote": _wrong_vote,
    "needs_player": _needs_player,
    "spell_needs_target": _spell_needs_target,
}

REFUSAL_CODES = tuple(sorted((*_SENTENCES, *_COMPOSED)))


def _with_power(kit: Kit, power: Power) -> str:
    ghost = kit.ghost_with.get(power)
    return grammar.ghost(kit, ghost.id, ACCUSATIVE) if ghost else "einen Geist mit dieser Kraft"


def explain(kit: Kit, refusal: Refusal, viewer: Viewer) -> str:
    details = {key: str(value) for key, value in refusal.details.items()}
    details |= {"reroller": _with_power(kit, "reroll"), "protector": _with_power(kit, "protect")}
    if "question" in details:
        question = details["question"]
        details["now"] = viewer.hint(_NOW[question], _NOW_WITHOUT_HINTS[question])
    if "seat" in details:
        details["player"] = viewer.name(int(details["seat"]))
    if figure := details.get("figure"):
        name = grammar.figure(kit, viewer, figure, NOMINATIVE)
        details |= {"figure_id": figure, "figure": name, "Figure": capital(name)}
    if card := details.get("card"):
        details |= {"card_id": card, "card": kit.cards[card].name, "card_word": card.split("-")[0]}
    if refusal.code in _COMPOSED:
        return plain(_COMPOSED[refusal.code](kit, details, viewer))
    sentence = viewer.hint(_SENTENCES[refusal.code], _WITHOUT_HINTS[refusal.code])
    return plain(sentence.format_map(details))
