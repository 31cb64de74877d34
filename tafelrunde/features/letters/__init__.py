"""Letters between accounts."""
