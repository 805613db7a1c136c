"""Trains the Jaipur computer's value network by self-play. Not part of the installed bot."""
