"""Players, and how they get in."""
