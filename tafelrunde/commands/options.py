"""A table's options, and its host."""

from collections.abc import Sequence
from functools import partial
from typing import Any, get_args

from tafelrunde.commands.people import online_player
from tafelrunde.commands.places import walk
from tafelrunde.commands.registry import Call, When, command, wrong_room
from tafelrunde.features.tournaments.entries import MOST_ROUNDS
from tafelrunde.game import number
from tafelrunde.house.pairing.hints import next_step
from tafelrunde.house.pairing.hosts import Hosts
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.reception import Reception
from tafelrunde.house.sessions.session import Work
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.autopilot import TEMPOS
from tafelrunde.house.views import options
from tafelrunde.store.unfinished import USUAL_DAYS, ClockKind, TableOptions

_CLOCKS: tuple[ClockKind, ...] = get_args(ClockKind)
_MOST_DAYS = 14

_option = partial(command, when=When.IN_GAME_ROOM)


@command("tisch", "[nr]", "Optionen", "Zeigt Gastgeber, Uhr, Vertretung und Tempo des Tisches.")
def show_options(call: Call, *, rooms: Rooms, reception: Reception) -> Work:
    if call.text:  # 'tisch100' is a room's id
        return walk(call, reception, rooms.find(f"tisch{call.text}"))
    if not isinstance(room := call.room, GameRoom):
        raise wrong_room(rooms)
    shown, host = _options_meant(call), room.host
    lines = [
        f"Gastgeber ist {host.name}." if host else "Wer sich zuerst anmeldet, wird Gastgeber.",
        f"  uhr         {options.clock(shown)}",
        f"  vertretung  {'an' if shown.stand_in else 'aus'}",
        f"  tempo       {shown.tempo}",
        f"  serie       {shown.series if shown.series > 1 else 'aus'}",
        "Vor dem Start ändert der Gastgeber das, etwa mit 'uhr gemuetlich', 'uhr fern' oder "
        "'vertretung an'. Mehr dazu sagt 'hilfe optionen'.",
    ]
    call.session.screen.send(options.package(room, shown).message(*lines))
    return None


def _options_meant(call: Call) -> TableOptions:
    """Of the running game, unless the player waits for the next."""
    room, player = call.game_room, call.player
    waits = room.signed_up(player) and not room.binds(player)
    return room.running.game.setup.options if room.running and not waits else room.options


def clock_wanted(call: Call, words: Sequence[str]) -> dict[str, Any]:
    """The fields of `TableOptions` that the words after 'uhr' choose."""
    kind, *rest = [word for word in words if word not in ("tag", "tage")] or [""]
    if kind not in _CLOCKS or (rest and kind != "fern") or rest[1:]:
        raise call.misused("Diese Uhr gibt es nicht")
    days = number(rest[0]) if rest else USUAL_DAYS
    if not days or days > _MOST_DAYS:
        raise call.misused(f"Ein Zug einer Fernpartie hat 1 bis {_MOST_DAYS} Tage")
    return {"clock": kind, "days": days}


@_option(
    "uhr",
    f"{'|'.join(_CLOCKS)} [tage]",
    "Optionen",
    "Wählt die Zeit für einen Zug: 30 Sekunden, die übliche, 10 Minuten oder Tage.",
)
async def set_clock(call: Call, *, hosts: Hosts, sessions: Sessions) -> None:
    if call.text:
        await _change(call, hosts, sessions, **clock_wanted(call, call.words))
    else:
        now = options.clock(_options_meant(call))
        call.tell(f"Die Uhr steht auf {now}; so änderst du sie: {call.usage}")


@_option(
    "vertretung",
    "an|aus",
    "Optionen",
    "Lässt einen Bot für jeden spielen, der wegbleibt oder geht.",
)
async def set_stand_in(call: Call, *, hosts: Hosts, sessions: Sessions) -> None:
    choice, table = call.choice("an", "aus"), call.room.running
    if choice == "aus" and table and await table.take_back(call.player.identity):
        return
    if choice:
        await _change(call, hosts, sessions, stand_in=choice == "an")
    else:
        now = "an" if _options_meant(call).stand_in else "aus"
        call.tell(f"Die Vertretung ist {now}; so änderst du das: {call.usage}")


@_option("serie", "<partien>", "Turniere", "Lässt den Tisch mehrere Partien mit Wertung spielen.")
async def set_series(call: Call, *, hosts: Hosts, sessions: Sessions) -> None:
    games = 1 if call.words == ["aus"] else number(" ".join(call.words).removesuffix(" partien"))
    if not games or games > MOST_ROUNDS:
        raise call.misused(f"Eine Serie hat 2 bis {MOST_ROUNDS} Partien, und 1 ist keine")
    call.account("Für eine Serie")
    await _change(call, hosts, sessions, series=games)
    if games > 1:
        call.tell(f"Die Serie beginnt wie ein Spiel; {next_step(call.game_room, call.player)}")


async def _change(call: Call, hosts: Hosts, sessions: Sessions, **changes: Any) -> None:
    room, host = call.game_room, call.player
    await hosts.set_options(room, host, **changes)
    news = options.announcement(room, f"{host.name} wählt für die nächste Runde")
    for player in room.present:
        if player is host:
            sessions.send(player, options.announcement(room, "Für die nächste Runde gilt"))
        elif room.signed_up(player) or not player.ignores(host.name):
            sessions.send(player, news)


@_option("tempo", "|".join(TEMPOS), "Optionen", "Wählt, wie schnell die Bots ziehen.")
async def set_tempo(call: Call, *, hosts: Hosts) -> None:
    room, player, choice = call.game_room, call.player, call.choice(*TEMPOS)
    if tempo := next((tempo for tempo in TEMPOS if tempo == choice), None):
        await hosts.set_tempo(room, player, tempo)
        room.tell(f"{player.name} stellt das Tempo der Bots auf '{tempo}'.", player)
        call.tell(f"Du stellst das Tempo der Bots auf '{tempo}'.")
    else:
        now = _options_meant(call).tempo
        call.tell(f"Das Tempo der Bots steht auf '{now}'; so änderst du es: {call.usage}")


@_option("gastgeber", "[name]", "Optionen", "Macht jemand anderen zum Gastgeber.")
async def hand_over(call: Call, *, roster: Roster, hosts: Hosts) -> None:
    room = call.game_room
    if call.text:
        await hosts.hand_over(room, call.player, online_player(roster, call.text))
    else:
        call.tell(f"Gastgeber ist {room.host.name if room.host else 'gerade niemand'}.")
