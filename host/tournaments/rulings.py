"""What an organiser decides, and undoes: corrections and removals. Every function is pure."""

from dataclasses import replace

from data.tournament_models import Pairing, Presence, Settlement, Stage, Tournament
from host.errors import Refusal
from host.tournaments import entries, rounds
from host.tournaments.rounds import require_open, with_entrant, with_pairing
from host.tournaments.timing import UNDO_PAUSE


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
    return _reopened(with_pairing(tournament, rounds.corrected(pairing, winner)))


def remove(tournament: Tournament, number: int, now: float) -> Tournament:
    """This round's opponent has the point, and earlier results stand."""
    require_open(tournament)
    entrant = entries.numbered(tournament, number)
    if entrant.presence is Presence.REMOVED:
        raise Refusal("That player has already been removed.")
    if tournament.round:
        tournament = replace(tournament, paused_until=now + UNDO_PAUSE)
    removed = replace(entrant, presence=Presence.REMOVED, before_removal=entrant.presence)
    return with_entrant(entries.conceded(tournament, entrant, Settlement.REMOVAL), removed)


def reinstate(tournament: Tournament, number: int) -> Tournament:
    """Undo a removal, and take back the point that it gave away."""
    _require_standings(tournament)
    entrant = entries.numbered(tournament, number)
    if entrant.presence is not Presence.REMOVED:
        raise Refusal("That player is not removed, so nothing changed.")
    entries.require_room(tournament)
    presence = Presence.LEFT if entrant.erased else entrant.before_removal
    back = replace(entrant, presence=presence, before_removal=Presence.IN)
    return _reopened(with_entrant(tournament, back))


def foreseen(tournament: Tournament) -> Tournament:
    """As a ruling will leave it once saved: ended, if no match is left, and with its trophies."""
    if rounds.is_between_rounds(tournament) and tournament.round == tournament.rounds:
        tournament = rounds.next_round(tournament, None)
    return rounds.with_trophies(tournament)


def _reopened(tournament: Tournament) -> Tournament:
    """Without the points that were given away by removals since undone.

    An adjourned match goes on. One that was closed has shown its cards, so it is dealt anew.
    """
    for each in tournament.pairings:
        if each.decision is not Settlement.REMOVAL:
            continue
        loser, winner = (tournament.by_number[n] for n in each.players)
        if loser.number == each.winner:
            loser, winner = winner, loser
        if loser.presence is Presence.REMOVED or loser.erased:
            continue
        match_id = each.match_id if each.playing else None
        undecided = replace(each, match_id=match_id, decision=None, winner=None, unplayed=False)
        tournament = replace(with_pairing(tournament, undecided), stage=Stage.RUNNING)
        if winner.presence is Presence.REMOVED:
            tournament = entries.conceded(tournament, winner, Settlement.REMOVAL)
        elif winner.erased:
            tournament = entries.conceded(tournament, winner, Settlement.FORFEIT)
    return tournament


def _require_standings(tournament: Tournament) -> None:
    if tournament.stage is not Stage.FINISHED:
        require_open(tournament)
