"""The door for SSH clients."""
