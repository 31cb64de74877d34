"""How a player wants things shown. Settings are kept with the account."""

from tafelrunde.commands.registry import Call, When, command
from tafelrunde.game import number
from tafelrunde.house.sessions.preferences import Preferences
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.views import games
from tafelrunde.output.hints import hint
from tafelrunde.output.message import CHOSEN_WIDTHS

_CHARSET_ALIASES = {"utf8": "utf-8", "latin1": "latin-1", "iso-8859-1": "latin-1"}
_DICE_MODES = {
    "standard": "Du siehst deine Würfel als Bild und die der anderen als Text.",
    "an": "Du siehst alle Würfel als Bild.",
    "aus": "Du siehst alle Würfel als Text.",
}


def _on_off(value: bool) -> str:
    return "an" if value else "aus"


@command("einstellung[en]", "", "Einstellungen", "Zeigt deine Einstellungen.")
def show(call: Call) -> None:
    screen, player = call.session.screen, call.player
    chosen = screen.chosen
    rows = (
        ("ausgabe", screen.profile.mode, chosen.output is None and not screen.json),
        ("grafik", _on_off(screen.looks.graphics), chosen.graphics is None),
        ("zeichensatz", screen.profile.charset, chosen.charset is None),
        ("breite", "aus" if chosen.width == 0 else screen.profile.width, chosen.width is None),
        ("modus", chosen.dice, False),
        ("ansicht", "fest" if chosen.fixed_view else "laufend", False),
        ("kurz, lang", "kurz" if chosen.brief else "lang", False),
        ("automatik", _on_off(chosen.automatic), False),
        ("trainer", _on_off(chosen.trainer), False),
        ("glocke", _on_off(chosen.bell), False),
        ("hinweise", _on_off(chosen.hints), False),
    )
    call.tell(
        "Deine Einstellungen" + hint("; 'hilfe <kommando>' erklärt jede") + ":",
        *(f"  {name:<12}  {value}{' (von selbst gewählt)' * auto}" for name, value, auto in rows),
    )
    if code := player.guest_code:
        way = f"Zurück an deinen Tisch kommst du mit 'gast {player.name} {code}'."
        call.tell(hint(way, f"Dein Gastcode ist {code}."))


@command(
    "ausgabe",
    "ansi|text|json|auto",
    "Einstellungen",
    "Wählt Text mit Farbe, Text ohne Farbe oder JSON-Zeilen für Programme.",
    When.ALWAYS,
)
async def set_output(call: Call, *, preferences: Preferences) -> None:
    screen = call.session.screen
    choice = call.choice("ansi", "text", "json", "auto")
    if choice == "json":
        screen.switch_to_json()
        return
    if choice:
        await preferences.change(call.session, output=None if choice == "auto" else choice)
        screen.json = False
        screen.refresh()
    call.tell(f"Die Ausgabe steht auf '{screen.profile.mode}'.")


@command("farbe", "an|aus", "Einstellungen", "Schaltet die Farben an oder aus.", When.ALWAYS)
async def set_colour(call: Call, *, preferences: Preferences) -> None:
    screen = call.session.screen
    if choice := call.choice("an", "aus"):
        await preferences.change(call.session, output="ansi" if choice == "an" else "text")
    output = screen.chosen.output
    call.tell(f"Die Farben sind {_on_off(output == 'ansi' if output else screen.client.colour)}.")


@command(
    "grafik",
    "an|aus|auto",
    "Einstellungen",
    "Zeigt Bretter und Würfel als Bild, oder für Screenreader in Sätzen.",
    When.ALWAYS,
)
async def set_graphics(call: Call, *, preferences: Preferences) -> None:
    if choice := call.choice("an", "aus", "auto"):
        graphics = None if choice == "auto" else choice == "an"
        await preferences.change(call.session, graphics=graphics)
    if call.session.screen.looks.graphics:
        call.tell("Die Grafik ist an: Bretter und Würfel erscheinen als Bild.")
    else:
        call.tell("Die Grafik ist aus: Alles wird in Sätzen beschrieben.")


@command(
    "zeichensatz",
    "utf-8|latin-1|ascii|auto",
    "Einstellungen",
    "Wählt, wie Umlaute bei dir ankommen.",
    When.ALWAYS,
)
async def set_charset(call: Call, *, preferences: Preferences) -> None:
    if choice := call.choice("utf-8", "latin-1", "ascii", "auto", *_CHARSET_ALIASES):
        charset = None if choice == "auto" else _CHARSET_ALIASES.get(choice, choice)
        await preferences.change(call.session, charset=charset)
    call.tell(f"Der Zeichensatz ist {call.session.screen.profile.charset}. Zur Probe: Grüße!")


@command("breite", "<spalten>|auto|aus", "Einstellungen", "Wählt, wo lange Zeilen umbrechen.")
async def set_width(call: Call, *, preferences: Preferences) -> None:
    if call.words == ["auto"]:
        await preferences.change(call.session, width=None)
    elif call.words == ["aus"]:
        await preferences.change(call.session, width=0)
    elif call.text:
        width = number(call.text)
        if width not in CHOSEN_WIDTHS:
            least, most = CHOSEN_WIDTHS[0], CHOSEN_WIDTHS[-1]
            raise call.misused(f"Die Breite ist eine Zahl von {least} bis {most}")
        await preferences.change(call.session, width=width)
    if call.session.screen.chosen.width == 0:
        call.tell("Der Server bricht keine Zeilen um; das tut dein Programm.")
    else:
        call.tell(f"Zeilen brechen nach {call.session.screen.profile.width} Spalten um.")


@command("glocke", "an|aus", "Einstellungen", "Lässt dein Terminal läuten, wenn du dran bist.")
async def set_bell(call: Call, *, preferences: Preferences) -> None:
    if choice := call.choice("an", "aus"):
        await preferences.change(call.session, bell=choice == "an")
    if call.session.screen.chosen.bell:
        call.tell("Die Glocke ist an: Sie läutet, wenn du dran bist.")
    else:
        call.tell("Die Glocke ist aus.")


@command(
    "mod[us]",
    "standard|an|aus",
    "Einstellungen",
    "Zeigt die eigenen, alle oder keine Würfel als Bild.",
)
async def set_dice(call: Call, *, preferences: Preferences) -> None:
    if choice := call.choice(*_DICE_MODES):
        await preferences.change(call.session, dice=choice)
    call.tell(_DICE_MODES[call.session.screen.chosen.dice])


@command(
    "automatik", "an|aus", "Einstellungen", "Würfelt für dich und zieht, wo du keine Wahl hast."
)
async def set_automatic(call: Call, *, preferences: Preferences, sessions: Sessions) -> None:
    player = call.player
    if choice := call.choice("an", "aus"):
        await preferences.change(call.session, automatic=choice == "an")
    if player.settings.automatic:
        call.tell("Die Automatik ist an: Du wirst nur gefragt, wenn du eine Wahl hast.")
        if choice and not (call.session.screen.looks.brief or call.session.screen.json):
            call.tell(hint("Mit 'kurz' liest du dazu nur eine Zeile je Zug."))
    else:
        call.tell("Die Automatik ist aus: Du würfelst und ziehst selbst.")
    feeds = [session.feed for session in sessions.of(player) if session.feed]
    if feeds and (table := feeds[0].room.running):
        table.attend(player.identity, player.settings.automatic)
        for screen in (screen for screen in sessions.screens([player]) if not screen.json):
            screen.tell(*games.question_for(table.game, screen.viewer(table.game, player)))


@command(
    "hinweise",
    "an|aus",
    "Einstellungen",
    "Sagt dir, was du als Nächstes tippen kannst.",
    When.ALWAYS,
)
async def set_hints(call: Call, *, preferences: Preferences) -> None:
    if choice := call.choice("an", "aus"):
        await preferences.change(call.session, hints=choice == "an")
    if call.session.screen.profile.hints:
        call.tell("Die Hinweise sind an: Du liest, welche Kommandos weiterführen.")
    else:
        call.tell("Die Hinweise sind aus: Du liest nur, was geschieht.")
