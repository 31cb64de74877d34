"""SQLite and its migrations. Only here is there SQL."""
