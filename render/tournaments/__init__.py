"""A tournament's pictures."""
