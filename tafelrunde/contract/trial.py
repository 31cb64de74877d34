"""The random games on which a game is checked, and the assertions that several checks share."""

import pickle
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

import msgspec

from tafelrunde.commands.registry import verbs_of
from tafelrunde.game import Event, Picture, Refusal, Text, Verb, Viewer, plain
from tafelrunde.play.edition import Edition
from tafelrunde.play.match import Match, Removed
from tafelrunde.play.record import REMOVALS
from tafelrunde.play.selfplay import default_roles

NAMES = ("Abcdefghijklmnop", "Jürgen", "Wolfgang12345678", "Örs", "Mmmmmmmmmmmmmmmm")
NONSENSE = ("", " ", "x", "0", "-1", "²", "9" * 5000, "ä", "{0}%s", "a b c d e f")
POSITIONS = 250

_MOST_ACTIONS = 5000
_WIDEST_PICTURE = 79
_REMOVAL_RATES = (0, 0, 0.005, 0.02, 0.02, 0.1, 0.1, 0.5)


class Broken(Exception):
    """The game breaks the contract. The message says how."""


def require(condition: object, what: str, *evidence: object) -> None:
    """Raise `Broken` unless the condition holds. `what` says what should be so."""
    if not condition:
        raise Broken("; ".join([what, *(f"got {each!r:.300}" for each in evidence)]))


def played(match: Match, seat: int, line: str) -> Match:
    """The match after a line that the rules must accept."""
    after = match.play(seat, line)
    if isinstance(after, Refusal):
        raise Broken(f"the line {line!r} of seat {seat} must be accepted; got {after!r}")
    return after


class Playthrough:
    """A game of random lines. Before each, a player is removed with the chance `removals`."""

    def __init__(self, edition: Edition, players: int, seed: str, removals: float) -> None:
        random, rules = Random(seed), edition.rules
        self.seats = edition.game.seating(players)
        self.matches = [
            Match.begin(edition, default_roles(edition.game, self.seats), random.randbytes(32))
        ]
        self.actions: list[tuple[int, str]] = []
        self.seated = list(self.seats)
        while turn := rules.turn(state := self.matches[-1].state):
            require(set(turn) <= set(self.seated), "only seated players are to act", turn)
            require(
                len(self.actions) < _MOST_ACTIONS, f"a game ends within {_MOST_ACTIONS} actions"
            )
            seat = random.choice(turn)
            require(
                legal := rules.legal(state, seat), "a seat that is to act has a legal line", state
            )
            line = random.choice(legal)
            if random.random() < removals:
                seat, line = random.choice(self.seated), random.choice(list(REMOVALS))
                self.seated.remove(seat)
            self.actions.append((seat, line))
            self.matches.append(played(self.matches[-1], seat, line))

    @property
    def events(self) -> list[Event]:
        """The game's own events, without the server's."""
        return [e for match in self.matches for e in match.events if not isinstance(e, Removed)]


class Draft(NamedTuple):
    """A half-typed line that the game has accepted."""

    seat: int
    line: str
    before: Match
    after: Match


class Trial:
    """One edition with its random games, which are the same in every run."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.game, self.rules, self.presenter = edition.game, edition.rules, edition.presenter

    @cached_property
    def playthroughs(self) -> list[Playthrough]:
        return [
            Playthrough(self.edition, players, f"{players} {number}", removals)
            for players in range(self.game.min_players, self.game.max_players + 1)
            for number, removals in enumerate(_REMOVAL_RATES)
        ]

    def positions(self, count: int = POSITIONS) -> list[tuple[Any, tuple[int, ...]]]:
        """Some first and last states and a sample of the rest, each with its table's seats."""
        games = self.playthroughs
        inner = [(match.state, game.seats) for game in games for match in game.matches[1:-1]]
        outer = [(game.matches[i].state, game.seats) for game in games[::3] for i in (0, -1)]
        return outer + Random(0).sample(inner, min(count, len(inner)))

    @cached_property
    def lines_seen(self) -> list[str]:
        return sorted(
            {line for game in self.playthroughs for _, line in game.actions} - {*REMOVALS}
        )

    @cached_property
    def drafts(self) -> list[Draft]:
        return [
            Draft(seat, line, match, after)
            for game in self.playthroughs
            for match in game.matches
            for seat in self.rules.turn(match.state)
            for line in _beginnings(self.rules.legal(match.state, seat))
            if isinstance(after := match.play(seat, line), Match)
        ]

    @cached_property
    def verbs(self) -> Mapping[str, Verb]:
        return verbs_of(self.game)

    def match_at(self, state: object) -> Match:
        return Match(self.edition, bytes(32), b"", state, 0, (0,) * self.game.max_players)

    def viewer(self, seat: int | None, seats: Collection[int], **looks: Any) -> Viewer:
        names = (
            NAMES[n % len(NAMES)] if n in seats else None for n in range(self.game.max_players)
        )
        return Viewer(seat, tuple(names), **looks)

    def check_refusal(self, refusal: Refusal, viewer: Viewer) -> None:
        require(
            refusal.code in self.game.refusal_codes, "refusal_codes has every code", refusal.code
        )
        sentence = self.presenter.explain(refusal, viewer)
        require(sentence and sentence.isprintable(), "explain gives one plain line", sentence)


def check_text(text: Text, viewer: Viewer) -> None:
    require(not isinstance(text, str), "a text is a sequence of lines, not one string", text)
    for part in text:
        require(isinstance(part, str), "each line is a string", part)
        rows = plain(part).split("\n")
        require(all(row.isprintable() for row in rows), "a line has no control character", part)
        if isinstance(part, Picture):
            require(viewer.graphics, "a viewer without graphics gets no Picture", part)
            require(
                max(map(len, rows)) <= _WIDEST_PICTURE,
                f"a Picture fits {_WIDEST_PICTURE} columns",
                part,
            )
            signs = {sign for sign in "".join(rows) if not sign.isascii()} - set("äöüÄÖÜß")
            require(not signs, "a Picture has only ASCII and German letters", signs)


def check_round_trips(value: object, kind: type) -> None:
    require(type(value) is kind, f"the declared type is {kind.__name__}", value)
    copies = [pickle.loads(pickle.dumps(value))]
    copies += (
        codec.decode(codec.encode(value), type=kind) for codec in (msgspec.json, msgspec.msgpack)
    )
    require(all(copy == value for copy in copies), "a saved value loads as an equal one", value)


def _beginnings(lines: Sequence[str]) -> list[str]:
    """Each line's verb with some of its first words, or with any one of them."""
    found: set[str] = set()
    for verb, *words in map(str.split, lines):
        found.update(" ".join((verb, *words[:count])) for count in range(len(words)))
        found.update(f"{verb} {word}" for word in words)
    return sorted(found - set(lines))
