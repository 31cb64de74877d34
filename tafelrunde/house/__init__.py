"""The core of the server, without sockets and SQL: tables, people, rooms and sessions."""
