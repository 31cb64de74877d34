"""One scenario for each target."""
