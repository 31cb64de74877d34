"""Trains the judges of both games by self-play, and measures them (see docs/architecture.md)."""
