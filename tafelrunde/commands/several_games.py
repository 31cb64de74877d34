"""Going from one running game to another, and taking a vacation from them all."""

from tafelrunde.commands.playing import show_position
from tafelrunde.commands.registry import Call, command
from tafelrunde.game import counted, number
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.rooms import game_id_of
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.movement import Movement
from tafelrunde.house.sessions.player_games import PlayerGames
from tafelrunde.house.tables.table import Table
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.tables.vacations import DAYS_A_YEAR, Vacations
from tafelrunde.output.hints import hint, hinted
from tafelrunde.output.times import moment


def game_number(call: Call) -> int:
    game_id = number(call.text) or game_id_of(call.text)
    if game_id is None:
        raise call.misused("Nenne die Nummer der Partie" + hint(" ('partien laufend' zeigt deine)"))
    return game_id


async def running_game(tables: Tables, game_id: int) -> Table:
    table = await tables.wake(game_id)
    if table is None:
        raise Refused(
            Code.NO_GAME,
            hinted(
                "Eine Partie mit dieser Nummer läuft nicht.", "; 'partien laufend' zeigt deine."
            ),
        )
    return table


async def _go_to_table(call: Call, table: Table, locations: Locations, movement: Movement) -> None:
    room = locations.of_table(table)
    if room is call.room:
        show_position(call)
    elif room.admits(call.player):
        await movement.walk(call.player, room)
    else:
        raise Refused(Code.ROOM_PRIVATE, "Diese Partie ist privat.")


@command("wechsle", "<nr>", "Fern", "Bringt dich zu einer laufenden Partie.")
async def switch(call: Call, *, tables: Tables, locations: Locations, movement: Movement) -> None:
    await _go_to_table(call, await running_game(tables, game_number(call)), locations, movement)


@command("naechste", "", "Fern", "Geht reihum zu den Partien, die auf dich warten.")
async def go_to_next(
    call: Call,
    *,
    tables: Tables,
    locations: Locations,
    movement: Movement,
    player_games: PlayerGames,
) -> None:
    waiting = [game.id for game in await player_games.games_of(call.player) if game.your_turn]
    if not waiting:
        raise Refused(Code.NO_GAME, "Gerade wartet keine Partie auf deinen Zug.")
    here = call.room.running.game.id if call.room.running else None
    following = waiting[(waiting.index(here) + 1) % len(waiting) if here in waiting else 0]
    await _go_to_table(call, await running_game(tables, following), locations, movement)


@command("urlaub", "<tage>|aus", "Fern", "Hält die Uhren all deiner Fernpartien an.")
async def take_vacation(
    call: Call, *, quotas: Quotas, vacations: Vacations, following: Following
) -> None:
    account = call.account("Für Urlaub")
    words = [word for word in call.words if word not in ("tag", "tage")]
    if words:
        days = 0 if words == ["aus"] else number(" ".join(words))
        if days is None:
            raise call.misused("Nenne die Zahl der Tage")
        if days > (left := vacations.days_left(account)):
            raise Refused(
                Code.LIMIT_REACHED,
                f"Von {DAYS_A_YEAR} Urlaubstagen im Jahr hast du noch {left}.",
            )
        if days or vacations.until(account):
            quotas.charge_change(call.player)
            await vacations.take(account, days)
            following.refresh(call.player)
    left = vacations.days_left(account)
    if until := vacations.until(account):
        when = moment(until, call.timezone)
        call.tell(
            hinted(
                f"Deine Uhren stehen bis zum {when}; ziehen darfst du trotzdem.",
                "Mit 'urlaub aus' bekommst du ganze Tage zurück.",
            )
        )
    else:
        call.tell(
            f"Du bist nicht im Urlaub. Dieses Jahr hast du noch {counted(left, 'Tag', 'Tage')}."
        )
