"""Web Push: a player's devices, and delivering alerts to them."""
