from tafelrunde.store.placings import Placing
from tafelrunde.store.ratings import Skill, after_game


def ratings(*places):
    placings = [Placing(place, won=place == 1, left=False, points=0) for place in places]
    return [skill.rating for skill in after_game([Skill()] * len(places), placings)]


def test_the_numbers_of_a_tie():
    """With openskill 6.1.3, each of the three losers gains 81."""
    assert ratings(1, 2, 2, 2) == [1120, 981, 981, 981]
    assert ratings(1, 1, 3) == [1044, 1044, 958]
