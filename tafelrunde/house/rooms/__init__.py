"""Rooms, and who and what is in which."""
