"""Trying, on Discord itself, the routes on which play depends."""
