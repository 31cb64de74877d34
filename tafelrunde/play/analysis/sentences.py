"""An analysis in plain German: no colour, and no word of what to type."""

from msgspec import Struct

from tafelrunde.game import Viewer, counted, listing
from tafelrunde.play.analysis.game import LEAST_TURN
from tafelrunde.play.analysis.position import Verdict
from tafelrunde.play.analysis.results import Analysis, Mistake, PlayerAnalysis, TurningPoint, named

WORST = 3
"""How many of a player's mistakes are told."""

_LITTLE = 0.05
_CLEARLY = 1.5
"""How many times as much luck or choices must weigh before they are said to weigh more."""
_UNFINISHED = {
    "abandoned": "Die Partie endete ohne Sieger, weil nur noch Bots am Tisch saßen.",
    "timeout": "Die Partie wurde nach Ablauf der Zeit entschieden.",
    "aborted": "Die Partie wurde abgebrochen.",
    "failed": "Die Partie wurde nach einer Störung abgebrochen.",
}


class Section(Struct, frozen=True):
    title: str
    sentences: list[str]
    """Each entry is a paragraph of a sentence or a few."""
    steps: list[int] = []
    """If each paragraph is about one step: these."""


def sections(analysis: Analysis, viewer: Viewer) -> list[Section]:
    """All that is said beside the chart, for the viewer's seat and names. No section is empty."""
    players = sorted(analysis.players, key=lambda player: player.seat != viewer.seat)
    own = players[0] if players[0].seat == viewer.seat else None
    turns = [_turn(analysis, n, turn, viewer) for n, turn in enumerate(analysis.turning_points, 1)]
    found = [
        Section("Glück oder Können?", _balance(own) if own else []),
        Section("Wendepunkte", turns, [turn.step for turn in analysis.turning_points]),
        Section("Glück und Pech", [_luck(player, viewer) for player in players]),
        Section("Entscheidungen", [_choices(analysis, player, viewer) for player in players]),
        _worst(analysis, viewer),
        Section("Zu den Zahlen", _notes(analysis, viewer)),
    ]
    return [section for section in found if section.sentences]


def sentences(analysis: Analysis, viewer: Viewer) -> list[str]:
    """The `sections` without their titles."""
    return [sentence for section in sections(analysis, viewer) for sentence in section.sentences]


def course(analysis: Analysis, viewer: Viewer) -> list[str]:
    """What the chart shows, as one entry for each player."""
    last, told = len(analysis.chances) - 1, []
    moments = ("am Anfang", "nach einem Viertel", "zur Halbzeit", "nach drei Vierteln", "am Ende")
    for player in sorted(analysis.players, key=lambda player: player.seat != viewer.seat):
        chances = [each[player.seat] for each in analysis.chances]
        stages = [f"{when} {_percent(chances[last * n // 4])}" for n, when in enumerate(moments)]
        text = f"{_whose(player.seat, viewer, 'Siegchance')}: {listing(stages)}."
        if (best := max(chances)) > max(chances[0], chances[-1]) + _LITTLE:
            text += f" Am höchsten war sie in Schritt {chances.index(best)} mit {_percent(best)}."
        told.append(text)
    return told


def correction(judged: Verdict | Mistake) -> str:
    """The better line, what it gains and why. Of a `Mistake`, it still has to be `named`."""
    return (
        f"Dein Zug: {judged.played_text}. Besser: {judged.better_text}. {judged.why}"
        f" Der Unterschied macht etwa {_points(judged.cost)} Siegchance aus."
    )


def _percent(chance: float) -> str:
    """A chance in whole percent. Only what is certain is 0 or 100."""
    rounded = round(100 * chance)
    return f"{min(99, max(1, rounded)) if 0 < chance < 1 else rounded} %"


def _points(amount: float) -> str:
    return counted(round(100 * abs(amount)), "Prozentpunkt", "Prozentpunkte")


def _name(seat: int, viewer: Viewer) -> str:
    return viewer.names[seat] or ""


def _whose(seat: int, viewer: Viewer, noun: str) -> str:
    return f"Deine {noun}" if seat == viewer.seat else f"Die {noun} von {_name(seat, viewer)}"


def _balance(own: PlayerAnalysis) -> list[str]:
    """Whether chance or the player's own choices did more to their game."""
    if not own.choices:
        return []
    luck, lost = abs(own.luck), own.lost
    fate = "Glück" if own.luck > 0 else "Pech"
    if max(luck, lost) < _LITTLE:
        return ["Weder der Zufall noch deine Entscheidungen haben viel an deiner Chance geändert."]
    if luck > _CLEARLY * lost:
        return [f"Dein {fate} wog in dieser Partie schwerer als alles, was du verschenkt hast."]
    if lost > _CLEARLY * luck:
        return ["Deine Entscheidungen wogen in dieser Partie schwerer als der Zufall."]
    return [f"Dein {fate} und deine Entscheidungen wogen in dieser Partie etwa gleich schwer."]


def _turn(analysis: Analysis, number: int, turn: TurningPoint, viewer: Viewer) -> str:
    """What happened, and what it did to the chance that moved most and to the viewer's."""
    before, after = analysis.chances[turn.step - 1 : turn.step + 1]
    swings = [abs(new - old) for old, new in zip(before, after, strict=True)]

    def change(seat: int) -> str:
        verb = "steigt" if after[seat] > before[seat] else "fällt"
        return f"{verb} von {_percent(before[seat])} auf {_percent(after[seat])}"

    most, own = swings.index(max(swings)), viewer.seat
    text = turn.text if own is None else turn.own_texts.get(own, turn.text)
    if own is not None and swings[own] >= min(LEAST_TURN, max(swings)):
        most = own
    effect = f"{_whose(most, viewer, 'Chance')} {change(most)}"
    if own is not None and own != most and swings[own] >= _LITTLE:
        effect += f", deine {change(own)}"
    return f"({number}) Schritt {turn.step}: {named(text, viewer.names)} {effect}."


def _luck(player: PlayerAnalysis, viewer: Viewer) -> str:
    you, name = player.seat == viewer.seat, _name(player.seat, viewer)
    if abs(player.luck) < _LITTLE:
        return f"Bei {'dir' if you else name} haben sich Glück und Pech etwa ausgeglichen."
    fate, deed = ("Glück", "geschenkt") if player.luck > 0 else ("Pech", "genommen")
    if you:
        return f"Du hattest {fate}: Der Zufall hat dir {_points(player.luck)} Siegchance {deed}."
    return (
        f"{name} hatte {fate}: {_points(player.luck)} {'mehr' if player.luck > 0 else 'weniger'}."
    )


def _choices(analysis: Analysis, player: PlayerAnalysis, viewer: Viewer) -> str:
    you, name = player.seat == viewer.seat, _name(player.seat, viewer)
    if not player.choices:
        return f"{'Du hattest' if you else f'{name} hatte'} nichts zu entscheiden."
    choices = "einer Entscheidung" if player.choices == 1 else f"{player.choices} Entscheidungen"
    opening = f"{'Du hast' if you else f'{name} hat'} in {choices}"
    if round(100 * player.lost) == 0:
        return f"{opening} nichts verschenkt, soweit der Computer sieht."
    count = sum(mistake.seat == player.seat for mistake in analysis.mistakes)
    if not count:
        return f"{opening} etwa {_points(player.lost)} verschenkt, aber nur durch Kleinigkeiten."
    clear = "Ein klarer Fehler war" if count == 1 else f"{count} klare Fehler waren"
    return f"{opening} etwa {_points(player.lost)} verschenkt. {clear} dabei."


def _worst(analysis: Analysis, viewer: Viewer) -> Section:
    own = [mistake for mistake in analysis.mistakes if mistake.seat == viewer.seat]
    worst = sorted(own, key=lambda mistake: -mistake.cost)[:WORST]
    told = [named(f"Schritt {each.step}. {correction(each)}", viewer.names) for each in worst]
    return Section("Das ging besser", told, [each.step for each in worst])


def _notes(analysis: Analysis, viewer: Viewer) -> list[str]:
    notes = []
    if ending := _UNFINISHED.get(analysis.ending):
        notes.append(f"{ending} Die letzten Chancen gelten für den Fall, dass sie weitergeht.")
    for player in analysis.players:
        if player.left is not None:
            who = "Du bist" if player.seat == viewer.seat else f"{_name(player.seat, viewer)} ist"
            note = f"{who} in Schritt {player.left} ausgeschieden."
            if any(chances[player.seat] for chances in analysis.chances[player.left :]):
                note += " Danach gelten Chance und Glück für den Bot, der weitergespielt hat."
            notes.append(note)
    if analysis.rough:
        notes.append("Für dieses Spielmaterial ist der Computer nicht geübt: Er schätzt nur grob.")
    notes.append("Alle Zahlen sind Schätzungen. Sie nehmen an, dass alle gut weiterspielen.")
    if any(max(abs(player.luck), player.lost) > 1 for player in analysis.players):
        notes.append("Über die ganze Partie können mehr als 100 Prozentpunkte zusammenkommen.")
    return notes
