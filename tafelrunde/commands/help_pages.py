"""Help, made from the command registry and from the games."""

from collections.abc import Iterable

from tafelrunde.commands.pager import show_long
from tafelrunde.commands.registry import (
    BY_WORD,
    COMMANDS,
    GROUPS,
    Call,
    Command,
    When,
    command,
    verbs_of,
    whole_word,
    wrong_room,
)
from tafelrunde.commands.reserved import RESERVED
from tafelrunde.game import BOLD, Text, Verb, closest, fold, listing, paint
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.play.edition import Edition

_USAGE_COLUMN = 23

_FIRST_STEPS = (
    "So kommst du zu einem Spiel:",
    "  gehe <raum>   Geh in einen Spielraum; 'raeume' zeigt sie.",
    "  kurzregeln    Lies dort das Wichtigste auf einer Seite.",
    "  mitspielen    Melde dich an.",
    "  bot           Hol einen Computergegner, wenn du magst.",
    "  starten       Los geht es. Das Spiel sagt dir, was du tippen kannst.",
    "Unterwegs zeigt 'stand' das Brett, 'automatik an' würfelt für dich, und mit 'sage <text>' "
    "redest du. 'kommandos' zeigt alles Weitere, 'hilfe <kommando>' erklärt eines davon.",
)
_TOPICS: dict[str, Text] = {
    "siegel": (
        "Aller Zufall einer Partie folgt aus einer geheimen Zahl, der Würfelsaat. Mit der ersten "
        "Anmeldung nennt der Server ihren Fingerabdruck, das Würfelsiegel, und kann sie danach "
        "nicht mehr unbemerkt tauschen.",
        "Bis zum Start kannst du mit 'mische <worte>' eigene Worte dazugeben. Sie ändern jeden "
        "Wurf, also kann sich der Server keine Saat aussuchen, die ihm passt.",
        "Nach dem Spiel wird die Saat verraten. 'partie <nr> export' gibt dir die Aufzeichnung, "
        "und das Programm 'tafelrunde verify' rechnet jeden Wurf darin nach.",
    ),
    "zeit": (
        "Wer dran ist und nichts tut, wird erst gewarnt und dann aus dem Spiel genommen. Nur ein "
        "gültiger Zug stellt die Uhr zurück. Als einziger Mensch am Tisch hast du fünfmal so "
        "lange Zeit, solange niemand auf die nächste Runde wartet.",
        "Bricht deine Verbindung ab, bleibt dein Platz bis dahin frei: Melde dich wieder an.",
    ),
}
_ALSO_CALLED = {"wuerfelsiegel": "siegel", "wuerfelsaat": "siegel", "saat": "siegel"}


def _editions(call: Call, rooms: Rooms) -> list[Edition]:
    """All games, and first the room's, as it is being played."""
    room = call.room if call.session.player else None
    own = [room.played_edition] if isinstance(room, GameRoom) else []
    return list(dict.fromkeys((*own, *rooms.editions.values())))


def _rows(entries: Iterable[Command | Verb]) -> list[str]:
    rows = []
    for entry in entries:
        usage = entry.usage
        if len(usage) > _USAGE_COLUMN:
            rows.append(f"  {usage}")
            usage = ""
        rows.append(f"  {usage:<{_USAGE_COLUMN}}  {entry.help}")
    return rows


@command(
    "hilfe ?",
    "[thema]",
    "Sonstiges",
    "Erklärt den Anfang, ein Kommando oder ein Thema.",
    When.ALWAYS,
)
def show_help(call: Call, *, rooms: Rooms) -> None:
    topic = " ".join(call.words)
    if topic:
        show_long(call.session, _page(call, _editions(call, rooms), topic))
    elif call.session.player is None:
        usable = (entry for entry in COMMANDS if entry.before_login)
        call.tell("Tippe deinen Namen oder eines dieser Kommandos:", *_rows(usable))
    else:
        topics = listing([f"'hilfe {name}'" for name in _TOPICS])
        show_long(call.session, (*_FIRST_STEPS, f"Außerdem gibt es {topics}."))


def _page(call: Call, editions: list[Edition], topic: str) -> Text:
    entry = BY_WORD.get(topic)
    if entry and (topic in RESERVED or topic not in verbs_of(editions[0].game)):
        return _explain(entry)
    known = [*_TOPICS, *(whole_word(entry.forms[0]) for entry in COMMANDS)]
    if page := _TOPICS.get(_ALSO_CALLED.get(topic, topic)):
        return page
    for edition in editions:
        topics, verb = edition.presenter.topics(), verbs_of(edition.game).get(topic)
        if verb or topic in topics:
            return (*(_explain(verb) if verb else ()), *topics.get(topic, ()))
        if topic in (edition.game.name, fold(edition.game.title)):
            return edition.presenter.short_rules(call.session.screen.looks.viewer())
        known += (*topics, *(verb.name for verb in edition.game.verbs))
    guess = closest(topic[:30], known)
    hint = f". Meintest du 'hilfe {guess}'?" if guess else "; 'kommandos' zeigt, was es gibt."
    raise Refused(Code.UNKNOWN_TOPIC, f"Dazu gibt es keine Hilfe{hint}")


def _explain(entry: Command | Verb) -> Text:
    lines = [paint(BOLD, entry.usage), f"  {entry.help}"]
    shortest = dict.fromkeys(form.partition("[")[0] for form in entry.forms)
    if others := [word for word in shortest if word != entry.usage.split()[0]]:
        lines.append(f"  Es geht auch: {', '.join(others)}")
    return lines


@command("kommandos", "", "Sonstiges", "Zeigt alle Kommandos.")
def list_commands(call: Call) -> None:
    lines: list[str] = []
    if isinstance(call.room, GameRoom):
        game = call.room.edition.game
        lines += (paint(BOLD, f"{game.title}:"), *_rows(game.verbs))
    for group in GROUPS:
        if entries := [e for e in COMMANDS if e.group == group and e.when is not When.LOGGED_OUT]:
            lines += (paint(BOLD, f"{group}:"), *_rows(entries))
    show_long(call.session, lines)


def _edition_meant(call: Call, rooms: Rooms) -> Edition:
    if call.text:
        return rooms.edition(call.text)
    if not isinstance(call.room, GameRoom):
        raise wrong_room(rooms)
    return call.room.played_edition


@command("regeln", "[spiel]", "Tisch", "Zeigt die ganzen Regeln.")
def show_rules(call: Call, *, rooms: Rooms) -> None:
    viewer = call.session.screen.looks.viewer()
    show_long(call.session, _edition_meant(call, rooms).presenter.rules(viewer))


@command("kurzr[egeln]", "[spiel]", "Tisch", "Zeigt, was du für den Anfang wissen musst.")
def show_short_rules(call: Call, *, rooms: Rooms) -> None:
    viewer = call.session.screen.looks.viewer()
    show_long(call.session, _edition_meant(call, rooms).presenter.short_rules(viewer))
