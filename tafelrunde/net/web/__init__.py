"""The door for browsers and MUD web clients."""
