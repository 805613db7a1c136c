"""What an organiser decides: corrections and removals. Every function is pure."""

from dataclasses import replace

from data.tournament_models import Pairing, Ruling, Settlement, Stage, Tournament
from host.errors import Refusal
from host.tournaments import entries, rounds
from host.tournaments.rounds import require_open, with_entrant, with_pairing


def correctable(pairing: Pairing) -> bool:
    return pairing.decision not in (None, Settlement.BYE)


def correct(tournament: Tournament, number: int, ruling: Ruling) -> Tournament:
    """Give a result's point to either player, or to neither. Rounds already paired stay so."""
    _require_standings(tournament)
    pairing = tournament.pairings[number]
    if not correctable(pairing):
        raise Refusal("Only a finished match's result can be corrected.")
    if pairing.favoured_by(ruling) == pairing.scorer:
        raise Refusal("That is the result already, so nothing changed.")
    return with_pairing(tournament, rounds.ruled(pairing, ruling))


def remove(tournament: Tournament, number: int) -> Tournament:
    """They forfeit the match that they are playing, and leave the standings."""
    require_open(tournament)
    entrant = entries.numbered(tournament, number)
    if entrant.removed:
        raise Refusal("That player has already been removed.")
    tournament = entries.conceded(tournament, entrant, playing_too=True)
    return with_entrant(tournament, replace(entrant, removed=True))


def reinstate(tournament: Tournament, number: int) -> Tournament:
    """They return as they were, with their results, for the rounds not yet paired."""
    _require_standings(tournament)
    entrant = entries.numbered(tournament, number)
    if not entrant.removed:
        raise Refusal("That player is not removed, so nothing changed.")
    entries.require_room(tournament)
    return with_entrant(tournament, replace(entrant, removed=False))


def _require_standings(tournament: Tournament) -> None:
    if tournament.stage is not Stage.FINISHED:
        require_open(tournament)
