"""A table's options, and its host."""

from collections.abc import Sequence
from functools import partial
from typing import Any, get_args

from tafelrunde.commands.people import online_player
from tafelrunde.commands.places import walk
from tafelrunde.commands.registry import Call, Names, When, command, wrong_room
from tafelrunde.game import fold, listing, number
from tafelrunde.house.notices import AskedAgain, TempoChanged
from tafelrunde.house.pairing.hosts import Hosts
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.movement import Movement
from tafelrunde.house.sessions.offers import offer_if_idle
from tafelrunde.house.sessions.session import PendingOffer, Session, Work
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.autopilot import TEMPOS
from tafelrunde.house.views import options
from tafelrunde.output.hints import hint, hinted
from tafelrunde.store.unfinished import USUAL_DAYS, ClockKind, Entrant

_CLOCKS: tuple[ClockKind, ...] = get_args(ClockKind)
_MOST_DAYS = 14

_option = partial(command, when=When.IN_GAME_ROOM)


@command("tisch", "[nr]", "Optionen", "Zeigt Gastgeber, Uhr, Vertretung und Tempo des Tisches.")
def show_options(call: Call, *, rooms: Rooms, movement: Movement) -> Work:
    if call.text:  # 'tisch100' is a room's id
        return walk(call, movement, rooms.find(f"tisch{call.text}"))
    if not isinstance(room := call.room, GameRoom):
        raise wrong_room(rooms)
    shown, host = options.meant(room, call.player), room.host
    lines = [
        f"Gastgeber ist {host.name}." if host else "Wer sich zuerst anmeldet, wird Gastgeber.",
        f"  uhr         {options.clock(shown)}",
        f"  vertretung  {'an' if shown.has_stand_in else 'aus'}",
        f"  tempo       {shown.tempo}",
        f"  wertung     {'an' if shown.rated else 'aus'}",
        f"  serie       {shown.series if shown.series > 1 else 'aus'}",
        hint(
            "Vor dem Start ändert der Gastgeber das, etwa mit 'uhr gemuetlich', 'uhr fern' "
            "oder 'vertretung an'. Mehr dazu sagt 'hilfe optionen'."
        ),
    ]
    call.send(options.package(room, shown).message(*lines))
    return None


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
async def set_clock(call: Call, *, hosts: Hosts, sessions: Sessions, signups: SignUps) -> None:
    if call.text:
        await change_options(call, hosts, sessions, signups, **clock_wanted(call, call.words))
    else:
        now = options.clock(options.meant(call.game_room, call.player))
        call.tell(hinted(f"Die Uhr steht auf {now}.", f"; so änderst du sie: {call.usage}"))


@_option(
    "vertretung",
    "an|aus",
    "Optionen",
    "Lässt einen Bot für jeden spielen, der wegbleibt oder geht.",
)
async def set_stand_in(call: Call, *, hosts: Hosts, sessions: Sessions, signups: SignUps) -> None:
    choice, table = call.choice("an", "aus"), call.room.running
    if choice == "aus" and table and await table.take_back(call.player.identity):
        return
    if choice == "aus" and call.game_room.options.needs_stand_in:
        raise Refused(
            Code.NOT_ALLOWED, "In einer Serie müssten sonst alle auf einen Abwesenden warten."
        )
    if choice:
        await change_options(call, hosts, sessions, signups, stand_in=choice == "an")
    else:
        now = "an" if options.meant(call.game_room, call.player).has_stand_in else "aus"
        call.tell(hinted(f"Die Vertretung ist {now}.", f"; so änderst du das: {call.usage}"))


@_option("wertung", "an|aus", "Optionen", "Ohne Wertung zählt die Partie nicht, und es gibt Tipps.")
async def set_rated(call: Call, *, hosts: Hosts, sessions: Sessions, signups: SignUps) -> None:
    if choice := call.choice("an", "aus"):
        await change_options(call, hosts, sessions, signups, rated=choice == "an")
    else:
        now = "an" if options.meant(call.game_room, call.player).rated else "aus"
        call.tell(hinted(f"Die Wertung ist {now}.", f"; so änderst du das: {call.usage}"))


async def change_options(
    call: Call, hosts: Hosts, sessions: Sessions, signups: SignUps, **changes: Any
) -> None:
    room, host = call.game_room, call.player
    signed_off = await hosts.set_options(room, host, **changes)
    lead = f"{host.name} wählt für die nächste Runde"
    for player in room.present:
        former = next(filter(player.entered_as, signed_off), None)
        if player is host:
            sessions.send(player, options.announcement(room, "Für die nächste Runde gilt", player))
        elif former or room.signed_up(player) or not player.ignores(host.name):
            sessions.send(player, options.announcement(room, lead, player))
        if former:
            offered = offer_if_idle(
                sessions.of(player)[0], _offer_again(room, player, former, signups)
            )
            sessions.notify(player, AskedAgain(offered))
    if signed_off:
        call.tell(f"Dafür braucht es ein neues Ja von {listing([e.name for e in signed_off])}.")


def _offer_again(room: GameRoom, player: Player, former: Entrant, signups: SignUps) -> PendingOffer:
    edition, terms = room.edition, room.options.terms

    def accept(_: Session) -> Work:
        if (room.edition, room.options.terms) != (edition, terms):
            raise Refused(Code.STALE, "Am Tisch gilt inzwischen etwas anderes.")
        is_free = all(entrant.role != former.role for entrant in room.entrants)
        return signups.join(room, player, fold(edition.game.roles.get(former.role, "")) * is_free)

    return PendingOffer(f"Jetzt gilt: {options.in_short(room.options)}. Spielst du mit?", accept)


@_option("tempo", "|".join(TEMPOS), "Optionen", "Wählt, wie schnell die Bots ziehen.")
async def set_tempo(call: Call, *, hosts: Hosts, sessions: Sessions) -> None:
    room, player, choice = call.game_room, call.player, call.choice(*TEMPOS)
    if tempo := next((tempo for tempo in TEMPOS if tempo == choice), None):
        await hosts.set_tempo(room, player, tempo)
        room.notify(TempoChanged(player.name, tempo), player)
        sessions.notify(player, TempoChanged(player.name, tempo))
    else:
        now = options.meant(call.game_room, call.player).tempo
        call.tell(
            hinted(f"Das Tempo der Bots steht auf '{now}'.", f"; so änderst du es: {call.usage}")
        )


@_option("gastgeber", "[name]", "Optionen", "Macht jemand anderen zum Gastgeber.", names=Names.HERE)
async def hand_over(call: Call, *, roster: Roster, hosts: Hosts) -> None:
    room = call.game_room
    if call.text:
        await hosts.hand_over(room, call.player, online_player(roster, call.text))
    else:
        call.tell(f"Gastgeber ist {room.host.name if room.host else 'gerade niemand'}.")
