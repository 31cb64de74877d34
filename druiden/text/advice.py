"""Each question as the drawing puts it, and what a newcomer needs to know to answer it."""

from druiden.rules.kit import Kit, find, standing_at
from druiden.rules.moves import is_magic, movable, open_moves
from druiden.rules.state import Question, View, Votes, druid_of
from druiden.text import glossary, grammar, questions
from druiden.text.grammar import DATIVE, NOMINATIVE
from tafelrunde.game import Viewer, listing


def question(kit: Kit, view: View, asked: Question, viewer: Viewer, choices: int) -> list[str]:
    """The question, and then the advice. `choices` counts the legal lines."""
    other = "" if asked.other is None else grammar.player(viewer, asked.other, DATIVE)
    cards = grammar.some_cards(asked.count)
    match asked.kind:
        case "enter":
            return ["Setz deinen Druiden auf einen Stern.", glossary.AIM]
        case "roll":
            return ["Würfle, oder wirke vorher einen Zauber." if choices > 1 else "Du bist dran."]
        case "move":
            return _move(kit, view)
        case "deck":
            which = "deinen Zauber" if asked.figure else "die zweite Karte"
            return [f"Von welchem Stapel nimmst du {which}?"]
        case "exchange":
            return [f"Willst du mit {other} Karten tauschen?"]
        case "give":
            return [f"Gib {other} {cards}.", "Du darfst auch geben, was du gerade gezogen hast."]
        case "steal":
            thief = grammar.ghost(kit, asked.figure or "", NOMINATIVE)
            return [
                f"Wie viele Karten stiehlst du {other}?",
                f"Danach wechselt {thief} den Besitzer.",
            ]
        case "ghost":
            full = len(standing_at(view.figures, find(view.figures, asked.figure).at)) > 1
            why = "Beschwören kannst du nicht, denn das Feld ist voll."
            return ["Was tust du auf dem Geisterfeld?", why if full else glossary.ghost_rule(kit)]
    return _vote(kit, view, asked, choices)


def _vote(kit: Kit, view: View, asked: Question, choices: int) -> list[str]:
    if asked.kind == "vote":
        weight = questions.weight(kit, view, druid_of(view.seat or 0))
        return ["Welcher Kult soll siegen? Du wählst geheim.", weight]
    if asked.kind == "runoff":
        return ["Stichwahl: Welcher Kult soll siegen?", "Jede Figur hat eine Stimme."]
    standing = f"Es steht {grammar.vote_count(view.votes or Votes())}."
    if choices > 1:
        return [f"{standing} Willst du zaubern?"]
    return [standing, "Du hast keinen Zauber, der daran etwas ändert."]


def _move(kit: Kit, view: View) -> list[str]:
    moves = open_moves(view.dice)
    dice = listing([grammar.move(move) for move in moves], "oder")
    figures = list(dict.fromkeys(move.figure for move in view.moves))
    if not figures:
        lines = [f"Mit {dice} kann keine Figur ziehen."]
    elif len(figures) == 1:
        name = grammar.figure(kit, Viewer(view.seat, ()), figures[0], NOMINATIVE)
        lines = [f"Wohin zieht {name} mit {dice}?"]
    else:
        lines = [f"Welche Figur zieht mit {dice}?"]
    if len(movable(view)) > 1 and not any(die.used for die in view.dice):
        lines.append("Jeder Würfel zieht eine andere deiner Figuren.")
    lines += [glossary.SHAPES[move] for move in moves if isinstance(move, str)]
    return [*lines, glossary.CIRCLES] if is_magic(view.dice) else lines
