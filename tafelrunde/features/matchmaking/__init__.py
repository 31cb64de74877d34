"""Finding opponents: seeks for anyone, and challenges by name."""
