"""The fields that a question offers, grouped by what happens there, the sound ones first."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from druiden.rules.board import BIT
from druiden.rules.components import Effect, Symbol
from druiden.rules.kit import Kit, find
from druiden.rules.moves import die_matters, relocation_targets, wind_targets
from druiden.rules.state import CENTRE, Figure, View
from druiden.text import glossary, grammar, parting
from tafelrunde.game import Viewer

Meeting = Literal["exchange", "steal", "burden", "lure"]
Fields = tuple[str, ...]

BLANK = "leer"
PLATZ = "Platz"
END = "Platz und Spielende"
_STARS = (PLATZ, END)

_SOUNDNESS = (
    "Pflanze",
    "lure",
    "steal",
    "Sonnenzauber",
    "Mondzauber",
    "Geisterfeld",
    "exchange",
    "a ghost enters the Platz",
    BLANK,
    PLATZ,
    "burden",
    END,
    "the last figure leaves",
)
"""The order of a menu: gains, then nothing, then what a player may regret."""
_RANK = {outcome: rank for rank, outcome in enumerate(_SOUNDNESS)}
_RINGS = {"a": "innen", "b": "Mitte", "c": "außen"}
_SYMBOLS: dict[str, Symbol] = {
    "Pflanze": "plant",
    "Sonnenzauber": "sun",
    "Mondzauber": "moon",
    "Geisterfeld": "ghost",
}
_SHORT_RESULTS = {"Sonnenzauber": "Sonne", "Mondzauber": "Mond", END: "Spielende"}
_SHORT_MEETINGS = {"exchange": "Kartentausch", "steal": "Bestehlen", "lure": "Abwerben"}


class Target(Struct, frozen=True):
    """The fields on which the same thing happens, for one figure and one die."""

    figure: Figure
    die: str
    """The die that moves the figure. Empty where a spell or the magic move does."""
    result: str
    fields: Fields
    """The fields. The target's number stands for the first of them."""
    rank: int = 0
    meeting: Meeting | None = None
    met: Figure | None = None

    @property
    def on_star(self) -> bool:
        return self.result in _STARS

    @property
    def is_parting(self) -> bool:
        return self.rank == _RANK["the last figure leaves"]

    @property
    def is_risky(self) -> bool:
        """Whether the player may regret it."""
        return self.rank > _RANK[BLANK]


class _Results(Struct, frozen=True):
    """What each symbol gives just now."""

    plant: str
    sun: str
    moon: str
    star: str
    ghost: str = "Geisterfeld"

    def of(self, symbol: Symbol | None) -> str:
        return getattr(self, symbol) if symbol else BLANK


def begun_effect(kit: Kit, view: View) -> Effect | None:
    """The effect of the spell whose target the player is being asked for."""
    verb, _, spell = view.begun.partition(" ")
    return kit.cards[spell].effect if verb == "zaubere" else None


def ranked_targets(kit: Kit, view: View) -> list[Target]:
    """The question's targets, the soundest first. Empty if it is not about fields."""
    if view.begun.startswith("versetze"):
        ghost = find(view.figures, view.begun.split()[1])
        fields = relocation_targets(kit, view.figures, ghost)
        rings = {name: [f for f in fields if f[0] == ring] for ring, name in _RINGS.items()}
        return [Target(ghost, "", name, tuple(free)) for name, free in rings.items() if free]
    reaches = list(_reaches(kit, view))
    if not reaches:
        return []
    results, last = _results(kit, view), parting.last_figure(kit, view)
    rivals = {f.at: f for f in view.figures if f.at in BIT and f.owner != view.turn.seat}
    targets = []
    for name, die, reached in reaches:
        mover = find(view.figures, name)
        is_last = name == last
        for field, met in rivals.items():
            if field in reached and (meeting := _meeting(kit, view, mover, met)):
                result = results.of(kit.symbols.get(field))
                rank = _rank(mover.kind, result, meeting, is_last)
                targets.append(Target(mover, die, result, (field,), rank, meeting, met))
                reached = _without(reached, (field,))
        for result, alike, rank in _by_result(kit, reached, results, mover.kind, is_last):
            targets.append(Target(mover, die, result, alike, rank))
    return sorted(targets, key=attrgetter("rank"))


@lru_cache(maxsize=8192)
def _by_result(
    kit: Kit, fields: Fields, results: _Results, kind: str, is_last: bool
) -> list[tuple[str, Fields, int]]:
    """Fields on which nobody is met, in groups, each with its result and its rank."""
    groups: dict[str, list[str]] = {}
    for field in fields:
        groups.setdefault(results.of(kit.symbols.get(field)), []).append(field)
    return [(r, tuple(alike), _rank(kind, r, None, is_last)) for r, alike in groups.items()]


@lru_cache(maxsize=4096)
def _without(fields: Fields, others: Fields) -> Fields:
    return tuple([field for field in fields if field not in others])


def _reaches(kit: Kit, view: View) -> Iterator[tuple[str, str, Fields]]:
    """Each figure and die with its fields. If either die will do, the rules take the first."""
    if begun_effect(kit, view) == "wind":
        for name, fields in wind_targets(kit, view.figures, view.turn.seat):
            yield name, "", fields
    elif view.moves and not view.begun:
        first, *others = view.moves
        either = len(others) == 1 and others[0].figure == first.figure and not die_matters(view)
        yield first.figure, first.die, first.fields
        for move in others:
            fields = _without(move.fields, first.fields) if either else move.fields
            yield move.figure, move.die, fields


def _results(kit: Kit, view: View) -> _Results:
    """What each symbol gives now. An empty deck makes its fields as good as blank."""
    decks = view.decks
    either = kit.has(view.figures, view.turn.seat, "either_deck") and (decks.sonne or decks.mond)
    last = [f.at for f in view.figures].count(CENTRE) + 1 >= kit.numbers.figures_to_end
    return _Results(
        plant="Pflanze" if decks.pflanze else BLANK,
        sun="Sonnenzauber" if decks.sonne else "Mondzauber" if either else BLANK,
        moon="Mondzauber" if decks.mond else "Sonnenzauber" if either else BLANK,
        star=END if last else PLATZ,
    )


def _meeting(kit: Kit, view: View, mover: Figure, met: Figure) -> Meeting | None:
    if mover.kind == "ghost":
        return "steal" if mover.id == kit.thief and met.kind == "druid" else None
    if met.kind == "druid":
        return "exchange" if met.owner is not None and view.hand_sizes[met.owner] else None
    if met.id == kit.thief:
        return "burden"
    return None if kit.protected(view.figures, met) else "lure"


def _rank(kind: str, result: str, meeting: Meeting | None, is_last: bool) -> int:
    # A thief passes to her victim, and a druid who gains a ghost on a star leaves it behind.
    leaves = meeting == "steal" or (result == PLATZ and meeting not in ("lure", "burden"))
    if is_last and leaves and result != END:
        return _RANK["the last figure leaves"]
    if result == PLATZ and kind == "ghost":
        return _RANK["a ghost enters the Platz"]
    if meeting is None:
        return _RANK[result]
    risky = meeting == "burden" or result in _STARS
    return (max if risky else min)(_RANK[result], _RANK[meeting])


def shortlist(ranked: list[Target], size: int) -> tuple[list[Target], list[Target]]:
    """The few targets that a question shows, and the others, both still in their order.

    Each die has its best one there, and the Platz is shown if it is in reach. Then come different
    gains, then different figures. Blank fields only stand in for a die or a figure without gain.
    """
    dice, figures, gains, gains_by_figure = set(), set(), set(), set()
    platz_seen = False
    claims = []
    for place, target in enumerate(ranked):
        name, gain = target.figure.id, target.met or target.result
        on_star = target.on_star
        if target.die not in dice:
            claims.append((0, place))
        elif on_star and not platz_seen:
            claims.append((1, place))
        elif gain != BLANK and gain not in gains:
            claims.append((2, place))
        elif name not in figures:
            claims.append((3, place))
        elif gain != BLANK and (name, gain) not in gains_by_figure:
            claims.append((4, place))
        platz_seen = platz_seen or on_star
        dice.add(target.die)
        figures.add(name)
        gains.add(gain)
        gains_by_figure.add((name, gain))
    chosen = {place for _, place in sorted(claims)[:size]}
    shown = [target for place, target in enumerate(ranked) if place in chosen]
    return _spread(shown), [target for place, target in enumerate(ranked) if place not in chosen]


def _spread(targets: list[Target]) -> list[Target]:
    """Give each number a field of its own on the board, where there is one."""
    taken: set[str] = set()
    spread = []
    for target in targets:
        if target.fields[0] in taken:
            target = replace(target, fields=tuple(sorted(target.fields, key=taken.__contains__)))
        taken.add(target.fields[0])
        spread.append(target)
    return spread


def title(kit: Kit, viewer: Viewer, target: Target) -> str:
    """What happens on a target's fields, without colour."""
    text = "leeres Feld" if target.result == BLANK else target.result
    if target.met and target.met.owner is not None:
        rival, ghost = viewer.names[target.met.owner], grammar.label(kit, target.met.id)
        meeting = {
            "exchange": f"Tausch mit {rival}",
            "steal": f"{rival} bestehlen",
            "burden": f"{ghost} übernehmen (-{kit.points.thief})",
            "lure": f"{ghost} abwerben",
        }[target.meeting or "lure"]
        text = meeting if target.result == BLANK else f"{meeting}, dann {text}"
    return f"{text} {parting.NOTE}" if target.is_parting else text


def explanation(kit: Kit, view: View, target: Target) -> str:
    """The title in whole sentences, for someone who does not know the game."""
    sentences = [glossary.MEETINGS[target.meeting].partition(": ")[2]] if target.meeting else []
    if target.on_star:
        worth = grammar.points(kit.points.figure)
        if target.figure.kind == "druid":
            worth += f" und {grammar.votes(kit.numbers.druid_votes)}"
        who = "dem Bestohlenen" if target.meeting == "steal" else "dir"
        sentences.append(f"{glossary.FIELDS['star']} Das bringt {who} {worth}.")
        if target.result == END:
            sentences.append("Danach wird abgestimmt.")
    elif target.result == "Pflanze" and _draws_two(kit, view):
        sentences.append("Du ziehst zwei Pflanzen.")
    elif target.result != BLANK:
        sentences.append(glossary.FIELDS[_SYMBOLS[target.result]])
    return " ".join(sentences) or "Dort geschieht nichts."


def _draws_two(kit: Kit, view: View) -> bool:
    return view.decks.pflanze > 1 and kit.has(view.figures, view.turn.seat, "two_plants")


def short_title(kit: Kit, target: Target) -> str:
    """A target's title for a crowded menu. It keeps the cost, which the board does not show."""
    if target.is_parting:
        return f"{PLATZ if target.on_star else 'Stehlen'} {parting.NOTE}"
    if target.meeting == "burden":
        return f"{PLATZ if target.on_star else 'Geist'} (-{kit.points.thief})"
    if target.meeting and not target.on_star:
        return _SHORT_MEETINGS[target.meeting]
    return _SHORT_RESULTS.get(target.result, target.result)
