"""Telling the vote and the score."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from druiden.rules import events
from druiden.rules.kit import Kit
from druiden.rules.state import Score, Vote
from druiden.text import glossary, grammar
from druiden.text.grammar import ACCUSATIVE, CULT_NAME, NOMINATIVE, capital, does, player
from druiden.text.layout import too_narrow
from tafelrunde.game import BOLD, Picture, Text, Viewer, listing, paint

_NAME_WIDTH = 18


def vote_began(kit: Kit, event: events.VoteBegan, viewer: Viewer) -> Text:
    reason = {
        "platz_full": "Der Platz ist voll.",
        "no_figures": "Keine Figur steht mehr auf den Ringen.",
        "last_round": "Die letzte Runde ist vorbei.",
    }[event.reason]
    line = paint(BOLD, f"{reason} Jetzt wird geheim abgestimmt: Sonne oder Mond?")
    return (line, *glossary.explain_once(viewer, "vote", glossary.vote_rule(kit)))


def voted(kit: Kit, event: events.Voted, viewer: Viewer) -> Text:
    return (f"{does(viewer, event.seat, 'hast', 'hat')} gewählt.",)


def votes_shown(kit: Kit, event: events.VotesShown, viewer: Viewer) -> Text:
    lines = [f"Die Stimmen{' der Stichwahl' if event.runoff else ''} werden aufgedeckt:"]
    for vote in event.votes:
        lines.append(f"  {_vote(kit, vote, viewer)}")
        for potion in vote.potions:
            cult = kit.cards[potion[0]].cult or "sonne"
            plants = listing([kit.cards[card].name for card in potion])
            lines.append(f"    Darunter ein Trank ({grammar.CULT[cult]}) aus {plants}.")
    return [*lines, f"Es steht {grammar.vote_count(event.total)}."]


def _vote(kit: Kit, vote: Vote, viewer: Viewer) -> str:
    cult = CULT_NAME[vote.cult]
    if vote.seat is None or vote.figure in kit.ghosts:
        who = capital(grammar.ghost(kit, vote.figure, NOMINATIVE)) + " gibt"
    elif vote.count:
        who = does(viewer, vote.seat, "gibst", "gibt")
    else:
        return f"{does(viewer, vote.seat, 'bist', 'ist')} für den {cult}, aber ohne Stimme."
    return f"{who} dem {cult} {grammar.votes(vote.count)}."


def votes_changed(kit: Kit, event: events.VotesChanged, viewer: Viewer) -> Text:
    change = f"{'bekommt' if event.change > 0 else 'verliert'} {grammar.votes(abs(event.change))}"
    return (f"Der {CULT_NAME[event.cult]} {change}. Es steht {grammar.vote_count(event.total)}.",)


def runoff_began(kit: Kit, event: events.RunoffBegan, viewer: Viewer) -> Text:
    return ("Gleichstand! In der Stichwahl hat jede Figur auf dem Platz genau eine Stimme.",)


def cult_won(kit: Kit, event: events.CultWon, viewer: Viewer) -> Text:
    lot = "Wieder Gleichstand, das Los entscheidet. " if event.by_lot else ""
    return (lot + paint(BOLD, f"Der {CULT_NAME[event.cult]} siegt."),)


def scored(kit: Kit, event: events.Scored, viewer: Viewer) -> Text:
    ranked = sorted(event.scores, key=lambda score: -score.total)
    best = [player(viewer, s.seat, ACCUSATIVE) for s in ranked if s.total == ranked[0].total]
    title = f"Der Titel Oberdruide des {CULT_NAME[event.cult]}s geht an {listing(best)}."
    if viewer.graphics and not too_narrow(viewer):
        return _score_table(kit, ranked, viewer), title
    return [*(_sentence(kit, score, viewer) for score in ranked), title]


@lru_cache(maxsize=64)
def headings(kit: Kit) -> Mapping[str, str]:
    """The fields of a `Score` that these components can fill, each with its German name."""
    curses = [card.name for card in kit.cards.values() if card.effect == "curse"]
    names = {"figures": "Platz", "ghosts": "Geister", "plants": "Pflanzen", "potions": "Tränke"}
    if kit.thief:
        names["thief"] = kit.ghosts[kit.thief].name
    if curses:
        names["curse"] = curses[0] if len(curses) == 1 else "Flüche"
    return names


def _items(kit: Kit, score: Score) -> list[tuple[str, int]]:
    return [(name, getattr(score, field)) for field, name in headings(kit).items()]


def _score_table(kit: Kit, ranked: Sequence[Score], viewer: Viewer) -> Picture:
    # Names from a components file are cut, so that the table keeps within 79 columns.
    heads = [name[:8] for name, _ in _items(kit, ranked[0])] + ["Summe"]
    widths = [max(len(head), 5) + 2 for head in heads]
    rows = [" " * _NAME_WIDTH + "".join(map(str.rjust, heads, widths))]
    for score in ranked:
        amounts = [*(str(amount) for _, amount in _items(kit, score)), str(score.total)]
        gap = " " * (_NAME_WIDTH - len(viewer.names[score.seat] or ""))
        rows.append(viewer.name(score.seat) + gap + "".join(map(str.rjust, amounts, widths)))
    return Picture("\n".join(rows))


def _sentence(kit: Kit, score: Score, viewer: Viewer) -> str:
    items = [
        f"{name} {amount if amount > 0 else f'minus {-amount}'}"
        for name, amount in _items(kit, score)
        if amount
    ]
    total = f"{does(viewer, score.seat, 'hast', 'hat')} {grammar.points(score.total)}"
    return f"{total}: {', '.join(items)}." if items else f"{total}."
