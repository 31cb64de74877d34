"""The German side of Merlins Erben."""
