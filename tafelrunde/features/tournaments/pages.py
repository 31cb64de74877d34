"""What `turniere` and `turnier <nr>` show."""

from collections.abc import Sequence

from tafelrunde.commands.listings import table_or, tabulate
from tafelrunde.commands.registry import Call
from tafelrunde.features.tournaments import scoring, views
from tafelrunde.features.tournaments.admission import is_welcome
from tafelrunde.features.tournaments.messages import GameTournament, TournamentStanding
from tafelrunde.features.tournaments.model import Games, Tournament
from tafelrunde.features.tournaments.notices import format_points, format_standing
from tafelrunde.game import BOLD, Picture, Text, counted, listing, paint
from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.output.hints import hint, hinted
from tafelrunde.output.message import Speech
from tafelrunde.output.times import span

_MOST_TABLES = 70
_CHOICES = (
    ("mit", "Meldet dich an, auch nachträglich bis zur Hälfte."),
    ("raus [name]", "Meldet dich ab, oder als Leitung jemand anderen."),
    ("ablehnen", "Lehnt eine Einladung ab."),
    ("partien", "Nennt alle Partien."),
    ("kalender", "Gibt dir seinen Termin für deinen Kalender."),
    ("termin <wann>|aus", "Lässt es von selbst beginnen, etwa freitag 19:30."),
    ("start", "Beginnt das Turnier, oder beendet eine Pause."),
    ("abbrechen", "Beendet es ohne Sieger, oder stimmt dem zu."),
    ("abpfiff", "Beendet die Runde in fünf Minuten."),
    ("bot [anzahl] [stufe]", hinted("Holt Bots.", "; 'weg' schickt einen fort.")),
    ("tisch <spieler>", "Wählt die Größe der Tische."),
    ("uhr <art>", "Wie am Tisch; ebenso tempo und vertretung."),
    ("zeit <minuten>|aus", "Danach entscheidet die Stellung."),
    ("pause <sekunden>", "Wählt die Zeit zwischen den Runden."),
    ("finale an|aus", "Lässt die Besten zuletzt an einem Tisch spielen."),
    ("privat an|aus", "Lässt nur Eingeladene mitspielen."),
    ("einladen <name>", "Lädt einen oder mehrere ein."),
)


def choices(number: str) -> Text:
    rows = (f"  {words:<20}  {effect}" for words, effect in _CHOICES)
    return (hint(f"Hinter 'turnier {number}' kann stehen:", "Das geht bei einem Turnier:"), *rows)


def usage(word: str) -> str:
    known = (words for words, _ in _CHOICES if words.split()[0] == word)
    return next(known, f"{word} {'an|aus' if word == 'vertretung' else '<wahl>'}")


def what_follows(tournament: Tournament) -> str:
    if tournament.fern:
        return hint("Nach dem Start führt dich 'naechste' zu deinen Partien.")
    return "Zu jeder Runde wirst du an deinen Tisch geholt."


def list_line(rooms: Rooms, t: Tournament, reader: Player) -> str:
    notes = [
        rooms.title_of(t.game) + " als Fernpartie" * t.fern,
        f"{len(t.players)} Spieler",
        views.state(t),
    ]
    if t.phase != "over":
        if t.includes(reader.identity):
            notes.append("du bist dabei")
        elif t.is_led_by(reader.identity):
            notes.append("du leitest es")
        elif t.private and not t.is_series:
            notes.append("nur mit Einladung")
    return Speech(f"  {t.heading.title}: {', '.join(notes)}.")


def page(call: Call, rooms: Rooms, t: Tournament, data: GameTournament, now: float) -> Text:
    lines: list[str] = [
        Speech(f"{paint(BOLD, t.heading.title)}: {views.state(t)}."),
        views.terms(t, rooms.title_of(t.game)),
    ]
    if t.round:
        sentences = [f"  {_sentence(row)}" for row in data.standings]
        lines += table_or(call, _standings(data.standings, call.player), sentences)
        lines += _tables(data, call.player)
    else:
        names = listing([row.name for row in data.standings])
        lines.append(f"Angemeldet: {names}." if names else "Noch ist niemand angemeldet.")
    if data.round_ends:
        lines.append(f"Die Runde dauert höchstens noch {span(data.round_ends - now)}.")
    return [*lines, *_next_steps(t, data, call.player)]


def all_games(tournament: Tournament, games: Games) -> Text:
    lines = []
    for index, game in sorted(games.items()):
        pairing = tournament.pairings[index]
        names = views.names(tournament, pairing.players)
        if game.outcome and not game.voided:
            gains = map(format_points, scoring.points(game.outcome))
            names = [f"{name} {gain}" for name, gain in zip(names, gains, strict=True)]
        stage = "Finale" if pairing.round > tournament.rounds else f"Runde {pairing.round}"
        state = ", annulliert" if game.voided else "" if game.outcome else ", läuft"
        lines.append(f"  {stage}, Partie {game.game_id}{state}: {'; '.join(names)}")
    if not lines:
        return ["Es gibt noch keine."]
    return [*lines, hint("Mit 'partie <nr>' spielst du eine nach.")]


def _standings(rows: Sequence[TournamentStanding], reader: Player) -> Picture:
    cells: list[Sequence[str]] = [("Platz", "Name", "Punkte", "Partien", "Spielstand", "Siege", "")]
    for row in rows:
        figures = map(str, (row.games, row.score, row.wins))
        cells.append((str(row.rank), row.name, format_points(row.points), *figures, _note(row)))
    own = next((place for place, row in enumerate(rows, 1) if row.name == reader.name), None)
    return tabulate(cells, "><>>>><", own)


def _sentence(row: TournamentStanding) -> str:
    games, wins = counted(row.games, "Partie", "Partien"), counted(row.wins, "Sieg", "Siege")
    note = f", {_note(row)}" if _note(row) else ""
    return f"{format_standing(row)}, {games}, Spielstand {row.score}, {wins}{note}."


def _note(row: TournamentStanding) -> str:
    if row.final:
        return f"{row.final}. im Finale"
    return "abgemeldet" if row.withdrawn else ""


def _tables(data: GameTournament, reader: Player) -> Text:
    """The lines on a round's tables: the reader's own first, then those that still play."""
    begun = [each for each in data.tables if each.id]
    begun.sort(key=lambda each: (reader.name not in each.players, each.over))
    lines = [
        f"  Partie {each.id}, {'beendet' if each.over else 'läuft'}: {listing(each.players)}"
        for each in begun[:_MOST_TABLES]
    ]
    more = [f"  Dazu {len(begun) - _MOST_TABLES} weitere."] if begun[_MOST_TABLES:] else []
    return ["Die Tische:", *lines, *more] if lines else []


def _next_steps(t: Tournament, data: GameTournament, reader: Player) -> Text:
    word, steps = f"turnier {t.id}", []
    if t.phase == "over":
        if data.winners:
            verb = "hat" if len(data.winners) == 1 else "haben"
            steps.append(f"Gewonnen {verb} {listing(data.winners)}.")
        return [*steps, hint(f"Alle Partien nennt '{word} partien'.")] if t.round else steps
    if running := [each for each in data.tables if each.id and not each.over]:
        nearest = next((each for each in running if reader.name in each.players), running[0])
        steps.append(f"Mit 'wechsle {nearest.id}' kommst du an einen Tisch.")
    if is_welcome(t, reader):
        steps.append(f"Mit '{word} mit' meldest du dich an.")
    if t.phase == "signup" and t.is_led_by(reader.identity):
        steps.append(
            f"'{word} bot' holt einen Bot, '{word} start' beginnt, '{word} termin <wann>' "
            f"lässt es später von selbst beginnen, und '{word} hilfe' zeigt mehr."
        )
    elif t.phase == "signup" and t.includes(reader.identity):
        steps.append(what_follows(t))
    return [hint(" ".join(steps))] if steps else []
