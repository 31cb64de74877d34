"""Players, rooms, tables, deadlines and chat. No sockets and no SQL."""
