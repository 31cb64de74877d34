"""Kessel, a whole game in one file. docs/games.md explains its parts.

On your turn, roll a die and keep it, or roll once more and keep that. After three turns each,
the highest sum wins. The witch begins.
"""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from tafelrunde import game
from tafelrunde.game import YOUR_TURN, Chance, Refusal, Result, Step, Text, Verb, Viewer
from tafelrunde.game.yamlfile import convert


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    turns: Annotated[int, Meta(ge=1, le=100)] = 3


class State(Struct, frozen=True):
    sums: tuple[int | None, ...]
    """By seat. None for one that is empty or was left."""
    queue: tuple[int, ...]
    """The turns that are still to come, as seats."""
    roll: int | None = None


class Rolled(game.Event, frozen=True, tag="rolled"):
    """A player has rolled the die."""

    seat: int
    value: int


class Kept(game.Event, frozen=True, tag="kept"):
    """A player has added the roll to their sum."""

    seat: int
    total: int


class Rules(game.Rules[State, State]):
    def __init__(self, settings: Settings) -> None:
        self.turns = settings.turns

    def start(self, roles: Sequence[str | None], chance: Chance) -> Step[State]:
        # `roles` goes by seat. All chance comes from `chance`, so that a record can be verified.
        order = chance.shuffled(seat for seat, role in enumerate(roles) if role is not None)
        order.sort(key=lambda seat: roles[seat] != "hexe")
        sums = tuple(None if role is None else 0 for role in roles)
        return Step(State(sums, tuple(order) * self.turns), ())

    def turn(self, state: State) -> tuple[int, ...]:
        return state.queue[:1]

    def legal(self, state: State, seat: int) -> Sequence[str]:
        if seat not in self.turn(state):
            return ()
        return ("wuerfel", "behalte") if state.roll else ("wuerfel",)

    def act(self, state: State, seat: int, line: str, chance: Chance) -> Step[State] | Refusal:
        if seat not in self.turn(state):
            return Refusal("not_your_turn", {"seat": state.queue[0]} if state.queue else {})
        if line not in self.legal(state, seat):
            return Refusal("roll_first" if line == "behalte" else "no_such_move")
        roll, events = state.roll or 0, []
        if line == "wuerfel":
            roll = chance.roll(6)
            events.append(Rolled(seat, roll))
        if state.roll is None:
            return Step(replace(state, roll=roll), events)
        total = (state.sums[seat] or 0) + roll
        after = State(_put(state.sums, seat, total), state.queue[1:])
        return Step(after, [*events, Kept(seat, total)])

    def remove(self, state: State, seat: int, chance: Chance) -> Step[State]:
        sums = _put(state.sums, seat, None)
        alone = len(sums) - sums.count(None) == 1
        queue = () if alone else tuple(other for other in state.queue if other != seat)
        return Step(State(sums, queue, state.roll if queue[:1] == state.queue[:1] else None), ())

    def result(self, state: State) -> Result | None:
        if state.queue:
            return None
        best = max(total for total in state.sums if total is not None)
        winners = tuple(seat for seat, total in enumerate(state.sums) if total == best)
        # The scores rank those who have not won, and the points go on the Bestenliste.
        return Result(winners, scores=state.sums, points=state.sums)

    def abandoned(self, state: State) -> Result:
        return Result((), scores=state.sums, points=state.sums)

    def view(self, state: State, seat: int | None) -> State:
        return state  # This game has no secrets.

    def automatic(self, state: State, seat: int) -> str | None:
        return None if state.roll else "wuerfel"


def _put(sums: tuple[int | None, ...], seat: int, total: int | None) -> tuple[int | None, ...]:
    return (*sums[:seat], total, *sums[seat + 1 :])


class Presenter(game.Presenter[State]):
    def parse(self, verb: str, words: Sequence[str], view: State, viewer: Viewer) -> str:
        return " ".join((verb, *words))  # `verb` is a `Verb.name`, whichever form was typed

    def explain(self, refusal: Refusal, viewer: Viewer) -> str:
        if refusal.code == "not_your_turn":
            seat = refusal.details.get("seat")
            return "Das Spiel ist aus." if seat is None else f"{viewer.names[int(seat)]} ist dran."
        if refusal.code == "no_such_role":
            return "Diese Rolle gibt es nicht, oder sie ist vergeben."
        return "Würfle zuerst." if refusal.code == "roll_first" else "Diesen Zug gibt es nicht."

    def narrate(self, event: game.Event, viewer: Viewer) -> Text:
        assert isinstance(event, Rolled | Kept)
        # Each reader has a `Viewer`, so the same event is told to its player as "Du".
        own, name = event.seat == viewer.seat, viewer.name(event.seat)
        if isinstance(event, Rolled):
            return [f"{'Du würfelst' if own else f'{name} würfelt'} eine {event.value}."]
        return [f"{'Du hast' if own else f'{name} hat'} jetzt {event.total} im Kessel."]

    def ask(self, view: State, viewer: Viewer) -> Text:
        keep = f", oder 'behalte' für die {view.roll}" if view.roll else ""
        return [YOUR_TURN + viewer.hint(f": 'wuerfel'{keep}.", ".")]

    def board(self, view: State, viewer: Viewer) -> Text:
        seated = ((seat, total) for seat, total in enumerate(view.sums) if total is not None)
        return [f"{viewer.name(seat)} hat {total} im Kessel." for seat, total in seated]

    def rules(self, viewer: Viewer) -> Text:
        return ["Behalte deinen Wurf oder würfle noch einmal. Die höchste Summe gewinnt."]

    short_rules = rules


class CarefulBot(game.Bot[State]):
    def choose(self, view: State, legal: Sequence[str], random: Random) -> str:
        return "behalte" if view.roll and view.roll > 3 else "wuerfel"


class Kessel(game.Game[Settings, State, State]):
    name, title = "kessel", "Kessel"
    room_description = "Über dem Feuer hängt ein Kessel."
    min_players, max_players, rules_version = 2, 3, 1
    verbs = (
        Verb("wuerfel", ("wuerfel[n]",), "wuerfel", "Würfelt. Der zweite Wurf gilt immer."),
        Verb("behalte", ("behalte[n]",), "behalte", "Legt den Wurf in deinen Kessel."),
    )
    roles: Mapping[str, str] = {"koch": "Koch", "zwerg": "Zwerg", "hexe": "Hexe"}
    refusal_codes = ("not_your_turn", "roll_first", "no_such_move", "no_such_role")
    settings_type, state_type, view_type, event_types = Settings, State, State, (Rolled, Kept)

    def pick_role(self, wish: str, taken: Collection[str]) -> str | Refusal:
        """Answer `mitspielen hexe`, and give a free role to someone who has no wish."""
        fitting = (role for role in self.roles if role not in taken and wish in ("", role))
        return next(fitting, None) or Refusal("no_such_role")

    def settings(self, options: Mapping[str, Any], folder: Path) -> Settings:
        return convert(options, Settings, "settings")

    def rules(self, settings: Settings, version: int) -> Rules:
        return Rules(settings)

    def presenter(self, settings: Settings) -> Presenter:
        return Presenter()

    def bot(self, settings: Settings, level: game.Level) -> game.Bot[State]:
        return game.RandomBot() if level == "zufall" else CarefulBot()


GAME = Kessel()
