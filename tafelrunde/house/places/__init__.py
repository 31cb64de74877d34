"""Rooms, and what one sees in them."""
