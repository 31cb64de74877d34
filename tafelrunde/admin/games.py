"""Tables and leaderboards."""

import re

from tafelrunde.admin.controls import Controls
from tafelrunde.admin.protocol import Failure, Reply
from tafelrunde.admin.reports import table_row
from tafelrunde.game import Viewer, fold, plain
from tafelrunde.house.tables import audience, lobby, narration
from tafelrunde.house.tables.sitting import Sitting
from tafelrunde.house.tables.table import Table
from tafelrunde.store import standings

_LATEST_EVENTS = 8
_POINTS = re.compile(r"[+-]?[0-9]{1,9}")


async def show(controls: Controls, name: str) -> Reply:
    """Built from the spectators' view alone, which holds no seed and no hand."""
    table = _table(controls, name)
    room, sitting, row = table.room, table.shown, table_row(table)
    lines = [f"{room.name} ({room.id}): {row['game']}, {row['state']}, {row['present']} present"]
    if table.signup.entrants:
        names = (lobby.describe(table.edition.game, e) for e in table.signup.entrants)
        lines.append(f"Signed up: {', '.join(names)}")
    if sitting:
        lines += _game_text(sitting)
    text = plain("\n".join(lines))
    state = audience.state_of(room, sitting, None) if sitting else lobby.state(table, None)
    return Reply(text, row | {"text": text, "game_state": state})


def _game_text(sitting: Sitting) -> list[str]:
    edition, viewer = sitting.edition, Viewer(None, sitting.names, dice="aus")
    lines = [f"Game {sitting.id}" + (f" is over ({sitting.ending}):" if sitting.ending else ":")]
    for seat, entrant in sitting.entrants.items():
        notes = [lobby.describe(edition.game, entrant)]
        if seat in sitting.turn:
            notes.append("to act")
        if seat in sitting.humans and sitting.humans[seat].session is None:
            notes.append("not connected")
        lines.append(f"  {', '.join(notes)}")
    lines += ("", *edition.presenter.board(sitting.view(None), viewer))
    events = audience.history(sitting, viewer, 0, _LATEST_EVENTS)
    if told := [line for _, event in events for line in narration.narrate(edition, event, viewer)]:
        lines += ("", "Latest:", *(f"  {line}" for line in told))
    return lines


async def abort(controls: Controls, name: str) -> Reply:
    table = _table(controls, name)
    sitting, room = table.running, table.room
    if sitting is None:
        raise Failure(f"no game is running at {room.id}")
    await table.stop(sitting, "aborted")
    if sitting.ending != "aborted":
        raise Failure(f"game {sitting.id} has just ended by itself")
    return Reply(f"Aborted game {sitting.id} at {room.id}.", {"table": room.id, "id": sitting.id})


async def points(
    controls: Controls, game: str, name: str, amount: str, *, with_solo: bool = False
) -> Reply:
    game = _game(controls, game)
    if not _POINTS.fullmatch(amount):
        raise Failure(f"{amount!r} is not a number of points like 5, +5 or -5")
    account = await controls.account(name)
    total = await controls.services.database.write(
        standings.adjust_points,
        game,
        account.id,
        int(amount),
        relative=amount[0] in "+-",
        solo=with_solo,
    )
    return Reply(
        f"The {'solo ' if with_solo else ''}points of {account.name} in {game} are now {total}.",
        {"game": game, "name": account.name, "points": total, "solo": with_solo},
    )


async def reset(controls: Controls, game: str) -> Reply:
    game = _game(controls, game)
    await controls.services.database.write(standings.reset, game)
    return Reply(f"The Bestenliste of {game} is empty.", {"game": game})


def _table(controls: Controls, name: str) -> Table:
    room = controls.house.rooms.get(name)
    if room is None or room.table is None:
        raise Failure(f"there is no table {name!r}; 'tables' lists them")
    return room.table


def _game(controls: Controls, name: str) -> str:
    games = controls.house.rooms.editions
    if fold(name) not in games:
        raise Failure(f"there is no game {name!r}; this server has {', '.join(games)}")
    return fold(name)
