"""Trains the judge of Merlins Erben."""
