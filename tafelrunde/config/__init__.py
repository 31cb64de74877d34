"""The configuration: its keys, and reading it from a file."""
