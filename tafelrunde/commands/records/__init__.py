"""Commands about games that are over."""
