"""The SQLite database, its migrations, and the core's queries."""
