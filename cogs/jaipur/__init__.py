"""Jaipur in Discord."""
