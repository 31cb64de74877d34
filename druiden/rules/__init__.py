"""The rules of Merlins Erben: pure, and without German prose."""
