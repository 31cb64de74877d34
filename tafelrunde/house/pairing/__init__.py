"""Signing up for a room's next game, up to the `TableSpec` that starts it."""
