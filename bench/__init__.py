"""The benchmark: real games against the real server, over loopback. It needs Linux."""
