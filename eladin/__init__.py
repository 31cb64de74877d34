"""Eladin: two to four teams race once around a track, and send each other home."""

from eladin.game import Eladin

GAME = Eladin()
