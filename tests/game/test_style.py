import pytest

from tafelrunde.game import ALERT, BOLD, SEAT_COLOURS, paint, plain


@pytest.mark.parametrize("colour", [BOLD, ALERT, *SEAT_COLOURS])
def test_paint_ends_its_colour_and_plain_takes_it_off(colour):
    painted = paint(colour, "grün [1m")
    assert painted.startswith(colour)
    assert painted.endswith("\x1b[0m")
    assert plain(f"a {painted} b") == "a grün [1m b"


def test_each_seat_has_its_own_colour():
    assert len(set(SEAT_COLOURS)) == len(SEAT_COLOURS) >= 5
