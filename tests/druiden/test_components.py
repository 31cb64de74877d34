from pathlib import Path

import msgspec
import pytest
import yaml

from druiden import GAME
from tafelrunde.game import Picture
from tafelrunde.game.textfile import BadFile
from tests.druiden import terminal
from tests.druiden.scene import FOLDER, SETTINGS, random_game

SOUND = (FOLDER / "components.yaml").read_text(encoding="utf-8")


def load(folder, text):
    (folder / "box.yaml").write_text(text, encoding="utf-8")
    return GAME.settings({"components": "box.yaml"}, folder)


def test_the_shipped_file_holds_what_the_published_descriptions_give():
    box = GAME.settings({}, Path()).components
    assert 2 * sum(p.count for p in box.plants) + sum(s.count for s in box.spells) == 39
    assert (min(p.value for p in box.plants), max(p.value for p in box.plants)) == (5, 15)
    assert sorted(g.cult or "" for g in box.ghosts) == ["", "", *["mond"] * 3, *["sonne"] * 3]
    assert len(box.board.star) == 6
    assert (box.points.figure, box.points.ghost, box.points.potion) == (20, 10, 30)
    assert (box.numbers.figures_to_end, box.numbers.druid_votes) == (5, 3)


@pytest.mark.parametrize(
    ("old", "new", "entry", "cause"),
    [
        ("sun: [c1,", "sun: [c25,", "board", "'c25' is no field"),
        ("sun: [c1,", "sun: [a1,", "board", "'a1' has more than one symbol"),
        ("star: [a2,", "star: [b1,", "board", "not on the innermost ring"),
        ("a2, a4, a6, a8, a10, a12", "a2, a4", "board", "at least 3"),
        ("{move: 6}", "{move: 0}", "dice", "not from 1 to 9"),
        ("{move: 6}", "{move: 40}", "dice", "not from 1 to 9"),
        ("{move: knick}", "{move: knik}", "move", "knik"),
        ("  - - {move: 2, circle: true}", "    - {move: 2, circle: true}", "dice", "2"),
        ("value: 7,", "value: -7,", "value", "0"),
        ("value: 7, count: 2", "value: 7, count: 0", "count", "1"),
        (", mistletoe: true", "", "plants", "exactly one"),
        ("potion_kinds: 3", "potion_kinds: 6", "plants", "fewer kinds"),
        ("count: 2}", "count: 20}", "plants", "more than 99"),
        ("name: Klee", "name: Roter Klee", "plants", "one capitalised word"),
        ("name: Klee", 'name: "Kl\\e[31m"', "plants", "one capitalised word"),
        ("name: Klee", "name: Tausendgüldenkraut", "plants", "longer than"),
        ("name: Klee", "name: Mond", "plants", "means something else"),
        ("name: Klee", "name: Raub", "'raub'", "more than one"),
        ("effect: rob", "effect: fly", "effect", "fly"),
        ("name: Lugh", "name: Cernunnos", "ghosts", "begin with 'Ce'"),
        ("power: reroll", "power: protect", "ghosts", "more than one has the power"),
        ("power: thief", "cult: mond, power: thief", "ghosts", "no cult"),
        ("Lugh, cult: sonne,", "Lugh,", "ghosts", "needs a cult"),
        ("power: thief}", "power: thief}\n  - {name: Dagda, cult: mond}", "ghosts", "8"),
        ("power: thief", "power: thief, gift: [gold]", "gift", "gold"),
        ("power: thief", "power: thief, gift: [mond, mond, mond, mond]", "gift", "3"),
        ("leaderboard_divisor: 10", "leaderboard_divisor: 0", "leaderboard_divisor", "1"),
        ("last_round: 30", "last_round: 2", "numbers", "greater than last_round"),
        ("figures_to_end: 5", "figures_to_end: 9", "figures_to_end", "8"),
        ("potion: 30", "trank: 30", "points", "trank"),
    ],
)
def test_a_bad_file_is_refused_with_the_entry_and_the_cause(tmp_path, old, new, entry, cause):
    assert old in SOUND
    with pytest.raises(BadFile) as refused:
        load(tmp_path, SOUND.replace(old, new))
    path, _, message = str(refused.value).partition("box.yaml")
    assert path
    assert entry in message
    assert cause in message.partition(": ")[2]


@pytest.mark.parametrize(
    ("options", "named"),
    [({"components": "lost.yaml"}, "lost.yaml"), ({"component": "x"}, "component")],
)
def test_bad_settings_are_refused(tmp_path, options, named):
    with pytest.raises(BadFile, match=named):
        GAME.settings(options, tmp_path)


def bare(box):
    box |= {"spells": [], "ghosts": [], "dice": [[{"move": 9}], [{"move": 9, "circle": True}]]}
    box["board"] = {"star": ["a1", "a2", "a3"], "plant": [], "ghost": ["b1"], "sun": [], "moon": []}


def crowded(box):
    for index, entry in enumerate(box["ghosts"] + box["spells"] + box["plants"]):
        entry["name"] = f"{'ABCDEFGHIJKLMNOPQRSTUVWXYZ'[index]}ömmmmmmmmmmm"
    for ghost in box["ghosts"]:
        ghost |= {"article": "das", "gift": ["pflanze", "sonne", "mond"], "rests": False}
    for plant in box["plants"]:
        plant |= {"value": 999, "count": 8}
    box["points"] = dict.fromkeys(box["points"], 999)
    box["numbers"] |= {"figures_to_end": 8, "wind_steps": 9, "potion_kinds": 1}
    box["dice"][1] = [{"move": "doppelknick", "circle": True}, {"move": 7}]


@pytest.mark.parametrize("change", [bare, crowded])
def test_an_odd_but_valid_box_plays_to_the_end_and_fits_the_screen(tmp_path, change):
    box = msgspec.json.decode(msgspec.json.encode(SETTINGS.components))
    change(box)
    settings = load(tmp_path, yaml.safe_dump(box))
    rules, presenter = GAME.rules(settings, 1), GAME.presenter(settings)
    for graphics in (True, False):
        reader = terminal.viewer(4, graphics=graphics, explained=set())
        texts = [presenter.rules(reader), *presenter.topics().values()]
        for step in random_game(graphics, 5, rules=rules):
            view = rules.view(step.state, 4)
            texts += [terminal.told(presenter, step, reader), presenter.board(view, reader)]
            texts += [presenter.show(verb, [], view, reader) for verb in ("hand", "geister")]
            if 4 in rules.turn(step.state):
                texts.append(presenter.ask(view, reader))
        assert rules.result(step.state).cult
        pictures = [part for text in texts for part in text if isinstance(part, Picture)]
        assert max(map(len, terminal.rows(pictures)), default=0) <= 79
