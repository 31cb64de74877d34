"""Ways to get a game together. Each ends in a `TableSpec`."""
