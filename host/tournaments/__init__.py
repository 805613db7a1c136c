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

__all__ = [
    "Entrant",
    "Pairing",
    "Presence",
    "Settlement",
    "Stage",
    "Tournament",
    "TournamentSummary",
]
