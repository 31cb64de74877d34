"""The interpreter of the operator's commands, and the basic ones."""
