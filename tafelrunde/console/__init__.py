"""The operator's console, a client of the running server. It loads none of the server."""
