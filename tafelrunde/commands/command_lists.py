"""Lists of commands: `kommandos`, and the rows that help pages show."""

from collections.abc import Iterable

from tafelrunde.commands.pager import show_long
from tafelrunde.commands.registry import (
    COMMANDS,
    GROUPS,
    TOPICS,
    Call,
    Command,
    When,
    command,
    whole_word,
)
from tafelrunde.game import BOLD, AnyGame, Text, Verb, fold, listing, paint
from tafelrunde.house.rooms.room import GameRoom

_USAGE_COLUMN = 23
_LISTED_FIRST = """
    spiele mitspielen bot starten stand kurzregeln schaue raeume gehe halle bestenliste statistik
    partien einstellungen hilfe kommandos tisch uhr vertretung tempo turniere turnier naechste
    konto ausgabe farbe grafik ansicht kurz lang zeichensatz breite glocke modus automatik hinweise
    alias unalias passwort email suche fordere annehmen ablehnen freund freunde
"""
"""These lead their groups, since a newcomer needs them soonest. The rest follow as registered."""
_PLACES = {word: place for place, word in enumerate(_LISTED_FIRST.split())}
_ESSENTIALS = {
    "spiele <spiel>": "Beginnt sofort ein Spiel gegen Bots.",
    "suche <spiel>": "Sucht Mitspieler.",
    "fordere <name> zu <spiel>": "Fordert jemanden zu einer Partie.",
    "gehe <raum>": "Bringt dich in einen Raum.",
    "mitspielen": "Meldet dich dort für die nächste Runde an.",
    "bot": "Holt einen Computergegner dazu.",
    "starten": "Beginnt das Spiel.",
    "stand": "Zeigt das Brett und was du tun kannst.",
    "kurzregeln": "Erklärt das Spiel auf einer Seite.",
    "automatik an": "Würfelt für dich.",
    "pause": "Hält die Partie an, wenn alle das wollen.",
    "aussteigen": "Verlässt das Spiel.",
    "wer": "Zeigt, wer da ist.",
    "sage <text>": "Sagt etwas zu allen im Raum.",
    "rede <name> <text>": "Sagt etwas nur zu einer Person.",
    "post [name] [text]": "Zeigt deine Briefe, oder schreibt einen.",
    "hilfe <kommando>": "Erklärt ein Kommando.",
    "ende": "Trennt die Verbindung.",
}
"""What `kommandos` explains, in fewer words than `hilfe` does. It only names the rest."""
_RARELY_NEEDED = ("mische", "weiter", "ja", "nein", "vorschau", "verfolge", "blick", ":")
"""Either the server names these where they are of use, or they are for scripts."""
_MOST_VERBS_EXPLAINED = 4


def commands_in(group: str) -> list[Command]:
    found = (e for e in COMMANDS if fold(e.group) == fold(group) and e.when is not When.LOGGED_OUT)
    return sorted(found, key=lambda entry: _PLACES.get(whole_word(entry.forms[0]), len(_PLACES)))


def help_rows(entries: Iterable[Command | Verb]) -> list[str]:
    rows = []
    for entry in entries:
        usage = entry.usage
        if len(usage) > _USAGE_COLUMN:
            rows.append(f"  {usage}")
            usage = ""
        rows.append(f"  {usage:<{_USAGE_COLUMN}}  {entry.help}")
    return rows


@command("kommandos", "[alle]", "Sonstiges", "Zeigt die wichtigsten Kommandos, oder erklärt alle.")
def list_commands(call: Call) -> None:
    game = call.room.edition.game if isinstance(call.room, GameRoom) else None
    show_long(call.session, _all_explained(game) if call.choice("alle") else _overview(game))


def _overview(game: AnyGame | None) -> Text:
    lines = []
    if game:
        lines.append(paint(BOLD, f"{game.title}:"))
        is_short = len(game.verbs) <= _MOST_VERBS_EXPLAINED
        lines += (
            help_rows(game.verbs) if is_short else ["  " + ", ".join(v.name for v in game.verbs)]
        )
    lines.append(paint(BOLD, "Das Wichtigste:"))
    lines += (f"  {usage:<25}  {effect}" for usage, effect in _ESSENTIALS.items())
    lines.append(paint(BOLD, "Außerdem:"))
    skipped = {*_RARELY_NEEDED, "kommandos", *(usage.split()[0] for usage in _ESSENTIALS)}
    for group in GROUPS:
        words = [w for e in commands_in(group) if (w := whole_word(e.forms[0])) not in skipped]
        lines += [f"  {group + ':':<14}  {', '.join(words)}"] if words else []
    topics = listing([f"'hilfe {topic}'" for topic in TOPICS])
    return [*lines, f"Mehr zeigen 'kommandos alle', {topics}."]


def _all_explained(game: AnyGame | None) -> Text:
    lines = [paint(BOLD, f"{game.title}:"), *help_rows(game.verbs)] if game else []
    for group in GROUPS:
        if entries := commands_in(group):
            lines += (paint(BOLD, f"{group}:"), *help_rows(entries))
    lines.append(paint(BOLD, "Weitere Kommandos:"))
    lines += (
        f"  {'hilfe ' + topic:<{_USAGE_COLUMN}}  {about}" for topic, (about, _) in TOPICS.items()
    )
    return lines
