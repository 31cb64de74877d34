"""The Tafelrunde server. It hosts any game that implements `tafelrunde.game`."""

__version__ = "1.2.0"
