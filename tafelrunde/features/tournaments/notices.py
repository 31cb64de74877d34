"""What a tournament's people are told as it goes on."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tafelrunde.features.tournaments.messages import TournamentStanding
from tafelrunde.game import counted, listing
from tafelrunde.output.hints import hinted
from tafelrunde.output.message import Message, Speech
from tafelrunde.output.notice import Notice
from tafelrunde.output.times import moment, span

CalledOffCause = Literal[
    "organiser",
    "agreed",
    "operator",
    "leaderless",
    "lapsed",
    "not_resumed",
    "unscheduled",
    "downtime",
    "too_few",
    "game_gone",
    "fault",
]
_CAUSES: dict[CalledOffCause, str] = {
    "organiser": "Das hat die Turnierleitung entschieden.",
    "agreed": "Darauf haben sich alle geeinigt.",
    "operator": "Das hat die Spielleitung entschieden.",
    "leaderless": "Es hat keine Leitung mehr.",
    "lapsed": "Niemand hat es begonnen.",
    "not_resumed": "Niemand hat es fortgesetzt.",
    "unscheduled": "Es steht nicht mehr im Kalender.",
    "downtime": "Der Server lief zur Startzeit nicht.",
    "too_few": "Es haben sich zu wenige angemeldet.",
    "game_gone": "Dieses Spiel gibt es hier nicht mehr.",
    "fault": "Der Server kann die Partien nicht beginnen.",
}
_GAMES_GO_ON = " Begonnene Partien gehen weiter."


class Heading(Struct, frozen=True):
    """The tournament that a notice is about, and how far it has come."""

    id: int
    name: str
    round: int
    rounds: int
    fern: bool

    @property
    def title(self) -> str:
        """How sentences name the tournament. A name that a player chose never comes first."""
        return f"Turnier {self.id} ({self.name})"

    def round_name(self, number: int) -> str:
        if number > self.rounds:
            return "das Finale"
        if self.fern:
            return "alle Runden" if self.rounds > 1 else "die Runde"
        return f"Runde {number} von {self.rounds}"


class TournamentNotice(Notice, frozen=True):
    tournament: Heading

    def messages(self, reader: str = "") -> list[Message]:
        """The messages, with their text as `Speech`, since a player may have chosen the name."""
        return [replace(m, text=[*map(Speech, m.text)]) for m in super().messages(reader)]


class DateNears(TournamentNotice, frozen=True, tag="tournament_nears"):
    """A tournament `starts` at this Unix time."""

    starts: int
    timezone: str
    joined: bool

    def sentence(self, reader: str) -> str:
        t = self.tournament
        news = f"{t.title} beginnt am {moment(self.starts, self.timezone)}"
        if self.joined:
            return f"{news}; du bist angemeldet."
        return hinted(f"{news}.", f"; mit 'turnier {t.id} mit' bist du dabei.")


class Redated(TournamentNotice, frozen=True, tag="tournament_dated"):
    """The organiser has chosen when it `starts`, or with null has taken the date away."""

    starts: int | None
    timezone: str

    def sentence(self, reader: str) -> str:
        if self.starts is None:
            return f"Turnier {self.tournament.id} hat keinen Termin mehr."
        when = moment(self.starts, self.timezone)
        return f"Turnier {self.tournament.id} beginnt von selbst am {when}."


class InvitedToTournament(TournamentNotice, frozen=True, tag="tournament_invited"):
    name: str

    def sentence(self, reader: str) -> str:
        id_ = self.tournament.id
        way = f"; 'turnier {id_} mit' meldet dich an."
        return hinted(f"{self.name} lädt dich zu Turnier {id_} ein.", way)


class Joined(TournamentNotice, frozen=True, tag="tournament_joined"):
    name: str
    players: int

    def sentence(self, reader: str) -> str:
        t = self.tournament
        when = " ab der nächsten Runde" if t.round else ""
        return f"{self.name} spielt{when} bei Turnier {t.id} mit ({self.players} dabei)."


class Withdrew(TournamentNotice, frozen=True, tag="tournament_withdrew"):
    name: str
    games_go_on: bool

    def sentence(self, reader: str) -> str:
        news = f"{self.name} ist bei Turnier {self.tournament.id} nicht mehr dabei."
        return news + _GAMES_GO_ON * self.games_go_on


class Expelled(TournamentNotice, frozen=True, tag="tournament_expelled"):
    """You are withdrawn, by the organiser or because you have `missed` a round."""

    missed: bool

    def sentence(self, reader: str) -> str:
        id_ = self.tournament.id
        if not self.missed:
            return f"Die Leitung hat dich von Turnier {id_} abgemeldet."
        return hinted(
            f"Du hast in Turnier {id_} eine ganze Runde gefehlt und bist deshalb abgemeldet.",
            f"; mit 'turnier {id_} mit' bist du wieder dabei.",
        )


class LeadInherited(TournamentNotice, frozen=True, tag="tournament_inherited"):
    def sentence(self, reader: str) -> str:
        return f"Du leitest jetzt Turnier {self.tournament.id}."


class BotsChanged(TournamentNotice, frozen=True, tag="tournament_bots_changed"):
    players: int

    def sentence(self, reader: str) -> str:
        return f"Turnier {self.tournament.id} hat jetzt {self.players} Spieler."


class TermsChanged(TournamentNotice, frozen=True, tag="tournament_changed"):
    """The tournament's terms have changed. `terms` is German, and null if the config did it."""

    terms: str | None
    signed_off: bool = False

    def sentence(self, reader: str) -> str:
        id_ = self.tournament.id
        if self.signed_off:
            news = f"Turnier {id_} hat sich so geändert, dass sich alle neu anmelden müssen."
            return hinted(news, f"; 'turnier {id_}' zeigt, was jetzt gilt.")
        if self.terms:
            return f"Turnier {id_}: {self.terms}"
        return hinted(
            f"Turnier {id_} hat sich geändert.", f"; 'turnier {id_}' zeigt, was jetzt gilt."
        )


class RoundBegan(TournamentNotice, frozen=True, tag="round_began"):
    """A round has begun. After `minutes`, unless that is null, the position decides."""

    minutes: int | None

    def sentence(self, reader: str) -> str:
        t = self.tournament
        verb = "beginnen" if t.fern and 1 < t.round <= t.rounds else "beginnt"
        line = f"In {t.title} {verb} {t.round_name(t.round)}."
        if self.minutes:
            line += f" Nach {counted(self.minutes, 'Minute', 'Minuten')} entscheidet die Stellung."
        return line


class TournamentPaused(TournamentNotice, frozen=True, tag="tournament_paused"):
    """The server was restored from a backup. It goes on once `missing` more players are ready."""

    missing: int

    def sentence(self, reader: str) -> str:
        id_, more = self.tournament.id, counted(self.missing, "Zusage", "Zusagen")
        news = f"Turnier {id_} macht Pause, weil der Server auf einen älteren Stand zurück musste."
        return hinted(
            f"{news} Zum Fortsetzen braucht es noch {more}.",
            f"Deine gibst du mit 'turnier {id_} start'.",
        )


class FinalWhistle(TournamentNotice, frozen=True, tag="final_whistle"):
    """The organiser ends the round in `seconds`, and then the position decides."""

    seconds: int

    def sentence(self, reader: str) -> str:
        left = span(self.seconds)
        return (
            f"Abpfiff in Turnier {self.tournament.id}: Noch {left}, dann entscheidet die Stellung."
        )


class AbortAsked(TournamentNotice, frozen=True, tag="tournament_abort_asked"):
    """A player wants the tournament called off, for which the `undecided` must agree."""

    name: str
    undecided: Sequence[str]

    def sentence(self, reader: str) -> str:
        id_ = self.tournament.id
        names = listing(self.undecided)
        news = f"{self.name} will Turnier {id_} abbrechen; es fehlt das Ja von {names}."
        return hinted(news, f"Zustimmen geht mit 'turnier {id_} abbrechen'.")


class RoundEnded(TournamentNotice, frozen=True, tag="round_ended"):
    """A round is over. The next begins in `seconds`, if players enough are left: `goes_on`."""

    best: Sequence[TournamentStanding]
    seconds: int
    goes_on: bool

    def sentence(self, reader: str) -> str:
        t, wait = self.tournament, span(self.seconds)
        lines = [f"In {t.title} ist {t.round_name(t.round)} vorbei:", *_rows(self.best)]
        if self.seconds:
            lines.append(
                f"In {wait} beginnt {t.round_name(t.round + 1)}."
                if self.goes_on
                else f"Es fehlen Spieler; kommt in {wait} niemand zurück, endet das Turnier."
            )
        return "\n".join(lines)


class TournamentEnded(TournamentNotice, frozen=True, tag="tournament_ended"):
    """A tournament is over, `early` if players were missing. Bystanders do not get the `best`."""

    winners: Sequence[str]
    best: Sequence[TournamentStanding] = ()
    early: bool = False
    too_few_for_title: bool = False

    def sentence(self, reader: str) -> str:
        t = self.tournament
        how = "endet vorzeitig, weil Spieler fehlen" if self.early else "ist zu Ende"
        subject = t.title if self.best else f"Turnier {t.id}"
        no_title = ["Einen Titel gibt es erst, wenn drei Konten eine gewertete Partie beenden."]
        news = f"{subject} {how}. {_verdict(self.winners)}"
        return "\n".join([news, *_rows(self.best), *no_title * self.too_few_for_title])

    def for_later(self) -> str:
        """The sentence for someone who is away. It is stored, so it names nobody."""
        id_ = self.tournament.id
        return hinted(f"Turnier {id_} ist zu Ende.", f"; 'turnier {id_}' zeigt den Stand.")


class CalledOff(TournamentNotice, frozen=True, tag="tournament_called_off"):
    cause: CalledOffCause
    games_go_on: bool

    def sentence(self, reader: str) -> str:
        news = f"Turnier {self.tournament.id} ist abgebrochen. {_CAUSES[self.cause]}"
        return news + _GAMES_GO_ON * self.games_go_on


def _rows(best: Sequence[TournamentStanding]) -> list[str]:
    return [f"  {format_standing(row)}" for row in best]


def format_points(amount: float) -> str:
    return f"{amount:g}".replace(".", ",")


def format_standing(row: TournamentStanding) -> str:
    word = "Punkt" if row.points == 1 else "Punkte"
    return f"Platz {row.rank}: {row.name}, {format_points(row.points)} {word}"


def _verdict(winners: Sequence[str]) -> str:
    if not winners:
        return "Den Titel holt niemand."
    return f"Es {'gewinnt' if len(winners) == 1 else 'gewinnen'} {listing(winners)}!"
