"""Games without a server: loading, playing, recording, checking and simulating them."""
