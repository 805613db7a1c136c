"""What an organiser decides, and undoes: corrections and removals. Every function is pure."""

from dataclasses import replace

from data.tournament_models import Pairing, Presence, Settlement, Stage, Tournament
from host.errors import Refusal
from host.tournaments import entries, rounds
from host.tournaments.rounds import require_open, with_entrant, with_pairing


def correctable(pairing: Pairing) -> bool:
    return pairing.decision not in (None, Settlement.BYE)


def correct(tournament: Tournament, number: int, winner: int | None) -> Tournament:
    """Give a result's point to either player, or to neither. Rounds already paired stay so."""
    _require_standings(tournament)
    pairing = tournament.pairings[number]
    if not correctable(pairing) or winner not in (None, *pairing.players):
        raise Refusal("Only a finished match's result can be corrected.")
    if winner == pairing.winner:
        raise Refusal("That is the result already, so nothing changed.")
    return with_pairing(tournament, rounds.corrected(pairing, winner))


def remove(tournament: Tournament, number: int) -> Tournament:
    """This round's opponent has the point, and earlier results stand."""
    require_open(tournament)
    entrant = entries.numbered(tournament, number)
    if entrant.presence is Presence.REMOVED:
        raise Refusal("That player has already been removed.")
    removed = replace(entrant, presence=Presence.REMOVED, before_removal=entrant.presence)
    return with_entrant(entries.conceded(tournament, entrant, Settlement.REMOVAL), removed)


def reinstate(tournament: Tournament, number: int) -> Tournament:
    """Undo a removal. A match that it stopped is dealt anew, unless a later round is paired."""
    _require_standings(tournament)
    entrant = entries.numbered(tournament, number)
    if entrant.presence is not Presence.REMOVED:
        raise Refusal("That player is not removed, so nothing changed.")
    entries.require_room(tournament)
    presence = Presence.LEFT if entrant.erased else entrant.before_removal
    tournament = with_entrant(
        tournament, replace(entrant, presence=presence, before_removal=Presence.IN)
    )
    pairing = tournament.pairing_of(entrant.user_id)
    stopped = pairing and pairing.decision is Settlement.REMOVAL and pairing.winner != number
    if not (pairing and stopped) or entrant.erased:
        return tournament
    if pairing.playing:
        raise Refusal("Their match is being stopped. Try again in a moment.")
    # The stopped match cannot go on, since its replay has shown every card.
    anew = Pairing(pairing.number, pairing.round, pairing.first, pairing.second)
    tournament = replace(with_pairing(tournament, anew), stage=Stage.RUNNING)
    opponent = tournament.by_number[pairing.winner or 0]
    if opponent.presence is Presence.REMOVED:
        return entries.conceded(tournament, opponent, Settlement.REMOVAL)
    if opponent.erased:
        return entries.conceded(tournament, opponent, Settlement.FORFEIT)
    return tournament


def foreseen(tournament: Tournament) -> Tournament:
    """As a ruling will leave it once saved: ended, if no match is left, and with its trophies."""
    if rounds.is_between_rounds(tournament) and tournament.round == tournament.rounds:
        tournament = rounds.next_round(tournament, None)
    return rounds.with_trophies(tournament)


def _require_standings(tournament: Tournament) -> None:
    if tournament.stage is not Stage.FINISHED:
        require_open(tournament)
