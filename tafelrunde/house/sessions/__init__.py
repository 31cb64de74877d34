"""One connection as the house sees it: its lines in, and its screen out."""
