"""Fits the weights of Eladin's bot `schwer`. Run `python -m training.fit`; it needs numpy."""
