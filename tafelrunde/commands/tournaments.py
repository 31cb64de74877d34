"""Finding, organising and joining tournaments."""

from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from tafelrunde.commands import tournament_pages as pages
from tafelrunde.commands.grammar import bare, split_list
from tafelrunde.commands.records.reports import report
from tafelrunde.commands.registry import Call, command
from tafelrunde.commands.tournament_options import CHANGES
from tafelrunde.game import fold, listing, number
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.tournaments.calendar import Calendar
from tafelrunde.house.tournaments.director import Director
from tafelrunde.house.tournaments.entries import MOST_ROUNDS, Entries
from tafelrunde.house.tournaments.registry import Registry
from tafelrunde.house.views import tournaments as views
from tafelrunde.output.tournament_packages import GameTournaments
from tafelrunde.store import tournaments
from tafelrunde.store.database import Database
from tafelrunde.store.tournament import Tournament

_MOST_LISTED = 30
_FINISHED_LISTED = 5
_LONGEST_NAME = 30
_MOST_INVITED_AT_ONCE = 20
_ALSO_CALLED = {
    **dict.fromkeys(("mitspielen", "anmelden"), "mit"),
    **dict.fromkeys(("aussteigen", "abmelden"), "raus"),
    "starten": "start",
    "bots": "bot",
}


@command("turniere", "", "Turniere", "Zeigt die offenen Turniere und die zuletzt beendeten.")
async def list_tournaments(
    call: Call, *, database: Database, rooms: Rooms, registry: Registry
) -> None:
    player = call.player
    found = [*registry.open.values()]
    found.sort(key=lambda t: (not pages.listed(t, player).yours, not t.recurring, -t.id))
    found = found[:_MOST_LISTED] + await database.read(tournaments.latest_over, _FINISHED_LISTED)
    found = [t for t in found if not (t.organiser and player.ignores(t.organiser.name))]
    listed = [pages.listed(each, player) for each in found]
    text = [pages.list_line(rooms, t, row.yours) for t, row in zip(found, listed, strict=True)]
    first = [f"Näheres zeigt 'turnier {found[0].id}'."] if found else ["Es gibt kein Turnier."]
    hint = " ".join((*first, "Mit 'turnier neu <spiel> <runden>' richtest du eines aus."))
    report(call, [*text, hint], GameTournaments(listed))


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
    registry: Registry,
    entries: Entries,
    director: Director,
    calendar: Calendar,
) -> None:
    first, _, rest = call.text.partition(" ")
    word, _, rest = rest.strip().partition(" ") if fold(first) != "neu" else ("", "", rest)
    word = _ALSO_CALLED.get(word := bare(fold(word)), word)
    if fold(first) == "neu":
        tournament = await _create(replace(call, text=rest.strip()), rooms, chat, entries)
        calendar.ring()
    else:
        tournament = await registry.find(_number_meant(call, bare(first), registry))
    usage = next((w for w, _ in pages.CHOICES if w.split()[0] == word), f"{word} <wahl>")
    call = replace(call, text=rest.strip(), usage=f"turnier {tournament.id} {usage}")
    if word in CHANGES:
        game = rooms.edition(tournament.game).game
        changed = await entries.configure(
            tournament.id, call.player, partial(CHANGES[word], call, game)
        )
        news = f"Turnier {changed.id} hat {len(changed.players)} Spieler."
        registry.tell(
            changed,
            news if word == "bot" else f"Turnier {changed.id}: {views.terms(changed, game.title)}",
        )
    elif word == "einladen":
        await _invite(call, tournament, directory, chat, entries)
    elif word in ("", "hilfe", "partien"):
        await _show(call, word, tournament, clock, rooms, registry)
    else:
        await _take_part(call, word, tournament, entries, director)


def _number_meant(call: Call, word: str, registry: Registry) -> int:
    """Without one, the player's own."""
    own = (t.id for t in registry.open.values() if pages.listed(t, call.player).yours)
    id_ = number(word) if word else next(own, None)
    if id_ is None:
        raise call.misused("Nenne die Nummer des Turniers ('turniere' zeigt alle)")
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
    if len(name := " ".join(words[len(flags) :])) > _LONGEST_NAME:
        raise Refused(Code.BAD_NAME, f"Ein Turniername hat höchstens {_LONGEST_NAME} Zeichen.")
    if name:
        chat.allow(call.player)  # everyone can read it
    return await entries.create(call.player, game, name, rounds, "fern" in flags, "finale" in flags)


async def _invite(
    call: Call, tournament: Tournament, directory: Directory, chat: Chat, entries: Entries
) -> None:
    names = [word for word in split_list(call.text) if fold(word) != "und"]
    if not 0 < len(names) <= _MOST_INVITED_AT_ONCE:
        raise call.misused(f"Nenne 1 bis {_MOST_INVITED_AT_ONCE} Namen")
    guests = [await directory.require(name) for name in names]
    for _ in guests:
        chat.allow(call.player)
    await entries.invite(tournament.id, call.player, guests)
    call.tell(f"Du hast {listing([guest.name for guest in guests])} eingeladen.")


async def _show(
    call: Call, word: str, t: Tournament, clock: Clock, rooms: Rooms, registry: Registry
) -> None:
    games = await registry.games(t)
    data = registry.package(t, games)
    if word == "hilfe":
        text = pages.choices(t.id)
    elif word == "partien":
        text = pages.all_games(t, games)
    else:
        text = pages.page(call, rooms, t, data, clock.unix_time())
    report(call, text, data)


async def _take_part(
    call: Call, word: str, tournament: Tournament, entries: Entries, director: Director
) -> None:
    player, id_ = call.player, tournament.id
    if word not in ("mit", "raus", "start", "abbrechen") or (call.text and word != "raus"):
        raise Refused(
            Code.BAD_ARGUMENT, f"Diese Angabe passt nicht; 'turnier {id_} hilfe' zeigt, was geht."
        )
    if word == "mit":
        await entries.join(id_, player)
        call.tell(pages.what_follows(tournament))
    elif word == "raus":
        await entries.leave(id_, player, call.text or None)
    elif word == "start":
        await director.start(id_, player)
    else:
        await director.abort(id_, player)
