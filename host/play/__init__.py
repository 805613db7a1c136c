"""Matches being played: lobbies, seating, moves, computers, the daily deal and reviews."""
