"""Rooms, sign-ups and games as German text and as messages. Nothing here changes them."""
