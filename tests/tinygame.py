"""The manual's example without its roles: the short game that most tests of the server play."""

from examples import kessel
from examples.kessel import CarefulBot, Kept, Presenter, Result, Rules

__all__ = ["GAME", "CarefulBot", "Kept", "Kessel", "Presenter", "Result", "Rules"]


class Kessel(kessel.Kessel):
    roles = {}  # noqa: RUF012 - never changed

    def pick_role(self, wish, taken):
        return ""


GAME = Kessel()
