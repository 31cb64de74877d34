"""The changes in rooms, at tables and on connections that players are told of."""

from collections.abc import Sequence
from typing import Literal

from tafelrunde.game import ALERT, counted, paint
from tafelrunde.output.hints import hint, hinted
from tafelrunde.output.notice import Notice
from tafelrunde.output.times import duration, span

NextStep = Literal["occupied", "after_game", "full", "sign_up", "too_few", "start", "host_starts"]
NEXT_STEPS: dict[NextStep, str] = {
    "occupied": hinted(
        "der Tisch ist noch besetzt.", ", aber 'nebentisch' macht sofort einen freien auf."
    ),
    "after_game": "die nächste Runde kann nach dem laufenden Spiel beginnen.",
    "full": hinted("der Tisch ist voll.", ", aber 'nebentisch' macht einen freien auf."),
    "sign_up": hint("mit 'mitspielen' meldest du dich an.", "du kannst dich anmelden."),
    "too_few": "warte auf Mitspieler, oder hol dir " + hint("mit 'bot' ") + "einen Computergegner.",
    "start": hint("mit 'starten' geht es los.", "es kann losgehen."),
    "host_starts": "wann es losgeht, bestimmt der Gastgeber.",
}
"""What a player in a game's room can do next, as the end of a sentence."""

_DECLINED = {
    "invitation": "deine Einladung",
    "tournament": "die Einladung zu deinem Turnier",
    "rematch": "die Revanche",
}
_DEPARTURES = {"walked": "geht hinaus", "quit": "geht", "dropped": "hat die Verbindung verloren"}


class Arrived(Notice, frozen=True, tag="arrived"):
    """Someone has come into your room, `again` if they had kept a place in it."""

    name: str
    again: bool = False

    def sentence(self, reader: str) -> str:
        return f"{self.name} {'ist wieder da' if self.again else 'kommt herein'}."


class Departed(Notice, frozen=True, tag="departed"):
    """Someone has left your room."""

    name: str
    how: Literal["walked", "quit", "dropped"]

    def sentence(self, reader: str) -> str:
        return f"{self.name} {_DEPARTURES[self.how]}."


class HostChanged(Notice, frozen=True, tag="host_changed"):
    name: str

    def sentence(self, reader: str) -> str:
        return f"{self.name} ist jetzt Gastgeber."


class TempoChanged(Notice, frozen=True, tag="tempo_changed"):
    name: str
    tempo: str

    def sentence(self, reader: str) -> str:
        who = "Du stellst" if reader == self.name else f"{self.name} stellt"
        return f"{who} das Tempo der Bots ein: {self.tempo}."


class GameChanged(Notice, frozen=True, tag="game_changed"):
    """Another game is played in your room from now on."""

    game: str
    title: str

    def sentence(self, reader: str) -> str:
        return f"Hier wird jetzt {self.title} gespielt."


class GameMoved(Notice, frozen=True, tag="game_moved"):
    """A parked game has left your room for a side room."""

    id: int

    def sentence(self, reader: str) -> str:
        return f"Partie {self.id} zieht in einen Nebenraum um; der Tisch hier ist frei."


class TableFree(Notice, frozen=True, tag="table_free"):
    """You are signed up, and the game before yours is over or `parked`."""

    next_step: NextStep
    parked: bool = False

    def sentence(self, reader: str) -> str:
        news = "Der Tisch ist frei" if self.parked else "Du bist für die nächste Runde angemeldet"
        return f"{news}; {NEXT_STEPS[self.next_step]}"


class TableFull(Notice, frozen=True, tag="table_full"):
    """Unless someone starts the game within so many seconds, all are signed off."""

    seconds: int

    def sentence(self, reader: str) -> str:
        unless = hint("Tippt niemand 'starten'", "Startet niemand")
        left = counted(self.seconds, "Sekunde", "Sekunden")
        return f"Der Tisch ist voll. {unless}, wird er in {left} wieder frei."


class TakenAlong(Notice, frozen=True, tag="taken_along"):
    name: str

    def sentence(self, reader: str) -> str:
        return f"{self.name} nimmt dich mit an einen freien Nebentisch."


class DiceRenewed(Notice, frozen=True, tag="dice_renewed"):
    """The words that were mixed into the dice have stayed at the old table."""

    def sentence(self, reader: str) -> str:
        return hinted("Hier liegen neue Würfel.", "; mit 'mische <worte>' mischst du sie.")


class Invited(Notice, frozen=True, tag="invited"):
    """Someone invites you to their room. If it is `offered`, `ja` takes you there."""

    name: str
    room: str
    offered: bool = False

    def sentence(self, reader: str) -> str:
        way = hint(f": Mit 'gehe {self.room}' kommst du dazu.", f", in den Raum {self.room}.")
        return f"{self.name} lädt dich ein{way}" + hint("\nEs genügt auch ein 'ja'.") * self.offered


class AskedAgain(Notice, frozen=True, tag="asked_again"):
    """New terms have ended your sign-up. If that is `offered`, `ja` signs you up again."""

    offered: bool

    def sentence(self, reader: str) -> str:
        word = "ja" if self.offered else "mitspielen"
        return hinted("Spielst du auch so mit?", f"Mit '{word}' meldest du dich wieder an.")


class Declined(Notice, frozen=True, tag="declined"):
    """Someone has said no to your invitation to a room or a tournament, or to a rematch."""

    name: str
    what: Literal["invitation", "tournament", "rematch"]

    def sentence(self, reader: str) -> str:
        return f"{self.name} lehnt {_DECLINED[self.what]} ab."


class Uninvited(Notice, frozen=True, tag="uninvited"):
    name: str

    def sentence(self, reader: str) -> str:
        return f"{self.name} hat dich ausgeladen."


class RoomClosed(Notice, frozen=True, tag="room_closed"):
    def sentence(self, reader: str) -> str:
        return "Die Spielleitung schließt diesen Raum."


class MoveTimeChanged(Notice, frozen=True, tag="move_time_changed"):
    """You have so many seconds for a move, as you are the only person or as `others_wait`."""

    seconds: float
    others_wait: bool

    def sentence(self, reader: str) -> str:
        alone = "Du bist der einzige Mensch im Spiel"
        cause = "Andere warten auf den Tisch" if self.others_wait else alone
        return f"{cause}: Du hast für jeden Zug {duration(self.seconds)} Zeit."


class GameElsewhere(Notice, frozen=True, tag="game_elsewhere"):
    """You have a live game in another room."""

    id: int
    room: str

    def sentence(self, reader: str) -> str:
        way = f"; 'gehe {self.room}' führt dich hin."
        return hinted(f"Partie {self.id} wartet noch auf dich.", way)


class GameCalls(Notice, frozen=True, tag="game_calls"):
    """A game that you are not looking at needs you. `seconds` is set only for a `deadline`."""

    id: int
    cause: Literal["turn", "deadline", "pause_asked", "stand_in", "resumed"]
    seconds: float | None = None

    def sentence(self, reader: str) -> str:
        game, way = f"Partie {self.id}", f"; 'wechsle {self.id}' führt dich hin."
        match self.cause:
            case "deadline":
                left = span(self.seconds or 0)
                return hinted(f"{paint(ALERT, 'Achtung:')} {game} wartet nur noch {left}.", way)
            case "pause_asked":
                return hinted(f"In {game} bittet jemand um eine Pause.", way)
            case "stand_in":
                way = f"; mit 'wechsle {self.id}' spielst du selbst."
                return hinted(f"In {game} vertritt dich ein Bot.", way)
            case "resumed":
                way = f"; mit 'fortsetzen {self.id}' bist du dabei."
                return hinted(f"Die Pause von {game} ist vorbei.", way)
        return hinted(f"{game} wartet auf deinen Zug.", way)


class SeatGone(Notice, frozen=True, tag="seat_gone"):
    """While you were not at its table, a game has `ended`, or has gone on without you."""

    id: int
    ended: bool

    def sentence(self, reader: str) -> str:
        if not self.ended:
            return f"Während du fort warst, bist du aus Partie {self.id} ausgeschieden."
        way = f"; 'partie {self.id}' zeigt, wie es ausging."
        return hinted("Dein Spiel ist inzwischen zu Ende.", way)


class WhileAway(Notice, frozen=True, tag="while_away"):
    """The news that has waited for your login, in German and without hints."""

    lines: Sequence[str]


class OfferEnded(Notice, frozen=True, tag="offer_ended"):
    """The last `Offer` can no longer be answered."""


class OtherConnections(Notice, frozen=True, tag="other_connections"):
    """You have logged in beside so many connections of yours."""

    count: int


class ConnectionIdle(Notice, frozen=True, tag="connection_idle"):
    """Unless it sends a line within so many seconds, this connection is closed."""

    seconds: float

    def sentence(self, reader: str) -> str:
        return (
            f"Du hast lange nichts getippt. In {duration(self.seconds)} wird die Verbindung "
            "getrennt; jede Eingabe hält sie offen."
        )


class Disconnected(Notice, frozen=True, tag="disconnected"):
    """The server closes this connection. The `reason` is German."""

    reason: str

    def sentence(self, reader: str) -> str:
        return self.reason
