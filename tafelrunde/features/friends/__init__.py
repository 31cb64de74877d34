"""Each account's list of friends."""
