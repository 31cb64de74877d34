"""A table, from the first sign-up to the end of its game."""
