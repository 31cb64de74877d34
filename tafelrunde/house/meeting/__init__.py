"""How people find each other and their games, whether they are here or not."""
