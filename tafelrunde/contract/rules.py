"""The checks of a game's declarations, rules and bots. A check's docstring is its report line."""

import re
from itertools import pairwise
from random import Random

import msgspec
from msgspec.structs import replace

from tafelrunde.commands.registry import spellings
from tafelrunde.contract.trial import NONSENSE, Broken, Trial, check_round_trips, played, require
from tafelrunde.game import Event, Refusal
from tafelrunde.house.tables.events import SERVER_EVENTS
from tafelrunde.play.selfplay import bots_of, default_roles


def declarations(trial: Trial) -> None:
    """Verbs, refusal codes and events are well declared."""
    game = trial.game
    for code in game.refusal_codes:
        require(re.fullmatch("[a-z][a-z_]*", code), "a refusal code is in snake_case", code)
    require("not_your_turn" in game.refusal_codes, "refusal_codes has not_your_turn")
    for verb in game.verbs:
        require(verb.name in spellings(verb.forms), "a verb's name is one of its forms", verb)
    forms = [form for verb in game.verbs for form in set(spellings(verb.forms))]
    require(len(set(forms)) == len(forms), "no two verbs share a form", forms)
    kinds: tuple[type[Event], ...] = (*game.event_types, *SERVER_EVENTS)
    tags = [kind.__struct_config__.tag for kind in kinds]
    require(
        len(set(tags)) == len(tags), "each event has a tag that no other has, nor the server", tags
    )
    for kind in game.event_types:
        require(kind.__doc__, "an event has a docstring, for the schema", kind)
        taken = {"id", "seq", "type"} & set(kind.__struct_encode_fields__)
        require(not taken, "no field of an event is called id, seq or type", kind)


def roles(trial: Trial) -> None:
    """Roles are handed out, or refused with a reason."""
    game = trial.game
    given = [role or "" for role in default_roles(game, game.seating(game.max_players))]
    require(
        set(given) <= set(game.roles or [""]), "pick_role gives one of roles, or '' without", given
    )
    for wish in ("unfug", *game.roles):
        role = game.pick_role(wish, given[:1])
        if isinstance(role, Refusal):
            trial.check_refusal(role, trial.viewer(None, ()))
        else:
            require(not role or role != given[0], "pick_role gives no role twice", role)


def results(trial: Trial) -> None:
    """A game ends with a result for those who are still seated."""
    for game in trial.playthroughs:
        *running, last = game.matches
        require(
            all(trial.rules.result(m.state) is None for m in running),
            "a running game has no result",
        )
        result, seats = trial.rules.result(last.state), trial.game.max_players
        if result is None or type(result) is not trial.game.result_type:
            raise Broken(f"a game with nobody to act has a result of result_type; got {result!r}")
        require(
            result.winners and set(result.winners) <= set(game.seated), "seated players win", result
        )
        require(
            len(result.scores) == len(result.points) == seats,
            "a result has max_players seats",
            result,
        )
        for seat in set(range(seats)) - set(game.seated):
            require(
                result.scores[seat] is result.points[seat] is None, "an empty seat has None", result
            )


def legal_lines(trial: Trial) -> None:
    """Every legal line is accepted."""
    rules = trial.rules
    for state, seats in trial.positions():
        for seat in seats:
            legal = rules.legal(state, seat)
            require(
                bool(legal) == (seat in rules.turn(state)),
                "just the seats to act have lines",
                state,
            )
            require(len(set(legal)) == len(legal), "no legal line stands twice", legal)
            if legal:
                forced = rules.automatic(state, seat)
                require(forced in (None, *legal), "automatic gives a legal line or None", forced)
            for line in legal:
                require(
                    not played(trial.match_at(state), seat, line).draft,
                    "a legal line is no draft",
                    line,
                )


def other_lines(trial: Trial) -> None:
    """Every other line is a draft or is refused with a reason, and changes nothing."""
    random = Random(0)
    for state, seats in trial.positions():
        saved = msgspec.json.encode(state)
        for seat in {*trial.rules.turn(state), random.choice(seats)}:
            lines = random.choices(trial.lines_seen, k=8)
            lines += [f"{line.split()[0]} {random.choice(NONSENSE)}" for line in lines]
            lines += [random.choice(NONSENSE), lines[0].upper(), f"{lines[0]} {lines[1]}"]
            legal = trial.rules.legal(state, seat)
            for line in (line for line in lines if line not in legal):
                outcome = trial.match_at(state).play(seat, line)
                if isinstance(outcome, Refusal):
                    trial.check_refusal(outcome, trial.viewer(seat, seats))
                else:
                    require(outcome.draft, "a line that is not legal is refused", line)
        require(msgspec.json.encode(state) == saved, "act never changes its state", state)


def turns(trial: Trial) -> None:
    """A seat that is not to act is told so."""
    for game in trial.playthroughs[::8]:
        for match, (_, line) in list(zip(game.matches, game.actions, strict=False))[::7]:
            for seat in set(game.seats) - set(trial.rules.turn(match.state)):
                outcome = match.play(seat, line)
                is_told = isinstance(outcome, Refusal) and outcome.code == "not_your_turn"
                require(is_told, "the refusal is not_your_turn", outcome)


def drafts(trial: Trial) -> None:
    """A draft changes nothing but the view of its seat, and no legal line's step."""
    rules, random = trial.rules, Random(0)
    for seat, begun, before, draft in trial.drafts:
        require(draft.draft, "a line that is not legal is refused", begun)
        is_silent = not (draft.events or draft.drawn) and draft.position == before.position
        require(is_silent, "a draft has no event and draws no chance", begun)
        turn = rules.turn(before.state)
        require(
            rules.turn(draft.state) == turn and not rules.result(draft.state),
            "the turn stays",
            begun,
        )
        for other in {None, *range(trial.game.max_players)} - {seat}:
            require(
                rules.view(draft.state, other) == rules.view(before.state, other),
                "others see nothing",
                begun,
            )
        for asked in turn:
            require(
                rules.legal(draft.state, asked) == rules.legal(before.state, asked),
                "the lines stay",
                begun,
            )
        legal = rules.legal(before.state, seat)
        completions = [line for line in legal if line.startswith(begun)]
        for line in (*completions[:2], *random.choices(legal, k=3), "!left"):
            require(
                draft.play(seat, line) == before.play(seat, line),
                "the step is the same",
                begun,
                line,
            )


def saving(trial: Trial) -> None:
    """Settings, states, views and results can be saved, and a loaded game plays on the same."""
    game, rules = trial.game, trial.rules
    check_round_trips(trial.edition.settings, game.settings_type)
    for state, seats in trial.positions():
        check_round_trips(state, game.state_type)
        check_round_trips(rules.result(state) or rules.abandoned(state), game.result_type)
        for seat in (None, *seats):
            check_round_trips(rules.view(state, seat), game.view_type)
    decoder = msgspec.msgpack.Decoder(game.state_type)
    for each in trial.playthroughs:
        for (before, after), action in zip(pairwise(each.matches), each.actions, strict=True):
            loaded = replace(before, state=decoder.decode(msgspec.msgpack.encode(before.state)))
            require(
                loaded.play(*action) == after,
                "the same state and chance give the same step",
                action,
            )


def leaving(trial: Trial) -> None:
    """A game can be left or abandoned at any moment."""
    rules = trial.rules
    for state, _ in trial.positions():
        for seat in rules.turn(state):
            require(rules.abandoned(state).winners == (), "nobody wins an abandoned game", state)
            after = played(trial.match_at(state), seat, "!left").state
            turn = rules.turn(after)
            require(seat not in turn, "who has left is not to act", after)
            require(
                bool(turn) == (rules.result(after) is None), "it goes on or has a result", after
            )
            require(
                all(rules.legal(after, other) for other in turn), "who is to act has lines", after
            )


def open_information(trial: Trial) -> None:
    """With open_information, every seat has the spectator's view."""
    if trial.rules.open_information:
        require(not trial.drafts, "there is no draft, which is shown to its seat alone")
        for game in trial.playthroughs:
            for match in game.matches:
                views = [trial.rules.view(match.state, seat) for seat in (None, *game.seats)]
                require(all(view == views[0] for view in views), "all views are equal", match.state)


def bots(trial: Trial) -> None:
    """Bots choose legal lines, keep nothing, and give a reason."""
    for state, _ in trial.positions():
        for seat in trial.rules.turn(state):
            view, legal = trial.rules.view(state, seat), trial.rules.legal(state, seat)
            for name, bot in bots_of(trial.edition).items():
                line = bot.choose(view, legal, Random(0))
                require(line in legal, f"the bot {name} chooses a legal line", line)
                require(
                    bot.choose(view, legal, Random(0)) == line,
                    f"the bot {name} draws only from random",
                )
                reason = bot.reason(view, line)
                require(re.fullmatch(r"\S.*[.!]", reason), "a reason is a sentence", reason)


CHECKS = (
    *(declarations, roles, results, legal_lines, other_lines, turns, drafts, saving, leaving),
    *(open_information, bots),
)
