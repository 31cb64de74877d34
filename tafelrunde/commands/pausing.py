"""A running game's clocks: reading them, stopping them, and going on."""

from functools import partial

from msgspec.structs import replace

from tafelrunde.commands.actions import require_seat
from tafelrunde.commands.registry import Call, When, command
from tafelrunde.commands.several_games import game_number, running_game
from tafelrunde.house.pairing.next_steps import still_playing
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.uptime import Uptime
from tafelrunde.house.sessions.movement import Movement
from tafelrunde.house.sessions.player_games import PlayerGames
from tafelrunde.house.tables.pauses import Pauses
from tafelrunde.house.tables.table import OnHold
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.views import games, options
from tafelrunde.output.hints import hinted
from tafelrunde.output.message import Message
from tafelrunde.output.times import span


@command("zeit", "", "Tisch", "Zeigt, wer noch wie lange Zeit hat.", When.IN_GAME_ROOM)
def show_clocks(call: Call, *, clock: Clock, uptime: Uptime) -> None:
    room = call.game_room
    if (table := room.running) is None:
        call.tell(f"Hier läuft kein Spiel. Die Uhr steht auf {options.clock(room.options)}.")
        return
    table.read_clocks()
    game, now = table.game, clock.unix_time()
    lines = [f"Die Uhr steht auf {options.clock(game.setup.options)}."]
    if game.parking and game.parking.paused_until is not None:
        lines.append(
            f"Die Pause dauert höchstens noch {span(game.parking.paused_until - uptime.now())}."
        )
    for seat in game.seats.values():
        notes = games.seat_notes(game, seat, call.timezone)
        if deadline := game.clock.deadlines[seat.number]:
            notes.append(f"noch {span(deadline - now)}")
        if notes or seat.entrant.level is None:
            lines.append(f"  {seat.entrant.name}: {', '.join(notes) or 'die Uhr steht'}.")
    state = games.state_of(game, room.id, game.seat_of(call.player.identity))
    call.send(Message(lines), state.message())


@command(
    "pause",
    "[nein]",
    "Fern",
    "Hält die Partie an, sobald alle das wollen, oder lehnt das ab.",
    When.IN_GAME_ROOM,
)
async def pause(call: Call, *, tables: Tables, quotas: Quotas, pauses: Pauses) -> None:
    table, _ = require_seat(call.game_room, call.player)
    game = table.game
    if game.paused:
        raise OnHold
    if call.choice("nein"):
        if not ((wish := pauses.wish_of(game)) and wish.kind == "pause"):
            raise Refused(Code.STALE, "Gerade bittet niemand um eine Pause.")
        await pauses.decline(table, call.player.identity)
        return
    if game.fern:
        raise Refused(
            Code.NOT_ALLOWED,
            hinted("Eine Fernpartie wartet ohnehin.", "; für länger gibt es 'urlaub <tage>'."),
        )
    for veto in pauses.vetoes:
        veto(game)
    if game.parking is None:
        await tables.require_parking_space([seat.entrant for seat in game.people.values()])
    quotas.charge_change(call.player)
    await pauses.pause(table, call.player.identity)


@command(
    "fortsetzen weiterspielen",
    "[nr]",
    "Fern",
    "Beendet eine Pause, oder holt deinen Platz von der Vertretung zurück.",
)
async def go_on(
    call: Call,
    *,
    tables: Tables,
    quotas: Quotas,
    locations: Locations,
    movement: Movement,
    pauses: Pauses,
    player_games: PlayerGames,
) -> None:
    player = call.player
    table = await running_game(tables, await _game_meant(call, player_games))
    if table.game.seat_of(player.identity) is None:
        raise Refused(Code.NOT_PLAYING, "In dieser Partie spielst du nicht mit.")
    resumes = table.game.parking is not None and not table.game.fern
    for other in tables.of(player.identity) if resumes else ():
        raise still_playing(other)
    room = locations.of_table(table)
    if walks := room is not call.room:
        await movement.walk(player, room)
    is_back = await table.take_back(player.identity)
    if resumes:
        quotas.charge_change(player)
        await table.amend(partial(replace, room=room.id))  # where a restart shows it once live
        await pauses.go_on(table, player.identity)
    elif not (is_back or walks):
        call.tell("Die Partie läuft schon.")


async def _game_meant(call: Call, player_games: PlayerGames) -> int:
    if call.text:
        return game_number(call)
    if call.room.running and call.room.seat_of(call.player) is not None:
        return call.room.running.game.id
    own = await player_games.games_of(call.player)
    if not own:
        raise Refused(Code.NO_GAME, "Du hast keine Partie, die Pause macht.")
    return min(own, key=lambda game: (game.kind == "fern", not game.paused)).id
