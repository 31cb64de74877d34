"""Mail to players: their addresses, word of games that wait, and forgotten passwords."""
