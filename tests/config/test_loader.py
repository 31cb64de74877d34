import sys
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest

from tafelrunde.config.loader import default_rooms, load_config, load_editions
from tafelrunde.config.schema import Config
from tafelrunde.game.textfile import BadFile
from tafelrunde.game.yamlfile import YamlFile
from tests import tinygame

SHIPPED = Path(__file__).parents[2] / "config.yaml"


@pytest.fixture(autouse=True)
def empty_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(text, name="etc/my.yaml"):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def rooms(*entries):
    return "rooms:\n" + "".join(f"  - {{{entry}}}\n" for entry in entries)


def test_the_shipped_file_states_every_default():
    file = YamlFile(SHIPPED)
    defaults = Config(rooms=default_rooms())
    assert file.read(Config) == defaults
    stated = msgspec.json.decode(msgspec.json.encode(defaults))
    assert file.data | {"rooms": None} == stated | {"rooms": None}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("name", ["Fuß", "Größenwahn™", "½ Maß", "„Zur Äbtissin“"])
def test_one_word_beyond_ascii_is_read_as_it_was_saved(name, encoding):
    text = "# coding: latin-1\n" + SHIPPED.read_text(encoding="utf-8").replace("Steinkreis", name)
    Path("config.yaml").write_text(text, encoding=encoding)
    assert load_config(None).rooms[1].name == name


def test_without_a_file_the_defaults_hold(tmp_path):
    assert load_config(None) == Config(data_dir=str(tmp_path / "data"), rooms=default_rooms())


def test_the_file_in_the_working_folder_is_found():
    written("name: Krug", "config.yaml")
    assert load_config(None).name == "Krug"


def test_a_named_file_or_a_link_must_lead_somewhere():
    with pytest.raises(BadFile, match="no such file"):
        load_config(Path("config.yaml"))
    Path("config.yaml").symlink_to("gone.yaml")
    with pytest.raises(BadFile, match="no such file"):
        load_config(None)


@pytest.mark.parametrize("text", ["", "rooms:\n", "idle:\nlimits:\n"])
def test_empty_sections_keep_their_defaults(text):
    assert load_config(written(text, "my.yaml")) == load_config(None)


def test_paths_count_from_the_file(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", "/home/op")
    config = load_config(written("data_dir: d\ntls: {certificate: c.pem, key: ~/k.pem}"))
    assert config.data_dir == str(tmp_path / "etc/d")
    assert config.tls.certificate == str(tmp_path / "etc/c.pem")
    assert config.tls.key == "/home/op/k.pem"


def test_flags_beat_the_file_and_count_from_the_working_folder(tmp_path):
    path = written("listen: {host: localhost, port: 5000}\ndata_dir: d")
    config = load_config(path, host="::1", port=0, data_dir="here")
    assert (config.listen.host, config.listen.port) == ("::1", 0)
    assert config.data_dir == str(tmp_path / "here")
    assert load_config(path, port=1).listen.host == "localhost"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"port": 70000}, "--port: must be at most 65535, not 70000"),
        ({"port": -1}, "--port: must be at least 0, not -1"),
        ({"host": ""}, "--host: expected a host name"),
        ({"data_dir": ""}, "--data-dir: must not be empty"),
    ],
)
def test_flags_are_checked(flags, message):
    with pytest.raises(BadFile, match=f"^{message}"):
        load_config(None, **flags)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("listen:\n  prot: 1", "line 2: listen.prot: unknown key; did you mean 'port'?"),
        ("idle: {kick: 1}", "idle.kick: unknown key; did you mean 'kick_seconds'?"),
        ("listen: {host: 'localhost:4000'}", "without a port, but found 'localhost:4000'"),
        ("\nidle: {kick_seconds: 30}", "line 2: idle: warn_seconds (60) must be less than"),
        ("tls: {key: k.pem}", "'certificate' is missing"),
        ("tls: {key: k, certificate: c, port: 4000}", "tls.port: 4000 is the port of plain"),
        ('name: "a\\e[2J"', "name: must not contain the control character U+001B"),
        ('data_dir: "C:\\temp"', "data_dir: must not contain the control character U+0009"),
        ("rooms: []", "rooms: name at least one room"),
        (rooms("id: a b, name: A, game: g"), "line 2: rooms[1].id: must be one word"),
        (rooms("id: 12, name: A, game: g"), "rooms[1].id: must not be a number"),
        (rooms("id: Halle, name: A, game: g"), "'Halle' is already the id of the hall"),
        (rooms("id: a, name: ' ', game: g"), "rooms[1].name: must not be empty"),
        (rooms('id: a, name: A, game: g, description: "\\a"'), "description: must not contain"),
        (
            rooms("id: Küche, name: A, game: g", "id: kueche, name: B, game: g"),
            "line 3: rooms[2].id: 'kueche' is already the id of the room 'A'",
        ),
    ],
)
def test_a_bad_config_names_file_key_and_cause(text, message):
    with pytest.raises(BadFile, match=r"^etc/my\.yaml, line") as caught:
        load_config(written(text))
    assert message in str(caught.value)


def test_a_description_may_span_lines():
    path = written("rooms:\n- id: a\n  name: A\n  game: g\n  description: |\n    Ein\n    Saal.\n")
    assert load_config(path).rooms[0].description == "Ein Saal."


def editions(*entries):
    path = written(rooms(*entries))
    return load_editions(load_config(path), path)


def test_each_room_gets_its_game_with_its_settings():
    loaded = editions(
        "id: a, name: A, game: tests.tinygame",
        "id: b, name: B, game: tests.tinygame, settings: {turns: '5'}",
    )
    assert {room: edition.settings.turns for room, edition in loaded.items()} == {"a": 3, "b": 5}


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("game: no_such_game", "the game 'no_such_game' cannot be imported"),
        ("game: json", "the module 'json' has no GAME"),
        ("game: tests.tinygame, settings: {turn: 1}", "settings: turn: unknown key; did you mean"),
    ],
)
def test_a_bad_game_names_file_room_and_cause(entry, cause):
    with pytest.raises(BadFile, match=rf"^etc/my\.yaml: room 'a': {cause}"):
        editions(f"id: a, name: A, {entry}")


def test_two_modules_cannot_share_a_game_name(monkeypatch):
    monkeypatch.setitem(sys.modules, "twin_of_tinygame", SimpleNamespace(GAME=tinygame.GAME))
    with pytest.raises(BadFile, match="both call their game 'kessel'"):
        editions("id: a, name: A, game: tests.tinygame", "id: b, name: B, game: twin_of_tinygame")
