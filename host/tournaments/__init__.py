"""Swiss tournaments without Discord."""

from data.tournament_models import (
    IN_A_LIST,
    Entrant,
    Pairing,
    Presence,
    Ruling,
    Settlement,
    Stage,
    Tournament,
    TournamentSummary,
)

__all__ = [
    "IN_A_LIST",
    "Entrant",
    "Pairing",
    "Presence",
    "Ruling",
    "Settlement",
    "Stage",
    "Tournament",
    "TournamentSummary",
]
