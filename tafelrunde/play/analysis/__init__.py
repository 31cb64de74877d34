"""Telling luck from skill, with the judge of a game (see docs/analysis.md)."""
