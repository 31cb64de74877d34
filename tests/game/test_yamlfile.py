from typing import Annotated, Any, Literal

import pytest
from msgspec import Meta, Struct

from tafelrunde.game.textfile import BadFile, read_text
from tafelrunde.game.yamlfile import convert, load_yaml


class Oven(Struct, frozen=True, forbid_unknown_fields=True):
    degrees: Annotated[int, Meta(ge=0, le=300)] = 180
    minutes: Annotated[float, Meta(gt=0)] = 20
    fan: bool = False


class Loaf(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1)]
    flour: Literal["rye", "wheat"] = "rye"
    size: int | Literal["huge"] | None = None

    def __post_init__(self):
        if self.size == "huge" and self.flour == "rye":
            raise ValueError("rye loaves cannot be huge")


class Bakery(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = "Bakery"
    oven: Oven = Oven()
    loaves: tuple[Loaf, ...] = ()
    prices: dict[str, int] = {}
    hours: tuple[int, int] = (6, 12)
    extras: dict[str, Any] = {}


TEXT = "name: Bäckerei\noven:\n  degrees: 220\nloaves:\n  - name: Krüstchen\n"
BAKERY = Bakery("Bäckerei", Oven(220), (Loaf("Krüstchen"),))


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(contents):
        path = (tmp_path / "b.yaml").relative_to(tmp_path)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return load_yaml(path, Bakery)

    return load


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16", "utf-32"])
def test_every_way_of_saving_reads_the_same(load, encoding, line_end):
    assert load(TEXT.replace("\n", line_end).encode(encoding)) == BAKERY


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["Öl", "Öle", "ß", "Ä", "Fuß", "€", "Café", "½ Maß", "„Tür“"])
def test_a_file_of_one_short_line_is_read_as_it_was_saved(load, name, encoding):
    for line_end in ("", "\n", "\r\n"):
        assert load(f"name: {name}{line_end}".encode(encoding)).name == name


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", Bakery()),
        ("# nothing\n", Bakery()),
        ("---\n", Bakery()),
        ("oven:\n  # degrees: 5\nloaves:\nprices:\n", Bakery()),
        ("oven: {degrees: '220', minutes: \"1.5\"}", Bakery(oven=Oven(220, 1.5))),
        ("oven: {degrees: 010, minutes: 1e2}", Bakery(oven=Oven(10, 100))),
        ("oven: {fan: Yes}", Bakery(oven=Oven(fan=True))),
        ("oven: {fan: off}", Bakery()),
        ("oven:\n\xa0\xa0degrees:\xa0220", Bakery(oven=Oven(220))),
        ("name: no", Bakery("no")),
        ("name: true", Bakery("true")),
        ("name: 007", Bakery("007")),
        ("name: 1.10", Bakery("1.10")),
        ("name: 42", Bakery("42")),
        ("name: 1:30", Bakery("1:30")),
        ("name: 2024-01-01", Bakery("2024-01-01")),
        ("prices: {1: 12_000, no: 2}", Bakery(prices={"1": 12000, "no": 2})),
        ("loaves: [{name: a, size: '3'}]", Bakery(loaves=(Loaf("a", size=3),))),
        (
            "loaves: [&a {name: a, size: 3}, {<<: *a, name: b}]",
            Bakery(loaves=(Loaf("a", size=3), Loaf("b", size=3))),
        ),
        (
            "extras: {a: 1, b: 010, c: no, d: true, e: '1', f: 1.5, g: }",
            Bakery(extras=dict(a=1, b="010", c="no", d=True, e="1", f=1.5, g=None)),  # noqa: C408
        ),
    ],
)
def test_the_declared_type_decides_what_a_word_means(load, text, expected):
    assert load(text) == expected


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("oven:\n  degres: 1", "line 2: oven.degres: unknown key; did you mean 'degrees'?"),
        ("OVEN: {}", "line 1: OVEN: unknown key; did you mean 'oven'?"),
        ("oven:\nfan: true", "line 2: fan: unknown key; it belongs, indented, under 'oven'"),
        ("oven: {x: 1}", "oven.x: unknown key; the keys here are degrees, minutes and fan"),
        ("name: a\n\nname: b", "line 3: name: this key is given twice, first in line 1"),
        ("oven:\n\tfan: true", "line 2: YAML does not allow a tab here; use spaces"),
        ("name:\tx", "line 1: YAML does not allow a tab here"),
        ("oven:\n  degrees: 301", "line 2: oven.degrees: must be at most 300, not 301"),
        ("oven: {minutes: 0}", "oven.minutes: must be more than 0, not 0"),
        ("oven: {degrees: 1.000}", "expected a whole number, but found '1.000'"),
        ("oven: {degrees: 1.0}", "expected a whole number, but found 1.0"),
        ("oven: {degrees: 12_000}", "must be at most 300, not 12_000"),
        ("oven: {degrees: true}", "expected a whole number, but found True"),
        ("oven:\n  degrees:", "line 2: oven.degrees: expected a whole number, but found no value"),
        ("oven:\n  minutes: 1:30", "expected a number such as 90 or 1.5, but found '1:30'"),
        ("oven:\n  minutes: 1,5", "expected a number such as 90 or 1.5, but found '1,5'"),
        ("oven: {minutes: .nan}", "but found '.nan'"),
        ("oven: {minutes: inf}", "but found 'inf'"),
        ("oven: {minutes: 1e999}", "but found '1e999'"),
        ("oven: {fan: maybe}", "oven.fan: expected true or false, but found 'maybe'"),
        ("oven:\n  fan:true", "expected lines of the form 'key: value', but found 'fan:true'"),
        ("- a", "b.yaml: expected lines of the form 'key: value', but found a list"),
        ("loaves:\n  name: a", "line 1: loaves: expected a list, each entry beginning with '- '"),
        ("loaves:\n- name: a\n- flour: rye", "line 3: loaves[2]: the key 'name' is missing"),
        ("loaves:\n- {name: a, flour: oat}", "expected 'rye' or 'wheat', but found 'oat'"),
        ("loaves:\n- {name: a, size: huge}", "line 2: loaves[1]: rye loaves cannot be huge"),
        ("loaves: [{name: ''}]", "loaves[1].name: the length must be at least 1, not 0"),
        ("hours: [1, 2, 3]", "hours: the length must be 2, not 3"),
        ("prices:\n  a: 1\n  b: x", "line 3: prices.b: expected a whole number"),
        ('"a\\nb\\e": 1', "'a\\nb\\x1b': unknown key"),
        ("name: 'a\noven: {}", "line 1: the quote that opens here is never closed"),
        ("oven: {fan: true\nname: a", "line 1: the bracket that opens here"),
        ('name: "C:\\daten"', "line 1: a backslash is special between double quotes"),
        ("name: a: b", "line 1: unexpected colon"),
        ("name: a\noven\nprices: {}", "line 2: expected 'key: value'"),
        ("oven:\n    fan: true\n  degrees: 1", "line 3: this does not fit the lines above"),
        ("name: a\n---\nname: b", "line 2: a second document begins here"),
        ("name: *a", "line 1: this is not valid YAML"),
        ("[a]: b", "line 1: a key must be a word"),
        ("name: a\noven: \x07", "line 2: the character U+0007 is no text"),
        ("extras: &a {b: *a}", "nested too deeply"),
        (TEXT.encode("utf-16")[:-1], "no text in UTF-8, UTF-16 or Latin-1, or it is damaged"),
        (TEXT.encode("utf-16-le"), "UTF-16 needs its byte-order mark"),
        (b"name: \x81", "this is no text in UTF-8, UTF-16 or Latin-1"),
    ],
)
def test_a_bad_file_gets_one_line_with_place_and_cause(load, contents, message):
    with pytest.raises(BadFile) as caught:
        load(contents)
    assert message in str(caught.value)
    assert str(caught.value).startswith("b.yaml")
    assert str(caught.value).isprintable()


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(BadFile, match=r"gone\.yaml: there is no such file"):
        load_yaml(tmp_path / "gone.yaml", Bakery)
    with pytest.raises(BadFile, match="this is a folder, not a file"):
        load_yaml(tmp_path, Bakery)


def test_convert_reads_data_as_a_file_is_read():
    assert convert({"degrees": "010", "fan": "no"}, Oven) == Oven(10)
    with pytest.raises(BadFile, match=r"^settings: fann: unknown key; did you mean 'fan'\?$"):
        convert({"fann": True}, Oven, "settings")
    with pytest.raises(BadFile, match=r"^minutes: expected a number"):
        convert({"minutes": float("nan")}, Oven)


def test_the_tag_picks_among_structs():
    class Bun(Struct, tag="bun", forbid_unknown_fields=True):
        seeds: int

    class Pie(Struct, tag="pie"):
        pass

    assert convert([{"type": "bun", "seeds": "2"}], list[Pie | Bun]) == [Bun(2)]
    with pytest.raises(BadFile, match=r"\[1\]\.type: expected 'pie' or 'bun', but found 'tart'"):
        convert([{"type": "tart"}], list[Pie | Bun])


def test_sound_utf_8_is_never_taken_for_latin_1(tmp_path):
    text = (
        f"name: {('郊泊涸董' * 5)[:-1]}\ncontact: vorstand@example.org\ndata_dir: /var/club/var\n"
    )
    (tmp_path / "config.yaml").write_text(text, encoding="utf-8")
    assert read_text(tmp_path / "config.yaml") == text
