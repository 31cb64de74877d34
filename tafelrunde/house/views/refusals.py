"""What a player is told when a command has raised."""

import logging

from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.tables.table import OnHold, Stale, Stopped
from tafelrunde.house.tables.tables import MOST_PARKED, Occupied, Unloadable
from tafelrunde.house.views.narration import PAUSED
from tafelrunde.output.hints import hinted
from tafelrunde.store.database import StoreError

log = logging.getLogger(__name__)


def refusal_for(error: Exception) -> Refused:
    match error:
        case Refused():
            return error
        case Stale():
            return Refused(
                Code.STALE,
                hinted(
                    "Das Spiel ist inzwischen weitergegangen, deshalb gilt diese Eingabe nicht "
                    "mehr.",
                    "; 'stand' zeigt, wie es jetzt steht.",
                ),
            )
        case Stopped():
            return Refused(Code.GAME_STOPPED, "Ein Fehler im Server hat dieses Spiel gestoppt.")
        case OnHold():
            return Refused(Code.PAUSED, PAUSED)
        case Occupied(name=name, live=True):
            return Refused(Code.STILL_PLAYING, f"{name} spielt gerade noch eine andere Partie.")
        case Occupied(name=name):
            return Refused(
                Code.LIMIT_REACHED, f"{name} hat schon {MOST_PARKED} Fernpartien und Pausen."
            )
        case Unloadable():
            return Refused(
                Code.GAME_STOPPED,
                "Diese Partie kann der Server wegen eines Fehlers nicht öffnen; "
                "sie bleibt gespeichert.",
            )
        case StoreError():
            return Refused(
                Code.NOT_SAVED,
                "Der Server kann gerade nichts speichern, deshalb ist nichts geschehen; "
                "versuch es gleich noch einmal.",
            )
    log.error("a command failed", exc_info=error)
    return Refused(Code.INTERNAL_ERROR, "Das ist wegen eines Fehlers im Server misslungen.")
