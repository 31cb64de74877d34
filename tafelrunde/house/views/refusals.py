"""What a player is told when a command has raised."""

import logging

from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.tables.table import Stale, Stopped
from tafelrunde.store.database import StoreError

log = logging.getLogger(__name__)


def refusal_for(error: Exception) -> Refused:
    match error:
        case Refused():
            return error
        case Stale():
            return Refused(
                Code.STALE,
                "Das Spiel ist inzwischen weitergegangen, deshalb gilt diese Eingabe nicht mehr; "
                "'stand' zeigt, wie es jetzt steht.",
            )
        case Stopped():
            return Refused(Code.GAME_STOPPED, "Ein Fehler im Server hat dieses Spiel gestoppt.")
        case StoreError():
            return Refused(
                Code.NOT_SAVED,
                "Der Server kann gerade nichts speichern, deshalb ist nichts geschehen; "
                "versuch es gleich noch einmal.",
            )
    log.error("a command failed", exc_info=error)
    return Refused(Code.INTERNAL_ERROR, "Das ist wegen eines Fehlers im Server misslungen.")
