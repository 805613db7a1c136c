"""Who is in a tournament: joining and leaving. Every function is pure."""

from dataclasses import replace

from data.models import ANONYMOUS
from data.tournament_models import Entrant, Presence, Settlement, Stage, Tournament
from host.errors import Refusal
from host.match.values import Person
from host.tournaments.rounds import MOST_PLAYERS, require_open, unseated, with_entrant, with_pairing


def takes_latecomers(tournament: Tournament) -> bool:
    """Until half the rounds are played."""
    return tournament.stage is Stage.SIGN_UP or (
        has_round_to_come(tournament) and 2 * (tournament.round - 1) < (tournament.rounds or 0)
    )


def has_round_to_come(tournament: Tournament) -> bool:
    return tournament.stage is Stage.SIGN_UP or (
        tournament.stage is Stage.RUNNING and tournament.round != tournament.rounds
    )


def join(tournament: Tournament, person: Person) -> Tournament:
    """Someone who left or was dropped may come back for any round that is not yet paired."""
    require_open(tournament)
    known = tournament.entrant(person.id)
    if known and known.active:
        raise Refusal("You are already in this tournament.")
    if known and known.removed:
        raise Refusal("An organiser removed you from this tournament, so you cannot join it.")
    if not has_round_to_come(tournament):
        raise Refusal("The last round has begun, so it is too late to join. Watch for the next!")
    if known:
        return with_entrant(tournament, replace(known, presence=Presence.IN))
    if not takes_latecomers(tournament):
        raise Refusal("Half the rounds are played, so it is too late to join. Watch for the next!")
    require_room(tournament)
    # From the revision, so that a control for someone who left never comes to mean another.
    number = max([tournament.revision, *(each + 1 for each in tournament.by_number)])
    entrant = Entrant(number, person.id, person.name)
    return replace(tournament, entrants=(*tournament.entrants, entrant))


def leave(tournament: Tournament, user_id: int) -> Tournament:
    """Out of later rounds. A match that has begun is still theirs to finish or resign."""
    require_open(tournament)
    entrant = tournament.entrant(user_id)
    if entrant is None or not entrant.active:
        raise Refusal("You are not in this tournament, so there is nothing to leave.")
    if not tournament.cards[entrant.number]:
        return replace(tournament, entrants=tuple(e for e in tournament.entrants if e != entrant))
    tournament = conceded(tournament, entrant, playing_too=False)
    return with_entrant(tournament, replace(entrant, presence=Presence.LEFT))


def erase(tournament: Tournament, user_id: int, anonymous_id: int) -> Tournament:
    entrant = tournament.entrant(user_id)
    if entrant and entrant.active and tournament.stage.open:
        tournament = leave(tournament, user_id)
    if (entrant := tournament.entrant(user_id)) is None:
        return tournament
    return with_entrant(tournament, replace(entrant, user_id=anonymous_id, name=ANONYMOUS))


def numbered(tournament: Tournament, number: int) -> Entrant:
    if number not in tournament.by_number:
        raise Refusal("That player is no longer in this tournament.")
    return tournament.by_number[number]


def require_room(tournament: Tournament) -> None:
    if sum(not each.removed for each in tournament.entrants) >= MOST_PLAYERS:
        raise Refusal("This tournament is full, with {limit} players.", limit=MOST_PLAYERS)


def conceded(tournament: Tournament, entrant: Entrant, *, playing_too: bool) -> Tournament:
    """Their opponent has any point that is still to be won."""
    for each in tournament.current if playing_too else unseated(tournament):
        if entrant.number in each.players and not each.decision:
            winner = each.opponent(entrant.number)
            settled = replace(each, decision=Settlement.FORFEIT, winner=winner, unplayed=True)
            tournament = with_pairing(tournament, settled)
    return tournament
