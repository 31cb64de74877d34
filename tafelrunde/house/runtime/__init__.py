"""Time, background work and rates: what the house runs on."""
