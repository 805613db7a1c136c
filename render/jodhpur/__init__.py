"""The race as pictures and as words."""
