"""The server short of its sockets and its SQL: tables, people, rooms and sessions."""
