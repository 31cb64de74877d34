"""The commands of Merlins Erben."""

from tafelrunde.game import Verb

VERBS = (
    Verb(
        "setze", ("setz[en]",), "setze <stern>", "Stellt deinen Druiden zu Beginn auf einen Stern."
    ),
    Verb("wuerfel", ("wuerfel[n]", "wuerfl[e]", "w"), "wuerfel", "Wirft beide Würfel. Kurz: 'w'."),
    Verb(
        "ziehe",
        ("zieh[en]", "z"),
        "ziehe [figur] <feld> [wuerfel]",
        "Zieht eine Figur auf ein Feld; den Weg findet das Spiel. Kurz: 'z b5' oder nur 'b5'.",
    ),
    Verb(
        "zaubere",
        ("zauber[e]", "zaubern"),
        "zaubere <zauber> [ziel]",
        "Spielt eine Zauberkarte aus, vor dem Würfeln oder bei der Abstimmung.",
    ),
    Verb(
        "nimm",
        ("nimm", "nehme[n]"),
        "nimm pflanze|sonne|mond",
        "Zieht eine Karte vom Stapel deiner Wahl, etwa beim magischen Zug.",
    ),
    Verb(
        "versetze",
        ("versetz[en]",),
        "versetze <geist> [feld]",
        "Stellt beim magischen Zug einen Geist auf ein anderes Feld.",
    ),
    Verb(
        "nochmal",
        ("nochmal",),
        "nochmal links|rechts",
        "Wirft einen Würfel neu, wenn dir der Geist mit dieser Kraft gehört.",
    ),
    Verb("tausche", ("tausch[en]",), "tausche", "Tauscht Karten mit dem Druiden, den du triffst."),
    Verb("gib", ("gib", "gebe[n]"), "gib <karte> [karte]", "Gibt beim Tausch Karten zurück."),
    Verb("stiehl", ("stiehl", "stehle[n]"), "stiehl 1|2", "Stiehlt so viele Karten."),
    Verb(
        "beschwoere",
        ("beschwoer[en]",),
        "beschwoere <geist>",
        "Holt auf einem Geisterfeld einen Geist zu dir.",
    ),
    Verb(
        "vertreibe",
        ("vertreib[en]",),
        "vertreibe <geist>",
        "Schickt auf einem Geisterfeld einen Geist von den Ringen.",
    ),
    Verb("passe", ("passe[n]",), "passe", "Verzichtet auf das, was dir gerade angeboten wird."),
    Verb("stimme", ("stimm[en]",), "stimme sonne|mond", "Wählt am Ende geheim einen Kult."),
    Verb("zuege", ("zuege",), "zuege", "Zeigt alle Ziele deines Wurfs, nach Wirkung.", acts=False),
    Verb(
        "hand",
        ("hand", "karten", "i", "inv[entar]"),
        "hand",
        "Zeigt deine Karten und Tränke. Kurz: 'i'.",
        acts=False,
    ),
    Verb("geister", ("geister",), "geister", "Zeigt alle Geister und ihre Kräfte.", acts=False),
    Verb(
        "uebersicht",
        ("uebers[icht]",),
        "uebersicht",
        "Zeigt die Übersichtskarte: Würfel, Felder, Stimmen, Punkte.",
        acts=False,
    ),
)
