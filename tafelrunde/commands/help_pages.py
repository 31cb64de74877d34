"""Help, made from the command registry and from the games."""

from tafelrunde.commands.command_lists import commands_in, help_rows
from tafelrunde.commands.grammar import tidy
from tafelrunde.commands.pager import show_long
from tafelrunde.commands.registry import (
    BY_WORD,
    COMMANDS,
    TOPICS,
    Call,
    Command,
    Topic,
    When,
    command,
    command_for,
    verb_for,
    verbs_of,
    whole_word,
)
from tafelrunde.commands.reserved import RESERVED
from tafelrunde.game import BOLD, Text, Verb, closest, fold, listing, paint
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.tables.tables import MOST_PARKED
from tafelrunde.output.hints import hint
from tafelrunde.play.edition import Edition

_WITH_OTHERS = (
    "Mit anderen Menschen spielst du so:",
    "  gehe <raum>     Geh in einen Spielraum; 'raeume' zeigt sie.",
    "  kurzregeln      Lies dort das Wichtigste auf einer Seite.",
    "  mitspielen      Melde dich an. 'bot' holt einen Computergegner dazu.",
    "  starten         Los geht es. Das Spiel sagt dir, was du tippen kannst.",
    "  suche <spiel>   Oder lass dir einen Gegner vermitteln.",
    "  fordere <name> zu <spiel>   Oder fordere jemanden, den du kennst.",
    "Unterwegs zeigt 'stand' das Brett, 'automatik an' würfelt für dich, und mit 'sage <text>' "
    "redest du. 'kommandos' zeigt alles Weitere, 'hilfe <kommando>' erklärt eines davon.",
)
_PAGES: dict[str, Text] = {
    "siegel": (
        "Aller Zufall einer Partie folgt aus einer geheimen Zahl, der Würfelsaat. Mit der ersten "
        "Anmeldung nennt der Server ihren Fingerabdruck, das Würfelsiegel, und kann sie danach "
        "nicht mehr unbemerkt tauschen.",
        "Gegen Bots allein nennt er beides nur, wenn du 'liste' tippst. "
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
        "'zeit' zeigt, wer noch wie lange hat, und 'pause' hält die Uhren an. Andere Uhren und "
        "eine Vertretung erklärt 'hilfe optionen'.",
    ),
}
TOPICS["mitspieler"] = Topic(
    "Mitspieler finden, Freunde und Post",
    "Niemand kommt an einen Tisch, ohne gesucht oder angenommen zu haben. Mit dem Wort fern "
    "wird daraus eine Partie über Tage, zu der niemand gleichzeitig da sein muss.",
)
TOPICS["optionen"] = Topic(
    "Uhr, Vertretung und Gastgeber",
    "Wer sich zuerst anmeldet oder den Raum eröffnet hat, ist Gastgeber und wählt vor dem "
    "Start, wie gespielt wird.",
)
TOPICS["fern"] = Topic(
    "Pausen und Partien über Tage",
    f"Neben einer Partie am Tisch darfst du {MOST_PARKED} Fernpartien und Pausen haben. In "
    "einer Fernpartie hast du für jeden Zug Tage Zeit; gewürfelt wird von selbst, und gefragt "
    "wirst du nur, wenn du eine Wahl hast. Sie beginnt etwa mit 'suche <spiel> fern'.",
)
TOPICS["haus"] = Topic(
    "Chronik, Hausordnung und Impressum",
    "Hier liest du, was im Haus geschieht, was in ihm gilt und wer es führt.",
)
_ALSO_CALLED = {
    **dict.fromkeys(("wuerfelsiegel", "wuerfelsaat", "saat"), "siegel"),
    **dict.fromkeys(("fernpartie", "fernpartien"), "fern"),
}


def _editions(call: Call, rooms: Rooms) -> list[Edition]:
    """All games' editions. The room's comes first, as it is being played."""
    room = call.room if call.session.player else None
    own = [room.played_edition] if isinstance(room, GameRoom) else []
    return list(dict.fromkeys((*own, *rooms.editions.values())))


@command(
    "hilfe ? help",
    "[thema]",
    "Sonstiges",
    "Erklärt den Anfang, ein Kommando oder ein Thema.",
    When.ALWAYS,
    free_text=True,
)
def show_help(call: Call, *, rooms: Rooms, config: LiveConfig) -> None:
    if page := call.text and _page(call, rooms):
        show_long(call.session, page)
    elif call.session.player is None:
        access = config.current.access
        offered = {"gast": access.guests, "erstelle": access.new_accounts}
        offered["einlass"] = not access.new_accounts
        usable = (e for e in COMMANDS if e.before_login and offered.get(e.forms[0], True))
        settings_first = sorted(usable, key=lambda entry: entry.group != "Einstellungen")
        call.tell("Tippe deinen Namen oder eines dieser Kommandos:", *help_rows(settings_first))
        call.tell(*filter(None, [config.contact_line.lstrip()]))
    else:
        topics = listing([f"'hilfe {name}'" for name in (*TOPICS, *_PAGES)])
        more = f"Außerdem gibt es {topics}.{config.contact_line}"
        show_long(call.session, (*_quick_starts(rooms), *_WITH_OTHERS, more))


def _quick_starts(rooms: Rooms) -> Text:
    rows = [f"  spiele {fold(edition.game.title)}" for edition in rooms.editions.values()]
    return ("So spielst du gegen den Computer:", *rows) if rows else ()


def _page(call: Call, rooms: Rooms) -> Text:
    """The page for the words as typed, or else without fillers. Empty if there are only those."""
    editions, topic = _editions(call, rooms), tidy(fold(call.text))
    first, _, game = topic.partition(" ")
    if first == "regeln":
        return _rules_page(call, [rooms.edition(game)] if game else editions)
    page = _page_named(" ".join(call.words), call, rooms)
    if page or not topic or (page := _page_named(topic, call, rooms)):
        return page
    known = [*_PAGES, *TOPICS, *(whole_word(entry.forms[0]) for entry in COMMANDS)]
    for edition in editions:
        known += (*edition.presenter.topics(), *(verb.name for verb in edition.game.verbs))
    guess = closest(topic[:30], known)
    way = f". Meintest du 'hilfe {guess}'?" if guess else "; 'kommandos' zeigt, was es gibt."
    raise Refused(Code.UNKNOWN_TOPIC, f"Dazu gibt es keine Hilfe{way}")


def _page_named(topic: str, call: Call, rooms: Rooms) -> Text:
    """The page about exactly this. The games' verbs and pages beat all but reserved words."""
    if topic in RESERVED:
        return _explain(BY_WORD[topic])
    if page := _topic_page(_ALSO_CALLED.get(topic, topic)):
        return page
    viewer = call.session.screen.looks.viewer()
    for edition in _editions(call, rooms):
        topics, verb = edition.presenter.topics(), verbs_of(edition.game).get(topic)
        if verb or topic in topics:
            entry = verb or BY_WORD.get(topic)
            return (*(_explain(entry) if entry else ()), *topics.get(topic, ()))
        if topic not in BY_WORD and (verb := verb_for(edition.game, topic)):
            return _explain(verb)
        if topic in (edition.game.name, fold(edition.game.title)):
            return edition.presenter.short_rules(viewer)
    if entry := command_for(topic):
        return _explain(entry)
    named = rooms.edition_named(topic)
    return named.presenter.short_rules(viewer) if named else ()


def _topic_page(topic: str) -> Text:
    if topic in TOPICS:
        _, introduction = TOPICS[topic]
        return (introduction, *help_rows(commands_in(topic)))
    if topic in _PAGES:
        return (*(_explain(BY_WORD[topic]) if topic in BY_WORD else ()), *_PAGES[topic])
    return ()


def _rules_page(call: Call, editions: list[Edition]) -> Text:
    """The whole rules where one game is meant, and else those of each in short."""
    lines, viewer = [*_explain(BY_WORD["regeln"])], call.session.screen.looks.viewer()
    if len(editions) == 1 or (call.session.player and isinstance(call.room, GameRoom)):
        return [*lines, "", *editions[0].presenter.rules(viewer)]
    for edition in editions:
        whole = f"Die ganzen Regeln zeigt 'hilfe regeln {fold(edition.game.title)}'."
        lines += ("", *edition.presenter.short_rules(viewer), whole)
    return lines


def _explain(entry: Command | Verb) -> Text:
    lines = [paint(BOLD, entry.usage), f"  {entry.help}"]
    shortest = dict.fromkeys(form.partition("[")[0] for form in entry.forms)
    if others := [word for word in shortest if word != entry.usage.split()[0]]:
        lines.append(f"  Es geht auch: {', '.join(others)}")
    return lines


def _edition_meant(call: Call, rooms: Rooms) -> Edition:
    if call.text:
        return rooms.edition(call.text)
    if not isinstance(call.room, GameRoom):
        word = call.usage.split()[0]
        ways = [f"'{word} {fold(edition.game.title)}'" for edition in rooms.editions.values()]
        raise Refused(Code.WRONG_ROOM, f"Sag, welches Spiel{hint(': ' + listing(ways, 'oder'))}.")
    return call.room.played_edition


@command("regeln", "[spiel]", "Tisch", "Zeigt die ganzen Regeln.")
def show_rules(call: Call, *, rooms: Rooms) -> None:
    viewer = call.session.screen.looks.viewer()
    show_long(call.session, _edition_meant(call, rooms).presenter.rules(viewer))


@command("kurzr[egeln]", "[spiel]", "Tisch", "Zeigt, was du für den Anfang wissen musst.")
def show_short_rules(call: Call, *, rooms: Rooms) -> None:
    viewer = call.session.screen.looks.viewer()
    show_long(call.session, _edition_meant(call, rooms).presenter.short_rules(viewer))
