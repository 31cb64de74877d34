"""The admin console: the client that an operator runs, and what its commands do in the server."""
