"""Every refusal as one sentence that names its rule."""

from eladin.races import RACES
from tafelrunde.game import Refusal, Viewer, listing

_SENTENCES = {
    "not_your_turn": "Du bist nicht am Zug, sondern {name}.",
    "unknown_action": "In Eladin kannst du nur würfeln ('wuerfel') und ziehen ('ziehe').",
    "roll_takes_nothing": "Den Wurf bestimmt allein der Würfel: Tippe nur 'wuerfel'.",
    "roll_first": "Vor dem Ziehen musst du würfeln: Tippe 'wuerfel'.",
    "move_first": "Du hast schon eine {roll} gewürfelt und musst erst ziehen; 'stand' zeigt wie.",
    "which_piece": "Du hast die Wahl zwischen mehreren Figuren: Tippe die Nummer der Figur.",
    "no_such_piece": "Deine Figuren haben die Nummern 1 bis 4: Tippe zum Beispiel 'ziehe 2'.",
    "needs_six": "Figur {piece} steht im Haus und kommt nur mit einer 6 heraus.",
    "start_occupied": (
        "Figur {piece} kann nicht aus dem Haus, solange deine Figur {blocker} auf dem Startfeld "
        "steht."
    ),
    "clear_start": (
        "Solange noch Figuren im Haus warten, muss zuerst Figur {blocker} das Startfeld räumen."
    ),
    "overshoots_goal": (
        "Mit einer {roll} käme Figur {piece} über das Ziel hinaus; der Wurf muss genau passen."
    ),
    "own_piece": (
        "Figur {piece} träfe auf deine Figur {blocker}, und zwei eigene Figuren dürfen nicht auf "
        "einem Feld stehen."
    ),
    "jumps_in_goal": (
        "Figur {piece} darf im Ziel nur dann über eigene Figuren springen, wenn sie auf dem "
        "hintersten freien Zielfeld landet."
    ),
    "unknown_race": "Diese Rasse gibt es nicht; frei sind {free}.",
    "race_taken": "Die {race} sind schon vergeben; frei sind {free}.",
}
_WITHOUT_HINTS = _SENTENCES | {
    "unknown_action": "In Eladin kannst du nur würfeln und ziehen.",
    "roll_takes_nothing": "Den Wurf bestimmt allein der Würfel.",
    "roll_first": "Vor dem Ziehen musst du würfeln.",
    "move_first": "Du hast schon eine {roll} gewürfelt und musst erst ziehen.",
    "which_piece": "Du hast die Wahl zwischen mehreren Figuren: Wähle eine davon.",
    "no_such_piece": "Deine Figuren haben die Nummern 1 bis 4.",
}
REFUSAL_CODES = tuple(_SENTENCES)


def explain(refusal: Refusal, viewer: Viewer) -> str:
    words = dict(refusal.details)
    if refusal.code == "not_your_turn":
        if "seat" not in words:
            return "Das Spiel ist aus, niemand ist mehr am Zug."
        words["name"] = viewer.names[int(words["seat"])] or "jemand anderes"
    if "race" in words:
        words["race"] = RACES[str(words["race"])]
    if "free" in words:
        words["free"] = listing([f"{RACES[letter]} ({letter})" for letter in str(words["free"])])
    return viewer.hint(_SENTENCES[refusal.code], _WITHOUT_HINTS[refusal.code]).format_map(words)
