import pytest

from tafelrunde.game import closest, counted, fold, listing, number


def test_case_and_umlauts_fold_away():
    assert {fold(name) for name in ("Jürgen", "JÜRGEN", "JUERGEN")} == {"juergen"}
    assert fold("Größe Ä") == "groesse ae"


def test_only_a_near_word_is_suggested():
    assert closest("wuerfl", ["ziehe", "wuerfel"]) == "wuerfel"
    assert closest("tanze", ["ziehe", "wuerfel"]) is None


@pytest.mark.parametrize("word", ["", "-1", "+1", "1.0", "1_0", " 1", "²", "٣", "9" * 5000])
def test_only_plain_digits_are_a_number(word):
    assert number(word) is None


def test_numbers_are_decimal():
    assert [number(word) for word in ("0", "010", "42")] == [0, 10, 42]


def test_listings():
    assert [listing("abc"[:length]) for length in range(4)] == ["", "a", "a und b", "a, b und c"]
    assert listing(["a", "b"], "oder") == "a oder b"


def test_only_one_is_singular():
    assert [counted(n, "Zug", "Züge") for n in range(3)] == ["0 Züge", "1 Zug", "2 Züge"]
