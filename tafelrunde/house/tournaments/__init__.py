"""Tournaments and series: who is in them, who meets whom, and running their rounds."""
