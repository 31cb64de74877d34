"""Measures both judges against their targets: `python -m training.targets`."""
