"""A table's options, as everyone sees them before the start."""

import math

from msgspec.structs import replace

from tafelrunde.game import AnyGame, Text, counted
from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.tables.clocks import PRESETS
from tafelrunde.output.lobby_packages import GameOptions
from tafelrunde.output.message import Message
from tafelrunde.output.times import span
from tafelrunde.store.unfinished import TableOptions

_MOVES_A_DAY = 2
"""What the estimate for a game over days assumes of each player."""


def package(room: GameRoom, options: TableOptions) -> GameOptions:
    days = options.days if options.clock == "fern" else None
    host = room.host.name if room.host else None
    return GameOptions(
        room=room.id,
        host=host,
        clock=options.clock,
        days=days,
        tempo=options.tempo,
        stand_in=options.has_stand_in,
        series=options.series,
        rated=options.rated,
        starter=room.starter.name if room.starter else None,
        tips=not (room.running and room.running.game.rated),
    )


def clock(options: TableOptions) -> str:
    if options.clock == "fern":
        return f"fern ({counted(options.days, 'Tag', 'Tage')} je Zug)"
    preset = PRESETS.get(options.clock)
    return f"{options.clock} ({span(preset[1])} je Zug)" if preset else options.clock


def in_short(options: TableOptions) -> str:
    stand_in = "an" if options.has_stand_in else "aus"
    series = f"Serie über {options.series} Partien, " * (options.series > 1)
    unrated = "ungewertet, " * (not options.rated)
    return f"{series}{unrated}Uhr {clock(options)}, Vertretung {stand_in}, Tempo {options.tempo}"


def length(game: AnyGame, players: int, reader: Player) -> Text:
    """The lines that estimate how long a game over days takes, once for each visit and game."""
    if (subject := f"length of {game.name}") in reader.explained:
        return ()
    reader.explained.add(subject)
    players = max(players, game.min_players)
    handovers = game.handovers.get(players)
    if handovers is None:
        return ("Eine Fernpartie kann Wochen dauern.",)
    days = counted(math.ceil(handovers / _MOVES_A_DAY), "Tag", "Tage")
    return (
        f"Mit {players} Spielern geht so eine Partie etwa {handovers}-mal hin und her. "
        f"Schaut jeder einmal am Tag herein, sind das bis zu {days}.",
    )


def summary(room: GameRoom, reader: Player) -> list[Message]:
    """The messages that state the next game's options, or none if they are the usual ones."""
    options = room.options
    if replace(options, tempo="normal") == TableOptions():
        return []
    return [announcement(room, "Hier gilt", reader)]


def announcement(room: GameRoom, lead: str, reader: Player) -> Message:
    options = room.options
    lines = [f"{lead}: {in_short(options)}."]
    if options.clock == "fern":
        lines += length(room.edition.game, len(room.entrants), reader)
    return package(room, options).message(*lines)


def meant(room: GameRoom, player: Player) -> TableOptions:
    """The options of the running game, unless the player waits for the next."""
    waits = room.signed_up(player) and not room.binds(player)
    return room.running.game.setup.options if room.running and not waits else room.options
