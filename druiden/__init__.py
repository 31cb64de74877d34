"""Merlins Erben (Die Druiden), by Hartmut Witt and Andreas Steiner."""

from druiden.game import MerlinsErben

GAME = MerlinsErben()
