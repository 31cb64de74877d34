"""`tafelrunde check-game`: what every game owes the server, checked over seeded random games."""
