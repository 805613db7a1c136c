"""Jaipur in pictures and words."""
