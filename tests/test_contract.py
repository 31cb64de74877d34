"""What every game owes the server, checked over seeded random games."""

import pickle
import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tafelrunde.commands.registry import spellings
from tafelrunde.config.loader import default_rooms
from tafelrunde.game import LEVELS, YOUR_TURN, Picture, Refusal, Viewer, plain
from tafelrunde.house.tables.events import SERVER_EVENTS
from tafelrunde.play.edition import current_edition
from tafelrunde.play.match import Match, Removed
from tafelrunde.play.record import REMOVALS
from tafelrunde.play.selfplay import bots_of, default_roles

MODULES = [*(room.game for room in default_rooms()), "tests.tinygame"]
NAMES = ("Abcdefghijklmnop", "Jürgen", "Wolfgang12345678", "Örs", "Mmmmmmmmmmmmmmmm")
SERVER_TAGS = {event.__struct_config__.tag for event in SERVER_EVENTS}
NONSENSE = ["", " ", "x", "0", "-1", "²", "9" * 5000, "ä", "{0}%s", "a b c d e f"]
MAX_ACTIONS = 5000
POSITIONS = 250


@pytest.fixture(params=MODULES)
def edition(request):
    return current_edition(request.param, {}, Path())


class Playthrough:
    """A game of random lines. Now and then a player is removed, if `removals` says so."""

    def __init__(self, edition, players, seed, removals):
        random, rules = Random(seed), edition.rules
        self.seats = edition.game.seating(players)
        roles = default_roles(edition.game, self.seats)
        self.matches = [Match.begin(edition, roles, random.randbytes(32))]
        self.actions = []
        self.left = list(self.seats)
        while turn := rules.turn(state := self.matches[-1].state):
            assert set(turn) <= set(self.left)
            assert len(self.actions) < MAX_ACTIONS, "the game does not end"
            seat = random.choice(turn)
            line = random.choice(rules.legal(state, seat))
            if random.random() < removals:
                seat, line = random.choice(self.left), random.choice(list(REMOVALS))
                self.left.remove(seat)
            self.actions.append((seat, line))
            self.matches.append(self.matches[-1].play(seat, line))


@cache
def playthroughs(edition):
    game = edition.game
    return [
        Playthrough(edition, players, f"{players} {number}", removals)
        for players in range(game.min_players, game.max_players + 1)
        for number, removals in enumerate((0, 0, 0.005, 0.02, 0.02, 0.1, 0.1, 0.5))
    ]


def positions(edition, count=POSITIONS):
    """Each game's first and last position and a sample of the rest, with the seats at the table."""
    games = playthroughs(edition)
    inner = [(match.state, game.seats) for game in games for match in game.matches[1:-1]]
    outer = [(game.matches[i].state, game.seats) for game in games[::3] for i in (0, -1)]
    return outer + Random(0).sample(inner, min(count, len(inner)))


@cache
def lines_seen(edition):
    return sorted(
        {line for game in playthroughs(edition) for _, line in game.actions} - {*REMOVALS}
    )


def act(edition, state, seat, line):
    return Match(edition, bytes(32), b"", state, 0, (0,) * edition.game.max_players).play(
        seat, line
    )


def is_draft(outcome):
    return isinstance(outcome, Match) and outcome.draft


def beginnings(lines):
    """Each line's verb with some of its first words, or with any one of them."""
    found = set()
    for verb, *words in map(str.split, lines):
        found.update(" ".join((verb, *words[:count])) for count in range(len(words)))
        found.update(f"{verb} {word}" for word in words)
    return sorted(found - set(lines))


@cache
def drafts(edition):
    """The half-typed lines that the game accepts, as (seat, line, match before, match after)."""
    found = []
    for match in (match for game in playthroughs(edition) for match in game.matches):
        for seat in edition.rules.turn(match.state):
            for line in beginnings(edition.rules.legal(match.state, seat)):
                if isinstance(after := match.play(seat, line), Match):
                    found.append((seat, line, match, after))
    return found


def viewer_at(edition, seat, seats, **options):
    names = (NAMES[each] if each in seats else None for each in range(edition.game.max_players))
    return Viewer(seat, tuple(names), **options)


def check_text(text, viewer):
    assert not isinstance(text, str)
    for part in text:
        assert isinstance(part, str)
        rows = plain(part).split("\n")
        assert all(row.isprintable() for row in rows)
        if isinstance(part, Picture):
            assert viewer.graphics
            assert max(map(len, rows)) <= 79
            assert all(sign.isascii() or sign in "äöüÄÖÜß" for sign in "".join(rows))


def check_refusal(edition, refusal, viewer):
    assert refusal.code in edition.game.refusal_codes
    sentence = edition.presenter.explain(refusal, viewer)
    assert sentence
    assert sentence.isprintable()


def test_the_declarations_are_well_formed(edition):
    game = edition.game
    assert all(re.fullmatch("[a-z][a-z_]*", code) for code in game.refusal_codes)
    assert "not_your_turn" in game.refusal_codes
    assert all(verb.name in spellings(verb.forms) for verb in game.verbs)
    forms = [form for verb in game.verbs for form in set(spellings(verb.forms))]
    assert len(set(forms)) == len(forms)
    tags = [kind.__struct_config__.tag for kind in game.event_types]
    assert len(set(tags) - SERVER_TAGS) == len(tags)
    for kind in game.event_types:
        assert kind.__doc__
        assert not {"id", "seq", "type"} & set(kind.__struct_encode_fields__)


def test_roles_are_handed_out_or_refused_with_a_reason(edition):
    game = edition.game
    roles = default_roles(game, game.seating(game.max_players))
    assert all(role in game.roles if game.roles else role == "" for role in roles)
    for wish in ("unfug", *game.roles):
        role = game.pick_role(wish, roles[:1])
        if isinstance(role, Refusal):
            check_refusal(edition, role, viewer_at(edition, None, ()))
        else:
            assert not role or role != roles[0]


def test_games_end_with_a_result_for_those_still_seated(edition):
    for game in playthroughs(edition):
        *running, last = game.matches
        assert all(edition.rules.result(match.state) is None for match in running)
        result = edition.rules.result(last.state)
        assert type(result) is edition.game.result_type
        assert result.winners
        assert set(result.winners) <= set(game.left)
        assert len(result.scores) == len(result.points) == edition.game.max_players
        for seat in set(range(edition.game.max_players)) - set(game.left):
            assert result.scores[seat] is result.points[seat] is None


def test_every_legal_line_is_accepted(edition):
    for state, seats in positions(edition):
        for seat in seats:
            legal = edition.rules.legal(state, seat)
            assert bool(legal) == (seat in edition.rules.turn(state))
            assert len(set(legal)) == len(legal)
            if legal:
                assert edition.rules.automatic(state, seat) in (None, *legal)
            for line in legal:
                outcome = act(edition, state, seat, line)
                assert isinstance(outcome, Match), line
                assert not outcome.draft, line


def test_every_other_line_is_a_draft_or_refused_with_a_reason_and_changes_nothing(edition):
    random, seen = Random(0), lines_seen(edition)
    for state, seats in positions(edition):
        saved, turn = msgspec.json.encode(state), edition.rules.turn(state)
        for seat in {*turn, random.choice(seats)}:
            lines = random.choices(seen, k=8)
            lines += [f"{line.split()[0]} {random.choice(NONSENSE)}" for line in lines]
            lines += [random.choice(NONSENSE), lines[0].upper(), f"{lines[0]} {lines[1]}"]
            legal = edition.rules.legal(state, seat)
            for line in (line for line in lines if line not in legal):
                refusal = act(edition, state, seat, line)
                if is_draft(refusal):
                    continue
                assert isinstance(refusal, Refusal), line
                check_refusal(edition, refusal, viewer_at(edition, seat, seats))
        assert msgspec.json.encode(state) == saved


def test_the_search_for_drafts_finds_every_kind_in_merlins_erben():
    found = drafts(current_edition("druiden", {}, Path()))
    assert {line.split()[0] for _, line, _, _ in found} == {"zaubere", "ziehe", "versetze", "gib"}


def test_a_draft_changes_nothing_but_the_view_of_its_seat(edition):
    rules = edition.rules
    for seat, line, before, draft in drafts(edition):
        assert draft.draft, line
        assert (tuple(draft.events), draft.drawn, draft.position) == ((), (), before.position)
        assert rules.turn(draft.state) == rules.turn(before.state)
        assert rules.result(draft.state) is None
        for other in {None, *range(edition.game.max_players)} - {seat}:
            assert rules.view(draft.state, other) == rules.view(before.state, other)
        for asked in rules.turn(before.state):
            assert rules.legal(draft.state, asked) == rules.legal(before.state, asked)


def test_a_legal_line_gives_the_same_step_with_or_without_a_draft(edition):
    random = Random(0)
    for seat, begun, before, draft in drafts(edition):
        legal = edition.rules.legal(before.state, seat)
        completions = [line for line in legal if line.startswith(begun)]
        for line in (*completions[:2], *random.choices(legal, k=3), "!left"):
            assert draft.play(seat, line) == before.play(seat, line), (begun, line)


@pytest.mark.parametrize("graphics", [True, False])
def test_a_draft_asks_for_the_rest_which_can_be_typed_or_left_to_a_bot(edition, graphics):
    verbs = {form: verb for verb in edition.game.verbs for form in spellings(verb.forms)}
    for seat, _, _, draft in drafts(edition)[::5]:
        view, legal = edition.rules.view(draft.state, seat), edition.rules.legal(draft.state, seat)
        viewer = viewer_at(edition, seat, range(edition.game.max_players), graphics=graphics)
        question = edition.presenter.ask(view, viewer)
        check_text(question, viewer)
        assert sum(line.startswith(YOUR_TURN) for line in question) == 1
        assert edition.bot("schwer").choose(view, legal, Random(0)) in legal
        for line in legal:
            first, *words = line.split()
            assert edition.presenter.parse(verbs[first].name, words, view, viewer) == line


def test_a_seat_that_is_not_to_act_is_told_so(edition):
    for game in playthroughs(edition)[::8]:
        for match, (_, line) in list(zip(game.matches, game.actions, strict=False))[::7]:
            for seat in set(game.seats) - set(edition.rules.turn(match.state)):
                assert match.play(seat, line).code == "not_your_turn"


def test_a_game_saved_and_loaded_at_any_step_plays_on_the_same(edition):
    decoder = msgspec.msgpack.Decoder(edition.game.state_type)
    for game in playthroughs(edition):
        for (before, after), action in zip(pairwise(game.matches), game.actions, strict=True):
            loaded = replace(before, state=decoder.decode(msgspec.msgpack.encode(before.state)))
            assert loaded.play(*action) == after


def check_round_trips(value, kind):
    assert type(value) is kind
    assert pickle.loads(pickle.dumps(value)) == value
    for codec in (msgspec.json, msgspec.msgpack):
        assert codec.decode(codec.encode(value), type=kind) == value


def test_states_views_and_results_survive_round_trips(edition):
    game, rules = edition.game, edition.rules
    check_round_trips(edition.settings, game.settings_type)
    for state, seats in positions(edition):
        check_round_trips(state, game.state_type)
        check_round_trips(rules.result(state) or rules.abandoned(state), game.result_type)
        for seat in (None, *seats):
            check_round_trips(rules.view(state, seat), game.view_type)


def test_a_game_can_be_left_or_abandoned_at_any_moment(edition):
    rules = edition.rules
    for state, _ in positions(edition):
        for seat in rules.turn(state):
            assert rules.abandoned(state).winners == ()
            after = act(edition, state, seat, "!left").state
            assert seat not in rules.turn(after)
            assert bool(rules.turn(after)) == (rules.result(after) is None)
            assert all(rules.legal(after, other) for other in rules.turn(after))


def test_every_event_is_declared_and_can_be_told(edition):
    random = Random(0)
    for game in playthroughs(edition):
        for event in (event for match in game.matches for event in match.events):
            if isinstance(event, Removed):
                continue
            assert type(event) in edition.game.event_types
            check_round_trips(event, type(event))
            assert all(seat in game.seats for seat, _, _ in edition.rules.tally(event))
            seat = random.choice([None, event.seat, *game.seats])
            if event.visible_to(seat):
                viewer = viewer_at(
                    edition,
                    seat,
                    game.seats,
                    graphics=random.random() < 0.5,
                    dice=random.choice(["standard", "an", "aus"]),
                    explained=random.choice([None, set()]),
                )
                text = edition.presenter.narrate(event, viewer)
                check_text(text, viewer)
                if event.__struct_config__.tag == "rolled":
                    start = (
                        "Du würfelst " if seat == event.seat else f"{NAMES[event.seat]} würfelt "
                    )
                    assert any(plain(line).startswith(start) for line in text)


def test_a_game_with_open_information_gives_every_seat_the_spectators_view(edition):
    rules = edition.rules
    if rules.open_information:
        assert not drafts(edition), "a draft is shown to its seat alone"
        for game in playthroughs(edition):
            for match in game.matches:
                public = rules.view(match.state, None)
                assert all(rules.view(match.state, seat) == public for seat in game.seats)


def test_a_seat_that_an_event_does_not_address_reads_what_a_spectator_does(edition):
    presenter, random = edition.presenter, Random(0)
    for game in playthroughs(edition):
        for event in (event for match in game.matches for event in match.events):
            if isinstance(event, Removed) or (addressed := presenter.addressed(event)) is None:
                continue
            looks = {
                "graphics": random.random() < 0.5,
                "dice": random.choice(["standard", "an", "aus"]),
                "width": random.choice([None, 40, 80]),
                "hints": random.random() < 0.5,
            }
            for seat in filter(event.visible_to, set(game.seats) - set(addressed)):
                newcomer = viewer_at(edition, seat, game.seats, explained=set(), **looks)
                spectator = viewer_at(edition, None, game.seats, **looks)
                own, shared = (presenter.narrate(event, each) for each in (newcomer, spectator))
                assert list(own) == list(shared), (event, seat)
                assert not newcomer.explained, (event, seat)


@pytest.mark.parametrize("module", ["eladin", "druiden"])
def test_the_shipped_games_address_most_events_to_few_seats(module):
    edition = current_edition(module, {}, Path())
    matches = (match for game in playthroughs(edition) for match in game.matches)
    events = [event for match in matches for event in match.events if type(event) is not Removed]
    addressed = [edition.presenter.addressed(event) for event in events]
    assert sum(seats is not None and len(seats) < 2 for seats in addressed) > 0.8 * len(events)
    assert edition.rules.open_information == (module == "eladin")


@pytest.mark.parametrize("graphics", [True, False])
def test_every_position_can_be_shown_and_asked_about(edition, graphics):
    presenter, random = edition.presenter, Random(0)
    for state, seats in positions(edition, POSITIONS // 2):
        turn = edition.rules.turn(state)
        for seat in (*turn, random.choice([None, *seats])):
            view = edition.rules.view(state, seat)
            viewer = viewer_at(edition, seat, seats, graphics=graphics, explained=set())
            board = presenter.board(view, viewer)
            assert board
            check_text(board, viewer)
            if seat in turn:
                question = presenter.ask(view, viewer)
                check_text(question, viewer)
                assert sum(line.startswith(YOUR_TURN) for line in question) == 1


@pytest.mark.parametrize("graphics", [True, False])
def test_rules_and_looks_always_answer(edition, graphics):
    presenter, random = edition.presenter, Random(0)
    visitor = viewer_at(edition, None, (), graphics=graphics)
    for page in (presenter.rules(visitor), presenter.short_rules(visitor)):
        assert page
        check_text(page, visitor)
    for page in (*presenter.topics().values(), presenter.statistics({})):
        check_text(page, visitor)
    for state, seats in [(None, ()), *positions(edition, 40)]:
        seat = random.choice([None, *seats])
        view = None if state is None else edition.rules.view(state, seat)
        viewer = viewer_at(edition, seat, seats, graphics=graphics)
        for verb in (verb for verb in edition.game.verbs if not verb.acts):
            for words in ([], random.choice(NONSENSE).split()):
                shown = presenter.show(verb.name, words, view, viewer)
                if isinstance(shown, Refusal):
                    check_refusal(edition, shown, viewer)
                else:
                    check_text(shown, viewer)


def test_legal_lines_survive_typing(edition):
    verbs = {form: verb for verb in edition.game.verbs for form in spellings(verb.forms)}
    for state, seats in positions(edition):
        for seat in edition.rules.turn(state):
            view, viewer = edition.rules.view(state, seat), viewer_at(edition, seat, seats)
            for line in edition.rules.legal(state, seat):
                assert re.fullmatch("[!-@[-~]+( [!-@[-~]+)*", line)
                first, *words = line.split()
                assert verbs[first].acts
                assert edition.presenter.parse(verbs[first].name, words, view, viewer) == line


def test_whatever_is_typed_gives_a_line_or_a_reason(edition):
    presenter, random = edition.presenter, Random(0)
    vocabulary = [*" ".join([*lines_seen(edition), *NONSENSE * 5]).split(), "1", "2", "3"]
    for state, seats in positions(edition):
        seat = random.choice([*edition.rules.turn(state) * 3, *seats])
        view, viewer = edition.rules.view(state, seat), viewer_at(edition, seat, seats)
        for verb in (verb for verb in edition.game.verbs if verb.acts):
            words = random.choices(vocabulary, k=random.randrange(4))
            meant = [presenter.parse(verb.name, words, view, viewer)]
            if words and seat in edition.rules.turn(state):
                meant.append(presenter.answer(words, view, viewer))
            for line in filter(None, meant):
                outcome = line if isinstance(line, Refusal) else act(edition, state, seat, line)
                if isinstance(outcome, Refusal):
                    check_refusal(edition, outcome, viewer)


def test_bots_choose_legal_lines_and_keep_nothing(edition):
    assert set(LEVELS) <= set(bots_of(edition))
    for state, _ in positions(edition):
        for seat in edition.rules.turn(state):
            view, legal = edition.rules.view(state, seat), edition.rules.legal(state, seat)
            for bot in bots_of(edition).values():
                line = bot.choose(view, legal, Random(0))
                assert line in legal
                assert bot.choose(view, legal, Random(0)) == line
                assert re.fullmatch(r"\S.*[.!]", bot.reason(view, line))
