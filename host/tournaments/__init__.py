"""Swiss tournaments without Discord."""

from data.tournament_models import Decision, Entrant, Heading, Pairing, Presence, Stage, Tournament
from data.tournaments import Location

__all__ = [
    "Decision",
    "Entrant",
    "Heading",
    "Location",
    "Pairing",
    "Presence",
    "Stage",
    "Tournament",
]
