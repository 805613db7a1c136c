"""Tournaments without Discord."""
