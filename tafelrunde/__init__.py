"""The Tafelrunde server. It hosts any game that implements `tafelrunde.game`."""
