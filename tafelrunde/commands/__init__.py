"""The interpreter of what players type, and the basic commands."""
