"""The checks of a game's German. A check's docstring is its report line."""

import re
from collections.abc import Sequence
from itertools import product
from random import Random

from tafelrunde.contract.trial import (
    NONSENSE,
    POSITIONS,
    Broken,
    Trial,
    check_round_trips,
    check_text,
    require,
)
from tafelrunde.game import YOUR_TURN, Confirm, Refusal, Viewer, plain


def events(trial: Trial) -> None:
    """Every event is declared, and can be told."""
    random = Random(0)
    for game in trial.playthroughs:
        for event in game.events:
            require(type(event) in trial.game.event_types, "event_types has every event", event)
            check_round_trips(event, type(event))
            require(
                all(seat in game.seats for seat, _, _ in trial.rules.tally(event)),
                "tally names seats",
                event,
            )
            seat = random.choice([None, event.seat, *game.seats])
            if event.visible_to(seat):
                viewer = trial.viewer(
                    seat, game.seats, explained=random.choice([None, set()]), **_any_looks(random)
                )
                text = trial.presenter.narrate(event, viewer)
                check_text(text, viewer)
                if event.__struct_config__.tag == "rolled" and event.seat is not None:
                    start = (
                        "Du würfelst "
                        if seat == event.seat
                        else f"{viewer.names[event.seat]} würfelt "
                    )
                    require(
                        any(plain(line).startswith(start) for line in text),
                        f"a roll is told as {start!r}",
                        text,
                    )


def shared_narration(trial: Trial) -> None:
    """A seat that an event does not address reads what a spectator does."""
    random = Random(0)
    for game in trial.playthroughs:
        for event in game.events:
            if (addressed := trial.presenter.addressed(event)) is None:
                continue
            looks = _any_looks(random) | {
                "width": random.choice([None, 40, 80]),
                "hints": random.random() < 0.5,
            }
            for seat in filter(event.visible_to, set(game.seats) - set(addressed)):
                newcomer = trial.viewer(seat, game.seats, explained=set(), **looks)
                spectator = trial.viewer(None, game.seats, **looks)
                own, shared = (
                    list(trial.presenter.narrate(event, each)) for each in (newcomer, spectator)
                )
                require(
                    own == shared and not newcomer.explained, f"addressed names seat {seat}", event
                )


def boards_and_questions(trial: Trial) -> None:
    """Every position can be shown and asked about, with and without graphics."""
    random = Random(0)
    for (state, seats), graphics in product(trial.positions(POSITIONS // 2), (True, False)):
        turn = trial.rules.turn(state)
        for seat in (*turn, random.choice([None, *seats])):
            view = trial.rules.view(state, seat)
            viewer = trial.viewer(seat, seats, graphics=graphics, explained=set())
            require(board := trial.presenter.board(view, viewer), "a board is not empty", view)
            check_text(board, viewer)
            if seat in turn:
                _check_question(trial, view, viewer)


def draft_questions(trial: Trial) -> None:
    """A draft asks for the rest, which can be typed or left to a bot."""
    for (seat, _, _, draft), graphics in product(trial.drafts[::5], (True, False)):
        view, legal = trial.rules.view(draft.state, seat), trial.rules.legal(draft.state, seat)
        viewer = trial.viewer(seat, range(trial.game.max_players), graphics=graphics)
        _check_question(trial, view, viewer)
        line = trial.edition.bot("schwer").choose(view, legal, Random(0))
        require(line in legal, "a bot chooses a legal line", line)
        _check_typing(trial, legal, view, viewer)


def pages(trial: Trial) -> None:
    """The rules, and the verbs that only look, always answer."""
    presenter, random = trial.presenter, Random(0)
    for graphics in (True, False):
        visitor = trial.viewer(None, (), graphics=graphics)
        rules = presenter.rules(visitor), presenter.short_rules(visitor)
        require(all(rules), "rules and short_rules are not empty")
        for page in (*rules, *presenter.topics().values(), presenter.statistics({})):
            check_text(page, visitor)
        for state, seats in [(None, ()), *trial.positions(40)]:
            seat = random.choice([None, *seats])
            view = None if state is None else trial.rules.view(state, seat)
            viewer = trial.viewer(seat, seats, graphics=graphics)
            looks = (verb for verb in trial.game.verbs if not verb.acts)
            for verb, words in product(looks, ([], random.choice(NONSENSE).split())):
                shown = presenter.show(verb.name, words, view, viewer)
                if isinstance(shown, Refusal):
                    trial.check_refusal(shown, viewer)
                else:
                    check_text(shown, viewer)


def typed_legal_lines(trial: Trial) -> None:
    """A legal line that is typed means itself."""
    for state, seats in trial.positions():
        for seat in trial.rules.turn(state):
            view, legal = trial.rules.view(state, seat), trial.rules.legal(state, seat)
            _check_typing(trial, legal, view, trial.viewer(seat, seats))


def typed_nonsense(trial: Trial) -> None:
    """Whatever is typed gives a line or a reason."""
    presenter, random = trial.presenter, Random(0)
    vocabulary = [*" ".join([*trial.lines_seen, *NONSENSE * 5]).split(), "1", "2", "3"]
    for state, seats in trial.positions():
        seat = random.choice([*trial.rules.turn(state) * 3, *seats])
        view, viewer = trial.rules.view(state, seat), trial.viewer(seat, seats)
        for verb in (verb for verb in trial.game.verbs if verb.acts):
            words = random.choices(vocabulary, k=random.randrange(4))
            is_asked = bool(words) and seat in trial.rules.turn(state)
            answer = presenter.answer(words, view, viewer) if is_asked else None
            for meant in (presenter.parse(verb.name, words, view, viewer), answer):
                line = meant.line if isinstance(meant, Confirm) else meant
                outcome = trial.match_at(state).play(seat, line) if isinstance(line, str) else line
                if isinstance(outcome, Refusal):
                    trial.check_refusal(outcome, viewer)


def _any_looks(random: Random) -> dict[str, object]:
    return {"graphics": random.random() < 0.5, "dice": random.choice(["standard", "an", "aus"])}


def _check_question(trial: Trial, view: object, viewer: Viewer) -> None:
    check_text(question := trial.presenter.ask(view, viewer), viewer)
    count = sum(line.startswith(YOUR_TURN) for line in question)
    require(count == 1, "one line of a question begins with YOUR_TURN", question)


def _check_typing(trial: Trial, legal: Sequence[str], view: object, viewer: Viewer) -> None:
    for line in legal:
        is_plain = re.fullmatch("[!-@[-~]+( [!-@[-~]+)*", line)
        require(is_plain, "a legal line is ASCII in lower case, with single blanks", line)
        first, *words = line.split()
        if (verb := trial.verbs.get(first)) is None or not verb.acts:
            raise Broken(f"a legal line begins with a verb that acts; got {line!r}")
        meant = trial.presenter.parse(verb.name, words, view, viewer)
        require(meant == line, f"parse gives {line!r} back", meant)


CHECKS = (
    *(events, shared_narration, boards_and_questions, draft_questions, pages),
    *(typed_legal_lines, typed_nonsense),
)
