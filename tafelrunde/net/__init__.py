"""The telnet transport: sockets and bytes on one side, links and listeners on the other."""
