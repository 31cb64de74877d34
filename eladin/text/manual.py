"""The rules and help pages, as players read them."""

from eladin.races import RACES
from eladin.state import Settings, State
from eladin.text.board import board, sees_picture
from eladin.track import ALL_IN_HOUSE
from tafelrunde.game import BOLD, Text, Viewer, counted, listing, paint

_RACES = listing([f"{name} ({letter})" for letter, name in RACES.items()])

_FIELDS = (
    "Die Bahn ist ein Ring aus 40 Feldern; die Startfelder liegen je 10 Felder auseinander. Wo "
    "eine Figur steht, sagt ihr Abstand zum eigenen Ziel: Auf dem Startfeld steht sie 40 Felder "
    "davor, am Ende der Runde ein Feld. Dann kommen Zielfeld 1 bis 4. Diese Zahlen und die Nummern "
    "der Figuren sind für alle am Tisch dieselben. Eine Figur heißt bedroht, wenn ein Gegner sie "
    "mit einem einzigen Wurf schlagen könnte."
)
_FIRST_COMMANDS = (
    "Mit 'mitspielen' meldest du dich an, 'bot' holt einen Gegner, 'starten' beginnt. 'stand' "
    "zeigt die Stellung, 'automatik an' würfelt für dich, 'regeln' erklärt alles genau."
)

TOPICS: dict[str, Text] = {
    "felder": (_FIELDS,),
    "rassen": (
        f"Zur Wahl stehen {_RACES}. Alle sind gleich stark, und jede spielt nur einmal mit.",
        "Nenne bei der Anmeldung den Buchstaben oder den Anfang des Namens: 'mitspielen x' oder "
        "'mitspielen zwerg'. Ohne Wunsch bekommst du eine freie Rasse.",
    ),
}


def short_rules(settings: Settings, viewer: Viewer) -> Text:
    return (
        paint(BOLD, "Eladin in Kürze"),
        "Bring deine vier Figuren als Erster einmal um die Bahn und in dein Ziel.",
        "",
        viewer.hint(
            "Würfle mit 'wuerfel' und zieh mit 'ziehe 1' bis 'ziehe 4' (kurz 'w' und 'z 1').",
            "Würfle und zieh eine deiner Figuren um die Augenzahl vor.",
        ),
        "Nur eine 6 bringt eine Figur aus dem Haus. Nach jeder 6 würfelst du erneut.",
        "Stehen alle vier Figuren im Haus, hast du drei Versuche.",
        "Solange Figuren im Haus warten, musst du dein Startfeld zuerst räumen.",
        "Landest du auf einer fremden Figur, muss sie zurück in ihr Haus.",
        "Auf einer eigenen Figur darfst du nicht landen.",
        "Im Ziel muss der Wurf genau passen. Über eigene Figuren springst du dort nur, wenn du auf "
        "dem hintersten freien Feld landest.",
        _points(settings),
        *(("", _FIRST_COMMANDS) if viewer.hints else ()),
    )


def full_rules(settings: Settings, viewer: Viewer) -> Text:
    leaderboard = viewer.hint("'bestenliste'", "Bestenliste")
    leave = viewer.hint("'aussteigen'", "aussteigen")
    return (
        paint(BOLD, "Die Regeln von Eladin"),
        "Zwei bis vier Mannschaften laufen um die Wette. Es gewinnt, wer zuerst alle vier Figuren "
        "aus dem Haus, einmal um die Bahn und ins Ziel gebracht hat. Wo die überlieferten Regeln "
        "etwas offenlassen, steht hier eine Auslegung.",
        *_section(
            "Vor dem Spiel",
            viewer.hint("Melde dich mit 'mitspielen' an", "Melde dich an")
            + f", auf Wunsch mit einer Rasse: {_RACES}. "
            + viewer.hint(
                "Mit 'bot' holst du einen Gegner an den Tisch, mit 'starten' geht es los.",
                "Du kannst auch Bots als Gegner an den Tisch holen, bevor du das Spiel startest.",
            ),
            "Auslegung: Das Los bestimmt, wer beginnt. Zwei Spieler sitzen einander gegenüber.",
        ),
        *_section("Das Brett", *(_example_board(viewer) if sees_picture(viewer) else ()), _FIELDS),
        *_section(
            "Dein Zug",
            viewer.hint("Würfle mit 'wuerfel'", "Würfle")
            + " und rücke eine Figur um genau so viele Felder vor"
            + viewer.hint(", zum Beispiel mit 'ziehe 2'")
            + ". Auf einer eigenen Figur darf sie nicht landen. Nach einer 6 würfelst du noch "
            "einmal, sonst geht es im Uhrzeigersinn weiter.",
            "Auslegung: Wer ziehen kann, muss ziehen. Wer nicht kann, dessen Wurf verfällt; nach "
            "einer 6 würfelt er trotzdem noch einmal.",
        ),
        *_section(
            "Haus und Startfeld",
            "Mit einer 6 darfst du eine Figur aus dem Haus auf dein Startfeld stellen, wenn dort "
            "keine eigene steht. Solange weitere im Haus warten, muss sie das Startfeld räumen, "
            "bevor eine andere zieht. Stehen alle vier im Haus, hast du drei Versuche für die 6.",
            "Auslegung: Du darfst die 6 auch mit einer anderen Figur ziehen. Drei Versuche gibt es "
            "nicht mehr, sobald eine Figur im Ziel steht. Träfe die Figur, die das Startfeld "
            "räumen muss, auf eine eigene, verfällt der Wurf.",
        ),
        *_section(
            "Schlagen",
            "Endet dein Zug auf einer fremden Figur, muss sie zurück in ihr Haus.",
            "Auslegung: Niemand muss schlagen. Kein Feld der Bahn ist sicher, auch kein Startfeld, "
            "und auf der Bahn darfst du jede Figur überholen.",
        ),
        *_section(
            "Das Ziel",
            "Nach einer Runde biegt deine Figur in dein Ziel ein. Dort darf sie eigene Figuren nur "
            "überspringen, wenn sie auf dem hintersten freien Zielfeld landet. Ein Beispiel: Figur "
            "3 steht auf Zielfeld 1, Figur 2 auf Zielfeld 2. Eine 2 darf Figur 3 nicht ziehen, "
            "eine 3 bringt sie auf Zielfeld 4.",
            "Auslegung: Der Wurf muss genau passen, überzählige Augen darfst du nicht verfallen "
            "lassen. Die Sprungregel gilt auch für eine Figur, die von der Bahn kommt.",
        ),
        *_section(
            "Ende und Punkte",
            f"Wer vier Figuren im Ziel hat, gewinnt. Punkte für die {leaderboard} bekommen auch "
            f"die anderen. Du kannst jederzeit {leave}. Wer am Zug ist und lange nichts tut, "
            "wird gewarnt und dann aus dem Spiel genommen.",
            f"Auslegung: Mit dem Sieg endet das Spiel sofort. {_points(settings)} Wer ausscheidet, "
            "nimmt seine Figuren vom Brett und geht leer aus. Bleibt nur einer übrig, gewinnt er "
            "mit den Punkten für seine Figuren. Den Bonus bekommt er dazu, wenn einer der "
            "Ausgeschiedenen mindestens zehnmal selbst gewürfelt oder gezogen hat; was die "
            "Automatik für ihn tat, zählt nicht. Spielst du allein gegen Bots, darfst du dir "
            "fünfmal so viel Zeit lassen, solange niemand auf die nächste Runde wartet.",
        ),
    )


def _section(title: str, *paragraphs: str) -> Text:
    return ("", paint(BOLD, title), *paragraphs)


def _points(settings: Settings) -> str:
    each = counted(settings.piece_points, "Punkt", "Punkte")
    return f"Jede Figur im Ziel bringt {each}, der Sieg einen Bonus von {settings.win_bonus}."


def _example_board(viewer: Viewer) -> Text:
    opening = State((ALL_IN_HOUSE,) * 4, ("M", "E", "Z", "X"), turn=None)
    return (
        *board(opening, Viewer(0, ("du", "Elva", "Dagna", "Xira"), width=viewer.width)),
        "Dein Haus liegt immer oben links, deine Figuren sind die Ziffern 1 bis 4. Fremde Figuren "
        "tragen den Buchstaben ihrer Rasse."
        + viewer.hint(" 'stand' zeigt dir das Brett jederzeit."),
    )
