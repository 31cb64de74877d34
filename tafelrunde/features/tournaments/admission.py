"""Who may join a tournament, and who may change it."""

from tafelrunde.features.tournaments import rounds
from tafelrunde.features.tournaments.model import Tournament
from tafelrunde.house.pairing.entrants import require_accounts
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.output.hints import hinted
from tafelrunde.store.name_keys import name_key

MOST_PLAYERS = 256


def require_organiser(t: Tournament, player: Player) -> None:
    if t.organiser is None:
        raise Refused(Code.NOT_HOST, "Dieses Turnier hat keine Leitung; es läuft von selbst.")
    if not player.entered_as(t.organiser):
        raise Refused(Code.NOT_HOST, f"Das bestimmt die Turnierleitung: {t.organiser.name}.")


def require_space(players: int) -> None:
    if players > MOST_PLAYERS:
        raise Refused(Code.TABLE_FULL, f"Ein Turnier hat höchstens {MOST_PLAYERS} Plätze.")


def number_named(t: Tournament, name: str) -> int | None:
    key = name_key(name)
    return next((n for n, p in enumerate(t.players) if name_key(p.entrant.name) == key), None)


def require_welcome(t: Tournament, player: Player) -> None:
    """Refuse a player whom the tournament itself keeps from joining."""
    if t.includes(player.identity):
        raise Refused(Code.ALREADY_SIGNED_UP, "Bei diesem Turnier bist du schon dabei.")
    require_in_time(t, player)
    if not t.is_led_by(player.identity):
        if player.identity in t.barred:
            raise Refused(
                Code.NOT_ALLOWED,
                "Die Turnierleitung hat dich abgemeldet; zurück geht es nur mit ihrer Einladung.",
            )
        if t.private and player.identity not in t.invited:
            raise Refused(Code.ROOM_PRIVATE, "Für dieses Turnier brauchst du eine Einladung.")
    elif t.number_of(player.identity) is None and any(
        p.withdrawn and p.entrant.identity in t.barred for p in t.players
    ):
        raise Refused(Code.NOT_ALLOWED, "Wer andere abgemeldet hat, steigt nicht mehr selbst ein.")
    if number_named(t, player.name) != t.number_of(player.identity):
        raise Refused(
            Code.NAME_TAKEN, "Unter deinem Namen steht in diesem Turnier schon jemand anderes."
        )
    require_accounts(t.options, [player.entrant()])


def is_welcome(t: Tournament, player: Player) -> bool:
    try:
        require_welcome(t, player)
    except Refused:
        return False
    return True


def require_in_time(t: Tournament, player: Player) -> None:
    """Refuse a player who comes too late. One who has withdrawn has longer than a newcomer."""
    if t.number_of(player.identity) is not None:
        if not t.has_rounds_left:
            raise Refused(Code.GAME_RUNNING, "Die letzte Runde dieses Turniers hat schon begonnen.")
    elif t.is_series:
        raise Refused(Code.ROOM_PRIVATE, "Eine Serie spielt nur, wer von Anfang an am Tisch saß.")
    elif t.round > t.rounds / 2:
        begun = "Alle Runden haben" if t.round >= t.rounds else "Über die Hälfte der Runden hat"
        raise Refused(Code.GAME_RUNNING, f"Zum Einsteigen ist es zu spät: {begun} schon begonnen.")


def require_removable(t: Tournament, organiser: Player, number: int) -> None:
    """Refuse an organiser who would end the tournament, or thin out their own rivals."""
    ends_it = t.round and rounds.can_go_on(t) and not rounds.can_go_on(t.without(number))
    if t.is_series or ends_it:
        cause = "In einer Serie geht das nicht" if t.is_series else "Dann fehlten Spieler"
        way = f"; 'turnier {t.id} abbrechen' beendet das Turnier."
        raise Refused(Code.NOT_ALLOWED, hinted(f"{cause}.", way))
    if t.organiser_competes and not organiser.entered_as(t.players[number].entrant):
        raise Refused(Code.NOT_ALLOWED, "Wer selbst mitspielt, meldet nach dem Start niemanden ab.")
