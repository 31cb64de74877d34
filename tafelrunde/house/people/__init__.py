"""Players, how they get in, and how they talk."""
