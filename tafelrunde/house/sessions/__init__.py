"""Connections: their lines in, their screens out, and what they follow."""
