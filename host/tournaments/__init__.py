"""Swiss tournaments without Discord."""

from data.tournament_models import (
    Entrant,
    Pairing,
    Presence,
    Settlement,
    Stage,
    Tournament,
    TournamentSummary,
)
from data.tournaments import Location

__all__ = [
    "Entrant",
    "Location",
    "Pairing",
    "Presence",
    "Settlement",
    "Stage",
    "Tournament",
    "TournamentSummary",
]
