"""Kessel, a whole game in one file: the example for adding a game.

On your turn, roll a die and keep it, or roll once more and keep that. After three turns each,
the highest sum wins. A room plays it with `game: tests.tinygame`.
"""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tafelrunde import game
from tafelrunde.game import YOUR_TURN, Refusal, Result, Step, Verb
from tafelrunde.game.yamlfile import convert


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    turns: Annotated[int, Meta(ge=1, le=100)] = 3


class State(Struct, frozen=True):
    sums: tuple[int | None, ...]  # by seat; None for one that is empty or was left
    queue: tuple[int, ...]  # the turns still to come, as seats
    roll: int | None = None


class Rolled(game.Event, frozen=True, tag="rolled"):
    """A player has rolled the die."""

    value: int


class Kept(game.Event, frozen=True, tag="kept"):
    """A player has added the roll to their sum."""

    total: int


class Rules(game.Rules):
    def __init__(self, settings):
        self.turns = settings.turns

    def start(self, roles, chance):
        order = chance.shuffled(seat for seat, role in enumerate(roles) if role is not None)
        sums = tuple(None if role is None else 0 for role in roles)
        return Step(State(sums, tuple(order) * self.turns), ())

    def turn(self, state):
        return state.queue[:1]

    def legal(self, state, seat):
        if seat not in self.turn(state):
            return ()
        return ("wuerfel", "behalte") if state.roll else ("wuerfel",)

    def act(self, state, seat, line, chance):
        if seat not in self.turn(state):
            return Refusal("not_your_turn", {"seat": state.queue[0]} if state.queue else {})
        if line not in self.legal(state, seat):
            return Refusal("roll_first" if line == "behalte" else "no_such_move")
        roll, events = state.roll, []
        if line == "wuerfel":
            roll = chance.roll(6)
            events.append(Rolled(seat, roll))
        if state.roll is None:
            return Step(replace(state, roll=roll), events)
        total = state.sums[seat] + roll
        after = State(_put(state.sums, seat, total), state.queue[1:])
        return Step(after, [*events, Kept(seat, total)])

    def remove(self, state, seat, chance):
        sums = _put(state.sums, seat, None)
        alone = len(sums) - sums.count(None) == 1
        queue = () if alone else tuple(other for other in state.queue if other != seat)
        return Step(State(sums, queue, state.roll if queue[:1] == state.queue[:1] else None), ())

    def result(self, state):
        if state.queue:
            return None
        best = max(total for total in state.sums if total is not None)
        winners = tuple(seat for seat, total in enumerate(state.sums) if total == best)
        return Result(winners, scores=state.sums, points=state.sums)

    def abandoned(self, state):
        return Result((), scores=state.sums, points=state.sums)

    def view(self, state, seat):
        return state  # This game has no secrets.

    def automatic(self, state, seat):
        return None if state.roll else "wuerfel"


def _put(sums, seat, total):
    return (*sums[:seat], total, *sums[seat + 1 :])


class Presenter(game.Presenter):
    def parse(self, verb, words, view, viewer):
        return " ".join((verb, *words))

    def explain(self, refusal, viewer):
        if refusal.code == "not_your_turn":
            seat = refusal.details.get("seat")
            return "Das Spiel ist aus." if seat is None else f"{viewer.names[seat]} ist dran."
        return "Würfle zuerst." if refusal.code == "roll_first" else "Diesen Zug gibt es nicht."

    def narrate(self, event, viewer):
        own, name = event.seat == viewer.seat, viewer.name(event.seat)
        if isinstance(event, Rolled):
            return [f"{'Du würfelst' if own else f'{name} würfelt'} eine {event.value}."]
        return [f"{'Du hast' if own else f'{name} hat'} jetzt {event.total} im Kessel."]

    def ask(self, view, viewer):
        keep = f", oder 'behalte' für die {view.roll}" if view.roll else ""
        return [YOUR_TURN + viewer.hint(f": 'wuerfel'{keep}.", ".")]

    def board(self, view, viewer):
        seated = ((seat, total) for seat, total in enumerate(view.sums) if total is not None)
        return [f"{viewer.name(seat)} hat {total} im Kessel." for seat, total in seated]

    def rules(self, viewer):
        return ["Behalte deinen Wurf oder würfle noch einmal. Die höchste Summe gewinnt."]

    short_rules = rules


class CarefulBot(game.Bot):
    def choose(self, view, legal, random):
        return "behalte" if view.roll and view.roll > 3 else "wuerfel"


class Kessel(game.Game):
    name, title = "kessel", "Kessel"
    room_description = "Über dem Feuer hängt ein Kessel."
    min_players, max_players, rules_version = 2, 3, 1
    verbs = (
        Verb("wuerfel", ("wuerfel[n]",), "wuerfel", "Würfelt. Der zweite Wurf gilt immer."),
        Verb("behalte", ("behalte[n]",), "behalte", "Legt den Wurf in deinen Kessel."),
    )
    refusal_codes = ("not_your_turn", "roll_first", "no_such_move")
    settings_type, state_type, view_type, event_types = Settings, State, State, (Rolled, Kept)

    def settings(self, options, folder):
        return convert(options, Settings, "settings")

    def rules(self, settings, version):
        return Rules(settings)

    def presenter(self, settings):
        return Presenter()

    def bot(self, settings, level):
        return game.RandomBot() if level == "zufall" else CarefulBot()


GAME = Kessel()
