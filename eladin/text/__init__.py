"""Everything that a player of Eladin reads and types."""
