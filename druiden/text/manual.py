"""`regeln`, `kurzregeln`, `uebersicht` and the pages of `hilfe`."""

from collections.abc import Mapping

from druiden.rules.board import FIELDS, TURNS
from druiden.rules.components import MAX_STEPS, Plant, Spell
from druiden.rules.kit import Kit
from druiden.text import glossary, grammar
from druiden.text.grammar import FIELD, NOMINATIVE, points
from druiden.text.picture import SIGNS
from tafelrunde.game import BOLD, Text, Viewer, counted, listing, paint

_EXCHANGE = (
    "Landet dein Druide bei einem anderen Druiden, darfst du blind zwei seiner Karten ziehen und "
    "gibst ihm ebenso viele deiner Wahl."
)
_WHERE_TO_LOOK = (
    "Jede Frage zeigt ihre Antworten; die Nummer genügt. Nachsehen kannst du mit 'stand', "
    "'zuege', 'hand', 'geister', 'uebersicht', 'hilfe <karte>' und 'regeln'."
)
_HELP_READER = Viewer(None, ())
"""The pages of `hilfe` always say what to type."""


def _command(viewer: Viewer, verb: str) -> str:
    """The command for what a sentence has just described, in brackets."""
    return viewer.hint(f" ('{verb}')")


def _magic(viewer: Viewer) -> str:
    return (
        "Zeigen beide Würfel einen Kreis, darfst du, statt zu ziehen, zwei Karten nehmen"
        f"{_command(viewer, 'nimm')} oder einen beliebigen Geist auf den Ringen versetzen"
        f"{_command(viewer, 'versetze')}."
    )


def _heading(text: str) -> tuple[str, str]:
    return "", paint(BOLD, text)


def _house(*sentences: str) -> str:
    """The paragraph with which a section's house rules begin. All that follows it is one too."""
    return " ".join(["Hausregeln:", *filter(None, sentences)])


def _field_rows(viewer: Viewer) -> list[str]:
    if not viewer.graphics:
        return [f"  {FIELD[symbol]}: {text}" for symbol, text in glossary.FIELDS.items()]
    return [f"  {SIGNS[s]} {FIELD[s]:14}{text}" for s, text in glossary.FIELDS.items()]


def _face_rows(kit: Kit) -> list[str]:
    shown = {face.move for die in kit.components.dice for face in die}
    shapes = [text for shape, text in glossary.SHAPES.items() if shape in shown]
    return [f"  {text}" for text in (glossary.NUMBER, *shapes)]


def _dice_rows(kit: Kit) -> list[str]:
    return [
        f"{side} Würfel: {', '.join(map(grammar.face, die))}."
        for side, die in zip(("Linker", "Rechter"), kit.components.dice, strict=True)
    ]


def _plants(kit: Kit) -> str:
    kinds = [f"{p.count}-mal {p.name} im Wert von {p.value}" for p in kit.components.plants]
    return f"Jeder Kult hat {listing(kinds)}"


def _spell_rows(kit: Kit) -> list[str]:
    return [
        f"  {spell.name} ({grammar.CULT[spell.deck]}, {spell.count}-mal): "
        f"{glossary.effect(kit, spell.id)}."
        for spell in kit.components.spells
    ]


def short_rules(kit: Kit, viewer: Viewer) -> Text:
    worth = kit.points
    turn = viewer.hint(
        "tippst du 'wuerfel' und ziehst mit einem der zwei Würfel, etwa 'ziehe b5'",
        "würfelst du und ziehst mit einem der zwei Würfel",
    )
    return [
        paint(BOLD, "Merlins Erben in Kürze"),
        "Am Ende siegt der Sonnen- oder der Mondkult. Sammle die Pflanzen eines Kults, und "
        "verhilf ihm mit deinen Stimmen zum Sieg.",
        f"Setz deinen Druiden auf einen Stern. In jedem Zug {turn}. Hast du Geister, zieht jeder "
        "Würfel eine andere Figur. An Druiden kommt niemand vorbei. Wo du landest:",
        *_field_rows(viewer),
        "Dein Druide darf mit Druiden Karten tauschen und wirbt fremde Geister ab.",
        f"Ein Trank braucht {glossary.recipe(kit)}.",
        f"{glossary.ending_rule(kit)} Dann wird abgestimmt: Ein Druide auf dem Platz hat "
        f"{grammar.votes(kit.numbers.druid_votes)}, jeder Trank und jeder Kultgeist dort eine.",
        f"Punkte: {worth.figure} je Figur auf dem Platz; vom Siegerkult zählen Pflanzen ihren "
        f"Wert, Tränke {worth.potion} und Geister auf den Ringen {worth.ghost}. Die meisten "
        "Punkte gewinnen.",
        *([_WHERE_TO_LOOK] if viewer.hints else []),
    ]


def overview(kit: Kit, viewer: Viewer) -> Text:
    return [
        *_dice_rows(kit),
        *_face_rows(kit),
        f"  {glossary.CIRCLES}",
        *_field_rows(viewer),
        f"Trank: {glossary.recipe(kit)}.",
        f"{glossary.ending_rule(kit)} {glossary.vote_rule(kit)} Die Punkte:",
        *glossary.score_rows(kit),
    ]


def full_rules(kit: Kit, viewer: Viewer) -> Text:
    return [
        paint(BOLD, "Merlins Erben (Die Druiden)"),
        "Ein Spiel von Hartmut Witt und Andreas Steiner, erschienen 1992 bei Salagames und 1995 "
        "bei Hexagames. Diese Fassung folgt veröffentlichten Beschreibungen. Was sie offenlassen, "
        "ist ergänzt, und steht am Ende jedes Abschnitts unter den Hausregeln.",
        *_heading("Worum es geht"),
        "2 bis 5 Druiden wandern durch drei Steinringe, sammeln Pflanzen und beschwören Geister. "
        "Zuletzt stimmen sie zwischen zwei Kulten ab, und nur die Pflanzen des Siegers zählen. "
        "Die Ringe umschließen den Platz der Entscheidung.",
        _house(
            "Die Kulte heißen Sonne und Mond. Die Felder der Ringe heißen a1 bis a12 (innen), b1 "
            "bis b18 und c1 bis c24, sechs Speichen wie a1, b1, c1 verbinden sie, und",
            viewer.hint("'hilfe felder' sagt, wo die Symbole liegen.", "manche tragen ein Symbol."),
        ),
        *_turn(kit, viewer),
        *_landing(kit, viewer),
        *_cards_and_ghosts(kit),
        *_ending(kit),
        *_heading("Aussteigen"),
        _house(
            "Ein offener Tausch wird rückgängig gemacht. Deine Figuren verlassen die Ringe, deine "
            "Karten kommen unter die Stapel. Figuren auf dem Platz bleiben und zählen für das "
            "Spielende, doch deine Stimmen verfallen. Wer allein übrig bleibt, gewinnt ohne "
            "Abstimmung. Hatte einer der Ausgestiegenen mindestens zehn Aktionen selbst "
            f"{viewer.hint('getippt', 'ausgeführt')}, wird der Sieger gewertet, als hätte sein "
            "besserer Kult gesiegt, und bekommt den Siegbonus. Sonst gibt es keine Punkte."
        ),
    ]


def _turn(kit: Kit, viewer: Viewer) -> list[str]:
    return [
        *_heading("Dein Zug"),
        f"Im ersten Zug setzt du deinen Druiden auf einen Stern{_command(viewer, 'setze')}. Dann "
        f"wirfst du in jedem Zug beide Würfel{_command(viewer, 'wuerfel')}. Mit einer Figur auf "
        "den Ringen nutzt du einen Würfel, mit mehreren zieht jeder Würfel eine andere"
        f"{_command(viewer, 'ziehe')}.",
        *_face_rows(kit),
        "Auf einem Feld stehen höchstens zwei Figuren. An Geistern darfst du vorbei, an Druiden "
        f"nicht. {_magic(viewer)}",
        _house(
            "Vor dem Wurf darfst du einen Zauber wirken. Du musst ziehen, in beliebiger "
            "Reihenfolge; ein Würfel, mit dem niemand ziehen kann, verfällt. Ein neuer Geist zieht "
            "nicht im selben Zug, und wer keine Figur auf den Ringen hat, setzt aus."
        ),
        "Abbiegen heißt, zwischen Ring und Speiche zu wechseln, und kein Zug betritt ein Feld "
        "zweimal. Bei zwei Kreisen wählst du die Stapel frei; ein versetzter Geist darf auf keinen "
        "Stern, und sein neues Feld wirkt nicht. Das sind die Seiten der Würfel:",
        *(f"  {row}" for row in _dice_rows(kit)),
    ]


def _landing(kit: Kit, viewer: Viewer) -> list[str]:
    rest = glossary.rest_rule(kit)
    return [
        *_heading("Wo du landest"),
        _EXCHANGE,
        *([glossary.thief_rule(kit, kit.thief)] if kit.thief else []),
        *_field_rows(viewer),
        "Ein beschworener Geist kommt auf dein Feld, wenn es nicht voll ist, und gehört dir; ein "
        "vertriebener wartet wieder draußen.",
        _house(
            "Erst kommt die Begegnung, dann wirkt das Feld für den, der gezogen hat. Beim Tausch "
            "darfst du auch die gezogenen Karten zurückgeben. Landet dein Druide bei einem fremden "
            "Geist, wirbt er ihn ab. Auf das Beschwören und Vertreiben darfst du verzichten, ein "
            "leerer Stapel gibt nichts, und auf dem Platz ist jede Figur sicher.",
            rest and f"{rest}.",
        ),
    ]


def _cards_and_ghosts(kit: Kit) -> list[str]:
    return [
        *_heading("Karten"),
        glossary.potion_rule(kit),
        _house(
            f"{_plants(kit)}. Jede Karte steckt in höchstens einem Trank; das Spiel findet die "
            "beste Aufteilung selbst, und deine Hand hat keine Obergrenze. Das sind die Zauber:"
        ),
        *_spell_rows(kit),
        *_heading("Geister"),
        "Die Kraft eines Geistes gilt für seinen Besitzer. Überliefert sind die doppelte Pflanze, "
        "die freie Stimme und der Diebstahl.",
        _house(
            "Alles Weitere ist ergänzt. Ein geschützter Geist lässt sich weder vertreiben noch "
            "abwerben."
        ),
        *(f"  {glossary.ghost_line(kit, ghost)}" for ghost in kit.ghosts),
    ]


def _ending(kit: Kit) -> list[str]:
    worth = kit.points
    return [
        *_heading("Abstimmung und Wertung"),
        f"{glossary.ending_rule(kit)} {_vote(kit)} Dann wird gezählt:",
        *glossary.score_rows(kit),
        "Wer die meisten Punkte hat, wird Oberdruide.",
        _house(
            "Das Spiel endet auch, wenn keine Figur mehr ziehen kann, oder nach Runde "
            f"{kit.numbers.last_round}.",
            _vote_by_house_rules(kit),
            "Gleichstand der Punkte teilt den Titel; auch die Höhe der Minuspunkte ist ergänzt. "
            f"Für die Bestenliste zählen deine Punkte, geteilt durch {worth.leaderboard_divisor} "
            f"und nie unter 0, und {worth.leaderboard_win} für den Sieg.",
        ),
    ]


def _vote(kit: Kit) -> str:
    return (
        f"{glossary.vote_rule(kit)} Die Stimmen und Tränke werden aufgedeckt, und reihum darf "
        "jeder darauf zaubern. Bei Gleichstand folgt eine Stichwahl mit genau einer Stimme je "
        "Figur auf dem Platz."
    )


def _vote_by_house_rules(kit: Kit) -> str:
    mute = grammar.capital(grammar.ghost(kit, kit.thief, NOMINATIVE)) if kit.thief else ""
    return (
        f"Alle wählen geheim und zugleich einen Kult.{mute and f' {mute} hat dabei keine Stimme.'} "
        "Endet auch die Stichwahl gleich, entscheidet das Los."
    )


def _fields_page(kit: Kit) -> Text:
    """The whole board in words: without graphics, `stand` names only what lies near."""
    lines = [glossary.LAYOUT]
    for symbol, text in glossary.FIELDS.items():
        if fields := [field for field in FIELDS if kit.symbols.get(field) == symbol]:
            lines.append(f"  {FIELD[symbol]} ({', '.join(fields)}): {text}")
    return lines


def _platz_page(kit: Kit) -> Text:
    return (
        "Der Platz der Entscheidung liegt in der Mitte. Eine Figur, die auf einem Stern landet, "
        f"betritt ihn und bleibt dort; das bringt dir {points(kit.points.figure)}. "
        f"{glossary.ending_rule(kit)}",
        f"{glossary.vote_rule(kit)} Stimmen, deren Kult noch nicht feststeht, heißen neben dem "
        "Brett offen.",
        "Schickst du deine letzte Figur hinein, setzt du bis zur Abstimmung aus. Eine solche "
        "Antwort trägt deshalb den Vermerk (letzter Zug).",
    )


def _plant_page(kit: Kit, plant: Plant) -> Text:
    return (
        f"{plant.name} ist eine Pflanze und zählt {points(plant.value)}, wenn ihr Kult siegt. "
        f"Jeder Kult hat {counted(plant.count, 'Karte', 'Karten')} davon.",
        glossary.potion_rule(kit),
    )


def _spell_page(kit: Kit, spell: Spell) -> Text:
    where = f"Die Karte liegt {spell.count}-mal im {grammar.DECK[spell.deck]}."
    if spell.effect == "curse":
        return glossary.spell_line(kit, spell.id), f"{where} Ausspielen kannst du sie nicht."
    late = spell.effect in ("add_vote", "strike_vote")
    when = "nach dem Aufdecken der Stimmen" if late else "in deinem Zug vor dem Würfeln"
    return glossary.spell_line(kit, spell.id), f"{where} Tippe {when} 'zaubere {spell.id}'."


def _ghost_page(kit: Kit, name: str) -> Text:
    ghost, worth = kit.ghosts[name], kit.points
    lines = [glossary.ghost_line(kit, name)]
    if ghost.power == "thief":
        lines.append(glossary.thief_rule(kit, name))
    if ghost.power == "protect":
        lines.append("Geschützte Geister lassen sich weder vertreiben noch abwerben.")
    line = f"Auf dem Platz bringt der Geist seinem Besitzer {points(worth.figure)}."
    if ghost.cult:
        line += (
            f" Er stimmt dort für den {grammar.CULT_NAME[ghost.cult]}. Auf den Ringen bringt er "
            f"{points(worth.ghost)}, wenn dieser Kult siegt."
        )
    return [*lines, line]


def topics(kit: Kit) -> Mapping[str, Text]:
    pages: dict[str, Text] = {shape: (glossary.SHAPES[shape],) for shape in TURNS}
    pages |= {
        "kreis": (_magic(_HELP_READER),),
        "felder": _fields_page(kit),
        "begegnung": (_EXCHANGE, "Landet er bei einem fremden Geist, gehört der fortan dir."),
        "pflanzen": (f"{_plants(kit)}.", glossary.potion_rule(kit)),
        "trank": (glossary.potion_rule(kit), "'hand' zeigt, was dir für den nächsten fehlt."),
        "abstimmung": (glossary.ending_rule(kit), _vote(kit), _house(_vote_by_house_rules(kit))),
        "platz": _platz_page(kit),
        "wertung": ("Am Ende zählt:", *glossary.score_rows(kit)),
    }
    pages |= {plant.id: _plant_page(kit, plant) for plant in kit.components.plants}
    pages |= {spell.id: _spell_page(kit, spell) for spell in kit.components.spells}
    return pages | {ghost: _ghost_page(kit, ghost) for ghost in kit.ghosts}


def statistics(counters: Mapping[str, int]) -> Text:
    lines = [
        f"Tränke gebraut: {counters.get('potions', 0)}. "
        f"Geister beschworen: {counters.get('ghosts_summoned', 0)}."
    ]
    faces = [
        f"{counters[f'rolled_{move}']}-mal {grammar.move(move)}"
        for move in (*map(str, range(1, MAX_STEPS + 1)), *TURNS)
        if counters.get(f"rolled_{move}")
    ]
    return [*lines, f"Gewürfelt: {', '.join(faces)}."] if faces else lines
