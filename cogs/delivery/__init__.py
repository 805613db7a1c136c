"""Bringing the messages of each match up to its saved state, whatever goes wrong."""
