"""What a tournament's people are told as it goes on."""

from tafelrunde.features.tournaments import scoring
from tafelrunde.features.tournaments.model import Games, Tournament
from tafelrunde.features.tournaments.views import round_name, standing, state, title, verdict
from tafelrunde.game import counted
from tafelrunde.house.views.times import span

_BEST_NAMED = 5


def invitation(t: Tournament, joined: bool) -> str:
    way = "du bist angemeldet" if joined else f"mit 'turnier {t.id} mit' bist du dabei"
    return f"{title(t)} {state(t)}; {way}."


def too_few(t: Tournament, organiser: str) -> str:
    ways = [] if t.includes(organiser) else [f"'turnier {t.id} mit' meldet dich an"]
    if t.phase == "signup":
        ways.append(f"'turnier {t.id} bot' holt einen Bot")
    cause = "Ein Turnier braucht zwei Spieler, darunter einen Menschen"
    return f"{cause}; {', '.join(ways)}." if ways else f"{cause}."


def round_begins(t: Tournament) -> str:
    verb = "beginnen" if t.fern and 1 < t.round <= t.rounds else "beginnt"
    line = f"In {title(t)} {verb} {round_name(t, t.round)}."
    if t.has_time_limit:
        line += f" Nach {counted(t.minutes, 'Minute', 'Minuten')} entscheidet die Stellung."
    return line


def missed(t: Tournament) -> str:
    return (
        f"Du hast in Turnier {t.id} eine ganze Runde gefehlt und bist deshalb abgemeldet; "
        f"mit 'turnier {t.id} mit' bist du wieder dabei."
    )


def round_is_over(t: Tournament, games: Games, goes_on: bool) -> list[str]:
    lines = [f"In {title(t)} ist {round_name(t, t.round)} vorbei:", *_best(t, games)]
    if t.break_seconds:
        wait = span(t.break_seconds)
        lines.append(
            f"In {wait} beginnt {round_name(t, t.round + 1)}."
            if goes_on
            else f"Es fehlen Spieler; kommt in {wait} niemand zurück, endet das Turnier."
        )
    return lines


def is_over(t: Tournament, games: Games) -> list[str]:
    how = "endet vorzeitig, weil Spieler fehlen" if t.has_rounds_left else "ist zu Ende"
    return [f"{title(t)} {how}. {verdict(scoring.winner_names(t, games))}", *_best(t, games)]


def was_over(t: Tournament) -> str:
    """It is stored, so it names nobody."""
    return f"Turnier {t.id} ist zu Ende; 'turnier {t.id}' zeigt den Stand."


def for_the_hall(t: Tournament, games: Games) -> str:
    return f"Turnier {t.id} ist zu Ende. {verdict(scoring.winner_names(t, games))}"


def called_off(t: Tournament, cause: str) -> str:
    line = f"Turnier {t.id} ist abgebrochen. {cause}"
    return f"{line} Begonnene Partien gehen weiter." if t.settled < t.round else line


def _best(t: Tournament, games: Games) -> list[str]:
    rows = list(scoring.standings(t, games).values())
    return [f"  {standing(row)}" for row in rows[:_BEST_NAMED]]
