"""Finding, organising and joining tournaments."""

import re
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from tafelrunde.commands.grammar import bare, split_list
from tafelrunde.commands.listings import show_list
from tafelrunde.commands.options import change_options
from tafelrunde.commands.registry import TOPICS, Call, Topic, When, command, subcommand
from tafelrunde.features.tournaments import pages, views
from tafelrunde.features.tournaments.calendar import Calendar
from tafelrunde.features.tournaments.calendar_files import CalendarFiles
from tafelrunde.features.tournaments.choices import CHANGES, dating
from tafelrunde.features.tournaments.entries import MOST_ROUNDS, Entries
from tafelrunde.features.tournaments.messages import GameRounds
from tafelrunde.features.tournaments.model import Tournament
from tafelrunde.features.tournaments.notices import BotsChanged, Redated, TermsChanged
from tafelrunde.features.tournaments.notifier import TournamentNotifier
from tafelrunde.features.tournaments.service import Tournaments
from tafelrunde.features.tournaments.steering import Steering
from tafelrunde.game import Picture, fold, listing, number
from tafelrunde.house.pairing.hosts import Hosts
from tafelrunde.house.pairing.next_steps import next_step
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.output.hints import hint, hinted
from tafelrunde.output.times import wall_time

_LONGEST_NAME = 30
_NAME = re.compile(r"[\w .,:!?'&+/#-]*")
"""What a name may hold. It has no brackets, since the server shows by one where a name ends."""
_MOST_INVITED_AT_ONCE = 20
_STEERING: dict[str, Callable[[Steering, int, Player], Awaitable[None]]] = {
    "start": Steering.start,
    "abbrechen": Steering.abort,
    "abpfiff": Steering.blow_whistle,
}
_ALSO_CALLED = {
    **dict.fromkeys(("mitspielen", "anmelden"), "mit"),
    **dict.fromkeys(("aussteigen", "abmelden"), "raus"),
    "starten": "start",
    "bots": "bot",
}


TOPICS["turniere"] = Topic(
    "Turniere und Serien",
    "So richtest du eines aus: 'turnier neu <spiel> <runden>' legt es an, auf Wunsch mit den "
    "Wörtern fern und finale und einem Namen dahinter. Jeder meldet sich mit "
    "'turnier <nr> mit' an, und 'turnier <nr> start' beginnt die erste Runde; alles Weitere "
    "geschieht von selbst. Am Vierertisch gibt es 5, 3, 2 und 1 Punkt.",
)


@command("turniere", "", "Turniere", "Zeigt die offenen Turniere und die zuletzt beendeten.")
def list_tournaments(call: Call, *, rooms: Rooms, tournaments: Tournaments) -> None:
    player = call.player
    found = tournaments.listed_for(player)
    text = [pages.list_line(rooms, t, player) for t in found]
    first = f"Näheres zeigt 'turnier {found[0].id}'." if found else "Es gibt kein Turnier."
    advice = f"{first} Mit 'turnier neu <spiel> <runden>' richtest du eines aus."
    text.append(hint(advice, "" if found else first))
    show_list(call, text, views.list_package(found, player))


@command(
    "turnier",
    "<nr> [mit|raus|start|hilfe]",
    "Turniere",
    "Zeigt ein Turnier oder wirkt daran mit; 'turnier neu <spiel> <runden>' legt eines an.",
    free_text=True,
)
async def use_tournament(
    call: Call,
    *,
    clock: Clock,
    directory: Directory,
    rooms: Rooms,
    chat: Chat,
    tournaments: Tournaments,
    notifier: TournamentNotifier,
    entries: Entries,
    steering: Steering,
    calendar: Calendar,
) -> None:
    which, call = _take_word(call)
    if which == "hilfe":
        call.tell(*pages.choices("<nr>"))
        return
    if which == "neu":
        t = await _create(call, rooms, chat, entries)
        calendar.review_soon()
        notifier.watch(call.session, t)
        await _show(call, "", t, clock, rooms, tournaments)
        return
    t = await tournaments.find(_number_meant(call, which, tournaments))
    if not t.is_visible_to(call.player.identity):
        raise Refused(Code.ROOM_PRIVATE, "Diese Serie ist privat.")
    notifier.watch(call.session, t)
    word, call = _take_word(call)
    call = replace(call, usage=f"turnier {t.id} {pages.usage(word)}")
    match word, call.text:
        case (("" | "hilfe" | "partien"), _):
            await _show(call, word, t, clock, rooms, tournaments)
        case "mit", "":
            await entries.join(t.id, call.player)
            call.tell(pages.what_follows(t))
        case "raus", "":
            await entries.leave(t.id, call.player)
        case "ablehnen", "":
            await entries.decline(t.id, call.player)
            call.tell("Gut, dann nicht.")
        case "raus", name:
            await entries.expel(t.id, call.player, name)
        case _, "" if word in _STEERING:
            await _STEERING[word](steering, t.id, call.player)
        case "einladen", _:
            await _invite(call, t, directory, chat, entries)
        case _ if word in CHANGES:
            await _configure(call, word, t, rooms, entries, notifier)
            calendar.review_soon()  # the hall hears of a date once it is no longer private
        case _:
            raise Refused(
                Code.BAD_ARGUMENT,
                hinted("Diese Angabe passt nicht.", f"; 'turnier {t.id} hilfe' zeigt, was geht."),
            )


@subcommand("turnier", "([0-9]+ )?termin( .*)?")
async def set_date(
    call: Call,
    *,
    clock: Clock,
    chat: Chat,
    tournaments: Tournaments,
    notifier: TournamentNotifier,
    entries: Entries,
    calendar: Calendar,
) -> None:
    which, call = _take_word(call)
    if which != "termin":
        _, call = _take_word(call)
    id_ = _number_meant(call, "" if which == "termin" else which, tournaments)
    call = replace(call, usage=f"turnier {id_} termin <wann>")
    now = wall_time(clock.unix_time(), call.timezone)
    chat.allow(call.player)  # the hall hears of it
    t = await entries.configure(id_, call.player, partial(dating, call, now))
    notifier.tell_all(t, Redated(t.heading, views.starts(t), t.timezone))
    calendar.review_soon()


@subcommand("turnier", "[0-9]{1,12} kalender")
async def show_calendar_entry(
    call: Call, *, tournaments: Tournaments, files: CalendarFiles
) -> None:
    t = await tournaments.find(_number_meant(call, _take_word(call)[0], tournaments))
    entry = Picture("\n".join((await files.of(t)).decode().splitlines()))
    call.tell(f"Speichere das als turnier-{t.id}.ics, und öffne es mit deinem Kalender:", entry)
    if link := files.link(t):
        call.tell(f"Oder lade es hier: {link}")


def _take_word(call: Call) -> tuple[str, Call]:
    """The first word in its usual spelling, and the call with what follows it."""
    first, _, rest = call.text.partition(" ")
    word = bare(fold(first))
    return _ALSO_CALLED.get(word, word), replace(call, text=rest.strip())


def _number_meant(call: Call, word: str, tournaments: Tournaments) -> int:
    """The tournament number that was typed, or else that of the player's own."""
    own = (t.id for t in tournaments.open.values() if t.concerns(call.player.identity))
    id_ = number(word) if word else next(own, None)
    if id_ is None:
        raise call.misused("Nenne die Nummer des Turniers" + hint(" ('turniere' zeigt alle)"))
    return id_


async def _create(call: Call, rooms: Rooms, chat: Chat, entries: Entries) -> Tournament:
    call = replace(call, usage="turnier neu <spiel> <runden> [fern] [finale] [name]")
    call.account("Für ein eigenes Turnier")
    words = call.text.split()
    cut = next((place for place, word in enumerate(words) if number(word) is not None), len(words))
    if not cut:
        raise call.misused(f"Nenne das Spiel ({', '.join(rooms.editions)})")
    game = rooms.edition(" ".join(words[:cut])).game
    rounds = number(words[cut]) if words[cut:] else None
    if not rounds or rounds > MOST_ROUNDS:
        raise call.misused(f"Ein Turnier hat 1 bis {MOST_ROUNDS} Runden")
    words = words[cut + 1 :]
    flags = list(takewhile(lambda word: word in ("fern", "finale", "runden"), map(fold, words)))
    name = " ".join(words[len(flags) :]).strip('"„“”')
    if len(name) > _LONGEST_NAME:
        raise Refused(Code.BAD_NAME, f"Ein Turniername hat höchstens {_LONGEST_NAME} Zeichen.")
    if not _NAME.fullmatch(name):
        raise Refused(
            Code.BAD_NAME,
            "Ein Turniername besteht aus Buchstaben, Ziffern und . , : ! ? ' & + / # -",
        )
    chat.allow(call.player)  # everyone can read it
    return await entries.create(call.player, game, name, rounds, "fern" in flags, "finale" in flags)


async def _configure(
    call: Call,
    word: str,
    t: Tournament,
    rooms: Rooms,
    entries: Entries,
    notifier: TournamentNotifier,
) -> None:
    game = rooms.edition(t.game).game
    t = await entries.configure(t.id, call.player, partial(CHANGES[word], call, game))
    if word == "bot":
        notifier.tell(t, BotsChanged(t.heading, len(t.players)))
    else:
        notifier.tell(t, TermsChanged(t.heading, views.terms(t, game.title)))


async def _invite(
    call: Call, t: Tournament, directory: Directory, chat: Chat, entries: Entries
) -> None:
    names = {fold(word): word for word in split_list(call.text) if fold(word) != "und"}
    if not 0 < len(names) <= _MOST_INVITED_AT_ONCE:
        raise call.misused(f"Nenne 1 bis {_MOST_INVITED_AT_ONCE} Namen")
    invitees = [await directory.require(name) for name in names.values()]
    for _ in invitees:
        chat.allow(call.player)
    await entries.invite(t.id, call.player, invitees)
    call.tell(f"Du hast {listing([invitee.name for invitee in invitees])} eingeladen.")


async def _show(
    call: Call, word: str, t: Tournament, clock: Clock, rooms: Rooms, tournaments: Tournaments
) -> None:
    games = await tournaments.games(t)
    data = tournaments.package(t, games)
    if word == "hilfe":
        text = pages.choices(str(t.id))
    elif word == "partien":
        text = pages.all_games(t, games)
        call.send(GameRounds(t.id, views.tables(t, games)).message())
    else:
        text = pages.page(call, rooms, t, data, clock.unix_time())
    show_list(call, text, data)


@command(
    "serie",
    "<partien>",
    "Turniere",
    "Lässt den Tisch mehrere Partien mit Wertung spielen.",
    When.IN_GAME_ROOM,
)
async def set_series(call: Call, *, hosts: Hosts, sessions: Sessions, signups: SignUps) -> None:
    games = 1 if call.words == ["aus"] else number(" ".join(call.words).removesuffix(" partien"))
    if not games or games > MOST_ROUNDS:
        raise call.misused(f"Eine Serie hat 2 bis {MOST_ROUNDS} Partien, und 1 ist keine")
    call.account("Für eine Serie")
    await change_options(call, hosts, sessions, signups, series=games)
    if games > 1:
        call.tell(f"Die Serie beginnt wie ein Spiel; {next_step(call.game_room, call.player)}")
