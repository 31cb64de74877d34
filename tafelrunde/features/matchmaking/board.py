"""Who is looking for a game."""

from operator import attrgetter

from tafelrunde.features.matchmaking.queries import Seek
from tafelrunde.game import Text
from tafelrunde.house.pairing.entrants import usual_players
from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.rooms import Rooms

_MOST_SHOWN = 5


def wish(rooms: Rooms, game: str, fern: bool, players: int | None = None) -> str:
    edition = rooms.editions.get(game)
    size = "" if players is None else f" für {players}"
    return f"{edition.game.title if edition else game}{size}{' als Fernpartie' * fern}"


def command_for(rooms: Rooms, seek: Seek) -> str:
    edition = rooms.editions.get(seek.game)
    usual = edition is not None and seek.players == usual_players(edition.game)
    return f"suche {seek.game}{f' {seek.players}' * (not usual)}{' fern' * seek.fern}"


def line(rooms: Rooms, seek: Seek) -> str:
    what = wish(rooms, seek.game, seek.fern, seek.players)
    return f"{seek.seeker.name} sucht {what}; mit '{command_for(rooms, seek)}' bist du dabei."


def visible(rooms: Rooms, reader: Player) -> list[Seek]:
    return [seek for seek in rooms.hall.seeks.values() if not reader.ignores(seek.seeker.name)]


def board(rooms: Rooms, reader: Player, most: int = _MOST_SHOWN) -> Text:
    """Those who are here and waiting come first."""
    seeks = sorted(visible(rooms, reader), key=attrgetter("fern"))
    lines = [
        f"Du suchst {wish(rooms, seek.game, seek.fern, seek.players)}."
        if reader.entered_as(seek.seeker)
        else line(rooms, seek)
        for seek in seeks[:most]
    ]
    return (
        [*lines, f"Dazu {len(seeks) - most} weitere; 'suche' zeigt mehr."]
        if seeks[most:]
        else lines
    )
