"""Trains the network of Eladin, which is both its judge and its bot `schwer`."""
